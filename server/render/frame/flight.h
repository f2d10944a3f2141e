/* How fast an actor crosses the picture, for the shutter. Any thread. */
#pragma once

#include "render/frame/trail.h"

/* Its velocity as seen, over two ticks that ended `ago` ticks before this frame. */
static inline vec2s flight_before(const Actor *actor, const Frame *frame, int ago) {
    vec2s seen[2];
    for (int i = 0; i < 2; i++) {
        const vec3s offset = trail_offset(actor, frame, frame->now - (ago + 2 * i) * TRAIL_TICK);
        seen[i] = glms_vec2(view_seen(&frame->view, glms_vec3_add(actor->instance.centre, offset)));
    }
    return glms_vec2_scale(glms_vec2_sub(seen[0], seen[1]), (float)TIME_SECOND / (2 * TRAIL_TICK));
}

/* In stage units a second, as seen. It is 0 for an actor that is frozen. */
static inline vec2s flight_of(const Actor *actor, const Frame *frame) {
    if (frame->shutter.seconds == 0 || trail_is_empty(actor, frame, 2 * TRAIL_TICK)) {
        return glms_vec2_zero();
    }
    /* A jump to another place is no flight, so it must have been under way before. */
    const float most = fminf(2 * glms_vec2_norm(flight_before(actor, frame, 3)), MOTION_RANGE);
    const vec2s flight = flight_before(actor, frame, 0);
    const float thawed = fminf(actor->pose.params[COMMON_SPEED].v[0], 1);
    return glms_vec2_scale(flight, thawed * fminf(most / (glms_vec2_norm(flight) + 1e-6f), 1));
}
