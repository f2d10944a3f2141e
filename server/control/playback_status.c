/* What clients are told of the show. */
#include "control/playback.h"

cJSON *playback_cue_json(const Playback *playback, const Cue *cue) {
    if (!cue) {
        return cJSON_CreateNull();
    }
    cJSON *json = cJSON_CreateObject();
    json_put(json, "cue", json_integer(cue->number));
    json_put(json, "id", json_integer(show_cue_id(playback->show, cue)));
    json_put(json, "time", json_seconds(cue->time));
    json_put(json, "wait", cue->wait ? cJSON_CreateTrue() : NULL);
    json_put(json, "after", cue->wait && cue->offset > 0 ? json_seconds(cue->offset) : NULL);
    json_put(json, "disabled", cue->disabled ? cJSON_CreateTrue() : NULL);
    json_put_text(json, "label", cue->label);
    json_put_text(json, "comment", cue->comment);
    if (cue->written) {
        json_put_text(json, "cmd", command_types[cue->written->kind].name);
        json_put_text(json, "name", cue->written->name);
    }
    return json;
}

/* The nearest from `index` on, going by `step`, that is not skipped. */
static const Cue *live_cue(const Timeline *timeline, size_t index, int step) {
    const Cue *cue = NULL;
    while ((cue = timeline_cue(timeline, index)) && cue->disabled && !cue->wait) {
        index += (size_t)step;
    }
    return cue;
}

static cJSON *timecode_json(const Playback *playback) {
    const TimecodeBase base = playback->show->timecode;
    if (!base.rate) {
        return NULL;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "start", timecode_text(base.rate, base.start).text);
    json_put(json, "fps", json_float((float)timecode_fps[base.rate]));
    json_put(json, "following", cJSON_CreateBool(playback->chase == CHASE_FOLLOWS));
    return json;
}

static cJSON *show_json(const Playback *playback, Time now) {
    const Timeline *timeline = &playback->show->timeline;
    const Player *player = &playback->player;
    Position position = player_position(player, now);
    const Cue *next = live_cue(timeline, position.next, 1);
    bool waiting = player->state == PLAYER_PLAYING && next && next->wait;
    Time end = next && next->wait ? next->time : timeline->length;

    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "name", playback->show->name);
    json_put_text(json, "state", waiting ? "waiting" : player_state_names[player->state]);
    json_put(json, "time", json_seconds(CLAMP(position.time, 0, end)));
    json_put(json, "length", json_seconds(timeline->length));
    json_put(json, "loop", cJSON_CreateBool(timeline->loop));
    json_put(json, "lap", json_integer(position.lap));
    json_put(json, "cues", json_integer(timeline->listed->len));
    json_put(json, "current",
             playback_cue_json(playback, live_cue(timeline, position.next - 1, -1)));
    json_put(json, "next", playback_cue_json(playback, next));
    json_put(json, "next_wait",
             playback_cue_json(playback, timeline_next_wait(timeline, position)));
    json_put(json, "guard", json_seconds(playback_guard(playback)));
    json_put(json, "timecode", timecode_json(playback));
    json_put(json, "demo", playback->show->source.demo ? cJSON_CreateTrue() : NULL);
    json_put(json, "revision", json_integer((int64_t)playback->revision));
    json_put(json, "loaded", json_integer((int64_t)playback->show->loaded));
    return json;
}

void playback_put_status(const Playback *playback, Time now, cJSON *json) {
    json_put(json, "show", playback->show ? show_json(playback, now) : cJSON_CreateNull());
    control_report(playback->control, REPORT_SHOW, now, json);
}

void playback_tell_unsaved(Playback *playback, const char *cause, Time now) {
    control_mark_unsaved(playback->control);
    playback_tell(playback, cause, now);
}

void playback_tell(Playback *playback, const char *cause, Time now) {
    g_debug("show: %s", cause);
    playback->lap_told = playback->player.lap;
    if (control_wants(playback->control, TOPIC_SHOW)) {
        cJSON *event = cJSON_CreateObject();
        json_put_text(event, "event", "show");
        json_put_text(event, "cause", cause);
        playback_put_status(playback, now, event);
        control_broadcast(playback->control, TOPIC_SHOW, event);
    }
}

void playback_tell_failure(const Playback *playback, const char *event, const Cue *cue,
                           const Error *error) {
    if (control_wants(playback->control, TOPIC_SHOW)) {
        cJSON *json = cJSON_CreateObject();
        json_put_text(json, "event", event);
        json_put(json, "cue", cue ? playback_cue_json(playback, cue) : NULL);
        json_put_error(json, error);
        control_broadcast(playback->control, TOPIC_SHOW, json);
    }
}
