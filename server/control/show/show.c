#include "control/show/show.h"

#include "control/show/position.h"
#include "control/show/watch.h"

typedef struct {
    Control *control;
    ShowWatch *watch;  /* of the loaded show; NULL if there is none */
    uint64_t revision; /* of the playback, when that was made */
    /* A show that was loaded before a restart, and cannot be read yet. */
    SavedShow *pending;
    ShowWatch *pending_watch;
    bool suspended;
} ShowModule;

static void start(Control *control, Show *show, Time wait_delay, Time now) {
    playback_load(control->playback, show, now);
    control->playback->player.wait_delay = wait_delay;
    playback_play(control->playback, now);
    playback_advance(control->playback, now);
    if (control->desc.output && control->playback->player.state == PLAYER_PLAYING) {
        player_pause(&control->playback->player, now);
        control->playback->awaits_picture = true;
    }
}

void control_start_demo(Control *control, Time now) {
    Error error;
    g_autoptr(GBytes) text = show_fetch(NULL, "demo", &error);
    Show *show = show_read(&(ShowSource){.text = text, .name = "demo", .demo = true},
                           control->vocabulary, LIMIT_SHOW_FAULTS);
    if (!show_is_playable(show, &error)) {
        g_error("the demo: %s", error.message);
    }
    start(control, show, TIME_NEVER, now);
}

bool control_start_show(Control *control, const char *path, Time wait_delay, Time now,
                        GError **error) {
    g_auto(ShowSource) source = show_source_for(path, control->desc.store);
    g_autoptr(Show) show = show_read(&source, control->vocabulary, LIMIT_SHOW_FAULTS);
    g_autoptr(GString) faults = g_string_new(NULL);
    for (guint i = 0; i < show->faults->len; i++) {
        g_autofree char *line = show_fault_line(&g_array_index(show->faults, ShowFault, i));
        g_string_append_printf(faults, "%s%s", i > 0 ? "\n" : "", line);
    }
    Error first;
    if (!show_is_playable(show, &first)) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, faults->str);
        return false;
    }
    g_autoptr(GArray) texts = show_review(show, SHOW_TEXTS_AT_LOAD, NULL);
    g_array_append_vals(show->faults, texts->data, texts->len);
    for (guint i = 0; i < show->faults->len; i++) {
        g_autofree char *line = show_fault_line(&g_array_index(show->faults, ShowFault, i));
        g_warning("%s", line);
    }
    start(control, g_steal_pointer(&show), wait_delay, now);
    return true;
}

Time control_show_length(const Control *control) {
    const Player *player = &control->playback->player;
    Time delay = player->wait_delay == TIME_NEVER ? 0 : player->wait_delay;
    return player->timeline->length + player->timeline->waits->len * delay;
}

static void *open_shows(Control *control) {
    return g_memdup2(&(ShowModule){.control = control}, sizeof(ShowModule));
}

static void give_up_pending(ShowModule *self) {
    g_clear_pointer(&self->pending, saved_show_free);
    g_clear_pointer(&self->pending_watch, show_watch_free);
}

static void close_shows(void *data) {
    g_autofree ShowModule *self = data;
    give_up_pending(self);
    g_clear_pointer(&self->watch, show_watch_free);
}

static void on_edited(void *data, Show *show, const Error *error, Time now) {
    ShowModule *self = data;
    Playback *playback = self->control->playback;
    if (self->revision != playback->revision || playback->editing) {
        playback_discard(playback, show);
        self->revision = 0; /* so that a new watch finds whatever is still to be found */
    } else if (error) {
        store_report(self->control->desc.store, "the show plays on as it was before its edit: %s",
                     error->message);
        playback_tell_failure(playback, "reload_failed", NULL, error);
    } else {
        playback_advance(playback, now);
        playback_swap(playback, show, 0, now);
    }
}

static void on_mended(void *data, Show *show, const Error *error G_GNUC_UNUSED, Time now) {
    ShowModule *self = data;
    Control *control = self->control;
    if (!show) {
        return;
    }
    control_notify(control, &(Notice){.kind = NOTICE_ACTIVITY, .now = now});
    if (control->playback->show) {
        playback_discard(control->playback, show);
    } else {
        saved_show_resume(self->pending, control->playback, show, now);
        playback_tell_unsaved(control->playback, "seek", now);
    }
    give_up_pending(self);
}

static void restore(void *data, const SavedState *state) {
    ShowModule *self = data;
    Control *control = self->control;
    if (state->restore != RESTORE_ALL || state->unreadable) {
        return;
    }
    if (!state->json || json_true_at(state->json, "demo")) {
        control_start_demo(control, state->now);
        return;
    }
    SavedShow *saved = saved_show_new(state);
    if (!saved) {
        return;
    }
    g_auto(ShowSource) source = saved_show_source(saved);
    g_autoptr(Show) show = source.text || source.path || source.name
                               ? show_read(&source, control->vocabulary, LIMIT_SHOW_FAULTS)
                               : NULL;
    Error error = {.message = "the saved state does not say which it was"};
    if (show && show_is_playable(show, &error)) {
        saved_show_resume(saved, control->playback, g_steal_pointer(&show), state->now);
    } else {
        store_report(control->desc.store, "the show that was loaded cannot go on%s: %s",
                     show ? " until it is mended" : "", error.message);
    }
    if (show) {
        self->pending = saved;
        self->pending_watch = show_watch_new(control, show, true, on_mended, self);
    } else {
        saved_show_free(saved);
    }
}

static Time advance(void *data, Time now) {
    ShowModule *self = data;
    const Playback *playback = self->control->playback;
    if (self->revision != playback->revision) {
        self->revision = playback->revision;
        g_clear_pointer(&self->watch, show_watch_free);
        self->watch = playback->show
                          ? show_watch_new(self->control, playback->show, false, on_edited, self)
                          : NULL;
    }
    if (playback->show && !self->suspended) {
        give_up_pending(self);
    }
    const Time pending_due =
        self->pending ? show_watch_advance(self->pending_watch, now) : TIME_NEVER;
    const Time due = self->watch ? show_watch_advance(self->watch, now) : TIME_NEVER;
    return MIN(due, pending_due);
}

/* Whoever stops the show or clears the stage does not want it back. */
static void notify(void *data, const Notice *notice) {
    ShowModule *self = data;
    if (notice->kind == NOTICE_SUSPEND || notice->kind == NOTICE_RESUME) {
        self->suspended = notice->kind == NOTICE_SUSPEND;
    }
    bool unwanted = notice->kind == NOTICE_SHOW_STOPPED;
    const Batch steps =
        self->pending && notice->command ? command_steps(notice->command) : (Batch){0};
    for (size_t i = 0; i < steps.count; i++) {
        unwanted |= steps.items[i].kind == COMMAND_CLEAR;
    }
    if (unwanted && !self->suspended) {
        give_up_pending(self);
    }
}

static void report(void *data, Report which, Time now, cJSON *json) {
    const ShowModule *self = data;
    const Playback *playback = self->control->playback;
    if (which != REPORT_SAVE) {
        return;
    }
    if (playback_is_demo(playback)) {
        json_put(json, "demo", cJSON_CreateTrue());
    } else if (self->pending && !playback->show) {
        saved_show_save(self->pending, now, json);
    } else {
        position_save(playback, now, json);
    }
}

extern const CommandTable show_commands, show_library_commands, cue_list_commands,
    cue_edit_commands, cue_capture_commands;
extern const FileKind show_files;

const Module show_module = {{&show_commands, &cue_list_commands, &cue_edit_commands,
                             &cue_capture_commands, &show_library_commands},
                            &show_files,
                            open_shows,
                            close_shows,
                            restore,
                            advance,
                            .notify = notify,
                            .report = report};
