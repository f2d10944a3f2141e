#include "video/pipelines.h"

#include "signals/address.h"

#include <gst/video/video.h>
#include <sys/stat.h>

/* Limited range, BT.709's matrix and primaries, and sRGB's curve, as `hearth render` has them. Left
 * alone, GStreamer would take BT.601's matrix for a small picture. */
#define COLORS "colorimetry=2:3:7:1"

/* Chroma is shared by two pixels, so the sides must be even. */
#define TO_YUV(format)                                                                             \
    "videoscale add-borders=false ! videoconvert n-threads=8 dither=none ! "                       \
    "video/x-raw,format=" format "," COLORS                                                        \
    ",width=[2,32768,2],height=[2,32768,2],pixel-aspect-ratio=1/1 ! "

/* In the order of preference. */
#define TO_ANY                                                                                     \
    "videoconvert n-threads=8 dither=none ! capsfilter "                                           \
    "caps=\"video/x-raw,format={RGBA,BGRA,ARGB,ABGR,RGBx,BGRx,RGB,BGR};video/x-raw," COLORS        \
    ";video/x-raw\" ! "

/* Each frame leaves whole, so none waits for the next or is left over for the next caller. Key
 * frames bring the stream's headers, so the caps are stripped of them. */
#define TO_MPEG_TS                                                                                 \
    "queue max-size-buffers=1 max-size-bytes=0 ! x264enc tune=zerolatency speed-preset=superfast " \
    "pass=qual quantizer=18 bitrate=50000 "                                                        \
    "key-int-max=60 ! h264parse config-interval=-1 ! mpegtsmux alignment=0 ! capssetter "          \
    "replace=true caps=video/mpegts,systemstream=true,packetsize=188 ! "

#define SINK " name=" PIPELINE_OUT " sync=false async=false enable-last-sample=false"

static const struct {
    const char *description;
    const char *property; /* of the sink, which takes the address; so that is never parsed */
    const char *packages;
} PIPELINES[] = {
    [TARGET_V4L2] = {TO_YUV("YUY2") "identity drop-allocation=true ! v4l2sink" SINK, "device",
                     "gstreamer1.0-plugins-good"},
    [TARGET_SRT] = {TO_YUV("I420") TO_MPEG_TS "srtsink" SINK, "uri",
                    "gstreamer1.0-plugins-bad and gstreamer1.0-plugins-ugly"},
    [TARGET_PIPELINE] = {TO_ANY, NULL, NULL},
};

/* srtsink drops a buffer that is marked as a header, though here a whole key frame follows in it.
 */
static GstPadProbeReturn unmark_header(GstPad *pad G_GNUC_UNUSED, GstPadProbeInfo *info,
                                       void *user G_GNUC_UNUSED) {
    info->data = gst_buffer_make_writable(info->data);
    GST_BUFFER_FLAG_UNSET(info->data, GST_BUFFER_FLAG_HEADER);
    return GST_PAD_PROBE_OK;
}

GstElement *target_pipeline_new(const VideoTarget *target, GError **error) {
    if (!gst_init_check(NULL, NULL, error)) {
        return NULL;
    }
    g_autofree char *description =
        g_strconcat("appsrc name=" PIPELINE_IN " is-live=true format=time max-bytes=0 ! ",
                    PIPELINES[target->kind].description,
                    target->kind == TARGET_PIPELINE ? target->address : "", NULL);
    g_autoptr(GError) cause = NULL;
    GstElement *whole =
        gst_parse_launch_full(description, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &cause);
    const char *packages = PIPELINES[target->kind].packages;
    if (!whole) {
        g_set_error(error, cause->domain, cause->code, "%s%s%s", cause->message,
                    packages ? "; install " : "", packages ? packages : "");
        return NULL;
    }
    g_autoptr(GstElement) owned = gst_object_ref_sink(whole);
    g_autoptr(GstPad) loose = gst_bin_find_unlinked_pad(GST_BIN(whole), GST_PAD_SRC);
    if (loose) {
        g_set_error(error, GST_PARSE_ERROR, GST_PARSE_ERROR_LINK,
                    "the pipeline needs a sink at its end, such as filesink");
        return NULL;
    }
    if (PIPELINES[target->kind].property) {
        g_autoptr(GstElement) sink = gst_bin_get_by_name(GST_BIN(whole), PIPELINE_OUT);
        g_object_set(sink, PIPELINES[target->kind].property, target->address, NULL);
        if (target->kind == TARGET_SRT) {
            g_autoptr(GstPad) pad = gst_element_get_static_pad(sink, "sink");
            gst_pad_add_probe(pad, GST_PAD_PROBE_TYPE_BUFFER, unmark_header, NULL, NULL);
        }
    }
    return g_steal_pointer(&owned);
}

static GstCaps *caps_with_alpha(void) {
    GstCaps *caps = gst_caps_new_empty();
    guint count = 0;
    const GstVideoFormat *formats = gst_video_formats_raw(&count);
    for (guint i = 0; i < count; i++) {
        const GstVideoFormatInfo *format = gst_video_format_get_info(formats[i]);
        if (GST_VIDEO_FORMAT_INFO_HAS_ALPHA(format)) {
            gst_caps_append_structure_full(
                caps, gst_structure_new("video/x-raw", "format", G_TYPE_STRING, format->name, NULL),
                gst_caps_features_new_any());
        }
    }
    return caps;
}

/* False, which ends the search, for a pad that takes raw video but none with alpha. */
static gboolean pad_keeps_alpha(GstElement *element G_GNUC_UNUSED, GstPad *pad, void *keeps) {
    g_autoptr(GstCaps) taken = gst_pad_query_caps(pad, NULL);
    g_autoptr(GstCaps) raw = gst_caps_from_string("video/x-raw(ANY)");
    g_autoptr(GstCaps) alpha = caps_with_alpha();
    return *(bool *)keeps &=
           !gst_caps_can_intersect(taken, raw) || gst_caps_can_intersect(taken, alpha);
}

static void check_element(const GValue *item, void *keeps) {
    gst_element_foreach_sink_pad(g_value_get_object(item), pad_keeps_alpha, keeps);
}

bool target_pipeline_keeps_alpha(GstElement *pipeline) {
    bool keeps = true;
    g_autoptr(GstIterator) elements = gst_bin_iterate_recurse(GST_BIN(pipeline));
    gst_iterator_foreach(elements, check_element, &keeps);
    return keeps;
}

/* A sink's `location` may also be a URL, a FIFO or a device. */
static void note_file(const GValue *item, void *writes) {
    GObject *element = g_value_get_object(item);
    const GParamSpec *property =
        g_object_class_find_property(G_OBJECT_GET_CLASS(element), "location");
    g_autofree char *location = NULL;
    if (property && property->value_type == G_TYPE_STRING &&
        GST_ELEMENT(element)->numsrcpads == 0) {
        g_object_get(element, "location", &location, NULL);
    }
    struct stat status;
    *(bool *)writes |= location && address_kind(location) != ADDRESS_URL &&
                       (stat(location, &status) != 0 || S_ISREG(status.st_mode));
}

bool target_pipeline_writes_files(GstElement *pipeline) {
    bool writes = false;
    g_autoptr(GstIterator) elements = gst_bin_iterate_recurse(GST_BIN(pipeline));
    gst_iterator_foreach(elements, note_file, &writes);
    return writes;
}
