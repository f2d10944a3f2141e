#include "control/call.h"

#include "core/stage.h"

/* Wi-Fi that stalls this long delivers all that was sent meanwhile at once. */
static const Time BURST = 2 * TIME_SECOND;

bool call_defer(Call *call, const JobType *type, void *data) {
    call->jobs = g_slist_prepend(call->jobs, g_memdup2(&(CallJob){type, data}, sizeof(CallJob)));
    call->deferred = true;
    return true;
}

FrozenCall *frozen_call_new(Call *call) {
    FrozenCall job = {call, frozen_scene_take(call->control->desc.scene, call->now)};
    return g_memdup2(&job, sizeof job);
}

void frozen_call_free(void *job) {
    frozen_scene_clear(&((FrozenCall *)job)->frozen);
    g_free(job);
}

Quota *call_quota(const Call *call) {
    return call->session->eventless ? &call->control->passing_guests : &call->session->quota;
}

bool call_take_quota(Call *call) {
    if (!role_is_rationed(call_role(call))) {
        return true;
    }
    Quota *quota = call_quota(call);
    if (quota->rested >= call->now + BURST) {
        return error_set(call->error, ERROR_RATE_LIMITED, "",
                         "a %s may send %d commands a second; slow down",
                         role_names[call_role(call)], LIMIT_GUEST_RATE);
    }
    quota->rested = MAX(quota->rested, call->now) + TIME_SECOND / LIMIT_GUEST_RATE;
    return true;
}

void call_mention_blackout(const Call *call) {
    const Stage *stage = scene_stage(call->control->desc.scene);
    if (stage_is_dark(stage) || fade_value(&stage->master, call->now).v[0] <= 0) {
        json_put(call->reply, "blackout", cJSON_CreateTrue());
    }
}
