#include "core/stage.h"
#include "protocol/burn_json.h"
#include "protocol/modulator_json.h"
#include "protocol/move_json.h"
#include "protocol/scene_json.h"
#include "protocol/shape_json.h"
#include "protocol/value_json.h"

#include <inttypes.h>

/* Of a `hold` or a `lifetime`. */
static const Time SHORTEST_SPAN = TIME_SECOND / 1000;

typedef enum {
    WRITE_SETTLED,   /* as it will be once every fade has ended */
    WRITE_DATED,     /* what is under way, from its start, with that moment in Unix time */
    WRITE_REMAINING, /* what is under way, from now on */
} WriteMode;

typedef struct {
    Time now;
    WriteMode mode;
    Time unix_offset;
    bool burns; /* whether those of a show's objects all count as overrides */
} SceneWriter;

static const uint64_t ALL_PARTS = UINT64_MAX;

cJSON *json_unix_time(Time time) {
    char text[32];
    g_snprintf(text, sizeof text, "%s%" PRId64 ".%06" PRId64, time < 0 ? "-" : "",
               ABS(time) / TIME_SECOND, ABS(time) % TIME_SECOND);
    return cJSON_CreateRaw(text);
}

static bool is_under_way(const SceneWriter *writer, const Timing *timing) {
    return writer->mode != WRITE_SETTLED && !timing->held &&
           timing_elapsed(timing, writer->now) < timing->duration;
}

static cJSON *new_step(const SceneWriter *writer, const Timing *timing) {
    cJSON *step = cJSON_CreateObject();
    Time duration = timing->duration;
    if (writer->mode == WRITE_DATED) {
        json_put(step, "at", json_unix_time(timing->start + writer->unix_offset));
    } else {
        duration -= timing_elapsed(timing, writer->now);
    }
    if (writer->mode != WRITE_SETTLED) {
        json_put(step, "duration", json_seconds(MAX(duration, 0)));
        json_put_text(step, "ease", ease_curves[timing->ease].name);
    }
    return step;
}

static cJSON *add_step(cJSON *owner, const char *command, cJSON *step) {
    cJSON *steps = json_at(owner, command);
    cJSON_AddItemToArray(steps ? steps : cJSON_AddArrayToObject(owner, command), step);
    return step;
}

/* Where it starts from goes into `params`, and a `set` for the rest into `owner`. */
static void put_fade(const SceneWriter *writer, const Param *param, const Fade *fade, cJSON *params,
                     cJSON *owner) {
    bool fading = is_under_way(writer, &fade->timing);
    Time moment =
        fade->timing.held || writer->mode == WRITE_REMAINING ? writer->now : fade->timing.start;
    Value first = fading || fade->timing.held ? fade_param(fade, param, moment) : fade->to;
    json_put(params, param->name, value_to_json(first, param->type));
    if (fading) {
        cJSON *step = new_step(writer, &fade->timing);
        json_put(cJSON_AddObjectToObject(step, "params"), param->name,
                 value_to_json(fade->to, param->type));
        add_step(owner, "set", step);
    }
}

static cJSON *params_of(const SceneWriter *writer, const Object *object, uint64_t parts,
                        cJSON *owner) {
    cJSON *params = cJSON_CreateObject();
    for (size_t i = 0; i < effect_param_count(object->type); i++) {
        Fade fade = object->params[i];
        if (i == COMMON_POSITION && object->travel.spline) {
            const bool here = fade.timing.held || writer->mode == WRITE_REMAINING;
            fade = fade_still(here ? object_position(object, writer->now) : fade.to, writer->now);
        }
        if (parts_have(parts, i)) {
            put_fade(writer, effect_param(object->type, i), &fade, params, owner);
        }
    }
    return params;
}

cJSON *settled_params(const Object *object, Time now) {
    return params_of(&(SceneWriter){.now = now}, object, ALL_PARTS, NULL);
}

/* A morph that cut into another is written as if from the heaviest shape of the mix. */
static cJSON *shape_of(const SceneWriter *writer, const Morph *morph, cJSON *json) {
    const ShapeShare *first = &morph->shares[morph->count - 1];
    if (morph->count > 1 && is_under_way(writer, &morph->timing)) {
        first = morph->shares;
        for (int i = 1; i < morph->count - 1; i++) {
            first = morph->shares[i].weight > first->weight ? &morph->shares[i] : first;
        }
        cJSON *step = new_step(writer, &morph->timing);
        json_put(step, "shape", shape_to_json(morph_target(morph)));
        add_step(json, "morph", step);
    }
    return shape_to_json(first->shape);
}

static cJSON *add_pull(const SceneWriter *writer, const Timing *timing, Value point, Value strength,
                       cJSON *json) {
    cJSON *step = new_step(writer, timing);
    json_put(step, "point", value_to_json(point, PARAM_VECTOR));
    json_put(step, "strength", json_float(strength.v[0]));
    return add_step(json, "steer", step);
}

cJSON *steer_to_json(const Steer *steer, Time now) {
    Pull pull;
    if (!steer_commanded(steer, now, &pull)) {
        return cJSON_CreateNull();
    }
    cJSON *json = cJSON_CreateObject();
    json_put(json, "point", value_to_json(pull.point, PARAM_VECTOR));
    json_put(json, "strength", json_float(pull.strength));
    if (steer->release != TIME_NEVER) {
        json_put(json, "hold", json_seconds(MAX(steer_hold_left(steer, now), SHORTEST_SPAN)));
    }
    return json;
}

static void put_steer(const SceneWriter *writer, const Steer *steer, cJSON *json) {
    if (writer->mode == WRITE_REMAINING) {
        cJSON *step = add_step(json, "steer", steer_to_json(steer, writer->now));
        if (steer->strength.goal.timing.held) {
            cJSON_DeleteItemFromObject(step, "hold");
        }
        return;
    }
    const Fade *point = &steer->point.goal;
    const Fade *strength = &steer->strength.goal;
    const Timing *timing = &strength->timing;
    bool lasts = steer->held && steer->release == TIME_NEVER;
    Timing letting_go = *timing;
    letting_go.start = steer->held ? steer->release : timing->start;
    if (!lasts && !is_under_way(writer, &letting_go)) {
        return;
    }
    if (is_under_way(writer, timing)) {
        add_pull(writer, &(Timing){.start = timing->start - STEER_SETTLES},
                 fade_value(point, timing->start), strength->from, json);
    }
    if (!steer->held) {
        cJSON *step = new_step(writer, timing);
        json_put(step, "point", cJSON_CreateNull());
        add_step(json, "steer", step);
        return;
    }
    cJSON *step = add_pull(writer, timing, point->to, strength->to, json);
    json_put(step, "hold", lasts ? NULL : json_seconds(steer->release - timing->start));
}

static void put_move(const SceneWriter *writer, const Object *object, cJSON *json) {
    const Timing *timing = &object->params[COMMON_POSITION].timing;
    const Spline *spline = object->travel.spline;
    if (!spline || timing->held || !(spline_is_closed(spline) || is_under_way(writer, timing))) {
        return;
    }
    const bool dated = writer->mode == WRITE_DATED;
    Time at = dated ? MAX(timing->start, object->ignition.start) : writer->now;
    cJSON *step = move_to_json(object, at);
    json_put(step, "at", dated ? json_unix_time(at + writer->unix_offset) : NULL);
    add_step(json, "move", step);
}

/* It is dated at the last edit, so that it is written the same until there is another. */
static void put_burn(const SceneWriter *writer, const Object *object, cJSON *json) {
    const Burn *burn = &object->burn;
    if (!burn->log) {
        return;
    }
    const bool dated = writer->mode == WRITE_DATED;
    const Time at =
        dated && !burn->clock.held ? MAX(object->edited, burn->clock.start) : writer->now;
    cJSON *step = add_step(json, "ignite", cJSON_CreateObject());
    json_put(step, "at", dated ? json_unix_time(at + writer->unix_offset) : NULL);
    json_put(step, "history", history_to_json(object, burn_clock(burn, at)));
}

typedef enum {
    MODULATORS_ON,
    MODULATORS_LIVE,    /* of those, the ones that no cue made */
    MODULATORS_CHANGED, /* and also the ones that were ended live */
} ModulatorChoice;

static cJSON *list_modulators(const SceneWriter *writer, const Modulators *list,
                              const EffectType *type, ModulatorChoice choice) {
    cJSON *steps = NULL;
    for (size_t i = 0; i < modulators_count(list); i++) {
        const Modulator *modulator = &list->items[i];
        const Timing *timing = &modulator->timing;
        if ((choice != MODULATORS_ON && timing->origin != ORIGIN_LIVE) ||
            (choice != MODULATORS_CHANGED && !modulator_is_on(modulator))) {
            continue;
        }
        cJSON *step = modulator_to_json(
            modulator, type, writer->mode == WRITE_REMAINING ? writer->now : timing->start);
        json_put(step, "at",
                 writer->mode == WRITE_DATED ? json_unix_time(timing->start + writer->unix_offset)
                                             : NULL);
        steps = steps ? steps : cJSON_CreateArray();
        cJSON_AddItemToArray(steps, step);
    }
    return steps;
}

cJSON *modulators_to_json(const Modulators *list, const EffectType *type, Time now) {
    return list_modulators(&(SceneWriter){now, .mode = WRITE_REMAINING}, list, type, MODULATORS_ON);
}

cJSON *settled_modulators(const Object *object) {
    return list_modulators(&(SceneWriter){0}, object->modulators, object->type, MODULATORS_ON);
}

static cJSON *object_to_json(const Object *object, void *user) {
    const SceneWriter *writer = user;
    const bool thrown = object->stand_in && object->origin == ORIGIN_LIVE;
    if (writer->mode == WRITE_DATED ? !object_is_saved(object)
                                    : thrown && writer->mode == WRITE_SETTLED) {
        return NULL;
    }
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "effect", object->type->name);
    const Time end = object_due(object);
    if (writer->mode == WRITE_DATED) {
        const Time lit = object->ignition.start;
        json_put(json, "at", json_unix_time(lit + writer->unix_offset));
        json_put(json, "duration", json_seconds(object->ignition.duration));
        json_put(json, "from", from_to_json(&object->lit_from));
        json_put(json, "lifetime", end == TIME_NEVER ? NULL : json_seconds(end - lit));
    } else if (writer->mode == WRITE_REMAINING && end != TIME_NEVER) {
        json_put(json, "lifetime", json_seconds(MAX(end - writer->now, SHORTEST_SPAN)));
    }
    json_put(json, "shape", shape_of(writer, &object->morph, json));
    json_put(json, "params", params_of(writer, object, ALL_PARTS, json));
    put_steer(writer, &object->steer, json);
    put_move(writer, object, json);
    json_put(json, "modulate",
             list_modulators(writer, object->modulators, object->type, MODULATORS_ON));
    put_burn(writer, object, json);
    return json;
}

/* There is no spawn to say where a part starts from, so its first step does. */
static cJSON *overrides_to_json(const Object *object, void *user) {
    const SceneWriter *writer = user;
    const bool burnt = writer->burns && object->origin != ORIGIN_LIVE && object->burn.log;
    const uint64_t parts = object->stand_in ? 0 : object->overrides | (uint64_t)burnt << PART_BURN;
    if (!parts) {
        return NULL;
    }
    const Timing first = {.start = object->ignition.start};
    cJSON *json = cJSON_CreateObject();
    cJSON *set = add_step(json, "set", new_step(writer, &first));
    json_put(set, "params", params_of(writer, object, parts, json));
    if (parts_have(parts, PART_SHAPE)) {
        cJSON *morph = add_step(json, "morph", new_step(writer, &first));
        json_put(morph, "shape", shape_of(writer, &object->morph, json));
    }
    if (parts_have(parts, PART_STEER)) {
        json_put(add_step(json, "steer", new_step(writer, &first)), "point", cJSON_CreateNull());
        put_steer(writer, &object->steer, json);
    }
    if (parts_have(parts, COMMON_POSITION)) {
        put_move(writer, object, json);
    }
    json_put(json, "modulate",
             list_modulators(writer, object->modulators, object->type, MODULATORS_CHANGED));
    if (parts_have(parts, PART_BURN)) {
        put_burn(writer, object, json);
    }
    return json;
}

static cJSON *put_stage(const SceneWriter *writer, const Stage *stage, cJSON *json) {
    cJSON *params = cJSON_AddObjectToObject(json, "stage");
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        const Fade *fade = &stage->params[i];
        const Param *row = &stage_params.rows[i];
        if (writer->mode == WRITE_DATED && fade->timing.origin != ORIGIN_LIVE) {
            continue;
        }
        if (row->type == PARAM_IMAGE) {
            json_put(params, row->name, stage_value_to_json(stage, (int)i, fade->to));
        } else {
            put_fade(writer, row, fade, params, json);
        }
    }
    json_put(json, "modulate",
             list_modulators(writer, stage->modulators, NULL,
                             writer->mode == WRITE_DATED ? MODULATORS_LIVE : MODULATORS_ON));
    return json;
}

static bool write_scene(SceneWriter *writer, const FrozenScene *frozen, cJSON *json, Error *error) {
    put_stage(writer, frozen->stage, json);
    cJSON *objects = frozen_scene_objects(frozen, object_to_json, writer, error);
    json_put(json, "objects", objects);
    return objects != NULL;
}

bool scene_write_design(const FrozenScene *frozen, cJSON *json, Error *error) {
    return write_scene(&(SceneWriter){.now = frozen->now}, frozen, json, error);
}

bool scene_write_dated(const FrozenScene *frozen, Time unix_offset, bool burns, cJSON *json,
                       Error *error) {
    SceneWriter writer = {frozen->now, WRITE_DATED, unix_offset, burns};
    if (!cJSON_HasObjectItem(json, "overrides")) {
        cJSON *overrides = frozen_scene_objects(frozen, overrides_to_json, &writer, error);
        json_put(json, "overrides", overrides);
        if (!overrides) {
            return false;
        }
    }
    return write_scene(&writer, frozen, json, error);
}

cJSON *scene_write_stage_from(const Stage *stage, Time now) {
    return put_stage(&(SceneWriter){now, .mode = WRITE_REMAINING}, stage, cJSON_CreateObject());
}

cJSON *scene_write_object_from(const Object *object, Time now) {
    return object_to_json(object, &(SceneWriter){now, .mode = WRITE_REMAINING});
}
