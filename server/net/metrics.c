#include "net/metrics.h"

#include <stdio.h>
#include <unistd.h>

static void write_family(GString *out, const char *name, const char *type, const char *help) {
    g_string_append_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

/* By the convention that a counter's name ends in _total. */
static void write_single(GString *out, const char *name, double value, const char *help) {
    write_family(out, name, g_str_has_suffix(name, "_total") ? "counter" : "gauge", help);
    g_string_append_printf(out, "%s %.15g\n", name, value);
}

static void write_by_code(GString *out, const char *name, const uint64_t *counts,
                          const char *help) {
    write_family(out, name, "counter", help);
    for (ErrorCode code = ERROR_NONE + 1; code < ERROR_CODE_COUNT; code++) {
        g_string_append_printf(out, "%s{code=\"%s\"} %" G_GUINT64_FORMAT "\n", name,
                               error_code_name(code), counts[code]);
    }
}

static void write_frames(const OutputStats *stats, GString *out) {
    write_family(out, "hearth_frame_seconds", "histogram",
                 "From the start of a frame until the GPU has finished it.");
    for (int bucket = 0; bucket < FRAME_BUCKETS; bucket++) {
        g_string_append_printf(
            out, "hearth_frame_seconds_bucket{le=\"%g\"} %" G_GUINT64_FORMAT "\n",
            time_to_seconds(frame_bucket_limit(bucket)), stats->frames_within[bucket]);
    }
    g_string_append_printf(out,
                           "hearth_frame_seconds_bucket{le=\"+Inf\"} %" G_GUINT64_FORMAT "\n"
                           "hearth_frame_seconds_sum %.6f\n"
                           "hearth_frame_seconds_count %" G_GUINT64_FORMAT "\n",
                           stats->frames, time_to_seconds(stats->drawing), stats->frames);
    write_single(out, "hearth_frames_dropped_total", (double)stats->dropped,
                 "Turns that went by with no new frame.");
    write_single(out, "hearth_frames_per_second", stats->fps, "The recent frame rate.");
    write_single(out, "hearth_gpu_seconds", stats->gpu_ms / 1000,
                 "The GPU's time for a recent frame.");
    write_single(out, "hearth_gpu_memory_bytes", (double)stats->gpu_bytes,
                 "What textures and buffers take up.");
    write_single(out, "hearth_gpu_objects", (double)stats->gpu_objects, "Textures and buffers.");
}

static void write_clients(const Site *site, GString *out) {
    write_family(out, "hearth_clients", "gauge", "WebSocket clients.");
    for (Role role = ROLE_OPERATOR; role <= ROLE_VIEWER; role++) {
        g_string_append_printf(out, "hearth_clients{role=\"%s\"} %d\n", role_names[role],
                               clients_count_role(site->clients, role));
    }
    ViewerStats viewers = viewers_stats(site->viewers);
    write_single(out, "hearth_preview_viewers", viewers.count, "Clients that watch the preview.");
    write_single(out, "hearth_preview_sent_total", (double)viewers.sent,
                 "Preview frames sent, to all viewers together.");
    write_single(out, "hearth_preview_skipped_total", (double)viewers.skipped,
                 "Preview frames that a viewer had no room for.");
    write_by_code(out, "hearth_sign_ins_refused_total", site->auth->refused,
                  "Requests that were refused for their token, Origin or Host.");
}

static char *escape_label(const char *text) {
    GString *label = g_string_new(text);
    g_string_replace(label, "\\", "\\\\", 0);
    g_string_replace(label, "\"", "\\\"", 0);
    return g_string_free(label, FALSE);
}

static void write_sources(const Inputs *inputs, GString *out) {
    SourceStatus statuses[SOURCES_MOST];
    const size_t count = inputs ? inputs->list(inputs->self, statuses) : 0;
    if (count > 0) {
        write_family(out, "hearth_source_up", "gauge", "Whether a sound or a camera is coming in.");
    }
    for (const SourceStatus *status = statuses; status < statuses + count; status++) {
        g_autofree char *name = escape_label(status->name);
        g_string_append_printf(out, "hearth_source_up{source=\"%s\",kind=\"%s\"} %d\n", name,
                               status->video ? "video" : "audio", status->state == SOURCE_LIVE);
    }
}

/* Two targets may have one label, so each has its number too. */
static void write_video(const VideoOut *video, GString *out) {
    static const char *const families[][3] = {
        {"hearth_video_out_up", "gauge", "Whether a target of the live video is taking frames."},
        {"hearth_video_out_sent_total", "counter", "Frames that it has taken."},
        {"hearth_video_out_dropped_total", "counter", "Frames that it was absent or too slow for."},
    };
    VideoStatus statuses[LIMIT_VIDEO_OUTPUTS];
    const size_t count = video ? video->list(video->self, statuses) : 0;
    for (size_t family = 0; count > 0 && family < G_N_ELEMENTS(families); family++) {
        write_family(out, families[family][0], families[family][1], families[family][2]);
        for (size_t i = 0; i < count; i++) {
            const VideoStatus *status = &statuses[i];
            const uint64_t values[] = {status->state == VIDEO_LIVE, status->sent, status->dropped};
            g_autofree char *target = escape_label(status->target);
            g_string_append_printf(out, "%s{output=\"%zu\",target=\"%s\"} %" G_GUINT64_FORMAT "\n",
                                   families[family][0], i + 1, target, values[family]);
        }
    }
}

static double resident_bytes(void) {
    g_autofree char *pages = NULL;
    const char *resident =
        g_file_get_contents("/proc/self/statm", &pages, NULL, NULL) ? strchr(pages, ' ') : NULL;
    return resident ? g_ascii_strtod(resident, NULL) * (double)sysconf(_SC_PAGESIZE) : 0;
}

void metrics_write(const Site *site, GString *out) {
    OutputStats stats;
    site->output->stats(site->output->self, &stats);
    write_frames(&stats, out);
    write_clients(site, out);
    write_sources(site->control->desc.inputs, out);
    write_video(site->control->desc.video, out);

    const ControlCounts *counts = &site->control->counts;
    write_single(out, "hearth_commands_total", (double)counts->messages,
                 "Commands, by every transport.");
    write_by_code(out, "hearth_commands_refused_total", counts->refused,
                  "Commands that were refused.");
    write_single(out, "hearth_objects", (double)scene_count(site->control->desc.scene),
                 "Objects in the scene.");
    write_single(out, "hearth_uptime_seconds",
                 time_to_seconds(g_get_monotonic_time() - site->started), "Since the start.");
    write_single(out, "process_resident_memory_bytes", resident_bytes(), "Resident memory.");
}
