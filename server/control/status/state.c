#include "control/status/state.h"
#include "control/burning.h"
#include "control/playback.h"
#include "control/status/shapes.h"
#include "core/name.h"
#include "core/object.h"
#include "core/stage.h"
#include "protocol/frozen_scene.h"
#include "protocol/move_json.h"
#include "protocol/scene_json.h"
#include "protocol/shape_json.h"
#include "protocol/value_json.h"

/* The parameters of one object, or of the stage, as they are gathered. */
typedef struct {
    Time now;
    cJSON *values;
    cJSON *fading; /* NULL while all are at rest */
} Gathered;

/* Where a fade will end is told too, since no event will say so to a client that joins now. */
static void gather(Gathered *gathered, const Param *param, const Fade *fade) {
    json_put(gathered->values, param->name,
             value_to_json(fade_param(fade, param, gathered->now), param->type));

    Time remaining = fade->timing.duration - timing_elapsed(&fade->timing, gathered->now);
    if (remaining <= 0) {
        return;
    }
    if (!gathered->fading) {
        gathered->fading = cJSON_CreateObject();
    }
    cJSON *rest = cJSON_AddObjectToObject(gathered->fading, param->name);
    json_put(rest, "to", value_to_json(fade->to, param->type));
    json_put(rest, "remaining", json_seconds(remaining));
    json_put(rest, "held", fade->timing.held ? cJSON_CreateTrue() : NULL);
}

typedef struct {
    Time now;
    cJSON *fading; /* by the owner's name */
    GHashTable *shares;
} Listing;

typedef struct {
    FrozenCall *frozen;
    GHashTable *shares; /* as from burning_shares() */
} StateJob;

static cJSON *object_to_json(const Object *object, void *user) {
    const Time now = ((Listing *)user)->now;
    cJSON *fading = ((Listing *)user)->fading;
    Gathered params = {now, cJSON_CreateObject(), NULL};
    for (size_t i = 0; i < effect_param_count(object->type); i++) {
        const bool flown = i == COMMON_POSITION && object->travel.spline;
        const Fade fade = flown ? fade_still(object_position(object, now), now) : object->params[i];
        gather(&params, effect_param(object->type, i), &fade);
    }
    json_put(fading, object->name, params.fading);

    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "effect", object->type->name);
    json_put(json, "shape", shape_to_json(morph_target(&object->morph)));
    json_put(json, "params", params.values);
    json_put(json, "move", move_to_json(object, now));
    json_put(json, "steer", steer_to_json(&object->steer, now));
    json_put(json, "modulate", modulators_to_json(object->modulators, object->type, now));
    if (object_is_fuel(object)) {
        const BurnShares *known = g_hash_table_lookup(((Listing *)user)->shares, object);
        const BurnShares shares = known ? *known : fuel_shares_of(object, now);
        json_put(json, "burning", json_float(shares.burning));
        json_put(json, "burnt", json_float(shares.burnt));
    }
    return json;
}

static cJSON *stage_to_json(const Stage *stage, Time now, cJSON *fading) {
    Gathered params = {now, cJSON_CreateObject(), NULL};
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        const Param *row = &stage_params.rows[i];
        if (row->type == PARAM_IMAGE) {
            json_put(params.values, row->name, stage_value_to_json(stage, (int)i, row->initial));
        } else {
            gather(&params, row, &stage->params[i]);
        }
    }
    json_put(fading, NAME_STAGE, params.fading);
    return params.values;
}

static bool write_state(void *data, Error *error) {
    const StateJob *state = data;
    const FrozenCall *job = state->frozen;
    const FrozenScene *frozen = &job->frozen;
    cJSON *reply = job->call->reply;
    cJSON *fading = cJSON_CreateObject();
    cJSON *objects = frozen_scene_objects(frozen, object_to_json,
                                          &(Listing){frozen->now, fading, state->shares}, error);
    json_put(reply, "objects", objects);
    json_put(reply, "shapes", shapes_to_json(job->call->control->desc.output, frozen, error));
    json_put(reply, "stage", stage_to_json(frozen->stage, frozen->now, fading));
    json_put(reply, "modulate", modulators_to_json(frozen->stage->modulators, NULL, frozen->now));
    json_put(reply, "fading", fading);
    json_put(reply, "blackout", cJSON_CreateBool(stage_is_dark(frozen->stage)));
    return objects != NULL;
}

static void free_state(void *data) {
    g_autofree StateJob *state = data;
    frozen_call_free(state->frozen);
    g_hash_table_unref(state->shares);
}

bool run_state(Call *call) {
    static const JobType job = {LANE_GENERAL, write_state, NULL, free_state};
    control_put_rev(call->control, call->reply);

    /* The status borrows the show's strings, and the show may be gone before the worker is done. */
    g_autoptr(cJSON) status = cJSON_CreateObject();
    playback_put_status(call->control->playback, call->now, status);
    for (const cJSON *member = status->child; member; member = member->next) {
        cJSON_AddItemToObject(call->reply, member->string, cJSON_Duplicate(member, true));
    }
    control_report(call->control, REPORT_STATE, call->now, call->reply);
    const StateJob state = {frozen_call_new(call), burning_shares(call->control, call->now)};
    return call_defer(call, &job, g_memdup2(&state, sizeof state));
}
