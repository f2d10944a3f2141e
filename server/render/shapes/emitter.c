#include "render/shapes/emitter.h"

static inline vec4s row_of(const ShapeInstance *instance, int axis) {
    const vec3s *axes = instance->to_stage.col;
    const vec3s row = {{axes[0].raw[axis], axes[1].raw[axis], axes[2].raw[axis]}};
    const vec3s size = box_size(instance->local);
    return (vec4s){{row.x * size.x, row.y * size.y, row.z * size.z,
                    instance->centre.raw[axis] + glms_vec3_dot(row, instance->local.low)}};
}

EmitBox emit_box_of(const ShapeInstance *instance) {
    return (EmitBox){{row_of(instance, 0), row_of(instance, 1), row_of(instance, 2)}};
}

EmitBox emit_box_at(vec3s point) {
    return (EmitBox){{{{0, 0, 0, point.x}}, {{0, 0, 0, point.y}}, {{0, 0, 0, point.z}}}};
}
