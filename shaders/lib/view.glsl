// The eye and the canvas; server/render/frame/view.h is the CPU's twin, and explains the spaces.

layout(std140, binding = UNIFORM_VIEW) uniform View {
    GpuView view;
};

// The same for every viewport that draws the pixel.
ivec2 wall_pixel(ivec2 pixel) {
    return pixel + ivec2(view.corner);
}

// Where a pixel's middle is on the wall, from 0 to 1.
vec2 wall_point(vec2 pixel) {
    return (pixel + view.corner + 0.5 + view.jitter) / view.wall_size;
}

// Where a pixel's middle is seen. With the default camera that is on the stage's plane z = 0.
vec2 stage_point(vec2 pixel) {
    return (wall_point(pixel) * 2.0 - 1.0) * view.half_extent;
}

// The pixel in the middle of a texel that stands for `block` of them.
vec2 block_middle(ivec2 texel, ivec2 block) {
    return vec2(texel * block) + 0.5 * vec2(block - 1);
}

// The way back; pixels have their middles at halves.
vec2 seen_to_pixel(vec2 seen) {
    return (0.5 * seen / view.half_extent + 0.5) * view.wall_size - view.corner - view.jitter;
}

// A pixel's side, as seen.
float pixel_size() {
    return 2.0 / view.wall_size.y;
}

// How far a point is in front of the eye.
float view_depth(vec3 point) {
    return view.distance - dot(point.zy, view.tilt);
}

// In xy, where a point is seen; in z, how much larger than at the origin things there look.
vec3 view_seen(vec3 point) {
    return vec3(point.x, view.tilt.x * point.y - view.tilt.y * point.z, 1.0) *
           (view.distance / max(view_depth(point), view.nearest));
}

// 1 for a point well in front of the eye, falling to 0 where things are too near to draw.
float view_nearness(vec3 point) {
    return smoothstep(0.0, 1.0, view_depth(point) - view.nearest);
}

// A ray is origin + slope * z, so a march can step from one plane of z to the next.
struct Ray {
    vec3 origin;
    vec3 slope;
};

Ray seen_ray(vec2 seen) {
    vec3 through = vec3(seen.x, seen.y * view.tilt.x, -seen.y * view.tilt.y);
    vec3 slope = (view.eye - through) / (view.eye.z - through.z);
    return Ray(through - slope * through.z, slope);
}

Ray pixel_ray(vec2 pixel) {
    return seen_ray(stage_point(pixel));
}

// The least and greatest z at which a ray is inside a box; they cross if it misses.
vec2 ray_span(Ray ray, vec3 low, vec3 high) {
    vec3 inverse = 1.0 / mix(ray.slope, vec3(1e-9), equal(ray.slope, vec3(0.0)));
    vec3 a = (low - ray.origin) * inverse;
    vec3 b = (high - ray.origin) * inverse;
    vec3 enter = min(a, b);
    vec3 leave = max(a, b);
    return vec2(max(enter.x, max(enter.y, enter.z)), min(leave.x, min(leave.y, leave.z)));
}
