#include "control/change.h"

#include "control/burning.h"
#include "core/stage.h"

static cJSON *change_event(const Control *control, const Command *command) {
    cJSON *event = cJSON_CreateObject();
    json_put_text(event, "event", "change");
    control_put_rev(control, event);
    json_put(event, "command", command_to_json(command));
    return event;
}

static void announce_expiry(const Command *removal, void *user) {
    const Control *control = user;
    if (!control_wants(control, TOPIC_CHANGES)) {
        return;
    }
    cJSON *event = change_event(control, removal);
    json_put(event, "expired", cJSON_CreateTrue());
    control_broadcast(control, TOPIC_CHANGES, event);
}

Time control_end_lifetimes(Control *control, Time now) {
    burning_advance(control, now);
    const Time expiry = scene_advance(control->desc.scene, now, announce_expiry, control);
    const Time tick = burning_advance(control, now);
    return MIN(expiry, tick);
}

/* Sends the command as it turned out: with the names that spawns got, and without the steps that
 * did nothing. The parameters of a glob that matched nothing were never checked. */
static void announce(Control *control, const Command *command, const Outcome *outcomes, Time now) {
    Batch asked = command_steps(command);
    g_autofree Command *steps = g_new(Command, asked.count);
    size_t count = 0;
    for (size_t i = 0; i < asked.count; i++) {
        Command step = asked.items[i];
        if (step.kind == COMMAND_SPAWN) {
            step.name = outcomes[i].name;
            step.replace = outcomes[i].replaced;
            step.lifetime =
                step.lifetime ? MAX(step.lifetime - command->ago, TIME_SECOND / 1000) : 0;
        }
        if (step.kind == COMMAND_CLEAR || outcomes[i].matched > 0) {
            steps[count++] = step;
        }
    }
    Command batch = *command;
    batch.batch = (Batch){steps, count};
    const Command *told = command->kind == COMMAND_BATCH ? &batch : steps;
    if (control_wants(control, TOPIC_CHANGES)) {
        control_broadcast(control, TOPIC_CHANGES, change_event(control, told));
    }
    control_notify(control, &(Notice){NOTICE_CHANGE, now, told, NULL});
}

static void put_outcome(cJSON *json, const Command *step, const Outcome *outcome) {
    if (step->kind == COMMAND_SPAWN) {
        cJSON_AddStringToObject(json, "name", outcome->name);
    } else if (step->kind != COMMAND_BLACKOUT) {
        json_put(json, "matched", json_integer((int64_t)outcome->matched));
    } else if (!step->on && !outcome->matched) {
        json_put(json, "overruled", cJSON_CreateTrue());
    }
}

static void put_outcomes(cJSON *reply, const Command *command, const Outcome *outcomes) {
    if (command->kind != COMMAND_BATCH) {
        put_outcome(reply, command, outcomes);
        return;
    }
    cJSON *results = cJSON_AddArrayToObject(reply, "results");
    for (size_t i = 0; i < command->batch.count; i++) {
        cJSON *result = cJSON_CreateObject();
        put_outcome(result, &command->batch.items[i], &outcomes[i]);
        cJSON_AddItemToArray(results, result);
    }
}

bool control_apply(Control *control, const Command *command, Time now, cJSON *reply, Error *error) {
    Scene *scene = control->desc.scene;
    uint64_t rev = scene_rev(scene);
    g_autofree Outcome *outcomes = g_new(Outcome, command_steps(command).count);
    if (command->ago > 0) {
        burning_advance(control, now - command->ago);
    }
    if (!scene_apply(scene, command, now, outcomes, error)) {
        return false;
    }
    if (reply) {
        put_outcomes(reply, command, outcomes);
        control_put_rev(control, reply);
    }
    if (!stage_is_held_dark(scene_stage(scene))) {
        control->blackout = (OperatorBlackout){.since = TIME_NEVER};
    }
    if (scene_rev(scene) != rev) {
        announce(control, command, outcomes, now);
    }
    return true;
}

Time control_blackout_since(const Control *control) {
    const Time since = control->blackout.since;
    return since == TIME_NEVER || control->blackout.restored ? since
                                                             : control_unix_time(control, since);
}
