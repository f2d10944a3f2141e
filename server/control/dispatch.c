#include "control/dispatch.h"

#include "control/playback.h"
#include "control/scene_command.h"

static cJSON *new_reply(const cJSON *message, bool ok) {
    cJSON *reply = cJSON_CreateObject();
    json_put(reply, "id", request_echo_id(message));
    json_put(reply, "ok", cJSON_CreateBool(ok));
    return reply;
}

/* Of `begun`, the reply so far, only the list of a file's `faults` is told. */
static void write_refusal(const cJSON *message, const Error *error, cJSON *begun, GString *out) {
    cJSON *reply = new_reply(message, false);
    json_put_error(reply, error);
    json_put(reply, "faults", cJSON_DetachItemFromObjectCaseSensitive(begun, "faults"));
    json_flush(reply, out);
}

void control_write_refusal(const Error *error, GString *out) {
    write_refusal(NULL, error, NULL, out);
}

void dispatch_count(Control *control, Message *message) {
    if (!message->order) {
        message->order = message->turn = ++control->arrivals;
        control->counts.messages++;
    }
}

static void catch_up(Control *control, Time now) {
    control_catch_up(control, now);
    playback_advance(control->playback, now);
}

Call *dispatch_new(Control *control, Session *session, Message *message, Time now) {
    dispatch_count(control, message);
    catch_up(control, now);
    Call *call = g_new(Call, 1);
    *call = (Call){.control = control,
                   .session = session,
                   .message = message,
                   .now = now,
                   .reply = new_reply(message->json, true),
                   .error = &call->fault,
                   .reader = reader_new(control->vocabulary),
                   .text = g_string_new(NULL)};
    return call;
}

static void free_job(void *data) {
    g_autofree CallJob *job = data;
    if (job->type->free) {
        job->type->free(job->data);
    }
}

void dispatch_free(Call *call) {
    cJSON_Delete(call->reply);
    g_slist_free_full(call->jobs, free_job);
    reader_clear(&call->reader);
    g_clear_pointer(&call->message, message_free);
    g_string_free(call->text, TRUE);
    g_free(call);
}

/* Neither a command that a blackout has overtaken, nor a cue that it fires, may lift that. */
static bool act(Call *call, bool (*step)(Call *call, void *data), void *data) {
    Control *control = call->control;
    const bool overtaken = call->message->turn < control->blackout.turn ||
                           call->message->order < control->blackout.order;
    scene_latch_blackout(control->desc.scene, overtaken);
    if (call->request.type && (call->request.type->traits & TRAIT_ACTIVE)) {
        control_notify(control, &(Notice){.kind = NOTICE_ACTIVITY, .now = call->now});
    }
    const bool fine = !step || step(call, data);
    scene_latch_blackout(control->desc.scene, false);
    return fine;
}

static bool run(Call *call, void *unused G_GNUC_UNUSED) {
    for (size_t i = 0; control_modules[i]; i++) {
        const Module *module = control_modules[i];
        const Verdict verdict =
            module->intercept ? module->intercept(call->control->modules[i], call) : VERDICT_RUN;
        if (verdict != VERDICT_RUN) {
            return verdict == VERDICT_KEPT;
        }
    }
    return call->request.type->run ? call->request.type->run(call) : call_change_scene(call);
}

/* Its role was checked by the first reading. */
static bool read_with_disk(void *data, Error *error) {
    Call *call = data;
    const TimecodeBase timecode = call->reader.timecode;
    reader_clear(&call->reader);
    call->reader = reader_new(call->control->vocabulary);
    call->reader.timecode = timecode;
    return message_read(call->message, ROLE_OPERATOR, &call->reader, &call->request, error);
}

bool dispatch_begin(Call *call, bool may_wait) {
    static const JobType read_again = {LANE_GENERAL, read_with_disk, run, NULL};
    if (!control_admits(call->control, call->session, call->error)) {
        return false;
    }
    message_resolve(call->message, call->control->desc.scene);
    call->reader.unix_now = control_unix_time(call->control, call->now);
    const Show *show = call->control->playback->show;
    call->reader.timecode = show ? show->timecode : (TimecodeBase){0};
    call->reader.no_disk = !may_wait;
    const bool read =
        message_read(call->message, call_role(call), &call->reader, &call->request, call->error);
    call->reader.no_disk = false;
    if (call->reader.wanted_disk) {
        return call_defer(call, &read_again, call);
    }
    return read && ((call->request.type->traits & TRAIT_FREE) || call_take_quota(call)) &&
           act(call, run, NULL);
}

/* With nothing left to do on the control thread, the reply is printed here too. */
bool dispatch_work(void *data, Error *error) {
    Call *call = data;
    const CallJob *job = call->jobs->data;
    if (!job->type->work(job->data, error)) {
        return false;
    }
    if (!job->type->finish) {
        json_flush(g_steal_pointer(&call->reply), call->text);
    }
    return true;
}

bool dispatch_finish(Call *call, Time now) {
    const CallJob *job = call->jobs->data;
    catch_up(call->control, now);
    call->now = now;
    call->deferred = false;
    return act(call, job->type->finish, job->data);
}

const Error *dispatch_conclude(Call *call, bool fine) {
    while (fine && call->deferred) {
        fine = dispatch_work(call, call->error) && dispatch_finish(call, call->now);
    }
    if (fine && call->reply) {
        json_flush(g_steal_pointer(&call->reply), call->text);
    } else if (!fine) {
        g_debug("refused: %s: %s", error_code_name(call->error->code), call->error->message);
        call->control->counts.refusals++;
        call->control->counts.refused[call->error->code]++;
        write_refusal(call->message->json, call->error, call->reply, call->text);
    }
    return fine ? NULL : call->error;
}

ErrorCode control_handle(Control *control, Session *session, const char *text, size_t length,
                         Time now, GString *reply) {
    Call *call = dispatch_new(control, session, message_parse(text, length), now);
    const Error *error = dispatch_conclude(call, dispatch_begin(call, true));
    const ErrorCode code = error ? error->code : ERROR_NONE;
    g_string_append_len(reply, call->text->str, (gssize)call->text->len);
    dispatch_free(call);
    return code;
}
