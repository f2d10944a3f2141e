/* Where an actor has been, for what it leaves behind. Any thread. */
#pragma once

#include "render/frame/effect.h"

/* From where it is to where it was at `then`, in view space. */
static inline vec3s trail_offset(const Actor *actor, const Frame *frame, Time then) {
    const Value place = pose_position_at(&actor->pose, then);
    return glms_vec3_sub(camera_point(&frame->view.camera, vec3_of(place.v)),
                         vec3_of(actor->pose.params[COMMON_POSITION].v));
}

/* How long ago something was born that has lived for `seconds` at the actor's speed, as far as the
 * scene remembers. */
static inline Time trail_span(const Actor *actor, float seconds) {
    const float speed = fmaxf(actor->pose.params[COMMON_SPEED].v[0], 0.01f);
    return MIN(time_from_seconds(seconds / speed), (TRAIL_TICKS - 2) * TRAIL_TICK);
}

static inline bool trail_is_empty(const Actor *actor, const Frame *frame, Time span) {
    return actor->pose.still_from <= frame->now - span;
}
