#include "control/schedule/schedule.h"
#include "control/call.h"
#include "control/change.h"
#include "control/playback.h"
#include "control/schedule/idle.h"
#include "control/schedule/loader.h"
#include "core/stage.h"
#include "protocol/scene_json.h"

/* The system's clock may be set at any moment, and nothing tells of it. */
static const Time LOOK_PERIOD = TIME_SECOND;

/* A clock that goes back this little is being trimmed, and what has run stands. One that goes back
 * further was wrong. */
static const Time TRIM = TIME_SECOND * 5 * 60;

/* The entry that ran last. */
typedef struct {
    Time moment; /* Unix; TIME_NEVER if none has */
    char *show;
    bool dark;
    bool owed; /* its show has yet to start */
} LastEntry;

extern const Module schedule_module;

typedef struct {
    Idle *idle; /* NULL unless there is an idle show */
    ShowLoader loader;
    const Timetable *timetable;
    Occurrence current, next;
    LastEntry last;
    Time look_due;
    Time dark_due;  /* when the fade to black is over */
    Time lift_over; /* how long the blackout takes to lift as the show starts, or TIME_NEVER */
} Schedule;

static void set_blackout(Control *control, bool on, Time duration, Time now) {
    Command command = {
        .kind = COMMAND_BLACKOUT, .on = on, .duration = duration, .ease = EASE_IN_OUT};
    control_apply(control, &command, now, NULL, &(Error){0});
}

/* So that no cue of it can lift the blackout. */
static void pause_show(Playback *playback, Time now) {
    playback_set_chase(playback, CHASE_LET_GO);
    if (playback->show && (playback->player.state == PLAYER_PLAYING || playback->awaits_picture)) {
        playback->awaits_picture = false;
        player_pause(&playback->player, now);
        playback_note_moment(playback, now);
        playback_tell_unsaved(playback, "pause", now);
    }
}

static void play_show(Playback *playback, Time late, Time now) {
    playback_play(playback, now - late);
    playback_note_moment(playback, now - late);
    playback_tell_unsaved(playback, "play", now);
    playback_make_up(playback, late, now);
}

/* Whether a `blackout` entry has come round between that moment and the entry in force. */
static bool has_passed_a_night(const Schedule *schedule, Time since) {
    const Timetable *timetable = schedule->timetable;
    bool passed = false;
    for (size_t i = 0; i < timetable->count && !passed; i++) {
        passed =
            timetable->entries[i].blackout != BLACKOUT_UNSAID &&
            daily_last(timetable->dailies[i], timetable->zone, schedule->current.moment) > since;
    }
    return passed;
}

/* An operator's blackout lasts through changes of show, but not past a closing or an opening. It
 * goes by when it was made, since a clock that was wrong runs entries that are long past. */
static bool outlasts_entry(const Schedule *schedule, Time since) {
    const Timetable *timetable = schedule->timetable;
    if (since == TIME_NEVER || since >= schedule->current.moment) {
        return since != TIME_NEVER;
    }
    const Occurrence then =
        calendar_last(timetable->dailies, timetable->count, timetable->zone, since);
    return timetable->entries[then.index].blackout != BLACKOUT_ON &&
           !has_passed_a_night(schedule, since);
}

/* With no new show to play, the one that went dark goes on. */
static void open_up(void *self, Show *show, Time now) {
    Schedule *schedule = self;
    Control *control = schedule->loader.control;
    Playback *playback = control->playback;
    bool lifting = schedule->lift_over != TIME_NEVER;
    if (!show && !lifting) {
        return;
    }
    control->blackout.firm = outlasts_entry(schedule, control_blackout_since(control));
    scene_latch_blackout(control->desc.scene, control->blackout.firm);
    bool was_idle = idle_yield(schedule->idle, now);
    bool was_dark = fade_value(&scene_stage(control->desc.scene)->blackout, now).v[0] >= 1;
    if (show && (was_idle || was_dark)) {
        player_stop(&playback->player, 0, now); /* it was out of sight, and must not flash up */
    }
    if (lifting) {
        set_blackout(control, false, schedule->lift_over, now);
        schedule->lift_over = TIME_NEVER;
        schedule->last.dark = false;
    }
    if (show) {
        schedule->last.owed = false;
        playback_load(playback, show, now);
        play_show(playback, MAX(control_unix_time(control, now) - schedule->last.moment, 0), now);
    } else if (playback->show && playback->player.state == PLAYER_PAUSED) {
        play_show(playback, 0, now);
    }
    scene_latch_blackout(control->desc.scene, false);
    control_mark_unsaved(control);
}

static void run_current(Schedule *schedule, Time late, Time now) {
    Control *control = schedule->loader.control;
    const TimetableEntry *entry = &schedule->timetable->entries[schedule->current.index];
    Time fade = MAX(entry->duration - late, 0);
    bool dark = entry->blackout == BLACKOUT_ON;
    bool lifts = !dark && (entry->blackout == BLACKOUT_OFF || schedule->last.dark ||
                           has_passed_a_night(schedule, schedule->last.moment));
    g_free(schedule->last.show);
    schedule->last = (LastEntry){.moment = schedule->current.moment,
                                 .show = g_strdup(entry->show),
                                 .dark = dark || lifts, /* until the blackout has been lifted */
                                 .owed = entry->show != NULL};
    schedule->lift_over = lifts ? fade : TIME_NEVER;
    schedule->dark_due = dark ? now + fade : TIME_NEVER;
    schedule->loader.failure = (Error){0};
    show_loader_want(&schedule->loader, entry->show, now);
    playback_advance(control->playback, now);
    if (dark) {
        set_blackout(control, true, fade, now);
        pause_show(control->playback, now);
    } else if (!entry->show) {
        open_up(schedule, NULL, now);
    }
    control_mark_unsaved(control);
}

static bool has_run_current(const Schedule *schedule) {
    const TimetableEntry *entry = &schedule->timetable->entries[schedule->current.index];
    const LastEntry *last = &schedule->last;
    return last->moment == schedule->current.moment && g_strcmp0(last->show, entry->show) == 0 &&
           last->dark == (entry->blackout == BLACKOUT_ON);
}

static void find_place(Schedule *schedule, Time unix_now) {
    const Timetable *timetable = schedule->timetable;
    if (unix_now < schedule->current.moment || unix_now >= schedule->next.moment) {
        schedule->current =
            calendar_last(timetable->dailies, timetable->count, timetable->zone, unix_now);
        schedule->next =
            calendar_next(timetable->dailies, timetable->count, timetable->zone, unix_now);
    }
}

static void look(Schedule *schedule, Time now) {
    Time unix_now = control_unix_time(schedule->loader.control, now);
    find_place(schedule, unix_now);
    schedule->look_due = now + MIN(schedule->next.moment - unix_now, LOOK_PERIOD);
    const LastEntry *last = &schedule->last;
    bool trimmed = unix_now < last->moment && unix_now >= last->moment - TRIM;
    bool under_way = schedule->loader.name && last->moment == schedule->current.moment;
    if (trimmed || under_way) {
        return;
    }
    if (!has_run_current(schedule)) {
        run_current(schedule, unix_now - schedule->current.moment, now);
    } else if (last->owed) {
        show_loader_want(&schedule->loader,
                         schedule->timetable->entries[schedule->current.index].show, now);
    }
}

static void *open_schedule(Control *control) {
    static const Timetable nothing;
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){.loader = {.control = control,
                                      .purpose = "the scheduled show",
                                      .arrived = open_up,
                                      .user = schedule},
                           .timetable = &nothing,
                           .current.moment = TIME_NEVER,
                           .last.moment = TIME_NEVER,
                           .look_due = TIME_NEVER,
                           .dark_due = TIME_NEVER,
                           .lift_over = TIME_NEVER};
    return schedule;
}

static void close_schedule(void *self) {
    Schedule *schedule = self;
    idle_free(schedule->idle);
    g_free(schedule->last.show);
    g_free(schedule);
}

static Time advance(void *self, Time now) {
    Schedule *schedule = self;
    if (schedule->look_due <= now) {
        look(schedule, now);
    }
    /* The idle show is what fades out, and only then gives way. */
    if (schedule->dark_due <= now) {
        schedule->dark_due = TIME_NEVER;
        idle_yield(schedule->idle, now);
    }
    Time show_loader_due = show_loader_advance(&schedule->loader, now);
    Time idle_due = idle_advance(schedule->idle, now);
    return MIN(MIN(schedule->look_due, schedule->dark_due), MIN(show_loader_due, idle_due));
}

void schedule_start(Control *control, const Timetable *timetable, Time now) {
    Schedule *schedule = control_module(control, &schedule_module);
    schedule->timetable = timetable;
    schedule->look_due = timetable->count > 0 ? now : TIME_NEVER;
    if (timetable->idle_show) {
        schedule->idle = idle_new(control, timetable->idle_show, timetable->idle_after, now);
    }
    advance(schedule, now);
    for (size_t i = 0; i < timetable->count; i++) {
        if (timetable->entries[i].show && timetable->entries[i].show != schedule->loader.name) {
            show_loader_look_ahead(&schedule->loader, timetable->entries[i].show);
        }
    }
}

static void notify(void *self, const Notice *notice) {
    Schedule *schedule = self;
    if (notice->kind == NOTICE_ACTIVITY) {
        idle_yield(schedule->idle, notice->now);
    }
    /* A show that could not be played must not replace a client's choice later. */
    if (notice->kind == NOTICE_SHOW && schedule->loader.name &&
        schedule->loader.failure.code != ERROR_NONE) {
        schedule->last.owed = false;
        show_loader_want(&schedule->loader, NULL, notice->now);
    }
}

/* The entry that ran last is saved in one file with the scene, so the two agree. */
static void report(void *self, Report which, Time now G_GNUC_UNUSED, cJSON *state) {
    const Schedule *schedule = self;
    const LastEntry *last = &schedule->last;
    if (which == REPORT_SAVE && schedule->timetable->count > 0 && last->moment != TIME_NEVER) {
        cJSON *json = cJSON_AddObjectToObject(state, "schedule");
        json_put(json, "at", json_unix_time(last->moment));
        json_put(json, "show", last->show ? cJSON_CreateString(last->show) : NULL);
        json_put(json, "dark", cJSON_CreateBool(last->dark));
        json_put(json, "owed", cJSON_CreateBool(last->owed));
    }
}

/* Without the scene, that entry's show is started again. */
static void restore(void *self, const SavedState *state) {
    const cJSON *json = json_at(state->json, "schedule");
    LastEntry *last = &((Schedule *)self)->last;
    if (unix_time_from_json(json_at(json, "at"), &last->moment)) {
        last->show = g_strdup(json_text_at(json, "show"));
        last->dark = json_true_at(json, "dark");
        last->owed = last->show && (state->restore != RESTORE_ALL || json_true_at(json, "owed"));
    }
}

static bool run_get(Call *call) {
    const Schedule *schedule = control_module(call->control, &schedule_module);
    timetable_put(schedule->timetable, control_unix_time(call->control, call->now), call->reply);
    show_loader_put_failure(&schedule->loader, cJSON_GetObjectItem(call->reply, "current"));
    json_put(call->reply, "idle", idle_status(schedule->idle, call->now));
    return true;
}

static const CommandType rows[] = {
    {.name = "schedule.get",
     .help = "Reads the daily schedule, what is next in it, and the idle show.",
     .reply = "`timezone` and the `time` there; `entries`; `current` and `next`, each `null` or an "
              "entry with its number in `entry`, its `time`, and `in` how many seconds that is; "
              "and `idle`, `null` or `show`, `after`, `playing` and `in`. `current` and `idle` "
              "have an `error` if their show cannot be played.",
     .run = run_get},
};

static const CommandTable commands = COMMAND_TABLE(rows);
const Module schedule_module = {{&commands}, NULL,    open_schedule,    close_schedule,
                                restore,     advance, .notify = notify, .report = report};
