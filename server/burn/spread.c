#include "burn/spread.h"

#include "core/stage.h"

/* For how long ticks are put off for a bed, and for lack of time; and how often a bed is asked for.
 */
static const Time BED_PATIENCE = TIME_SECOND, PATIENCE = 5 * TIME_SECOND;
static const Time BED_POLL = TIME_SECOND / 200;

static const float CATCH_RADIUS = 0.03f; /* stage units */

/* While things fade, conditions are marked only when they have changed by this much. */
static const float CHANGE_SHARE = 0.12f, CHANGE_WIND = 0.12f, CHANGE_DEGREES = 12;

enum {
    RECATCH_TICKS = 4, /* between the chances that a thing which is alight has to catch elsewhere */
    /* Of a log's places. The rest are kept for commands. */
    CHANGES_UNTIL = LIMIT_BURN_MARKS / 2,
    CATCHES_UNTIL = LIMIT_BURN_MARKS * 3 / 4
};

/* What is kept for a flammable thing, or for a fire whose shape is baked. */
typedef struct {
    uint64_t serial;
    Fuel fuel;
    Derived *fire;
    bool alight;   /* as was last told */
    bool old_news; /* it came with its burn under way, as from a seek, and is yet to be looked at */
    uint64_t seen; /* the listing that it was last in */
} Watched;

struct Spreader {
    Scene *scene;
    SpreadHooks hooks;
    GHashTable *watched; /* by serial */
    GPtrArray *objects;  /* the fires and the flammable, oldest first */
    uint64_t listing, listed_version;
    Time epoch;
    Time reached, latest; /* how far the ticks have got, and how far they were last asked to */
    Time present;         /* the furthest that they were ever asked to */
    Time behind;          /* the present when they fell behind; else TIME_NEVER */
    Time told;            /* the latest tick so far */
    Effort *effort;       /* of the call under way */
    bool lacks_bed;       /* in this tick */
    bool restless;        /* whether the next tick could differ from the last */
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
                         .latest = TIME_NEVER,
                         .behind = TIME_NEVER,
                         .present = INT64_MIN,
                         .told = INT64_MIN,
                         .plumes = g_array_new(FALSE, FALSE, sizeof(Plume)),
                         .marks = g_array_new(FALSE, FALSE, sizeof(SpreadMark))};
    g_array_set_clear_func(spread->plumes, plume_clear);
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
        watched = g_new(Watched, 1);
        *watched =
            (Watched){object->serial,
                      .old_news = object->burn.log && burn_clock(&object->burn, self->latest) > 0};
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
    self->epoch = INT64_MIN;
    g_ptr_array_set_size(self->objects, 0);
    g_autoptr(GPtrArray) all = scene_list(self->scene);
    for (guint i = 0; i < all->len; i++) {
        const Object *object = all->pdata[i];
        if (object_is_fuel(object)) {
            self->epoch = MAX(self->epoch, object->ignition.start);
        }
        if (object_is_fuel(object) || (object->type->flames && !object->harmless)) {
            g_ptr_array_add(self->objects, (void *)object);
        }
        if (object_is_fuel(object) || g_hash_table_contains(self->watched, &object->serial)) {
            watch(self, object);
        }
    }
    g_hash_table_foreach_remove(self->watched, is_gone, self);
}

static GArray *gather_tinder(Spreader *self, Time now) {
    GArray *tinder = g_array_new(FALSE, FALSE, sizeof(Tinder));
    for (guint i = 0; i < self->objects->len; i++) {
        const Object *object = self->objects->pdata[i];
        if (!object_is_fuel(object)) {
            continue;
        }
        Fuel *fuel = &watch(self, object)->fuel;
        if (object->edited > now || now >= object_due(object)) {
            self->restless |= object->edited > now;
        } else if (fuel_approach(fuel, object, now, self->effort)) {
            const Tinder one = tinder_of(object, fuel, now);
            g_array_append_val(tinder, one);
        } else {
            self->lacks_bed |= !fuel->bed;
        }
    }
    return tinder;
}

static void add_fire(Spreader *self, const Object *object, vec3s wind, Time now) {
    Pose pose;
    object_pose(object, now, &pose);
    const ShapeShare *heaviest = pose.shapes;
    for (int i = 1; i < pose.shape_count; i++) {
        heaviest = pose.shapes[i].weight > heaviest->weight ? &pose.shapes[i] : heaviest;
    }
    Primitive shape;
    if (!primitive_of_shape(heaviest->shape, NULL, &shape)) {
        const Bed *bed = derived_follow(&watch(self, object)->fire, &bed_derivation,
                                        heaviest->shape, self->effort->waits);
        self->lacks_bed |= !bed;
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

static void gather_plumes(Spreader *self, const GArray *tinder, Time now) {
    const Value wind = fade_value(&scene_stage(self->scene)->params[STAGE_WIND], now);
    for (guint i = 0; i < self->objects->len; i++) {
        const Object *object = self->objects->pdata[i];
        if (object->type->flames && object->edited <= now && now < object_due(object)) {
            add_fire(self, object, vec3_of(wind.v), now);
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

static void add_mark(Spreader *self, const Object *object, SpreadMark made, Time now) {
    made.time = now;
    made.mark.at = BURN_TICK;
    made.mark.conditions = scene_burn_conditions(self->scene, object, now);
    g_strlcpy(made.name, object->name, sizeof made.name);
    g_array_append_val(self->marks, made);
}

static bool can_catch(const Tinder *tinder) {
    return object_is_flammable(tinder->object) && front_has_fuel(tinder->fuel->front) &&
           burn_mark_count(&tinder->object->burn) < CATCHES_UNTIL;
}

static Origin origin_of(const Plume *plume) {
    const Object *object = plume->object;
    const bool aimed_live =
        parts_have(object->overrides, COMMON_POSITION) || parts_have(object->overrides, PART_STEER);
    return plume->fuel ? object->burn.clock.origin : aimed_live ? ORIGIN_LIVE : object->origin;
}

/* The less flammable a thing is, the more ticks it takes in a flame. */
static bool is_ripe(const Tinder *tinder, Time now) {
    const Object *object = tinder->object;
    const uint32_t round =
        object->name_hash + (uint32_t)((now - object->ignition.start) / BURN_TICK);
    const float flammable =
        fade_value(&object->params[object->type->burning + BURN_FLAMMABLE], now).v[0];
    return burn_chance(round) < flammable * flammable &&
           (round % RECATCH_TICKS == 0 || !front_is_alight(tinder->fuel->front));
}

/* One that is not ripe is tried only to learn whether a later tick could light it. */
static bool try_catching(Spreader *self, const Tinder *tinder, Time now) {
    const Object *object = tinder->object;
    const bool ripe = is_ripe(tinder, now);
    for (guint i = 0; i < self->plumes->len && (ripe || !self->restless); i++) {
        Plume *plume = &g_array_index(self->plumes, Plume, i);
        const bool paused = object->ignition.held && origin_of(plume) != ORIGIN_LIVE;
        vec3s point;
        if (paused || !contact_find(plume, tinder, self->effort, &point)) {
            continue;
        }
        self->restless = true;
        if (ripe) {
            point = glms_vec3_sub(point, tinder->transform.origin);
            const SpreadMark mark = {
                .origin = origin_of(plume),
                .improvised = plume->object->origin == ORIGIN_LIVE || plume->object->overrides,
                .mark = {MARK_CATCH, .placed = true, .point = {{point.x, point.y, point.z}},
                         .radius = CATCH_RADIUS}};
            add_mark(self, object, mark, now);
            return true;
        }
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
        add_mark(self, object, (SpreadMark){.origin = object->origin, .mark.kind = MARK_CHANGE},
                 now);
    }
}

/* A tick that is run again tells nothing, and leaves that to the next new one. */
static void tell(Spreader *self, const Tinder *tinder, Time now) {
    Watched *watched = watch(self, tinder->object);
    const Front *front = tinder->fuel->front;
    if (now <= self->told) {
        self->restless = true;
        return;
    }
    if (watched->alight != front_is_alight(front) && !watched->old_news && self->hooks.told) {
        const BurnNews ending = front_shares(front).burnt == 1 ? BURN_SPENT : BURN_OUT;
        self->hooks.told(self->hooks.self, tinder->object, watched->alight ? ending : BURN_CAUGHT);
    }
    watched->alight = front_is_alight(front);
    watched->old_news = false;
}

static bool has_mark_ahead(const Object *object, Time now) {
    const Burn *burn = &object->burn;
    return burn->log && !burn->clock.held && burn->log->mark.at > burn_clock(burn, now);
}

static bool is_busy(const Tinder *tinder, Time now) {
    const Front *front = tinder->fuel->front;
    return has_mark_ahead(tinder->object, now) || !object_is_settled(tinder->object, now) ||
           (!tinder->object->burn.clock.held && (front_is_alight(front) || front_is_drying(front)));
}

static void make_marks(Spreader *self, const GArray *tinder, bool calm, Time now) {
    g_array_set_size(self->marks, 0);
    for (guint i = 0; i < tinder->len; i++) {
        const Tinder *one = &g_array_index(tinder, Tinder, i);
        tell(self, one, now);
        if (!has_mark_ahead(one->object, now) &&
            !(can_catch(one) && try_catching(self, one, now))) {
            keep_conditions(self, one, calm, now);
        }
    }
    self->told = MAX(self->told, now);
    for (guint i = 0; i < self->marks->len; i++) {
        const SpreadMark *mark = &g_array_index(self->marks, SpreadMark, i);
        scene_mark_burn(self->scene, mark);
        if (self->hooks.marked) {
            self->hooks.marked(self->hooks.self, mark);
        }
    }
}

/* False if it is put off. */
static bool tick(Spreader *self, Time now, bool patient) {
    const bool calm = timing_is_over(&scene_stage(self->scene)->params[STAGE_WIND].timing, now);
    self->restless = !calm;
    self->lacks_bed = false;
    g_autoptr(GArray) tinder = gather_tinder(self, now);
    bool wanted = false;
    for (guint i = 0; i < tinder->len; i++) {
        self->restless |= is_busy(&g_array_index(tinder, Tinder, i), now);
        wanted |= can_catch(&g_array_index(tinder, Tinder, i));
    }
    if (wanted && self->effort->left > 0) {
        gather_plumes(self, tinder, now);
    }
    const bool ready = self->effort->left > 0 && !(self->lacks_bed && patient);
    if (ready) {
        make_marks(self, tinder, calm, now);
        self->effort->left -= (int64_t)self->objects->len * EFFORT_VISIT;
    }
    g_array_set_size(self->plumes, 0);
    self->restless |= !ready || self->lacks_bed;
    return ready;
}

/* The first tick is an instant after the spawn, or a stream of spawns would put them all off. */
static Time tick_after(const Spreader *self, Time time) {
    return time + BURN_TICK - ((time - self->epoch - 1) % BURN_TICK + BURN_TICK) % BURN_TICK;
}

/* Any change to the scene calls for another tick. */
static Time next_tick(Spreader *self) {
    self->restless |= self->listed_version != scene_version(self->scene);
    list_objects(self);
    return self->restless ? tick_after(self, self->reached) : TIME_NEVER;
}

/* False if any are left. */
static bool run_ticks(Spreader *self, Time now) {
    if (scene_fuel_count(self->scene) == 0) {
        g_hash_table_remove_all(self->watched);
        return true;
    }
    for (Time due; (due = next_tick(self)) <= now; self->reached = due) {
        if (!tick(self, due, self->present - self->behind < BED_PATIENCE)) {
            return false;
        }
    }
    return true;
}

Time spread_advance(Spreader *spread, Time now, Effort *effort) {
    if (now < spread->reached && spread->reached != TIME_NEVER) {
        scene_unmark_burns(spread->scene, now, spread->reached);
        spread->restless = true;
    }
    spread->reached = MIN(spread->reached, now);
    spread->latest = MIN(spread->latest, now);
    spread->present = MAX(spread->present, now);
    spread->behind = MIN(spread->behind, spread->present);
    spread->effort = effort;
    const bool done =
        run_ticks(spread, now) || effort->waits || spread->present - spread->behind > PATIENCE;
    spread->latest = now;
    if (!done) {
        return effort->left > 0 ? now + BED_POLL : now;
    }
    spread->reached = now;
    spread->behind = TIME_NEVER;
    return scene_fuel_count(spread->scene) > 0 ? next_tick(spread) : TIME_NEVER;
}

Time spread_latest(const Spreader *spread) {
    return spread->latest;
}

/* While a tick is put off, some fronts have reached it, and to go back they would start afresh. */
GArray *spread_tinder(Spreader *spread, Effort *effort) {
    if (scene_fuel_count(spread->scene) == 0) {
        return g_array_new(FALSE, FALSE, sizeof(Tinder));
    }
    const Time due = next_tick(spread);
    spread->effort = effort;
    return gather_tinder(spread, MIN(due, spread->latest));
}
