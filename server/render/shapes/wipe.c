#include "render/shapes/wipe.h"

static const float FAR = 1e4f;

/* Of a capital's height: how far below a letter it starts, so that no sliver shows at once. */
static const float CLEAR = 0.08f;

static vec4s ball_of(const Wipe *wipe, Box bounds) {
    const vec3s point = vec3_of(wipe->from.point.v);
    const vec3s below = glms_vec3_sub(bounds.low, point);
    const vec3s above = glms_vec3_sub(point, bounds.high);
    const float near = glms_vec3_norm(glms_vec3_maxv(glms_vec3_maxv(below, above), GLMS_VEC3_ZERO));
    const float far = glms_vec3_norm(glms_vec3_minv(below, above));
    return glms_vec4(point, glm_lerp(near, far, wipe->progress));
}

static vec4s plane_of(const Transform *transform, int axis, float sign) {
    const vec3s normal = glms_vec3_scale(transform->turn.col[axis], sign);
    return glms_vec4(normal, -glms_vec3_dot(normal, transform->origin));
}

/* A shape that is no text is swept from left to right. */
static void sweep(GpuWipe *gpu, const Wipe *wipe, const SdfBlend *blend, const Transform *object) {
    const float edge =
        object->scale * glm_lerp(blend->box.low.x, blend->box.high.x, wipe->progress);
    gpu->along = plane_of(object, 0, 1);
    gpu->up = plane_of(object, 1, 1);
    gpu->letter = (vec4s){{edge, edge, -FAR, FAR}};
    gpu->risen = -FAR;
}

static void spell(GpuWipe *gpu, const Wipe *wipe, const Primitive *text, const Transform *object) {
    const SdfGrid *grid = text->grid;
    const float place = wipe->progress * (float)grid->letter_count;
    const int index = MIN((int)place, grid->letter_count - 1);
    const Letter *letter = &grid->letters[index];
    const float clear = CLEAR * grid->gauge;
    const Transform transform = transform_compose(object, &text->transform);
    gpu->along = plane_of(&transform, 0, letter->leftward ? -1 : 1);
    gpu->up = plane_of(&transform, 1, 1);
    gpu->letter =
        glms_vec4_scale((vec4s){{letter->start, letter->end, letter->line_foot, letter->line_head}},
                        transform.scale);
    gpu->risen = transform.scale *
                 glm_lerp(letter->foot - clear, letter->head + clear, place - (float)index);
}

GpuWipe wipe_of(const Wipe *wipe, const SdfBlend *blend, const Transform *object, Box bounds) {
    GpuWipe gpu = {.side = wipe->removes ? -1 : 1,
                   .by_letters = wipe->from.kind == FROM_LETTERS ? 1 : 0};
    const Primitive *last = &blend->targets[blend->count - 1].sdf.primitive;
    if (wipe->from.kind == FROM_POINT) {
        gpu.ball = ball_of(wipe, bounds);
    } else if (last->grid && last->grid->letter_count > 0) {
        spell(&gpu, wipe, last, object);
    } else {
        sweep(&gpu, wipe, blend, object);
    }
    return gpu;
}
