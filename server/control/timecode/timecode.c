/* Keeps a show that has timecode in step with the code that is heard. */
#include "control/playback.h"

static const Time LOOK_PERIOD = TIME_SECOND / 50;

/* Of silence. The second outlasts a dropout of 2 s, and the frames that it takes to be believed. */
static const Time DROPOUT = TIME_SECOND / 5;
static const Time STOP = 5 * TIME_SECOND / 2;

/* How far the show may be off for each remedy: none, a slew, and a step that leaves fires burning.
 * Any further, and the code has jumped. */
static const Time NEAR_ENOUGH = TIME_SECOND / 500;
static const Time SLEWED = TIME_SECOND / 4;
static const Time STEPPED = STOP + TIME_SECOND / 2;
static const double FASTEST_SLEW = 0.5; /* of the show's own speed */

typedef enum {
    LOCK_NONE,
    LOCK_LOCKED,
    LOCK_FREEWHEEL,
    LOCK_STOPPED
} TimecodeLock;

typedef struct {
    Control *control;
    TimecodeReading reading;
    TimecodeLock lock;
    Time looked;
} Chaser;

static void *open_chaser(Control *control) {
    return g_memdup2(&(Chaser){.control = control}, sizeof(Chaser));
}

static TimecodeLock lock_at(const TimecodeReading *reading, Time now) {
    const Time silence = now - reading->heard;
    if (reading->rate == TIMECODE_NONE) {
        return LOCK_NONE;
    }
    if (reading->parked || silence > STOP) {
        return LOCK_STOPPED;
    }
    return silence > DROPOUT ? LOCK_FREEWHEEL : LOCK_LOCKED;
}

static Time code_at(const Chaser *self, Time now) {
    return (self->lock == LOCK_STOPPED ? self->reading.heard : now) - self->reading.zero;
}

/* Counted on through the laps of a loop. */
static Time show_time(const Player *player, Time now) {
    const Position position = player_position(player, now);
    return position.time + position.lap * timeline_lap_length(player->timeline);
}

static void go_to(Playback *playback, Time time, Time now) {
    Player *player = &playback->player;
    Position position = timeline_at_time(player->timeline, time);
    position.time = player->timeline->loop ? position.time : time;
    const bool near =
        player->state != PLAYER_STOPPED && ABS(time - show_time(player, now)) <= STEPPED;
    (near ? player_slip : player_seek)(player, position, now);
}

static void stand_by(Playback *playback, Time now) {
    if (playback->player.state != PLAYER_STOPPED) {
        player_stop(&playback->player, TIME_SECOND, now);
        playback_tell_unsaved(playback, "stop", now);
    }
}

static void hold(Playback *playback, Time now) {
    if (playback->player.state == PLAYER_PLAYING) {
        player_pause(&playback->player, now);
        playback_tell_unsaved(playback, "pause", now);
    }
}

static void park(Playback *playback, Time time, Time now) {
    const Player *player = &playback->player;
    hold(playback, now);
    if (player->state == PLAYER_STOPPED || ABS(time - show_time(player, now)) > NEAR_ENOUGH) {
        go_to(playback, time, now);
        playback_tell_unsaved(playback, "seek", now);
    }
}

/* `since` is the time from the last look. */
static void run_with(Playback *playback, Time time, Time since, Time now) {
    Player *player = &playback->player;
    const PlayerState was = player->state;
    const Time off = time - show_time(player, now);
    if (was == PLAYER_STOPPED && time <= SLEWED) {
        player_play(player, now - time);
    } else if (was == PLAYER_STOPPED || ABS(off) > SLEWED) {
        go_to(playback, time, now);
        player_play(player, now);
    } else if (was == PLAYER_PAUSED) {
        player_play(player, now);
    } else {
        const Time most = (Time)(FASTEST_SLEW * (double)MIN(since, SLEWED));
        if (ABS(off) > NEAR_ENOUGH) {
            player_slew(player, CLAMP(off, -most, most), now);
        }
        return;
    }
    playback_tell_unsaved(playback, was == PLAYER_STOPPED || was == PLAYER_PAUSED ? "play" : "seek",
                          now);
}

static void chase(const Chaser *self, Time now) {
    Playback *playback = self->control->playback;
    const bool heard = now - self->reading.heard <= DROPOUT && self->lock != LOCK_NONE;
    if (playback->chase == CHASE_AWAITS_CODE && self->lock == LOCK_LOCKED) {
        playback->chase = CHASE_FOLLOWS;
    }
    if (playback->chase != CHASE_FOLLOWS) {
        return;
    }
    playback_advance(playback, now);
    const Time time = timecode_since(playback->show->timecode, code_at(self, now));
    const bool begun = playback->player.state != PLAYER_STOPPED;
    if (!heard && self->lock != LOCK_FREEWHEEL) {
        hold(playback, now);
    } else if (time < (begun ? -SLEWED : 0)) {
        stand_by(playback, now);
    } else if (self->lock == LOCK_STOPPED) {
        park(playback, MAX(time, 0), now);
    } else {
        run_with(playback, time, now - self->looked, now);
    }
}

static Time advance(void *data, Time now) {
    Chaser *self = data;
    Control *control = self->control;
    if (!control_hears_timecode(control)) {
        return TIME_NEVER;
    }
    if (now >= self->looked + LOOK_PERIOD) {
        const TimecodeLock was = self->lock;
        self->reading = control->desc.inputs->timecode(control->desc.inputs->self);
        self->lock = lock_at(&self->reading, now);
        /* Running code ends the idle show, as an operator's command does. */
        if (self->lock == LOCK_LOCKED) {
            control_notify(control, &(Notice){.kind = NOTICE_ACTIVITY, .now = now});
        }
        chase(self, now);
        if (self->lock != was) {
            playback_tell(control->playback, "timecode", now);
        }
        self->looked = now;
    }
    return self->looked + LOOK_PERIOD;
}

static cJSON *problem_of(const Chaser *self) {
    const Show *show = self->control->playback->show;
    const TimecodeRate heard = self->reading.rate;
    if (self->reading.lacks_channel) {
        return cJSON_CreateString("the sound has fewer channels than --timecode asks for");
    }
    if (!show || !show->timecode.rate || !heard || heard == show->timecode.rate) {
        return NULL;
    }
    g_autofree char *words =
        g_strdup_printf("the code has %g frames a second, and the show %g", timecode_fps[heard],
                        timecode_fps[show->timecode.rate]);
    return cJSON_CreateString(words);
}

static void report(void *data, Report which, Time now, cJSON *json) {
    static const char *const locks[] = {"none", "locked", "freewheel", "stopped"};
    const Chaser *self = data;
    const TimecodeRate rate = self->reading.rate;
    if ((which != REPORT_SHOW && which != REPORT_SIGNALS) ||
        !control_hears_timecode(self->control)) {
        return;
    }
    cJSON *timecode = cJSON_AddObjectToObject(json, "timecode");
    json_put(timecode, "code",
             rate ? cJSON_CreateString(timecode_text(rate, code_at(self, now)).text)
                  : cJSON_CreateNull());
    json_put(timecode, "fps", rate ? json_float((float)timecode_fps[rate]) : cJSON_CreateNull());
    json_put_text(timecode, "lock", locks[self->lock]);
    json_put(timecode, "problem", problem_of(self));
}

const Module timecode_module = {
    .open = open_chaser, .close = g_free, .advance = advance, .report = report};
