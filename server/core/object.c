#include "core/object.h"

#include "core/prefetch.h"

#include <stdatomic.h>
#include <string.h>

/* A burst further ahead than this is not a frame's race with a command, but a look into the past.
 */
static const Time BURST_LEAD = TIME_SECOND / 10;

/* The least that a flame takes to go out, or to stand again. */
static const Time SNUFFING = TIME_SECOND / 6;

static const float WIPE_HASTE = 24;

static uint64_t next_edition(void) {
    static _Atomic uint64_t editions;
    return atomic_fetch_add_explicit(&editions, 1, memory_order_relaxed) + 1;
}

static size_t object_size(const EffectType *type) {
    return sizeof(Object) + effect_param_count(type) * sizeof(Fade);
}

/* FNV-1a. It is spelt out because the look of a saved show must not hang on a library's hash. */
static uint32_t hash_byte(uint32_t hash, uint8_t byte) {
    return (hash ^ byte) * 16777619u;
}

static uint32_t hash_name(const char *name) {
    uint32_t hash = 2166136261u;
    for (; *name; name++) {
        hash = hash_byte(hash, (uint8_t)*name);
    }
    return hash;
}

static uint32_t hash_seed(uint32_t hash, uint32_t seed) {
    for (int shift = 0; shift < 32; shift += 8) {
        hash = hash_byte(hash, (uint8_t)(seed >> shift));
    }
    return hash;
}

Object *object_new(const EffectType *type, const char *name, const Shape *shape, Timing ignition) {
    g_assert(effect_param_count(type) <= PARAMS_MAX);
    Time now = ignition.start;
    Object *object = g_rc_box_alloc0(object_size(type));
    g_strlcpy(object->name, name, sizeof object->name);
    object->name_hash = hash_name(name);
    object->edition = next_edition();
    object->type = type;
    object->origin = ignition.origin;
    object->edited = now;
    object->ignition = ignition;
    object->alive = fade_still((Value){{1}}, TIME_NEVER);
    object->morph = morph_still(shape, now);
    object->travel.since = now;
    for (int i = 0; i < type->tempo_count; i++) {
        object->counts[i].since = now;
    }
    for (size_t i = 0; i < effect_param_count(type); i++) {
        object->params[i] = fade_still(effect_param(type, i)->initial, now);
    }
    return object;
}

Object *object_copy(const Object *object, Time now) {
    Object *copy = g_rc_box_dup(object_size(object->type), (Object *)object);
    morph_ref_shapes(&copy->morph);
    travel_ref_parts(&copy->travel);
    burn_log_ref(copy->burn.log);
    modulators_ref(copy->modulators);
    copy->edition = next_edition();
    copy->edited = now;
    return copy;
}

const Object *object_ref(const Object *object) {
    return object ? g_rc_box_acquire((Object *)object) : NULL;
}

static void unref_parts(void *object) {
    travel_unref_parts(&((Object *)object)->travel);
    morph_unref_shapes(&((Object *)object)->morph);
    burn_log_unref(((Object *)object)->burn.log);
    modulators_unref(((Object *)object)->modulators);
}

void object_unref(const Object *object) {
    if (object) {
        g_rc_box_release_full((Object *)object, unref_parts);
    }
}

bool object_is_dying(const Object *object) {
    return object->name[0] == '\0';
}

bool object_is_flammable(const Object *object) {
    const int first = object->type->burning;
    return first && object->params[first + BURN_FLAMMABLE].to.v[0] > 0;
}

bool object_is_snuffed(const Object *object) {
    return object->type->snuffs && object->burn.log && object->burn.log->mark.kind == MARK_DOUSE;
}

/* Of a flame going out or standing again, by the clock of its burn. */
static Timing snuffing_of(const Object *object) {
    const BurnMark *mark = &object->burn.log->mark;
    Timing timing = object->burn.clock;
    timing.start += mark->at;
    timing.duration = MAX(mark->duration, SNUFFING);
    return timing;
}

bool object_is_settled(const Object *object, Time now) {
    const Steer *steer = &object->steer;
    bool settled =
        timing_is_over(&object->ignition, now) && timing_is_over(&object->morph.timing, now) &&
        travel_end(&object->travel, &object->params[COMMON_POSITION]) <= now &&
        steer_is_settled(steer, now) && (!object_is_dying(object) || object->alive.timing.held);
    if (object->type->snuffs && object->burn.log) {
        const Timing snuffing = snuffing_of(object);
        settled &= timing_is_over(&snuffing, now);
    }
    for (size_t i = 0; i < effect_param_count(object->type) && settled; i++) {
        settled = timing_is_over(&object->params[i].timing, now);
    }
    return settled;
}

Time object_rests_until(const Object *object, Time now) {
    bool rests = now >= object->edited && !object->burn.log &&
                 !modulators_any(object->modulators) && steer_rests(&object->steer, now) &&
                 steer_rests(&object->touch.grip, now);
    for (int i = 0; i < object->burst_count; i++) {
        rests &= object->bursts[i].at <= now;
    }
    return rests && object_is_settled(object, now) ? MAX(object->alive.timing.start, now) : now;
}

Time object_due(const Object *object) {
    const Timing *end = &object->alive.timing;
    if (end->held) {
        return TIME_NEVER;
    }
    return object_is_dying(object) ? end->start + end->duration : end->start;
}

void object_vary(Object *object, uint32_t seed) {
    if (seed != 0) {
        object->name_hash = hash_seed(object->name_hash, seed);
    }
}

static Pacing pace_of(const Object *object, const Modulator *modulator, float level) {
    const EffectType *type = object->type;
    double numbers[1 + TEMPOS_MAX] = {0};
    for (int i = 0; i <= type->tempo_count; i++) {
        const int index = i == 0 ? COMMON_SPEED : COMMON_COUNT + type->tempos[i - 1].row;
        numbers[i] =
            modulator_apply(modulator, effect_param(type, (size_t)index), object->params[index].to,
                            index == modulator->param ? level : 0)
                .v[0];
    }
    Pacing pace = {.phase = numbers[0]};
    for (int i = 0; i < type->tempo_count; i++) {
        pace.beats[i] = tempo_pace(&type->tempos[i], numbers[0], numbers[i + 1]);
    }
    return pace;
}

Pacing object_swing(const Object *object, const Modulator *modulator) {
    Pacing swing = pace_of(object, modulator, 1);
    pacing_add(&swing, pace_of(object, modulator, 0), -1);
    return swing;
}

/* What its oscillators have added, from any start. */
static Pacing lead_at(const Object *object, Time now) {
    Pacing lead = {0};
    for (size_t i = 0; i < modulators_count(object->modulators); i++) {
        const Modulator *modulator = &object->modulators->items[i];
        if (modulator->wave && effect_param_paces(object->type, modulator->param)) {
            pacing_add(&lead, object_swing(object, modulator),
                       modulator_area(modulator, object->name_hash, now));
        }
    }
    return lead;
}

static double plain_phase(const Object *object, Time now) {
    return object->phase + fade_integral(&object->params[COMMON_SPEED], now);
}

double object_phase(const Object *object, Time now) {
    return plain_phase(object, now) + lead_at(object, now).phase;
}

Pacing object_pacing(const Object *object, Time now) {
    Pacing pacing = lead_at(object, now);
    pacing.phase += plain_phase(object, now);
    for (int i = 0; i < object->type->tempo_count; i++) {
        pacing.beats[i] +=
            tempo_beats(&object->type->tempos[i], object->counts[i], object->params, now);
    }
    return pacing;
}

void object_set_pacing(Object *object, Pacing pacing, Time now) {
    pacing_add(&pacing, lead_at(object, now), -1);
    object->phase += pacing.phase - plain_phase(object, now);
    for (int i = 0; i < object->type->tempo_count; i++) {
        object->counts[i] = (Count){pacing.beats[i], now};
    }
}

void object_note_writer(Object *object, size_t part, Origin writer) {
    const uint64_t bit = UINT64_C(1) << part;
    const bool overridden = writer == ORIGIN_LIVE && object->origin != ORIGIN_LIVE;
    object->overrides = overridden ? object->overrides | bit : object->overrides & ~bit;
}

void object_set(Object *object, size_t index, Value value, Timing timing) {
    object_note_writer(object, index, timing.origin);
    if (index == COMMON_POSITION) {
        travel_halt(&object->travel, &object->params[index], timing.start);
    }
    const bool paces = effect_param_paces(object->type, (int)index);
    const Pacing pacing = paces ? object_pacing(object, timing.start) : (Pacing){0};
    fade_retarget(&object->params[index], value, timing);
    if (paces) {
        object_set_pacing(object, pacing, timing.start);
    }
}

void object_burst(Object *object, Burst burst) {
    if (object->burst_count == BURSTS_MAX) {
        object->burst_count--;
        for (int i = 0; i < object->burst_count; i++) {
            object->bursts[i] = object->bursts[i + 1];
        }
    }
    burst.serial = object->burst_count > 0 ? object->bursts[object->burst_count - 1].serial + 1 : 0;
    burst.phase = object_phase(object, burst.at);
    object->bursts[object->burst_count++] = burst;
}

void object_end(Object *object, Time start, Time duration, Origin origin) {
    fade_retarget(&object->alive, (Value){{0}},
                  (Timing){.start = start, .duration = duration, .origin = origin});
}

const EffectType *object_type(const Object *object) {
    return object->type;
}

Value object_position(const Object *object, Time at) {
    return travel_position(&object->travel, &object->params[COMMON_POSITION], at);
}

Value pose_position_at(const Pose *pose, Time at) {
    const Object *object = pose->object;
    const Modulator *modulator = modulators_find(object->modulators, COMMON_POSITION);
    if (!modulator) {
        return object_position(object, at);
    }
    const float level =
        modulator->wave ? modulator_level(modulator, object->name_hash, at) : pose->position_level;
    return modulator_apply(modulator, &common_params.rows[COMMON_POSITION],
                           object_position(object, at), level);
}

static Time still_from(const Object *object) {
    const Modulator *modulator = modulators_find(object->modulators, COMMON_POSITION);
    const Time end = travel_end(&object->travel, &object->params[COMMON_POSITION]);
    if (end == TIME_NEVER || (modulator && modulator->wave)) {
        return TIME_NEVER;
    }
    return !object->travel.trail && end <= object->travel.since ? INT64_MIN : end + TRAIL_TICK;
}

/* What comes or goes part by part is at full strength nearly all the while. */
static void pose_wipes(const Object *object, Pose *pose) {
    pose->wipe_count = 0;
    if (object->lit_from.kind != FROM_NOWHERE && pose->ignited < 1) {
        pose->wipes[pose->wipe_count++] = (Wipe){object->lit_from, pose->ignited, false};
        pose->ignited = MIN(WIPE_HASTE * pose->ignited, 1);
    }
    if (object->dies_from.kind != FROM_NOWHERE) {
        pose->wipes[pose->wipe_count++] = (Wipe){object->dies_from, 1 - pose->alive, true};
        pose->alive = MIN(WIPE_HASTE * pose->alive, 1);
    }
}

static void pose_snuffing(const Object *object, Time now, Pose *pose) {
    pose->snuffed = pose->snuffed_for = 0;
    if (object->type->snuffs && object->burn.log) {
        const BurnMark *mark = &object->burn.log->mark;
        const Timing snuffing = snuffing_of(object);
        const Time since = timing_elapsed(&snuffing, now);
        const float done = (float)timing_progress(&snuffing, now);
        pose->snuffed = mark->kind == MARK_DOUSE ? done : 1 - done;
        pose->snuffed_for =
            mark->kind == MARK_DOUSE ? (float)time_to_seconds(MAX(since - mark->duration, 0)) : 0;
    }
}

void object_prefetch(const Object *object) {
    prefetch(object, sizeof(Object) + PARAMS_MAX * sizeof(Fade));
}

void object_prefetch_pacing(const Object *object) {
    prefetch(&object->edition, 1);
    prefetch(&object->phase, sizeof object->phase + sizeof object->counts);
    prefetch((const void *)&object->modulators, 1);
    prefetch(&object->params[COMMON_SPEED], sizeof(Fade) + 1);
}

void pose_keep_pace(Pose *pose, Time now) {
    const Pacing pacing = object_pacing(pose->object, MAX(now, pose->object->edited));
    pose->phase = pacing.phase;
    memcpy(pose->beats, pacing.beats, sizeof pose->beats);
}

void object_pose(const Object *object, Time now, Pose *pose) {
    /* A frame may have read the clock just before a command that it is shown. */
    Time at = MAX(now, object->edited);

    pose->serial = object->serial;
    pose->rest = 0;
    pose->type = object->type;
    pose->object = object;
    for (size_t i = 0; i < effect_param_count(object->type); i++) {
        pose->params[i] = fade_param(&object->params[i], effect_param(object->type, i), at);
    }
    pose->params[COMMON_POSITION] = object_position(object, at);
    pose->still_from = still_from(object);
    pose->shape_count = morph_mix(&object->morph, at, pose->shapes);

    Pull pull = touch_posed(&object->touch, steer_posed(&object->steer, at), at);
    for (int axis = 0; axis < 3; axis++) {
        pose->steer_point[axis] = pull.point.v[axis];
    }
    pose->steer_strength = pull.strength;

    pose->ignited = (float)timing_progress(&object->ignition, at);
    pose->alive = fade_value(&object->alive, at).v[0];
    pose_wipes(object, pose);
    pose_snuffing(object, at, pose);
    pose_keep_pace(pose, now);
    pose->position_level = 0;
    pose->salt = hash_seed(object->name_hash, (uint32_t)pose->params[COMMON_SEED].v[0]);

    pose->burst_count = 0;
    for (int i = 0; i < object->burst_count && object->bursts[i].at <= now + BURST_LEAD; i++) {
        pose->burst_count++;
        pose->bursts[i] = object->bursts[i];
        pose->bursts[i].at = MIN(object->bursts[i].at, now);
    }
}

void pose_modulate(Pose *pose, const Modulator *modulator, float level) {
    Value *value = &pose->params[modulator->param];
    *value = modulator_apply(modulator, modulator_param(modulator, pose->type), *value, level);
    if (modulator->param == COMMON_POSITION) {
        pose->position_level = level;
    } else if (modulator->param == COMMON_SEED) {
        pose->salt = hash_seed(pose->object->name_hash, (uint32_t)value->v[0]);
    }
}

int object_compare_serials(const void *left, const void *right) {
    uint64_t a = (*(const Object *const *)left)->serial;
    uint64_t b = (*(const Object *const *)right)->serial;
    return (a > b) - (a < b);
}
