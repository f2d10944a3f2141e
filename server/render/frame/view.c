#include "render/frame/view.h"

vec3s view_eye(const View *view) {
    const Camera *camera = &view->camera;
    return (vec3s){{0, camera->distance * camera->tilt.y, camera->distance * camera->tilt.x}};
}

float view_near_z(const View *view) {
    return view_eye(view).z - VIEW_NEAREST;
}

float view_nearness(const View *view, vec3s point) {
    return glm_smoothstep(0, 1, view->camera.distance - VIEW_NEAREST - view_tilted(view, point).z);
}

static inline Box seen_box(const View *view, Box box) {
    Box seen = {{{INFINITY, INFINITY, box.low.z}}, {{-INFINITY, -INFINITY, box.high.z}}};
    /* The four edges that run along x. */
    for (int edge = 0; edge < 4; edge++) {
        const vec3s at = view_seen(view, (vec3s){{0, edge % 2 ? box.high.y : box.low.y,
                                                  edge / 2 ? box.high.z : box.low.z}});
        seen.low.x = glm_min(seen.low.x, box.low.x * at.z);
        seen.high.x = glm_max(seen.high.x, box.high.x * at.z);
        seen.low.y = glm_min(seen.low.y, at.y);
        seen.high.y = glm_max(seen.high.y, at.y);
    }
    return seen;
}

Box view_seen_box(const View *view, Box box) {
    return seen_box(view, box);
}

static float to_pixels(float position, float half_extent, int pixels) {
    return glm_clamp_zo(position / half_extent / 2 + 0.5f) * (float)pixels;
}

/* For what is not negative. Without SSE4, ceilf() takes several times as long. */
static int rounded_up(float pixels) {
    const int whole = (int)pixels;
    return whole + ((float)whole < pixels);
}

Rect view_pixels(const View *view, vec2s low, vec2s high) {
    const Viewport *viewport = &view->viewport;
    return (Rect){(int)to_pixels(low.x, view->aspect, viewport->wall_width) - viewport->x,
                  (int)to_pixels(low.y, 1, viewport->wall_height) - viewport->y,
                  rounded_up(to_pixels(high.x, view->aspect, viewport->wall_width)) - viewport->x,
                  rounded_up(to_pixels(high.y, 1, viewport->wall_height)) - viewport->y};
}

Rect view_project(const View *view, Box box) {
    if (box.low.z >= view_near_z(view)) {
        return (Rect){0};
    }
    const Box seen = seen_box(view, box);
    return view_pixels(view, glms_vec2(seen.low), glms_vec2(seen.high));
}

/* Where the ray through a place in the picture comes to `z`. */
static vec3s ray_at(const View *view, float x, float y, float z) {
    const vec2s tilt = view->camera.tilt;
    const vec3s eye = view_eye(view);
    const float share = (eye.z - z) / (eye.z + y * tilt.y);
    return (vec3s){{x * share, eye.y + (y * tilt.x - eye.y) * share, z}};
}

/* The same for the picture's right edge. */
static vec3s edge_at(const View *view, float y, float z) {
    return ray_at(view, view->aspect, y, z);
}

Box view_box_behind(const View *view, Rect rect, float z, float reach) {
    const Viewport *viewport = &view->viewport;
    Box box = BOX_EMPTY;
    for (int corner = 0; corner < 8 && !rect_is_empty(rect); corner++) {
        const float x = (float)(viewport->x + (corner & 1 ? rect.x1 : rect.x0));
        const float y = (float)(viewport->y + (corner & 2 ? rect.y1 : rect.y0));
        const vec3s point =
            ray_at(view, view->aspect * (2 * x / (float)viewport->wall_width - 1),
                   2 * y / (float)viewport->wall_height - 1, corner & 4 ? z + reach : z - reach);
        box = box_union(box, (Box){point, point});
    }
    return box;
}

Box view_clip(const View *view, Box box, float margin) {
    const float near = view_near_z(view);
    const float back = glm_min(box.low.z, near);
    const float front = glm_min(box.high.z, near);
    const vec3s top = glms_vec3_maxv(edge_at(view, 1, back), edge_at(view, 1, front));
    const vec3s foot = edge_at(view, -1, back);
    const float bottom = glm_min(foot.y, edge_at(view, -1, front).y);
    const float side = glm_max(top.x, foot.x) + margin;
    return (Box){glms_vec3_maxv(box.low, (vec3s){{-side, bottom - margin, box.low.z}}),
                 glms_vec3_minv(box.high, (vec3s){{side, top.y + margin, near}})};
}

/* Steps of the plastic number's powers fill a square evenly, and neither follows the time. */
vec2s view_jitter(int index, int count) {
    const double place = index - (count - 1) / 2.0;
    return (vec2s){
        {(float)remainder(place * 0.7548776662, 1), (float)remainder(place * 0.5698402910, 1)}};
}

GpuView view_for_gpu(const View *view, vec2s jitter) {
    const Viewport *viewport = &view->viewport;
    return (GpuView){.canvas_size = {{(float)view->width, (float)view->height}},
                     .half_extent = {{view->aspect, 1}},
                     .eye = view_eye(view),
                     .near_z = view_near_z(view),
                     .wall_size = {{(float)viewport->wall_width, (float)viewport->wall_height}},
                     .corner = {{(float)viewport->x, (float)viewport->y}},
                     .tilt = view->camera.tilt,
                     .jitter = jitter,
                     .distance = view->camera.distance,
                     .nearest = VIEW_NEAREST};
}
