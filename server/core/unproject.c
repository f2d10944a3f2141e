#include "core/unproject.h"

#include <glib.h>
#include <math.h>

static const float DEGREE = (float)G_PI / 180;

/* As far as a command may name. */
static const float REACH = 100;

void stage_unproject(const Stage *stage, Time now, Value *points, int count) {
    StagePose pose;
    stage_pose(stage, now, &pose);
    const float *target = pose.params[STAGE_CAMERA_TARGET].v;
    const float orbit = pose.params[STAGE_CAMERA_ORBIT].v[0] * DEGREE;
    const float tilt = pose.params[STAGE_CAMERA_TILT].v[0] * DEGREE;
    const float zoom = pose.params[STAGE_CAMERA_ZOOM].v[0];
    const float depth = pose.params[STAGE_CAMERA_DISTANCE].v[0] * cosf(tilt);

    for (Value *point = points; point < points + count; point++) {
        /* Far outside the picture a ray can miss the plane. */
        const float scale = depth / fmaxf(depth + point->v[1] * sinf(tilt), depth / 16) / zoom;
        const float across = point->v[0] * scale;
        const float offset[3] = {across * cosf(orbit), point->v[1] * scale / cosf(tilt),
                                 -across * sinf(orbit)};
        for (int axis = 0; axis < 3; axis++) {
            point->v[axis] = CLAMP(target[axis] + offset[axis], -REACH, REACH);
        }
    }
}

Value stage_eye(const Stage *stage, Time now) {
    StagePose pose;
    stage_pose(stage, now, &pose);
    const float *target = pose.params[STAGE_CAMERA_TARGET].v;
    const float orbit = pose.params[STAGE_CAMERA_ORBIT].v[0] * DEGREE;
    const float tilt = pose.params[STAGE_CAMERA_TILT].v[0] * DEGREE;
    const float far = pose.params[STAGE_CAMERA_DISTANCE].v[0] / pose.params[STAGE_CAMERA_ZOOM].v[0];
    return (Value){{target[0] + far * cosf(tilt) * sinf(orbit), target[1] + far * sinf(tilt),
                    target[2] + far * cosf(tilt) * cosf(orbit)}};
}
