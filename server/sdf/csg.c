#include "sdf/csg.h"

#include "sdf/metaballs.h"

static const float GAUGE_MOST = 0.27f; /* of the length of a group */
static const float CORE_MOST = 0.2f;   /* of that */

typedef struct {
    Csg *csg;
    GHashTable *grids;
} CsgBuilder;

/* What some steps make. With an empty box it is nothing, and no step was written. */
typedef struct {
    Box box;
    float gauge, core;
} CsgTerm;

/* One node, as it stands in the whole. */
typedef struct {
    const Shape *shape;
    Transform transform;
    bool without_moving;
} CsgNode;

#define NOTHING ((CsgTerm){BOX_EMPTY, 0, 0})

static CsgTerm write_node(CsgBuilder *builder, const CsgNode *node);

static CsgTerm write_primitive(CsgBuilder *builder, Primitive primitive,
                               const Transform *transform) {
    Csg *csg = builder->csg;
    primitive.transform = transform_compose(transform, &primitive.transform);
    const CsgStep step = {CSG_PUSH, .primitive = (int)csg->primitives->len};
    g_array_append_val(csg->primitives, primitive);
    g_array_append_val(csg->steps, step);
    return (CsgTerm){primitive_box(&primitive), primitive.gauge * primitive.transform.scale,
                     primitive.core * primitive.transform.scale};
}

/* The steps of both terms lie at the end of the list, from `start` on. */
static CsgTerm write_join(CsgBuilder *builder, CsgOp op, float smooth, unsigned start, CsgTerm a,
                          CsgTerm b) {
    GArray *steps = builder->csg->steps;
    CsgTerm term = a;
    if (op == CSG_UNION) {
        term =
            (CsgTerm){box_union(a.box, b.box), glm_max(a.gauge, b.gauge), glm_max(a.core, b.core)};
    } else if (op == CSG_INTERSECT) {
        term = (CsgTerm){
            {glms_vec3_maxv(a.box.low, b.box.low), glms_vec3_minv(a.box.high, b.box.high)},
            glm_min(a.gauge, b.gauge),
            glm_min(a.core, b.core)};
    }
    if (box_is_empty(term.box)) {
        g_array_set_size(steps, start);
        return NOTHING;
    }
    if (!box_is_empty(a.box) && !box_is_empty(b.box)) {
        const CsgStep step = {op, .smooth = smooth};
        g_array_append_val(steps, step);
        term.box = box_grow(term.box, op == CSG_UNION ? smooth / 4 : 0);
    }
    return term;
}

/* The segment that starts at a point. The last of an open stroke has none, unless it is a dot. */
static CsgTerm write_segment(CsgBuilder *builder, const CsgNode *node, size_t index) {
    const Shape *path = node->shape;
    const PathPoint *from = &path->points[index];
    const PathPoint *to = from + 1;
    if (index + 1 == path->point_count || to->starts_stroke) {
        if (!from->starts_stroke && !path->options[0]) {
            return NOTHING;
        }
        for (to = from; !to->starts_stroke; to--) {
        }
    }
    return write_primitive(
        builder, primitive_rod(vec3_of(from->at.v), vec3_of(to->at.v), shape_number(path, 0)),
        &node->transform);
}

static CsgTerm write_member(CsgBuilder *builder, const CsgNode *node, size_t index) {
    const Shape *shape = node->shape;
    if (shape->kind == SHAPE_PATH) {
        return write_segment(builder, node, index);
    }
    if (shape->kind == SHAPE_METABALLS) {
        const vec4s ball = metaball_at(shape, (int)index, 0, 0);
        return write_primitive(builder, primitive_ball(glms_vec3(ball), ball.w), &node->transform);
    }
    const size_t child = index % shape->child_count;
    const Transform own = transform_of_child(shape, child, (int)(index / shape->child_count));
    return write_node(builder,
                      &(CsgNode){shape->children[child], transform_compose(&node->transform, &own),
                                 node->without_moving && shape->balls > 0});
}

/* In halves, so that pruning can drop many members at once. */
static CsgTerm write_members(CsgBuilder *builder, const CsgNode *node, CsgOp op, float smooth,
                             size_t first, size_t count) {
    if (count <= 1) {
        return count == 1 ? write_member(builder, node, first) : NOTHING;
    }
    const unsigned start = builder->csg->steps->len;
    const CsgTerm a = write_members(builder, node, op, smooth, first, count / 2);
    const CsgTerm b =
        write_members(builder, node, op, smooth, first + count / 2, count - count / 2);
    return write_join(builder, op, smooth, start, a, b);
}

static CsgTerm write_grid(CsgBuilder *builder, const CsgNode *node) {
    const Shape *shape = node->shape;
    const SdfGrid *grid = g_hash_table_lookup(builder->grids, &shape->bake_key);
    if (builder->csg->frame_aspect == 0) {
        builder->csg->frame_aspect = grid->frame_aspect;
    }
    return grid->inked ? write_primitive(builder, primitive_of_grid(shape, grid), &node->transform)
                       : NOTHING;
}

static CsgTerm write_group(CsgBuilder *builder, const CsgNode *node) {
    const Shape *shape = node->shape;
    const float smooth = shape_number(shape, 0) * node->transform.scale;
    if (shape->kind != SHAPE_SUBTRACT || shape->child_count == 0) {
        const CsgOp op = shape->kind == SHAPE_UNION ? CSG_UNION : CSG_INTERSECT;
        return write_members(builder, node, op, smooth, 0, shape->child_count);
    }
    const unsigned start = builder->csg->steps->len;
    const CsgTerm whole = write_member(builder, node, 0);
    const CsgTerm cut = write_members(builder, node, CSG_UNION, 0, 1, shape->child_count - 1);
    return write_join(builder, CSG_SUBTRACT, smooth, start, whole, cut);
}

/* Flames as large as those on its largest primitive would hide the form that the primitives make.
 */
static CsgTerm legible(CsgTerm group) {
    const float most = GAUGE_MOST * glms_vec3_max(box_size(group.box));
    if (!box_is_empty(group.box) && group.gauge > most) {
        group.gauge = most;
        group.core = glm_min(group.core, CORE_MOST * most);
    }
    return group;
}

static CsgTerm write_node(CsgBuilder *builder, const CsgNode *node) {
    const Shape *shape = node->shape;
    if (primitive_is_solid(shape)) {
        return write_primitive(builder, primitive_of_solid(shape), &node->transform);
    }
    if (shape_types[shape->kind].holds == SHAPE_HOLDS_MANY) {
        const CsgTerm group = write_group(builder, node);
        return shape->pieces - shape->balls > 1 ? legible(group) : group;
    }
    if (shape_types[shape->kind].holds == SHAPE_HOLDS_MODEL) {
        CsgNode sized = *node;
        sized.transform.scale *= shape_number(shape, 0);
        return write_members(builder, &sized, CSG_UNION, 0, 0, shape->child_count);
    }
    switch (shape->kind) {
    case SHAPE_PATH:
        return write_members(builder, node, CSG_UNION, 0, 0, shape->point_count);
    case SHAPE_REPEAT:
        return write_members(builder, node, CSG_UNION, 0, 0,
                             shape->child_count * shape_copies(shape));
    case SHAPE_METABALLS: {
        const float melt =
            METABALLS_MELT * shape_number(shape, METABALLS_RADIUS) * node->transform.scale;
        return write_members(builder, node, CSG_UNION, melt, 0,
                             node->without_moving ? 0 : shape->balls);
    }
    default:
        return write_grid(builder, node);
    }
}

/* The middle of its depth, half its depth and its rounding; NaN if it is not such a solid. */
static vec3s profile_of(const Primitive *primitive) {
    const Transform *transform = &primitive->transform;
    const bool upright =
        primitive->kind == SHAPE_SPHERE || fabsf(transform->turn.col[2].z) > 1 - 1e-6f;
    if (!upright || !(primitive->grid || shape_types[primitive->kind].solid.extruded)) {
        return glms_vec3_broadcast(NAN);
    }
    return (vec3s){{transform->origin.z, primitive->half_size.z * transform->scale,
                    primitive->rounding * transform->scale}};
}

static bool is_flat(const Csg *csg) {
    const Primitive *primitives = (const Primitive *)csg->primitives->data;
    for (unsigned i = 0; i < csg->steps->len; i++) {
        const CsgStep *step = &g_array_index(csg->steps, CsgStep, i);
        const vec3s first = profile_of(primitives);
        const bool alike = step->op == CSG_PUSH
                               ? glms_vec3_distance(profile_of(&primitives[step->primitive]),
                                                    first) <= 1e-3f * first.y
                               : first.z == 0 || (step->op == CSG_UNION && step->smooth == 0);
        if (!alike) {
            return false;
        }
    }
    return true;
}

Csg csg_new(const Shape *shape, bool without_moving, GHashTable *grids) {
    Csg csg = {.primitives = g_array_new(FALSE, FALSE, sizeof(Primitive)),
               .steps = g_array_new(FALSE, FALSE, sizeof(CsgStep))};
    CsgBuilder builder = {&csg, grids};
    const CsgTerm whole =
        write_node(&builder, &(CsgNode){shape, TRANSFORM_IDENTITY, without_moving});
    csg.box = whole.box;
    csg.gauge = whole.gauge;
    csg.core = whole.core;
    csg.flat = is_flat(&csg);
    return csg;
}

void csg_clear(Csg *csg) {
    g_array_unref(csg->primitives);
    g_array_unref(csg->steps);
}
