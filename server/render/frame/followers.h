/* The sparks and smoke that go with a fire, and the flames of a solid. They are actors like any
 * other, made anew for each frame from the fire's own pose. Render thread only. */
#pragma once

#include "render/frame/effect.h"

enum {
    FOLLOWERS_MAX = 3 /* of one actor */
};

/* Writes the leader's followers of one effect, or of all if `only` is NULL, and returns how many.
 */
size_t followers_of(const Actor *leader, const EffectList *effects, const EffectType *only,
                    const StagePose *stage, Actor followers[FOLLOWERS_MAX]);
