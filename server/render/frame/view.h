/* Where view space falls on the canvas. A point is "seen" at a place in the picture, where y runs
 * from -1 to 1 and x by the aspect. shaders/lib/view.glsl is the GPU's twin. Any thread. */
#pragma once

#include "render/frame/camera.h"
#include "render/shapes/instance.h"

/* Where a texture lies in the whole wall's, at the same scale. Without a wall it is the whole. */
typedef struct {
    int x, y; /* from the bottom left */
    int wall_width, wall_height;
} Viewport;

typedef struct {
    int width, height; /* of the canvas, which a low tier makes smaller than the picture */
    float aspect;      /* of the wall */
    Viewport viewport;
    Camera camera;
} View;

/* Canvas pixels from the bottom left; x1 and y1 are just outside. */
typedef struct {
    int x0, y0, x1, y1;
} Rect;

/* Nothing nearer the eye than this is drawn. */
static const float VIEW_NEAREST = 0.5f;

vec3s view_eye(const View *view);

/* Nothing with a greater z is drawn. */
float view_near_z(const View *view);

/* In axes that tilt with the camera, so that z points at the eye. */
static inline vec3s view_tilted(const View *view, vec3s point) {
    const vec2s tilt = view->camera.tilt;
    return (vec3s){
        {point.x, tilt.x * point.y - tilt.y * point.z, tilt.y * point.y + tilt.x * point.z}};
}

/* In x and y, where a point is seen; in z, how much larger than at the origin things there look. */
static inline vec3s view_seen(const View *view, vec3s point) {
    point = view_tilted(view, point);
    const float distance = view->camera.distance;
    const float zoom = distance / glm_max(distance - point.z, VIEW_NEAREST);
    return (vec3s){{point.x * zoom, point.y * zoom, zoom}};
}

/* 1 for a point well in front of the eye, falling to 0 where things are too near to draw. */
float view_nearness(const View *view, vec3s point);

/* The side of a canvas pixel, in the units of view space at `point`. */
static inline float view_pixel_size(const View *view, vec3s point) {
    return 2 / ((float)view->viewport.wall_height * view_seen(view, point).z);
}

/* In x and y, bounds on where a box is seen. Its z is kept. */
Box view_seen_box(const View *view, Box box);

/* The pixels that a box may cover; an empty rectangle if it is out of sight. It is cut to the wall
 * and not to the canvas, so that what is decided from it is the same for every viewport. */
Rect view_project(const View *view, Box box);

/* The same for a rectangle as it is seen, such as a billboard's. */
Rect view_pixels(const View *view, vec2s low, vec2s high);

/* Bounds on what those pixels show, within `reach` of `z`. */
Box view_box_behind(const View *view, Rect rect, float z, float reach);

/* The part of a rectangle that is on the canvas. */
static inline Rect view_crop(const View *view, Rect rect) {
    return (Rect){MAX(rect.x0, 0), MAX(rect.y0, 0), MIN(rect.x1, view->width),
                  MIN(rect.y1, view->height)};
}

/* The part of a box that can be seen on the wall, with `margin` to spare. */
Box view_clip(const View *view, Box box, float margin);

/* Shifts of up to half a pixel each way; `count` of them cover it evenly, about its middle. */
vec2s view_jitter(int index, int count);

/* `jitter` shifts every ray. */
GpuView view_for_gpu(const View *view, vec2s jitter);

static inline bool rect_is_empty(Rect rect) {
    return rect.x1 <= rect.x0 || rect.y1 <= rect.y0;
}

static inline Rect rect_union(Rect a, Rect b) {
    return (Rect){MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1)};
}
