#include "render/frame/camera.h"

#include <cglm/struct.h>
#include <string.h>

static vec2s turn_of(Value degrees) {
    const float angle = glm_rad(fmodf(degrees.v[0], 360));
    return (vec2s){{cosf(angle), sinf(angle)}};
}

static void apply(vec3s (*change)(const Camera *, vec3s), const Camera *camera, float v[3]) {
    glm_vec3_copy(change(camera, (vec3s){{v[0], v[1], v[2]}}).raw, v);
}

Camera camera_of(StagePose *pose) {
    Camera camera = {.orbit = turn_of(pose->params[STAGE_CAMERA_ORBIT]),
                     .tilt = turn_of(pose->params[STAGE_CAMERA_TILT]),
                     .zoom = pose->params[STAGE_CAMERA_ZOOM].v[0],
                     .distance = pose->params[STAGE_CAMERA_DISTANCE].v[0]};
    glm_vec3_copy(pose->params[STAGE_CAMERA_TARGET].v, camera.target.raw);
    apply(camera_direction, &camera, pose->params[STAGE_WIND].v);
    return camera;
}

vec3s camera_direction(const Camera *camera, vec3s direction) {
    const vec2s orbit = camera->orbit;
    return (vec3s){{orbit.x * direction.x - orbit.y * direction.z, direction.y,
                    orbit.y * direction.x + orbit.x * direction.z}};
}

vec3s camera_vector(const Camera *camera, vec3s vector) {
    return glms_vec3_scale(camera_direction(camera, vector), camera->zoom);
}

vec3s camera_point(const Camera *camera, vec3s point) {
    return camera_vector(camera, glms_vec3_sub(point, camera->target));
}

mat4s stage_to_view(const Camera *camera) {
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    for (int axis = 0; axis < 3; axis++) {
        matrix.col[axis] = glms_vec4(camera_vector(camera, glms_vec3(matrix.col[axis])), 0);
    }
    matrix.col[3] = glms_vec4(camera_point(camera, glms_vec3_zero()), 1);
    return matrix;
}

mat4s view_to_stage(const Camera *camera) {
    return glms_mat4_inv(stage_to_view(camera));
}

/* The turn about z is taken out of the matrix before the others are read from it. They then make
 * up for whatever it is at a quarter turn about y, where it is undefined. */
static void orbit_angles(const Camera *camera, float degrees[3]) {
    const vec3s angles = {{glm_rad(degrees[0]), glm_rad(degrees[1]), glm_rad(degrees[2])}};
    mat3s axes = glms_mat4_pick3(glms_euler_zyx(angles));
    for (int axis = 0; axis < 3; axis++) {
        axes.col[axis] = camera_direction(camera, axes.col[axis]);
    }
    const float z = atan2f(axes.m01, axes.m00);
    const float cosine = cosf(z);
    const float sine = sinf(z);
    degrees[0] =
        glm_deg(atan2f(sine * axes.m20 - cosine * axes.m21, cosine * axes.m11 - sine * axes.m10));
    degrees[1] = glm_deg(atan2f(-axes.m02, cosine * axes.m00 + sine * axes.m01));
    degrees[2] = glm_deg(z);
}

void camera_pose(const Camera *camera, Pose *pose) {
    const bool orbited = camera->orbit.x != 1 || camera->orbit.y != 0;
    if (!orbited && camera->zoom == 1 && glms_vec3_eq(camera->target, 0)) {
        return;
    }
    if (orbited) {
        orbit_angles(camera, pose->params[COMMON_ROTATION].v);
    }
    pose->params[COMMON_SCALE].v[0] *= camera->zoom;
    apply(camera_point, camera, pose->params[COMMON_POSITION].v);
    apply(camera_point, camera, pose->steer_point);
    for (int i = 0; i < pose->burst_count; i++) {
        apply(camera_point, camera, pose->bursts[i].point);
    }
    for (int i = 0; i < pose->wipe_count; i++) {
        apply(camera_point, camera, pose->wipes[i].from.point.v);
    }
    for (size_t i = 0; i < pose->type->own.count; i++) {
        const Param *row = &pose->type->own.rows[i];
        if (row->type == PARAM_VECTOR && strcmp(row->unit, "units/s") == 0) {
            apply(camera_vector, camera, pose->params[COMMON_COUNT + i].v);
        }
    }
}

bool camera_places_alike(const Camera *a, const Camera *b) {
    return glms_vec3_eqv(a->target, b->target) && a->orbit.x == b->orbit.x &&
           a->orbit.y == b->orbit.y && a->zoom == b->zoom;
}
