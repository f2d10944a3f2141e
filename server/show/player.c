#include "show/player.h"

#include "core/cued.h"
#include "core/overrides.h"

enum {
    /* Laps that were missed are played out, unless that takes more cues than this. */
    MISSED_CUES_MAX = 10000
};

static const Time RESTART_FADE = TIME_SECOND;

const char *const player_state_names[PLAYER_STATE_COUNT] = {"stopped", "playing", "paused",
                                                            "ended"};

Position player_position(const Player *player, Time now) {
    if (player->state == PLAYER_STOPPED) {
        return (Position){0};
    }
    Time at = player->state == PLAYER_PAUSED ? player->paused_at : now;
    return (Position){player->lap, player->next, at - player->zero};
}

static uint64_t reach(const Player *player, Time now) {
    player->hooks.reach(player->hooks.self, now);
    return scene_rev(player->scene);
}

/* `rev` is the scene's from before. */
static void struck(const Player *player, uint64_t rev, Time now) {
    if (scene_rev(player->scene) != rev) {
        player->hooks.struck(player->hooks.self, now);
    }
}

/* Runs the next cue, or else ends the lap. */
static void step(Player *player, Time now) {
    const Timeline *timeline = player->timeline;
    const Cue *cue = timeline_cue(timeline, player->next);
    uint64_t rev = reach(player, now);
    if (!cue && !timeline->loop) {
        player->state = PLAYER_ENDED;
    } else if (!cue) {
        player->lap++;
        player->next = timeline->loop_from;
        player->zero = now - timeline->loop_time;
        timeline_strike_lap(player->scene, timeline, now);
        struck(player, rev, now);
    } else {
        player->zero = now - cue->time;
        if (cue->opens) {
            timeline_strike_show(player->scene, timeline, player->next, now);
            struck(player, rev, now);
        }
        player->next++;
        if (cue->command) {
            player->hooks.fire(player->hooks.self, cue, now);
        }
    }
}

static Time next_due(const Player *player) {
    const Cue *cue = timeline_cue(player->timeline, player->next);
    if (player->state != PLAYER_PLAYING || (cue && cue->wait && player->wait_delay == TIME_NEVER)) {
        return TIME_NEVER;
    }
    return player->zero +
           (cue ? cue->time + (cue->wait ? player->wait_delay : 0) : player->timeline->length);
}

static void land(Player *player, Position position, uint64_t rev, Time now) {
    player->lap = position.lap;
    player->next = position.next;
    player->zero = now - position.time;
    struck(player, rev, now);
    if (player->state != PLAYER_PLAYING) {
        player->state = PLAYER_PLAYING;
        player_pause(player, now);
    }
}

/* From where it is `now` to a position as of `moment`. Unless it is `smooth`, that is one which the
 * same show has or had at that moment anyway. */
static void jump_with_overrides(Player *player, const DryRun *dry_run, Position position,
                                bool smooth, Time moment, Time now) {
    uint64_t rev = reach(player, moment);
    Scene *before = scene_copy(player->scene);
    Scene *written = scene_new();
    dry_run_recall(player->dry_run, player_position(player, now), false, written, now);
    dry_run_recall(dry_run, position, smooth, player->scene, moment);
    overrides_keep(player->scene, &(Overrides){before, written, !smooth}, moment);
    scene_free(before);
    scene_free(written);
    land(player, position, rev, moment);
}

void player_rewind(Player *player, Position position, Time moment, Time now) {
    jump_with_overrides(player, player->dry_run, position, false, moment, now);
}

void player_catch_up(Player *player, Time now) {
    if (player->state == PLAYER_PLAYING) {
        jump_with_overrides(player, player->dry_run,
                            timeline_run_on(player->timeline, player_position(player, now)), false,
                            now, now);
    }
}

static bool far_behind(const Player *player, Time now) {
    const Timeline *timeline = player->timeline;
    int64_t missed = timeline_run_on(timeline, player_position(player, now)).lap - player->lap - 1;
    return missed > MISSED_CUES_MAX / (int64_t)MAX(timeline->cues->len, 1);
}

Time player_advance(Player *player, Time now) {
    if (next_due(player) <= now && far_behind(player, now)) {
        player_catch_up(player, now);
    }
    for (Time due; (due = next_due(player)) <= now;) {
        step(player, due);
        if (next_due(player) != due) {
            player->hooks.stepped(player->hooks.self, due);
        }
    }
    return next_due(player);
}

static void hold(Player *player, bool held, Time now) {
    uint64_t rev = reach(player, now);
    cued_hold(player->scene, held, now);
    struck(player, rev, now);
}

void player_stop(Player *player, Time duration, Time now) {
    if (player->state == PLAYER_STOPPED) {
        return;
    }
    player->state = PLAYER_STOPPED;
    player->lap = 0;
    player->next = 0;
    uint64_t rev = reach(player, now);
    cued_strike(player->scene, &(Strike){ORIGIN_ONCE, duration, true, duration, ORIGIN_LIVE}, now);
    struck(player, rev, now);
    /* What a cue began on a live object, or on a dying one, must not stay held. */
    hold(player, false, now);
}

void player_play(Player *player, Time now) {
    if (player->state == PLAYER_PAUSED) {
        player->zero += now - player->paused_at;
        hold(player, false, now);
    } else if (player->state != PLAYER_PLAYING) {
        player_stop(player, RESTART_FADE, now);
        player->zero = now;
    }
    player->state = PLAYER_PLAYING;
}

void player_pause(Player *player, Time now) {
    if (player->state == PLAYER_PLAYING) {
        player->state = PLAYER_PAUSED;
        player->paused_at = now;
        hold(player, true, now);
    }
}

bool player_go(Player *player, Time now) {
    if (player->state == PLAYER_ENDED) {
        return false;
    }
    const Timeline *timeline = player->timeline;
    const Cue *wait = timeline_next_wait(timeline, player_position(player, now));
    if (player->state != PLAYER_PLAYING) {
        player_play(player, now);
        if (!wait || wait != timeline_cue(timeline, player->next)) {
            return true;
        }
    }
    for (bool fired = !wait; !fired; step(player, now)) {
        fired = timeline_cue(timeline, player->next) == wait;
    }
    return wait != NULL;
}

void player_seek(Player *player, Position position, Time now) {
    uint64_t rev = reach(player, now);
    dry_run_recall(player->dry_run, position, false, player->scene, now);
    land(player, position, rev, now);
}

void player_slip(Player *player, Position position, Time now) {
    player->state = player->state == PLAYER_ENDED ? PLAYER_PLAYING : player->state;
    jump_with_overrides(player, player->dry_run, position, true, now, now);
}

void player_slew(Player *player, Time ahead, Time now) {
    player->zero -= ahead;
    cued_slew(player->scene, ahead, now);
}

void player_go_to(Player *player, const Cue *cue, Time now) {
    const Timeline *timeline = player->timeline;
    const bool in_turn = player->state == PLAYER_PLAYING
                             ? cue == timeline_next_wait(timeline, player_position(player, now))
                             : cue->wait && cue == timeline_cue(timeline, player->next);
    if (!in_turn) {
        player_seek(player, (Position){0, (size_t)(cue - timeline_cue(timeline, 0)), cue->time},
                    now);
    }
    if (cue->wait) {
        player_go(player, now);
    } else {
        player_play(player, now);
    }
}

void player_swap(Player *player, const Timeline *timeline, const DryRun *dry_run, Position position,
                 Time now) {
    if (player->state != PLAYER_STOPPED) {
        player->state = player->state == PLAYER_ENDED ? PLAYER_PLAYING : player->state;
        jump_with_overrides(player, dry_run, position, true, now, now);
    }
    player->timeline = timeline;
    player->dry_run = dry_run;
}
