#include "control/playback.h"
#include "control/change.h"
#include "core/cued.h"
#include "show/carry_over.h"

static const Time DEFAULT_GUARD = TIME_SECOND / 2;
static const Time SHOW_EXIT = TIME_SECOND;
static const Time PICTURE_POLL = TIME_SECOND / 100;

/* Any later, and the cues that were missed may be jumped over rather than run. */
static const Time LATEST_CUE = TIME_SECOND;

Playback *playback_new(Control *control) {
    Playback *playback = g_new(Playback, 1);
    *playback = (Playback){.control = control, .guard = -1};
    return playback;
}

void playback_free(Playback *playback) {
    g_clear_pointer(&playback->show, show_free);
    g_free(playback);
}

static void reach(void *self, Time now) {
    control_end_lifetimes(((Playback *)self)->control, now);
}

static void fire(void *self, const Cue *cue, Time now) {
    const Playback *playback = self;
    Control *control = playback->control;
    Scene *scene = control->desc.scene;
    const bool latched = scene_blackout_is_latched(scene);
    scene_latch_blackout(scene, latched || cue->keeps_blackout || control->blackout.firm);
    Error error;
    if (!control_apply(control, cue->command, now, NULL, &error)) {
        playback_tell_failure(playback, "cue_failed", cue, &error);
    }
    scene_latch_blackout(scene, latched);
}

void playback_tell_reset(Playback *playback, Time now) {
    cJSON *event = json_literal("{'event':'change','reset':true}");
    control_put_rev(playback->control, event);
    control_broadcast(playback->control, TOPIC_CHANGES, event);
    control_notify(playback->control, &(Notice){.kind = NOTICE_RESET, .now = now});
}

static void struck(void *self, Time now) {
    playback_tell_reset(self, now);
}

static void stepped(void *self, Time now) {
    Playback *playback = self;
    const char *cause = playback->player.lap != playback->lap_told ? "lap" : "cue";
    playback_tell(playback, playback->player.state == PLAYER_ENDED ? "end" : cause, now);
}

/* A client that comes even sooner must find the show playing. */
static bool is_watched(const Control *control) {
    OutputStats stats = {0};
    control->desc.output->stats(control->desc.output->self, &stats);
    return stats.frames > 0 || control->counts.messages > 0;
}

static Time advance_player(Playback *playback, Time now) {
    if (playback->awaits_picture) {
        if (!is_watched(playback->control)) {
            return now + PICTURE_POLL;
        }
        playback->awaits_picture = false;
        player_play(&playback->player, now);
    }
    return playback->show ? player_advance(&playback->player, now) : TIME_NEVER;
}

Time playback_advance(Playback *playback, Time now) {
    const Time cue_due = advance_player(playback, now);
    const Time end_due = control_end_lifetimes(playback->control, now);
    return MIN(cue_due, end_due);
}

void playback_make_up(Playback *playback, Time late, Time now) {
    if (late > LATEST_CUE && !playback_must_replay(playback, now)) {
        player_catch_up(&playback->player, now);
    } else if (late > LATEST_CUE) {
        cued_jump(playback->control->desc.scene);
    }
    playback_advance(playback, now);
}

static bool free_show(void *show, Error *error G_GNUC_UNUSED) {
    show_free(show);
    return true;
}

void playback_discard(const Playback *playback, Show *show) {
    if (show && workers_threaded(playback->control->workers)) {
        workers_start(playback->control->workers, LANE_GENERAL, free_show, NULL, show);
    } else if (show) {
        show_free(show);
    }
}

static void give_ids(Playback *playback, const Show *show) {
    for (guint i = 0; i < show->files->len; i++) {
        Script *script = &show_file(show, i)->script;
        script->id = script->id || i == 0 ? script->id : ++playback->last_cue_id;
        script_give_ids(script, &playback->last_cue_id);
    }
}

static void install(Playback *playback, Show *show, Time now) {
    playback_discard(playback, playback->show);
    playback->show = show;
    playback->revision =
        revision_after(playback->revision, control_unix_time(playback->control, now));
    playback->player.timeline = show ? &show->timeline : NULL;
    playback->player.dry_run = show ? show->dry_run : NULL;
    const bool timed = show && show->timecode.rate && control_hears_timecode(playback->control);
    playback->chase = timed ? MAX(playback->chase, CHASE_FOLLOWS) : CHASE_NEVER;
    if (show) {
        show->loaded = show->loaded ? show->loaded : playback->revision;
        give_ids(playback, show);
    }
}

void playback_load(Playback *playback, Show *show, Time now) {
    player_stop(&playback->player, SHOW_EXIT, now);
    playback->player = (Player){.scene = playback->control->desc.scene,
                                .hooks = {playback, reach, fire, struck, stepped},
                                .wait_delay = TIME_NEVER};
    playback->last_go = TIME_NEVER;
    playback->awaits_picture = false;
    playback->chase = CHASE_NEVER;
    install(playback, show, now);
    playback_tell_unsaved(playback, show ? "load" : "stop", now);
}

void playback_swap(Playback *playback, Show *show, int reached, Time now) {
    Player *player = &playback->player;
    const ptrdiff_t index = playback->chase == CHASE_FOLLOWS ? -1 : show_find_cue(show, reached);
    if (index >= 0 && player->state == PLAYER_STOPPED) {
        player_play(player, now);
        player_pause(player, now);
    }
    player_swap(player, &show->timeline, show->dry_run,
                index >= 0 ? timeline_past_cue(&show->timeline, (size_t)index)
                           : show_carry_over(playback->show, player_position(player, now), show),
                now);
    show->loaded = playback->show->loaded;
    install(playback, show, now);
    playback_tell_unsaved(playback, "reload", now);
}

void playback_play(Playback *playback, Time moment) {
    playback_set_chase(playback, CHASE_FOLLOWS);
    if (playback->chase == CHASE_NEVER) {
        player_play(&playback->player, moment);
    }
}

void playback_detach(Playback *playback, Time now) {
    ShowFile *file = show_file(playback->show, 0);
    playback->show->source.text = g_bytes_ref(file->text);
    g_clear_pointer(&file->path, g_free);
    playback->revision++;
    playback_tell_unsaved(playback, "reload", now);
}

void playback_note_user(Playback *playback, const Command *command, Time now) {
    if (!playback_is_demo(playback) || command->stand_in) {
        return;
    }
    Batch steps = command_steps(command);
    for (const Command *step = steps.items; steps.count-- > 0; step++) {
        if (step->kind == COMMAND_SPAWN || step->kind == COMMAND_CLEAR) {
            playback_load(playback, NULL, now);
            return;
        }
    }
}

Time playback_guard(const Playback *playback) {
    Time written =
        playback->show && playback->show->guard >= 0 ? playback->show->guard : DEFAULT_GUARD;
    return playback->guard >= 0 ? playback->guard : written;
}
