/* The commands that load and run a show. */
#include "control/playback.h"
#include "control/show/fields.h"
#include "protocol/time_json.h"

#include <string.h>

typedef struct {
    const char *name, *label;
    const cJSON *show, *playlist, *loop, *to;
    bool play, unload, back, past;
    Time duration, time;
    int cue;
} ShowFields;

static const ShowFields *fields_of(const Call *call) {
    return request_own(&call->request);
}

static bool refuse_state(const Call *call, const char *message) {
    return error_set(call->error, ERROR_WRONG_STATE, "", "%s", message);
}

/* When the command was meant to take effect. */
static Time moment_of(const Call *call) {
    return call->now - call->request.command.ago;
}

static bool conclude(Call *call, const char *cause, Time moment) {
    Playback *playback = call->control->playback;
    if (cause) {
        playback_tell_unsaved(playback, cause, call->now);
    }
    if (playback->show) {
        playback_make_up(playback, call->now - moment, call->now);
    }
    playback_put_status(playback, call->now, call->reply);
    control_put_rev(call->control, call->reply);
    return true;
}

static bool conclude_at(Call *call, const char *cause, Time moment) {
    playback_note_moment(call->control->playback, moment);
    return conclude(call, cause, moment);
}

static bool play_from(Call *call, Time moment) {
    control_notify(call->control, &(Notice){.kind = NOTICE_SHOW, .now = call->now});
    call->control->blackout.firm = false;
    moment = playback_rewind(call->control->playback, moment, call->now);
    playback_play(call->control->playback, moment);
    return conclude_at(call, "play", moment);
}

typedef struct {
    Call *call;
    Time moment;
    Show *show;
} Loading;

static GBytes *playlist_text(const cJSON *names) {
    GString *text = g_string_new("{\"name\":\"playlist\",\"playlist\":");
    json_flush(cJSON_Duplicate(names, true), text);
    return show_text(g_string_free(g_string_append_c(text, '}'), FALSE));
}

static bool read_show(void *data, Error *error) {
    Loading *loading = data;
    const ShowFields *fields = fields_of(loading->call);
    g_auto(ShowSource) source = {.name = g_strdup(fields->name)};
    if (fields->loop) {
        source.repeat = cJSON_IsTrue(fields->loop) ? SHOW_LOOPED : SHOW_ONCE;
    }
    if (!fields->name) {
        source.text =
            fields->show ? show_field_text(fields->show) : playlist_text(fields->playlist);
    }
    loading->show = show_read_for(loading->call, &source, fields->show, error);
    return loading->show != NULL;
}

static bool install_show(Call *call, void *data) {
    const Loading *loading = data;
    control_notify(call->control, &(Notice){.kind = NOTICE_SHOW, .now = call->now});
    playback_load(call->control->playback, loading->show, call->now);
    if (!fields_of(call)->play) {
        return conclude(call, NULL, call->now);
    }
    return play_from(call, MIN(loading->moment, call->now));
}

static bool run_load(Call *call) {
    static const JobType job = {LANE_GENERAL, read_show, install_show, g_free};
    const ShowFields *fields = fields_of(call);
    int sources = !!fields->name + !!fields->show + !!fields->playlist;
    if (sources != 1) {
        return error_set(call->error, sources ? ERROR_BAD_VALUE : ERROR_MISSING_FIELD, "name",
                         "show.load needs just one of 'name', 'show' and 'playlist'");
    }
    if (fields->show && call_role(call) != ROLE_OPERATOR) {
        return error_set(call->error, ERROR_FORBIDDEN, "show",
                         "only the operator may send a show; load a stored one by 'name'");
    }
    Loading loading = {.call = call, .moment = call->message->timed ? moment_of(call) : TIME_NEVER};
    return call_defer(call, &job, g_memdup2(&loading, sizeof loading));
}

static bool run_play(Call *call) {
    return fields_of(call)->name ? run_load(call)
                                 : call_check_show(call) && play_from(call, moment_of(call));
}

static bool run_pause(Call *call) {
    if (!call_check_show(call)) {
        return false;
    }
    Time moment = playback_rewind(call->control->playback, moment_of(call), call->now);
    playback_set_chase(call->control->playback, CHASE_LET_GO);
    player_pause(&call->control->playback->player, moment);
    return conclude_at(call, "pause", moment);
}

static bool run_stop(Call *call) {
    Playback *playback = call->control->playback;
    const ShowFields *fields = fields_of(call);
    Time moment = playback_rewind(playback, moment_of(call), call->now);
    control_notify(call->control, &(Notice){.kind = NOTICE_SHOW_STOPPED, .now = call->now});
    playback_set_chase(playback, CHASE_LET_GO);
    player_stop(&playback->player, fields->duration, moment);
    if (fields->unload) {
        playback_load(playback, NULL, call->now);
    }
    return conclude_at(call, fields->unload ? NULL : "stop", moment);
}

static bool find_last_go(const Call *call, const Player *player, Position *position) {
    ptrdiff_t index = timeline_last_wait(player->timeline, player_position(player, call->now));
    if (index < 0) {
        return refuse_state(call, "there is no GO before here to go back to");
    }
    *position = timeline_at_cue(player->timeline, (size_t)index);
    return true;
}

static bool find_position(const Call *call, const Player *player, Position *position) {
    const ShowFields *fields = fields_of(call);
    const Timeline *timeline = player->timeline;
    int places = !!fields->to + !!fields->label + !!fields->cue + fields->back;
    if (places != 1) {
        return error_set(call->error, places ? ERROR_BAD_VALUE : ERROR_MISSING_FIELD, "to",
                         "show.seek needs just one of 'to' (a time or a label), 'label', 'cue' (a "
                         "number) and 'back'");
    }
    if (fields->back) {
        return find_last_go(call, player, position);
    }
    if ((size_t)fields->cue > timeline->listed->len) {
        return error_set(call->error, ERROR_NOT_FOUND, "cue", "the show has only %u cues",
                         timeline->listed->len);
    }
    const char *label = fields->label ? fields->label : cJSON_GetStringValue(fields->to);
    ptrdiff_t index = label ? timeline_find(timeline, label) : -1;
    index = fields->cue ? (ptrdiff_t)timeline_numbered(timeline, (size_t)fields->cue) : index;
    Time time = 0;
    if (index >= 0) {
        *position = (fields->past ? timeline_past_cue : timeline_at_cue)(timeline, (size_t)index);
    } else if (fields->label) {
        return timeline_refuse_label(timeline, label, "label", call->error);
    } else if (moment_json_read(fields->to, "to", call->control->playback->show->timecode, &time,
                                call->error)) {
        *position = timeline_at_time(timeline, time);
    } else {
        return label && !strchr(label, ':') &&
               timeline_refuse_label(timeline, label, "to", call->error);
    }
    return true;
}

static bool run_seek(Call *call) {
    Player *player = &call->control->playback->player;
    Position position = {0};
    if (!call_check_show(call) || !find_position(call, player, &position)) {
        return false;
    }
    playback_set_chase(call->control->playback, CHASE_LET_GO);
    player_seek(player, position, moment_of(call));
    return conclude_at(call, "seek", moment_of(call));
}

/* GOs for two different labels are no slip, however close. `id` is 0 for a GO with no label. */
static bool check_guard(const Call *call, int id, Time moment) {
    const Playback *playback = call->control->playback;
    return playback->last_go == TIME_NEVER || (id && id != playback->last_go_id) ||
           ABS(moment - playback->last_go) >= playback_guard(playback) ||
           error_set(call->error, ERROR_TOO_SOON, "",
                     "this GO came %.2f s after the last, within the guard time of %g s, and "
                     "did nothing; `show.guard` sets that time",
                     time_to_seconds(moment - playback->last_go),
                     time_to_seconds(playback_guard(playback)));
}

static bool find_labelled(const Call *call, const Timeline *timeline, const Cue **cue) {
    const char *label = fields_of(call)->label;
    const ptrdiff_t index = timeline_find(timeline, label);
    if (index < 0) {
        return timeline_refuse_label(timeline, label, "label", call->error);
    }
    *cue = timeline_cue(timeline, (size_t)index);
    return !(*cue)->disabled || (*cue)->wait ||
           error_set(call->error, ERROR_WRONG_STATE, "label", "the cue '%.64s' is disabled", label);
}

static bool run_go(Call *call) {
    Playback *playback = call->control->playback;
    Player *player = &playback->player;
    const Cue *cue = NULL;
    if (!call_check_show(call) ||
        (fields_of(call)->label && !find_labelled(call, player->timeline, &cue)) ||
        !check_guard(call, cue ? show_cue_id(playback->show, cue) : 0, moment_of(call))) {
        return false;
    }
    call->control->blackout.firm = false;
    const Time moment = playback_rewind(playback, moment_of(call), call->now);
    const Cue *fired =
        cue ? cue : timeline_next_wait(player->timeline, player_position(player, moment));
    if (cue) {
        player_go_to(player, cue, moment);
    } else if (!player_go(player, moment)) {
        return refuse_state(call, player->state == PLAYER_ENDED
                                      ? "the show has ended; `show.play` starts it again"
                                      : "no cue from here on waits for GO");
    }
    playback_set_chase(playback, CHASE_AWAITS_CODE);
    playback->last_go = moment;
    playback->last_go_id = fired ? show_cue_id(playback->show, fired) : 0;
    return conclude_at(call, "go", moment);
}

static bool run_guard(Call *call) {
    call->control->playback->guard = fields_of(call)->time;
    return conclude(call, "guard", call->now);
}

/* clang-format off */
#define FIELD(key, kind, member, ...) \
    {.name = #key, .type = &field_##kind, .offset = OWN(ShowFields, member), .help = __VA_ARGS__}
#define TRANSPORT (FOR_VENUE | TRAIT_TIMED | TRAIT_ACTIVE)
#define STATUS "`show` and `recording`, as in `state`, and `rev`."
#define WARNINGS "`warnings`, the cues that will fail unless something is done live, or whose " \
                 "text or picture lacks something; "

static const CommandType rows[] = {
    {
        .name = "show.load", .help = "Puts out the show that is loaded, and loads another.",
        .reply = WARNINGS STATUS, .run = run_load, .traits = FOR_VENUE | TRAIT_ACTIVE,
        .fields = {
            FIELD(name, file, name, "A stored or built-in show."),
            FIELD(show, show, show, "A show, or the text of its file."),
            FIELD(playlist, playlist, playlist, "The names of shows to play one after another."),
            FIELD(loop, override, loop, "Whether it loops. Left out, the file decides."),
            FIELD(play, flag, play, "Starts it at once."),
        },
    },
    {
        .name = "show.play", .help = "Starts the show, resumes it, or starts it again after its end.",
        .reply = STATUS, .run = run_play, .traits = TRANSPORT, OWN_DEFAULTS(ShowFields, .play = true),
        .fields = {FIELD(name, file, name, "A stored or built-in show to load first.")},
    },
    {
        .name = "show.pause", .help = "Holds the show and its fades. The fire goes on flickering.",
        .reply = STATUS, .run = run_pause, .traits = TRANSPORT,
    },
    {
        .name = "show.seek",
        .help = "Gives the scene that playing would have. A show that was not playing is paused there.",
        .reply = STATUS, .run = run_seek, .traits = TRANSPORT,
        .fields = {
            FIELD(to, show_place, to, "A label, or a time such as `90`, `\"1:30\"` or the show's timecode."),
            FIELD(cue, integer, cue, "A cue's number in playing order.",
                  .min = 1, .max = LIMIT_SHOW_CUES),
            FIELD(label, text, label, "A label, even one that looks like a time, such as `\"12\"`."),
            FIELD(back, flag, back, "Takes back the last GO, and stands by for it again."),
            FIELD(past, flag, past, "With a cue or a label: to where that has run and its fades have ended."),
        },
    },
    {
        .name = "show.go",
        .help = "Fires the next cue that waits, after any that are still to come before it. It also "
                "starts or resumes the show.",
        .reply = STATUS, .run = run_go, .traits = TRANSPORT,
        .fields = {
            FIELD(label, text, label, "Fires this cue instead, and plays on from it. Unless it is the "
                  "next that waits, the show first seeks to just before it."),
        },
    },
    {
        .name = "show.stop", .help = "Puts out what the show has lit, and rewinds it.",
        .reply = STATUS, .run = run_stop, .traits = TRANSPORT,
        .fields = {
            FIELD(duration, seconds, duration, "How long that takes to die down.",
                  .max = 3600, .unit = "seconds"),
            FIELD(unload, flag, unload, "Leaves no show loaded."),
        },
    },
    {
        .name = "show.guard", .help = "Sets how soon after one GO another is refused.",
        .reply = STATUS, .run = run_guard,
        .fields = {
            FIELD(time, seconds, time, "It holds for every show, in place of the file's `guard`.",
                  .required = true, .max = 60, .unit = "seconds"),
        },
    },
};
/* clang-format on */

const CommandTable show_commands = COMMAND_TABLE(rows);
