#include "control/control.h"

#include "control/burning.h"
#include "control/playback.h"
#include "control/saver.h"
#include "show/schema.h"

/* At a stop, commands that still wait are run for this long. */
static const Time LAST_CALL = TIME_SECOND;

Control *control_new(const ControlDesc *desc) {
    Control *control = g_new(Control, 1);
    *control = (Control){.desc = *desc,
                         .vocabulary =
                             desc->vocabulary
                                 ? desc->vocabulary
                                 : vocabulary_new(desc->catalog, control_commands(), desc->store),
                         .workers = workers_new(),
                         .savers = g_ptr_array_new(),
                         .blackout.since = TIME_NEVER};
    control->playback = playback_new(control);
    control->player = &control->playback->player;
    control->spread = burning_new(control);
    for (size_t i = 0; control_modules[i]; i++) {
        control->modules[i] = control_modules[i]->open ? control_modules[i]->open(control) : NULL;
    }
    return control;
}

void control_free(Control *control) {
    callers_drop(control);
    workers_free(control->workers);
    for (size_t i = 0; control_modules[i]; i++) {
        void *module = g_steal_pointer(&control->modules[i]);
        if (module && control_modules[i]->close) {
            control_modules[i]->close(module);
        }
    }
    spread_free(control->spread);
    playback_free(control->playback);
    g_ptr_array_unref(control->savers);
    if (!control->desc.vocabulary) {
        vocabulary_free(control->vocabulary);
    }
    g_free(control);
}

void control_start_workers(Control *control, Wake wake, void *user) {
    workers_set_wake(control->workers, wake, user);
}

void control_stop_workers(Control *control, Time now) {
    control_notify(control, &(Notice){.kind = NOTICE_STOP, .now = now});
    /* A slow job may outlast the system's patience, so the saves do not wait for it. */
    while (savers_are_saving(control)) {
        g_usleep(1000);
        workers_collect(control->workers, now);
    }
    savers_advance(control, now, true);
    workers_finish(control->workers, now);
    const Time deadline = g_get_monotonic_time() + LAST_CALL;
    for (bool more = true; more && g_get_monotonic_time() < deadline;) {
        callers_run(control, now);
        workers_finish(control->workers, now);
        more = control->ready.length > 0;
    }
    workers_set_wake(control->workers, NULL, NULL);
    savers_advance(control, now, true);
}

Time control_advance(Control *control, Time now) {
    workers_collect(control->workers, now);
    callers_run(control, now);
    Time soonest = control_catch_up(control, now);
    for (size_t i = 0; control_modules[i]; i++) {
        if (control_modules[i]->advance) {
            const Time due = control_modules[i]->advance(control->modules[i], now);
            soonest = MIN(soonest, due);
        }
    }
    const Time cue_due = playback_advance(control->playback, now);
    const Time save_due = savers_advance(control, now, false);
    return control->ready.length > 0 ? now : MIN(soonest, MIN(cue_due, save_due));
}

void control_write_hello(Role role, GString *out) {
    g_string_append_printf(out, "{\"event\":\"hello\",\"protocol\":%d,\"role\":\"%s\"}",
                           PROTOCOL_VERSION, role_names[role]);
}

void control_write_schema(const Control *control, GString *out) {
    cJSON *schema = schema_new(control->vocabulary);
    show_put_schemas(control_commands(), cJSON_GetObjectItem(schema, "$defs"));
    json_flush(schema, out);
}
