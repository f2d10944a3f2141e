// Where on an instance a particle is born; server/render/shapes/emitter.h lays out its box.
#include "lib/instance.glsl"

// Takes a point of the box onto the instance. It slides there rather than being drawn again, so a
// particle in flight does not jump while the instance morphs.
vec3 emit_point(uint index, EmitBox emit_box, vec3 chance) {
    ShapeInstance instance = instance_at(index);
    mat3x4 rows = mat3x4(emit_box.rows[0], emit_box.rows[1], emit_box.rows[2]);
    vec3 point = vec4(chance, 1.0) * rows;
    float across = length(vec4(1.0, 1.0, 1.0, 0.0) * rows);
    float reach = max(0.002 * across, 1e-4);
    for (int pass = 0; pass < rolled(2); pass++) {
        vec4 gaps = vec4(0.0); // a step along each axis, and at the point
        for (int i = 0; i < rolled(4); i++) {
            vec4 which = vec4(equal(ivec4(i), ivec4(0, 1, 2, 3)));
            gaps += which * instance_distance(instance, point + reach * which.xyz);
        }
        vec3 slope = gaps.xyz - gaps.w;
        point -= clamp(gaps.w, 0.0, across) * slope / max(length(slope), 0.3 * reach);
    }
    return point;
}
