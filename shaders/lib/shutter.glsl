// For effects that draw between shutter_open() and shutter_close().

layout(binding = 1) writeonly uniform image2D motion;

// `velocity` is in stage units a second, as seen. A pixel gathers light along its own motion, so
// those just beyond a moving thing need it too.
void set_motion(ivec2 pixel, vec2 velocity) {
    imageStore(motion, pixel, vec4(velocity / MOTION_RANGE, 0.0, 0.0));
}
