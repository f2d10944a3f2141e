/* From the picture to the stage. Any thread. */
#pragma once

#include "core/pose.h"

/* Replaces points of the picture, where y runs from -1 to 1, by those of the stage that the camera
 * shows there, on the upright plane through its target. */
void stage_unproject(const Stage *stage, Time now, Value *points, int count);

/* Where on the stage the camera is. */
Value stage_eye(const Stage *stage, Time now);
