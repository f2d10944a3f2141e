/* Remembers what shape each object last showed, so that it goes on burning while a worker makes
 * its next. Render thread only. */
#pragma once

#include "render/shapes/instance.h"

typedef struct Fallbacks Fallbacks;

Fallbacks *fallbacks_new(void);
void fallbacks_free(Fallbacks *fallbacks);

/* Forgets every object that the last frame did not cover. */
void fallbacks_begin_frame(Fallbacks *fallbacks);
void fallbacks_forget(Fallbacks *fallbacks);

/* If none of a pose's shapes is ready, puts the one that it last showed in their place. `index` is
 * the object's place in this frame's snapshot. */
void fallbacks_apply(Fallbacks *fallbacks, InstanceList *instances, size_t index, Pose *pose);

/* In place of that, for an object whose one shape is known to be ready. */
void fallbacks_note(Fallbacks *fallbacks, size_t index, uint64_t serial, const Shape *shape);
