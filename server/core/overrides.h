/* Keeps what was done live to a show's work, when that work is put in place afresh. The last
 * writer wins. These come straight after a cued_adopt(), and are part of its `rev`. The thread that
 * owns the scene. */
#pragma once

#include "core/scene.h"

typedef struct {
    const Scene *before;  /* the scene as it was, */
    const Scene *written; /* and as the cues alone would have had it */
    /* Whether it is the same show at another time, where any cue between the two wins. Otherwise
     * it has been edited, and wins where it now says something else. */
    bool later;
} Overrides;

/* Brings back the changes, removals and replacements. */
void overrides_keep(Scene *scene, const Overrides *overrides, Time now);

/* Each puts back what `before` had: under that name, if anything, and one stage parameter's
 * value or modulator. */
void overrides_return_object(Scene *scene, const Scene *before, const char *name);
void overrides_return_param(Scene *scene, const Scene *before, int index, Time now);
void overrides_return_modulator(Scene *scene, const Scene *before, int index, Time now);
