#include "video/target.h"

#include "core/flag_error.h"
#include "signals/address.h"

#include <string.h>

static const struct {
    const char *prefix;
    bool kept; /* as part of the address */
} FORMS[] = {
    [TARGET_RAW] = {"raw:", false},  [TARGET_FIFO] = {"fifo:", false},
    [TARGET_V4L2] = {"/dev/", true}, [TARGET_PIPEWIRE] = {"pipewire:", false},
    [TARGET_SRT] = {"srt://", true}, [TARGET_PIPELINE] = {ADDRESS_GST, false},
};

static const char *const LAYOUT_PREFIXES[LAYOUT_COUNT] = {
    [LAYOUT_OPAQUE] = "opaque:", [LAYOUT_ALPHA] = "", [LAYOUT_KEY_FILL] = "keyfill:"};

/* SRT's library would refuse these too, but with no word of why. */
static bool check_srt(const char *url, GError **error) {
    enum {
        PASSPHRASE_LEAST = 10,
        PASSPHRASE_MOST = 79
    };
    int port = -1;
    g_autofree char *query = NULL;
    g_uri_split(url, G_URI_FLAGS_ENCODED_QUERY, NULL, NULL, NULL, &port, NULL, &query, NULL, NULL);
    g_autoptr(GHashTable) options = g_uri_parse_params(query ? query : "", -1, "&", 0, NULL);
    if (port < 1 || !options) {
        return REFUSE("--video-out takes srt://:PORT or srt://HOST:PORT, perhaps with a query such "
                      "as ?mode=listener&latency=120");
    }
    const char *passphrase = g_hash_table_lookup(options, "passphrase");
    return !passphrase ||
           (strlen(passphrase) >= PASSPHRASE_LEAST && strlen(passphrase) <= PASSPHRASE_MOST) ||
           REFUSE("--video-out takes an SRT passphrase of %d to %d characters", PASSPHRASE_LEAST,
                  PASSPHRASE_MOST);
}

bool video_target_read(const char *text, VideoTarget *target, GError **error) {
    FrameLayout layout = LAYOUT_ALPHA;
    for (FrameLayout other = 0; other < LAYOUT_COUNT; other++) {
        const char *prefix = LAYOUT_PREFIXES[other];
        layout = *prefix && g_str_has_prefix(text, prefix) ? other : layout;
    }
    const char *rest = text + strlen(LAYOUT_PREFIXES[layout]);
    rest = g_str_equal(rest, "pipewire") ? "pipewire:hearth" : rest;
    for (TargetKind kind = 0; kind < G_N_ELEMENTS(FORMS); kind++) {
        const size_t length = strlen(FORMS[kind].prefix);
        if (strncmp(rest, FORMS[kind].prefix, length) == 0 && rest[length]) {
            *target = (VideoTarget){kind, FORMS[kind].kept ? rest : rest + length, layout, 0};
            return kind != TARGET_SRT || check_srt(rest, error);
        }
    }
    g_autofree char *shown = address_redact(text);
    return REFUSE(
        "--video-out takes raw:PATH, fifo:PATH, a device such as /dev/video10, pipewire, an srt:// "
        "URL or gst:PIPELINE, each perhaps after keyfill: or opaque:; got '%s'",
        shown);
}

bool video_target_is_standard_output(const VideoTarget *target) {
    static const char *const names[] = {"-", "/dev/stdout", "/dev/fd/1", NULL};
    return target->kind == TARGET_RAW && g_strv_contains(names, target->address);
}

char *video_target_label(const VideoTarget *target) {
    const char *address = target->address;
    size_t length = strlen(address);
    if (target->kind == TARGET_PIPELINE) {
        const char *last_link = g_strrstr(address, "! ");
        address = last_link ? last_link + 1 : address;
        address += strspn(address, " \t\r\n");
        length = strcspn(address, " \t\r\n!");
    }
    g_autofree char *text = g_strdup_printf(
        "%s%s%.*s", LAYOUT_PREFIXES[target->layout],
        FORMS[target->kind].kept ? "" : FORMS[target->kind].prefix, (int)length, address);
    return address_redact(text);
}

void video_options_declare(VideoOutOptions *options, GArray *flags) {
    const GOptionEntry entry = {"video-out",
                                0,
                                0,
                                G_OPTION_ARG_FILENAME_ARRAY,
                                (void *)&options->typed,
                                "Send each frame to raw:PATH, fifo:PATH, a V4L2 device, pipewire, "
                                "srt://... or gst:PIPELINE",
                                FLAG_TARGET};
    g_array_append_val(flags, entry);
}

bool video_options_read(VideoOutOptions *options, GError **error) {
    for (char **text = options->typed; text && *text; text++) {
        if (options->count == LIMIT_VIDEO_OUTPUTS) {
            return REFUSE("--video-out may be given at most %d times", LIMIT_VIDEO_OUTPUTS);
        }
        VideoTarget *target = &options->targets[options->count++];
        if (!video_target_read(*text, target, error)) {
            return false;
        }
        for (const VideoTarget *other = options->targets; other < target; other++) {
            if ((other->kind == target->kind ||
                 (video_target_is_raw(other) && video_target_is_raw(target))) &&
                g_str_equal(other->address, target->address)) {
                g_autofree char *label = video_target_label(target);
                return REFUSE("--video-out names %s twice", label);
            }
        }
    }
    return true;
}
