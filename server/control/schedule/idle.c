#include "control/schedule/idle.h"
#include "control/change.h"
#include "control/playback.h"
#include "control/schedule/loader.h"
#include "core/cued.h"
#include "core/stage.h"

static const Time HANDOVER = TIME_SECOND;
static const Time LOOK_PERIOD = TIME_SECOND;

struct Idle {
    ShowLoader loader;
    const char *name;
    Time after;
    Time quiet_since;

    /* What was put aside. `scene` is NULL unless the idle show is playing. */
    Scene *scene;
    Show *show;
    Player player;
    Chase chase;
    Time left;
};

/* A show that will end or come to a wait by itself is played out first. */
static bool is_mid_show(const Playback *playback, Time now) {
    const Player *player = &playback->player;
    if (!playback->show || player->state != PLAYER_PLAYING || player->timeline->loop) {
        return playback->awaits_picture;
    }
    const Cue *next = timeline_cue(player->timeline, player_position(player, now).next);
    return !next || !next->wait;
}

static bool must_hold_off(const Control *control, Time now) {
    return stage_is_dark(scene_stage(control->desc.scene)) || control->idle_inhibitors > 0 ||
           is_mid_show(control->playback, now);
}

static void take_over(void *self, Show *show, Time now) {
    Idle *idle = self;
    Control *control = idle->loader.control;
    Playback *playback = control->playback;
    if (!show || must_hold_off(control, now)) {
        playback_discard(playback, show);
        return;
    }
    control_notify(control, &(Notice){.kind = NOTICE_SUSPEND, .now = now});
    idle->scene = scene_copy(control->desc.scene);
    idle->show = g_steal_pointer(&playback->show);
    idle->player = playback->player;
    idle->chase = playback->chase;
    idle->left = now;
    playback_load(playback, show, now);
    control_apply(control, &(Command){.kind = COMMAND_CLEAR, .duration = HANDOVER}, now, NULL,
                  &(Error){0});
    playback_play(playback, now);
    playback_tell_unsaved(playback, "play", now);
}

static void give_way(Idle *idle, Time now) {
    Control *control = idle->loader.control;
    Playback *playback = control->playback;
    playback_load(playback, g_steal_pointer(&idle->show), now);
    scene_resume(control->desc.scene, idle->scene, now);
    g_clear_pointer(&idle->scene, scene_free);
    playback_tell_reset(playback, now);
    if (playback->show) {
        playback->player = idle->player;
        playback->chase = idle->chase;
        /* The schedule has gone dark meanwhile, and a cue that was missed might undo that. */
        if (stage_is_dark(scene_stage(control->desc.scene)) &&
            playback->player.state == PLAYER_PLAYING) {
            player_pause(&playback->player, idle->left);
        }
        playback_tell_unsaved(playback, "seek", now);
        playback_make_up(playback, playback->player.state == PLAYER_PLAYING ? now - idle->left : 0,
                         now);
    }
    control_end_lifetimes(control, now);
    control_notify(control, &(Notice){.kind = NOTICE_RESUME, .now = now});
}

Idle *idle_new(Control *control, const char *show, Time after, Time now) {
    Idle *idle = g_new(Idle, 1);
    *idle = (Idle){.loader = {.control = control,
                              .purpose = "the idle show",
                              .arrived = take_over,
                              .user = idle},
                   .name = show,
                   .after = after,
                   .quiet_since = now};
    show_loader_look_ahead(&idle->loader, show);
    return idle;
}

void idle_free(Idle *idle) {
    if (idle) {
        scene_free(idle->scene);
        g_clear_pointer(&idle->show, show_free);
        g_free(idle);
    }
}

bool idle_yield(Idle *idle, Time now) {
    if (!idle) {
        return false;
    }
    bool playing = idle->scene != NULL;
    idle->quiet_since = now;
    show_loader_want(&idle->loader, NULL, now);
    if (playing) {
        give_way(idle, now);
    }
    return playing;
}

Time idle_advance(Idle *idle, Time now) {
    if (!idle || idle->scene) {
        return TIME_NEVER;
    }
    if (must_hold_off(idle->loader.control, now)) {
        idle_yield(idle, now);
    }
    if (now < idle->quiet_since + idle->after) {
        return MIN(idle->quiet_since + idle->after, now + LOOK_PERIOD);
    }
    if (!idle->loader.name) {
        show_loader_want(&idle->loader, idle->name, now);
    }
    return show_loader_advance(&idle->loader, now);
}

cJSON *idle_status(const Idle *idle, Time now) {
    if (!idle) {
        return cJSON_CreateNull();
    }
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "show", idle->name);
    json_put(json, "after", json_seconds(idle->after));
    json_put(json, "playing", cJSON_CreateBool(idle->scene != NULL));
    bool counting = !idle->scene && !must_hold_off(idle->loader.control, now);
    json_put(json, "in",
             counting ? json_seconds(MAX(idle->quiet_since + idle->after - now, 0))
                      : cJSON_CreateNull());
    show_loader_put_failure(&idle->loader, json);
    return json;
}
