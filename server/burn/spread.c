#include "burn/spread.h"

#include "core/stage.h"

/* A mark is made for one tick ahead, so that no frame has passed it by the time that it is seen. */
static const Time TICK = TIME_SECOND / 20;

static const Time CATCH_INTERVAL = TIME_SECOND / 5;
static const float CATCH_RADIUS = 0.03f; /* stage units */

/* While things fade, conditions are marked only when they have changed by this much. */
static const float CHANGE_SHARE = 0.12f, CHANGE_WIND = 0.12f, CHANGE_DEGREES = 12;

/* Of a log's places. The rest are kept for commands. */
enum {
    CHANGES_UNTIL = LIMIT_BURN_MARKS / 2,
    CATCHES_UNTIL = LIMIT_BURN_MARKS * 3 / 4
};

/* What is kept for a flammable thing, or for a fire whose shape is baked. */
typedef struct {
    uint64_t serial;
    Fuel fuel;
    Derived *fire;
    bool alight;   /* as was last told */
    uint64_t seen; /* the listing that it was last in */
} Watched;

struct Spreader {
    Scene *scene;
    SpreadHooks hooks;
    GHashTable *watched; /* by serial */
    GPtrArray *objects;  /* the fires and the flammable, oldest first */
    uint64_t listing, listed_version;
    Time epoch, reached;
    bool restless; /* whether the next tick could differ from the last */
    GArray *plumes, *marks;
};

static void free_watched(void *data) {
    g_autofree Watched *watched = data;
    fuel_clear(&watched->fuel);
    derived_release(watched->fire);
}

Spreader *spread_new(Scene *scene, SpreadHooks hooks) {
    Spreader *spread = g_new(Spreader, 1);
    *spread = (Spreader){.scene = scene,
                         .hooks = hooks,
                         .watched =
                             g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_watched),
                         .objects = g_ptr_array_new(),
                         .listed_version = UINT64_MAX,
                         .reached = TIME_NEVER,
                         .plumes = g_array_new(FALSE, FALSE, sizeof(Plume)),
                         .marks = g_array_new(FALSE, FALSE, sizeof(SpreadMark))};
    return spread;
}

void spread_free(Spreader *spread) {
    g_hash_table_unref(spread->watched);
    g_ptr_array_unref(spread->objects);
    g_array_unref(spread->plumes);
    g_array_unref(spread->marks);
    g_free(spread);
}

static Watched *watch(Spreader *self, const Object *object) {
    Watched *watched = g_hash_table_lookup(self->watched, &object->serial);
    if (!watched) {
        watched = g_memdup2(&(Watched){.serial = object->serial}, sizeof(Watched));
        g_hash_table_insert(self->watched, &watched->serial, watched);
    }
    watched->seen = self->listing;
    return watched;
}

static gboolean is_gone(gpointer key G_GNUC_UNUSED, gpointer watched, gpointer self) {
    return ((Watched *)watched)->seen != ((Spreader *)self)->listing;
}

static void list_objects(Spreader *self) {
    if (self->listed_version == scene_version(self->scene)) {
        return;
    }
    self->listed_version = scene_version(self->scene);
    self->listing++;
    self->epoch = TIME_NEVER;
    g_ptr_array_set_size(self->objects, 0);
    g_autoptr(GPtrArray) all = scene_list(self->scene);
    for (guint i = 0; i < all->len; i++) {
        const Object *object = all->pdata[i];
        if (object_is_fuel(object)) {
            self->epoch = MIN(self->epoch, object->ignition.start);
        }
        if (object_is_fuel(object) || (object->type->flames && !object->harmless)) {
            g_ptr_array_add(self->objects, (void *)object);
        }
        if (g_hash_table_contains(self->watched, &object->serial)) {
            watch(self, object);
        }
    }
    g_hash_table_foreach_remove(self->watched, is_gone, self);
}

static GArray *gather_tinder(Spreader *self, Time now, bool wait) {
    GArray *tinder = g_array_new(FALSE, FALSE, sizeof(Tinder));
    for (guint i = 0; i < self->objects->len; i++) {
        const Object *object = self->objects->pdata[i];
        if (!object_is_fuel(object)) {
            continue;
        }
        Fuel *fuel = &watch(self, object)->fuel;
        if (object->edited <= now && now < object_due(object) &&
            fuel_follow(fuel, object, now, wait)) {
            const Tinder one = tinder_of(object, fuel, now);
            g_array_append_val(tinder, one);
        }
        self->restless |= !fuel->bed || object->edited > now;
    }
    return tinder;
}

GArray *spread_tinder(Spreader *spread, Time now, bool wait) {
    list_objects(spread);
    return gather_tinder(spread, now, wait);
}

static void add_fire(Spreader *self, const Object *object, vec3s wind, Time now, bool wait) {
    Pose pose;
    object_pose(object, now, &pose);
    const ShapeShare *heaviest = pose.shapes;
    for (int i = 1; i < pose.shape_count; i++) {
        heaviest = pose.shapes[i].weight > heaviest->weight ? &pose.shapes[i] : heaviest;
    }
    Primitive shape;
    if (!primitive_of_shape(heaviest->shape, NULL, &shape)) {
        const Bed *bed =
            derived_follow(&watch(self, object)->fire, &bed_derivation, heaviest->shape, wait);
        self->restless |= !bed;
        if (!bed || bed->count == 0) {
            return;
        }
        shape = bed->primitive;
    }
    Plume plume;
    if (plume_of_fire(&pose, &shape, wind, now, &plume)) {
        g_array_append_val(self->plumes, plume);
    }
}

static void gather_plumes(Spreader *self, const GArray *tinder, Time now, bool wait) {
    const Value wind = fade_value(&scene_stage(self->scene)->params[STAGE_WIND], now);
    g_array_set_size(self->plumes, 0);
    for (guint i = 0; i < self->objects->len; i++) {
        const Object *object = self->objects->pdata[i];
        if (object->type->flames && object->edited <= now && now < object_due(object)) {
            add_fire(self, object, vec3_of(wind.v), now, wait);
        }
        self->restless |= object->edited > now || !object_is_settled(object, now);
    }
    for (guint i = 0; i < tinder->len; i++) {
        const Tinder *one = &g_array_index(tinder, Tinder, i);
        if (front_is_alight(one->fuel->front) && !one->object->burn.clock.held) {
            const Plume plume = plume_of_fuel(one);
            g_array_append_val(self->plumes, plume);
        }
    }
}

static void add_mark(Spreader *self, const Object *object, Origin origin, BurnMark mark, Time now) {
    SpreadMark made = {.time = now, .origin = origin, .mark = mark};
    made.mark.at = TICK;
    made.mark.conditions = scene_burn_conditions(self->scene, object, now);
    g_strlcpy(made.name, object->name, sizeof made.name);
    g_array_append_val(self->marks, made);
}

static bool can_catch(const Tinder *tinder) {
    const BurnLog *log = tinder->object->burn.log;
    return object_is_flammable(tinder->object) && front_has_fuel(tinder->fuel->front) &&
           (!log || log->count < CATCHES_UNTIL);
}

static bool has_just_caught(const Object *object, Time now) {
    const BurnLog *log = object->burn.log;
    return log && log->mark.kind == MARK_CATCH && !object->burn.clock.held &&
           burn_clock(&object->burn, now) + TICK < log->mark.at + CATCH_INTERVAL;
}

static Origin origin_of(const Plume *plume) {
    const Object *object = plume->object;
    const bool moved_live = parts_have(object->overrides, COMMON_POSITION);
    return plume->fuel ? object->burn.clock.origin : moved_live ? ORIGIN_LIVE : object->origin;
}

/* The less flammable a thing is, the more ticks it takes in a flame. */
static bool try_catching(Spreader *self, const Tinder *tinder, Time now) {
    const Object *object = tinder->object;
    const uint32_t round = object->name_hash + (uint32_t)((now - object->ignition.start) / TICK);
    const float flammable =
        fade_value(&object->params[object->type->burning + BURN_FLAMMABLE], now).v[0];
    for (guint i = 0; i < self->plumes->len; i++) {
        const Plume *plume = &g_array_index(self->plumes, Plume, i);
        const bool paused = object->ignition.held && origin_of(plume) != ORIGIN_LIVE;
        vec3s point;
        if (paused || !contact_find(plume, tinder, round, &point)) {
            continue;
        }
        self->restless = true;
        if (has_just_caught(object, now) || burn_chance(round) >= flammable * flammable) {
            return false;
        }
        point = glms_vec3_sub(point, tinder->transform.origin);
        const BurnMark mark = {MARK_CATCH, .placed = true, .point = {{point.x, point.y, point.z}},
                               .radius = CATCH_RADIUS};
        add_mark(self, object, origin_of(plume), mark, now);
        return true;
    }
    return false;
}

static bool differs(float a, float b) {
    return fabsf(a - b) > CHANGE_SHARE * fmaxf(a, b);
}

static bool differs_much(const BurnConditions *a, const BurnConditions *b) {
    return differs(a->spread, b->spread) || differs(a->climb, b->climb) ||
           differs(a->burn_time, b->burn_time) || differs(a->ember_time, b->ember_time) ||
           differs(a->flame_height, b->flame_height) || differs(a->speed, b->speed) ||
           differs(a->scale, b->scale) ||
           glms_vec3_distance(vec3_of(a->wind.v), vec3_of(b->wind.v)) > CHANGE_WIND ||
           glms_vec3_distance(vec3_of(a->rotation.v), vec3_of(b->rotation.v)) > CHANGE_DEGREES;
}

static void keep_conditions(Spreader *self, const Tinder *tinder, bool calm, Time now) {
    const Object *object = tinder->object;
    const BurnLog *log = object->burn.log;
    if (!log || log->count >= CHANGES_UNTIL || object->burn.clock.held ||
        front_cold_for(tinder->fuel->front) > 0) {
        return;
    }
    const BurnConditions conditions = scene_burn_conditions(self->scene, object, now);
    if (calm && object_is_settled(object, now)
            ? !burn_conditions_equal(&conditions, &log->mark.conditions)
            : differs_much(&conditions, &log->mark.conditions)) {
        add_mark(self, object, object->origin, (BurnMark){.kind = MARK_CHANGE}, now);
    }
}

static void tell(Spreader *self, const Tinder *tinder) {
    Watched *watched = watch(self, tinder->object);
    const Front *front = tinder->fuel->front;
    if (watched->alight != front_is_alight(front) && self->hooks.told) {
        const BurnNews ending = front_shares(front).burnt == 1 ? BURN_SPENT : BURN_OUT;
        self->hooks.told(self->hooks.self, tinder->object, watched->alight ? ending : BURN_CAUGHT);
    }
    watched->alight = front_is_alight(front);
}

static bool is_busy(const Tinder *tinder, Time now) {
    const Burn *burn = &tinder->object->burn;
    return burn->log && !burn->clock.held &&
           (front_is_alight(tinder->fuel->front) || front_is_drying(tinder->fuel->front) ||
            burn->log->mark.at > burn_clock(burn, now));
}

static void tick(Spreader *self, Time now, bool wait) {
    const bool calm = timing_is_over(&scene_stage(self->scene)->params[STAGE_WIND].timing, now);
    self->restless = !calm;
    g_autoptr(GArray) tinder = gather_tinder(self, now, wait);
    bool gathered = false;
    g_array_set_size(self->marks, 0);
    for (guint i = 0; i < tinder->len; i++) {
        const Tinder *one = &g_array_index(tinder, Tinder, i);
        tell(self, one);
        self->restless |= is_busy(one, now) || !object_is_settled(one->object, now);
        if (can_catch(one) && !gathered) {
            gather_plumes(self, tinder, now, wait);
            gathered = true;
        }
        if (!can_catch(one) || !try_catching(self, one, now)) {
            keep_conditions(self, one, calm, now);
        }
    }
    for (guint i = 0; i < self->marks->len; i++) {
        const SpreadMark *mark = &g_array_index(self->marks, SpreadMark, i);
        scene_mark_burn(self->scene, mark);
        if (self->hooks.marked) {
            self->hooks.marked(self->hooks.self, mark);
        }
    }
}

static Time tick_after(const Spreader *self, Time time) {
    return time + TICK - ((time - self->epoch) % TICK + TICK) % TICK;
}

/* Any change to the scene calls for another tick. */
static Time next_tick(Spreader *self) {
    self->restless |= self->listed_version != scene_version(self->scene);
    list_objects(self);
    return self->restless ? tick_after(self, self->reached) : TIME_NEVER;
}

Time spread_advance(Spreader *spread, Time now, SpreadBudget *budget) {
    spread->reached = MIN(spread->reached, now);
    if (scene_fuel_count(spread->scene) == 0) {
        g_hash_table_remove_all(spread->watched);
        spread->reached = now;
        return TIME_NEVER;
    }
    for (Time due; (due = next_tick(spread)) <= now && budget->visits > 0; spread->reached = due) {
        budget->visits -= MIN(spread->objects->len, budget->visits);
        tick(spread, due, budget->waits);
    }
    spread->reached = now;
    return next_tick(spread);
}
