#include "control/status/stats.h"

static const Time STATS_PERIOD = TIME_SECOND;

static cJSON *json_hundredths(double measured) {
    return json_float(isfinite(measured) ? (float)(round(measured * 100) / 100) : 0);
}

static cJSON *wall_to_json(Wall wall) {
    return json_literal("{'width':%d,'height':%d,'x':%d,'y':%d}", wall.width, wall.height, wall.x,
                        wall.y);
}

static void put_output_stats(const Output *output, cJSON *json) {
    OutputStats stats = {0};
    output->stats(output->self, &stats);
    json_put(json, "frames", json_integer((int64_t)stats.frames));
    json_put(json, "fps", json_hundredths(stats.fps));
    json_put(json, "frame_ms", json_hundredths(stats.frame_ms));
    json_put(json, "gpu_ms", json_hundredths(stats.gpu_ms));
    json_put(json, "width", json_integer(stats.width));
    json_put(json, "height", json_integer(stats.height));
    json_put(json, "wall", stats.wall.width > 0 ? wall_to_json(stats.wall) : NULL);
    json_put_text(json, "mode", stats.mode);
    if (stats.monitor || g_strcmp0(stats.mode, "fullscreen") == 0) {
        json_put(json, "monitor",
                 stats.monitor ? cJSON_CreateStringReference(stats.monitor) : cJSON_CreateNull());
    }
    json_put_text(json, "quality", stats.quality);
    json_put(json, "quality_auto", cJSON_CreateBool(stats.quality_auto));
    json_put(json, "resolution", json_hundredths(stats.resolution));
    json_put_text(json, "renderer", stats.renderer);
}

static void put_stats(const Control *control, Time now, cJSON *json) {
    const Subscribers *subscribers = &control->subscribers;
    json_put(json, "uptime", json_seconds(now - control->desc.started));
    json_put(json, "objects", json_integer((int64_t)scene_count(control->desc.scene)));
    json_put(
        json, "clients",
        json_integer(subscribers->client_count ? subscribers->client_count(subscribers->self) : 0));
    json_put(json, "messages", json_integer((int64_t)control->counts.messages));
    json_put(json, "refusals", json_integer((int64_t)control->counts.refusals));
    json_put(json, "guest_tools", control->guests_have_tools ? cJSON_CreateTrue() : NULL);
    control_put_rev(control, json);
    if (control->desc.output) {
        put_output_stats(control->desc.output, json);
    }
}

static cJSON *video_to_json(const VideoOut *video) {
    static const char *const states[] = {[VIDEO_WAITING] = "waiting",
                                         [VIDEO_LIVE] = "live",
                                         [VIDEO_STALLED] = "stalled",
                                         [VIDEO_LOST] = "lost"};
    static const char *const layouts[] = {
        [LAYOUT_OPAQUE] = "opaque", [LAYOUT_ALPHA] = "alpha", [LAYOUT_KEY_FILL] = "keyfill"};
    VideoStatus statuses[LIMIT_VIDEO_OUTPUTS];
    const size_t count = video->list(video->self, statuses);
    cJSON *list = cJSON_CreateArray();
    for (const VideoStatus *status = statuses; status < statuses + count; status++) {
        cJSON *json = cJSON_CreateObject();
        json_put_text(json, "target", status->target);
        json_put_text(json, "state", states[status->state]);
        json_put_text(json, "layout", layouts[status->layout]);
        json_put(json, "width", json_integer(status->width));
        json_put(json, "height", json_integer(status->height));
        json_put(json, "sent", json_integer((int64_t)status->sent));
        json_put(json, "dropped", json_integer((int64_t)status->dropped));
        json_put(json, "delay_ms", json_hundredths(1000 * time_to_seconds(status->delay)));
        json_put(json, "problem", *status->problem ? cJSON_CreateString(status->problem) : NULL);
        cJSON_AddItemToArray(list, json);
    }
    return list;
}

bool run_stats(Call *call) {
    put_stats(call->control, call->now, call->reply);
    if (call_role(call) == ROLE_OPERATOR) {
        const VideoOut *video = call->control->desc.video;
        json_put(call->reply, "video_out", video ? video_to_json(video) : NULL);
        control_report(call->control, REPORT_STATS, call->now, call->reply);
    }
    return true;
}

Time stats_advance(Control *control, Time due, Time now) {
    if (!control_wants(control, TOPIC_STATS)) {
        return TIME_NEVER;
    }
    if (due > now) {
        return MIN(due, now + STATS_PERIOD);
    }
    cJSON *event = json_literal("{'event':'stats'}");
    put_stats(control, now, event);
    control_broadcast(control, TOPIC_STATS, event);
    return now + STATS_PERIOD - (now - due) % STATS_PERIOD; /* keeps the beat */
}
