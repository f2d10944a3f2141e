/* Tells when frames need not be drawn: the scene has stood still, and so has its picture, in which
 * smoke may have lingered. Render thread only. */
#pragma once

#include "render/frame/effect.h"

typedef struct {
    GLuint program;
    GpuBuffer sum;
    uint64_t scene;   /* a hash of its poses; 0 while it is sure to be moving */
    Time check_at;    /* when the picture is next compared with */
    uint64_t picture; /* a hash of an earlier one of that scene, or NO_PICTURE */
    bool holds;
} Stillness;

/* Does nothing if `error` is already set. */
Stillness stillness_new(GError **error);
void stillness_free(Stillness *self);

/* Whether the last picture would be drawn again, just as it is. */
bool stillness_holds(Stillness *self, const Snapshot *snapshot, const EffectList *effects,
                     Time now);

/* Takes each whole picture that is drawn after that. */
void stillness_see(Stillness *self, const Texture *picture, Time now);

/* For when the picture changes for another reason than the scene, or lacks something. */
static inline void stillness_break(Stillness *self) {
    self->scene = 0;
    self->holds = false;
}
