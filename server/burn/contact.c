#include "burn/contact.h"

enum {
    RUNGS = 5,   /* places tried along a flame */
    ROOTS = 384, /* about as many nodes of a burning solid are looked at in a tick, */
    CLIMBS = 24  /* and as many of their flames tried on any one other */
};

static const float SOLID_REACH = 0.8f; /* of `flame_height`, as a front's own leaps have it */
static const float SLENDER = 0.14f;    /* a flame's width to either side, against its height */
static const float TIP = 0.5f;         /* its width there, against that at the root */
static const float NEAREST = 0.015f;   /* stage units: anything closer is touched */
static const float SPACING = 0.08f; /* stage units from a flame, within which its front will do */
static const float FAINTEST = 0.3f; /* of a fire that is growing or dying, to light anything */

void plume_clear(void *plume) {
    g_clear_pointer(&((Plume *)plume)->roots, g_array_unref);
}

static Box box_of(const Plume *plume, Box own) {
    const Box root = box_grow(transform_box(&plume->transform, own), plume->width);
    return box_union(
        root, (Box){glms_vec3_add(root.low, plume->way), glms_vec3_add(root.high, plume->way)});
}

/* Fingers are left out, so that guests light nothing by leaning on a flame. */
static vec3s steered(const Pose *pose, vec3s way, Time now) {
    const Pull pull = steer_posed(&pose->object->steer, now);
    const vec3s to_point =
        glms_vec3_sub(vec3_of(pull.point.v), vec3_of(pose->params[COMMON_POSITION].v));
    const float stretch = 2 * glms_vec3_norm(way) / (glms_vec3_norm(to_point) + 1e-3f);
    return glms_vec3_lerp(way, glms_vec3_scale(to_point, fminf(stretch, 1)),
                          glm_clamp_zo(pull.strength));
}

bool plume_of_fire(const Pose *pose, const Primitive *shape, vec3s wind, Time now, Plume *plume) {
    const FlameReach reach = pose->type->flames(pose->params);
    const float vigour = pose->ignited * pose->alive * (1 - pose->snuffed);
    *plume = (Plume){pose->object, transform_of(pose->params), .shape = *shape};
    const float scale = plume->transform.scale;
    const float height =
        vigour * scale * (reach.gauges * shape->gauge * shape->transform.scale + reach.units);
    wind = glms_vec3_add(wind, vec3_of(pose->params[pose->type->wind].v));
    plume->way =
        steered(pose, glms_vec3_muladds(flame_way(wind), height, vec3_of(reach.jet.v)), now);
    plume->width = NEAREST + (reach.width > 0 ? scale * reach.width : 0.5f * SLENDER * height);
    plume->box = box_of(plume, primitive_box(shape));
    return height > 0 && vigour >= FAINTEST && pose->params[COMMON_INTENSITY].v[0] > 0;
}

Plume plume_of_fuel(const Tinder *burning) {
    const BurnConditions *conditions = &burning->object->burn.log->mark.conditions;
    const float height = conditions->flame_height * burning->transform.scale;
    Plume plume = {
        .object = burning->object,
        .transform = burning->transform,
        .fuel = burning->fuel,
        .way = glms_vec3_scale(flame_way(vec3_of(conditions->wind.v)), SOLID_REACH * height),
        .width = NEAREST + SLENDER * height + burning->fuel->bed->pitch * burning->transform.scale};
    plume.box = box_of(&plume, burning->fuel->bed->box);
    return plume;
}

Tinder tinder_of(const Object *object, const Fuel *fuel, Time now) {
    const Transform transform = transform_of((Value[SHAPE_PLACING_COUNT]){
        [COMMON_POSITION] = object_position(object, now),
        [COMMON_SCALE] = fade_value(&object->params[COMMON_SCALE], now),
        [COMMON_ROTATION] = fade_value(&object->params[COMMON_ROTATION], now)});
    return (Tinder){object, fuel, transform, transform_box(&transform, fuel->bed->box)};
}

bool tinder_is_apt(const Tinder *tinder, int node) {
    const Fuel *fuel = tinder->fuel;
    bool apt = front_is_open(fuel->front, node);
    for (int way = 0; way < 12 && apt; way++) {
        vec3s beside = fuel->bed->nodes[node].at;
        const float sign = way / 3 % 2 ? 1 : -1;
        beside.raw[way % 3] += sign * (way < 6 ? 1 : 0.4f) * SPACING / tinder->transform.scale;
        const int other = fuel->bed->node_in[bed_cell_at(fuel->bed, beside)];
        apt = other == BED_NO_NODE || !front_flamed_at(fuel->front, other, fuel->time);
    }
    return apt;
}

static bool overlap(Box a, Box b) {
    return !box_is_empty((Box){glms_vec3_maxv(a.low, b.low), glms_vec3_minv(a.high, b.high)});
}

/* How far a point is from the flames' root, be that the whole of a fire's shape or one node. */
static float gap_to(const Plume *plume, vec3s root, vec3s point) {
    return plume->fuel ? glms_vec3_distance(point, root)
                       : plume->transform.scale *
                             primitive_distance(&plume->shape,
                                                transform_point_inverse(&plume->transform, point));
}

static bool climb(const Plume *plume, vec3s root, const Tinder *tinder, vec3s *point) {
    const Bed *bed = tinder->fuel->bed;
    const float length = glms_vec3_norm2(plume->way) + 1e-12f;
    for (int rung = 0; rung < RUNGS; rung++) {
        const vec3s probe = glms_vec3_muladds(plume->way, (float)rung / (RUNGS - 1), root);
        const int node = bed_node_near(bed, transform_point_inverse(&tinder->transform, probe));
        *point = transform_point(&tinder->transform, bed->nodes[node].at);
        const float up =
            glm_clamp_zo(glms_vec3_dot(glms_vec3_sub(*point, root), plume->way) / length);
        const float width =
            plume->width * glm_lerp(1, TIP, up) + 0.5f * bed->pitch * tinder->transform.scale;
        if (gap_to(plume, root, glms_vec3_muladds(plume->way, -up, *point)) < width &&
            bed->nodes[node].bare && !front_is_wet(tinder->fuel->front, node) &&
            tinder_is_apt(tinder, node)) {
            return true;
        }
    }
    return false;
}

static uint32_t round_of(const Fuel *fuel) {
    return burn_hash((uint32_t)(time_from_seconds(fuel->time) / BURN_TICK));
}

static GArray *roots_of(const Plume *plume) {
    const Fuel *fuel = plume->fuel;
    GArray *roots = g_array_new(FALSE, FALSE, sizeof(vec3s));
    const int stride = (fuel->bed->count / ROOTS) | 1;
    for (int i = (int)(round_of(fuel) % stride); i < fuel->bed->count; i += stride) {
        if (front_flamed_at(fuel->front, i, fuel->time) && fuel->bed->nodes[i].bare) {
            const vec3s root = transform_point(&plume->transform, fuel->bed->nodes[i].at);
            g_array_append_val(roots, root);
        }
    }
    return roots;
}

/* Tries an even share of the flames that stand near enough. */
static bool solid_touches(Plume *plume, const Tinder *tinder, Effort *effort, vec3s *point) {
    if (!plume->roots) {
        plume->roots = roots_of(plume);
        effort->left -= ROOTS;
    }
    const Box near = box_grow(tinder->box, plume->width);
    const Box under = box_union(
        near, (Box){glms_vec3_sub(near.low, plume->way), glms_vec3_sub(near.high, plume->way)});
    const vec3s *candidates[2 * ROOTS];
    uint32_t count = 0;
    for (guint i = 0; i < plume->roots->len; i++) {
        candidates[count] = &g_array_index(plume->roots, vec3s, i);
        count += overlap(under, (Box){*candidates[count], *candidates[count]});
    }
    effort->left -= plume->roots->len / 2;
    const uint32_t stride = count / CLIMBS + 1;
    for (uint32_t i = burn_hash(round_of(plume->fuel)) % stride; i < count; i += stride) {
        effort->left -= EFFORT_CLIMB;
        if (climb(plume, *candidates[i], tinder, point)) {
            return true;
        }
    }
    return false;
}

bool contact_find(Plume *plume, const Tinder *tinder, Effort *effort, vec3s *point) {
    effort->left--;
    if (plume->object == tinder->object || !overlap(plume->box, tinder->box)) {
        return false;
    }
    if (plume->fuel) {
        return solid_touches(plume, tinder, effort, point);
    }
    for (int i = 0; i < SDF_GRID_ANCHORS; i++) {
        const vec3s root = transform_point(&plume->transform, primitive_anchor(&plume->shape, i));
        effort->left -= EFFORT_CLIMB;
        if (climb(plume, root, tinder, point)) {
            return true;
        }
    }
    return false;
}
