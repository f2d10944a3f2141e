/* The camera in one frame. Its target, orbit and zoom take the stage to view space, where y is
 * still up and z is toward the viewer; effects work there. Its tilt and distance place the eye in
 * that space, for render/frame/view.h. Any thread. */
#pragma once

#include "core/pose.h"

#include <cglm/struct/mat4.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>

typedef struct {
    vec3s target;
    vec2s orbit, tilt; /* cosine and sine */
    float zoom;
    float distance; /* from the eye to the origin of view space */
} Camera;

/* Returns the camera of a stage that has been posed, and takes its wind to view space. */
Camera camera_of(StagePose *pose);

/* Each takes something from the stage to view space. A direction keeps its length. */
vec3s camera_direction(const Camera *camera, vec3s direction);
vec3s camera_vector(const Camera *camera, vec3s vector);
vec3s camera_point(const Camera *camera, vec3s point);

mat4s stage_to_view(const Camera *camera);
mat4s view_to_stage(const Camera *camera);

/* Moves a pose's placement, steer point, bursts and velocities to view space. */
void camera_pose(const Camera *camera, Pose *pose);

/* Whether both take everything to the same place in view space. */
bool camera_places_alike(const Camera *a, const Camera *b);
