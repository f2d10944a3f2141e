#include "offline/offline.h"

#include "control/show/show.h"
#include "core/cued.h"

#include <string.h>

enum {
    TICKS_PER_SECOND = 30 /* how often a simulation hears of the scene while nothing is drawn */
};

static void open_scene(Offline *offline) {
    offline->scene = scene_new();
    offline->mailbox = mailbox_new();
    offline->control = control_new(&(ControlDesc){.scene = offline->scene,
                                                  .catalog = offline->catalog,
                                                  .inputs = offline->inputs,
                                                  .store = offline->store});
    offline->now = 0;
}

static void close_scene(Offline *offline) {
    control_free(offline->control);
    mailbox_free(offline->mailbox);
    scene_free(offline->scene);
}

Offline *offline_new(const Catalog *catalog, const RendererDesc *desc, GError **error) {
    Renderer *renderer = renderer_new(desc, error);
    if (!renderer) {
        return NULL;
    }
    Offline *offline = g_new0(Offline, 1);
    offline->renderer = renderer;
    offline->catalog = catalog;
    offline->inputs = desc->inputs;
    open_scene(offline);
    return offline;
}

void offline_free(Offline *offline) {
    renderer_free(offline->renderer);
    close_scene(offline);
    g_free(offline);
}

void offline_restart(Offline *offline) {
    close_scene(offline);
    open_scene(offline);
    renderer_restart(offline->renderer);
}

bool offline_send(Offline *offline, const char *json, GError **error) {
    g_autoptr(GString) reply = g_string_new(NULL);
    const ErrorCode code =
        control_handle(offline->control, NULL, json, strlen(json), offline->now, reply);
    if (code != ERROR_NONE) {
        g_set_error_literal(error, g_quark_from_static_string("hearth-command"), (int)code,
                            reply->str);
    }
    return code == ERROR_NONE;
}

bool offline_load_show(Offline *offline, const char *path, double wait_delay, GError **error) {
    offline_restart(offline);
    return control_start_show(offline->control, path, time_from_seconds(wait_delay), offline->now,
                              error);
}

double offline_show_length(const Offline *offline) {
    return time_to_seconds(control_show_length(offline->control));
}

void offline_skip(Offline *offline, double seconds) {
    cued_jump(offline->scene);
    offline_advance(offline, seconds);
}

static const Snapshot *move_clock(Offline *offline, Time time) {
    offline->now = time;
    if (offline->feed) {
        offline->feed(offline->feeder, time);
    }
    control_advance(offline->control, offline->now);
    mailbox_publish(offline->mailbox, offline->scene);
    return mailbox_latest(offline->mailbox);
}

const Snapshot *offline_advance(Offline *offline, double seconds) {
    return move_clock(offline, offline->now + time_from_seconds(seconds));
}

const Snapshot *offline_run_to(Offline *offline, Time time, Time lead_in) {
    /* A whole second is on every tier's beat. */
    const Time landing = (time - lead_in) / TIME_SECOND * TIME_SECOND;
    if (landing > offline->now + TIME_SECOND) {
        cued_jump(offline->scene);
        renderer_simulate(offline->renderer, move_clock(offline, landing), landing);
    }
    for (int64_t tick = (offline->now + 1) * TICKS_PER_SECOND / TIME_SECOND + 1;; tick++) {
        const Time due = time_from_seconds((double)tick / TICKS_PER_SECOND);
        if (due >= time) {
            return move_clock(offline, time);
        }
        renderer_simulate(offline->renderer, move_clock(offline, due), due);
    }
}

void offline_step(Offline *offline, double seconds) {
    const Snapshot *snapshot = offline_advance(offline, seconds);
    renderer_draw_whole(offline->renderer, snapshot, offline->now);
}

void offline_play(Offline *offline, double seconds, double fps) {
    const Time start = offline->now;
    const long frames = MAX(lround(seconds * fps), 1);
    for (long frame = 1; frame <= frames; frame++) {
        const Time due = start + time_from_seconds(seconds * (double)frame / (double)frames);
        offline_step(offline, time_to_seconds(due - offline->now));
    }
}
