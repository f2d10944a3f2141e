/* Frames into a GStreamer pipeline, which is never waited for. */
#include "video/pipelines.h"
#include "video/writer.h"

#include <gst/app/gstappsrc.h>
#include <gst/video/video.h>
#include <stdatomic.h>

enum {
    BACKLOG = 2,      /* frames that may wait for the pipeline */
    SRT_LISTENER = 2, /* srtsink's `mode` */
};

static const Time CALL_PATIENCE = 4 * TIME_SECOND; /* SRT itself gives up after three */

/* How long a muxer gets to finish its file. */
static const GstClockTime LAST_WAIT = GST_SECOND;

typedef struct {
    GstElement *whole;
    GstAppSrc *source;
    FrameLayout layout;
    bool records;
    double fps;         /* in the caps; 0 until the first frame */
    GstElement *srt;    /* the sink, if it is one of SRT */
    bool listens;       /* it waits for callers, */
    atomic_int callers; /* so many of which it has; or else, 1 once its own call is answered */
    Time opened;
} GstreamerWriter;

/* Looking for an error also empties the bus, which would otherwise grow for ever. */
static bool check_bus(const GstreamerWriter *self, GError **error) {
    g_autoptr(GstBus) bus = gst_element_get_bus(self->whole);
    g_autoptr(GstMessage) message = gst_bus_pop_filtered(bus, GST_MESSAGE_ERROR | GST_MESSAGE_EOS);
    if (message && GST_MESSAGE_TYPE(message) == GST_MESSAGE_EOS) {
        g_set_error(error, GST_STREAM_ERROR, GST_STREAM_ERROR_FAILED, "the pipeline has ended");
    } else if (message) {
        gst_message_parse_error(message, error, NULL);
    }
    return !message;
}

static bool enter(const GstreamerWriter *self, GstState state, GError **error) {
    if (gst_element_set_state(self->whole, state) != GST_STATE_CHANGE_FAILURE) {
        return true;
    }
    if (check_bus(self, error)) {
        g_set_error(error, GST_CORE_ERROR, GST_CORE_ERROR_STATE_CHANGE, "it would not start");
    }
    return false;
}

/* A key frame lets it show a picture at once. */
static void caller_came(GstElement *sink, int unused G_GNUC_UNUSED, void *address G_GNUC_UNUSED,
                        GstreamerWriter *self) {
    g_autoptr(GstPad) pad = gst_element_get_static_pad(sink, "sink");
    gst_pad_push_event(pad,
                       gst_video_event_new_upstream_force_key_unit(GST_CLOCK_TIME_NONE, TRUE, 0));
    self->callers++;
}

static void caller_left(GstElement *sink G_GNUC_UNUSED, int unused G_GNUC_UNUSED,
                        void *address G_GNUC_UNUSED, GstreamerWriter *self) {
    self->callers--;
}

/* So that nothing is encoded for nobody. */
static void count_callers(GstreamerWriter *self) {
    GstElement *sink = self->srt = gst_bin_get_by_name(GST_BIN(self->whole), PIPELINE_OUT);
    int mode = 0;
    g_object_get(sink, "mode", &mode, NULL);
    self->listens = mode == SRT_LISTENER;
    if (self->listens) {
        g_object_set(sink, "wait-for-connection", FALSE, NULL);
        g_signal_connect(sink, "caller-added", G_CALLBACK(caller_came), self);
        g_signal_connect(sink, "caller-removed", G_CALLBACK(caller_left), self);
    } else if (g_object_class_find_property(G_OBJECT_GET_CLASS(sink), "auto-reconnect")) {
        g_object_set(sink, "auto-reconnect", FALSE,
                     NULL); /* which would hide the loss; from 1.22 on */
    }
}

static void close_pipeline(void *data) {
    g_autofree GstreamerWriter *self = data;
    if (self->fps > 0 && gst_app_src_end_of_stream(self->source) == GST_FLOW_OK) {
        g_autoptr(GstBus) bus = gst_element_get_bus(self->whole);
        G_GNUC_UNUSED g_autoptr(GstMessage) last =
            gst_bus_timed_pop_filtered(bus, LAST_WAIT, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
    }
    gst_element_set_state(self->whole, GST_STATE_NULL);
    gst_clear_object(&self->srt);
    gst_object_unref(self->source);
    gst_object_unref(self->whole);
}

static void *open_pipeline(const VideoWriterDesc *desc, GError **error) {
    GstElement *whole = target_pipeline_new(desc->target, error);
    if (!whole) {
        return NULL;
    }
    GstreamerWriter *self = g_new0(GstreamerWriter, 1);
    self->whole = whole;
    self->opened = g_get_monotonic_time();
    self->source = GST_APP_SRC(gst_bin_get_by_name(GST_BIN(whole), PIPELINE_IN));
    self->layout = desc->target->layout;
    if (desc->target->kind == TARGET_SRT) {
        count_callers(self);
    }
    self->records = target_pipeline_writes_files(whole);
    const bool ready = enter(self, GST_STATE_READY, error);
    if (ready && self->layout == LAYOUT_ALPHA && !target_pipeline_keeps_alpha(whole)) {
        self->layout = LAYOUT_OPAQUE;
    }
    if (!ready || !enter(self, GST_STATE_PLAYING, error)) {
        g_clear_pointer(&self, close_pipeline);
    }
    return self;
}

/* Only a socket that is connected has such figures. */
static bool is_answered(GstElement *srt) {
    g_autoptr(GstStructure) stats = NULL;
    g_object_get(srt, "stats", &stats, NULL);
    return stats && gst_structure_has_field(stats, "packets-sent");
}

static bool check_call(GstreamerWriter *self, GError **error) {
    self->callers = self->callers > 0 || is_answered(self->srt);
    if (self->callers == 0 && g_get_monotonic_time() - self->opened > CALL_PATIENCE) {
        g_set_error(error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_OPEN_WRITE,
                    "nobody answers there, or the passphrases differ");
        return false;
    }
    return true;
}

static bool check(void *data, VideoWriterState *state, GError **error) {
    GstreamerWriter *self = data;
    if (self->srt && !self->listens && !check_call(self, error)) {
        return false;
    }
    *state = (VideoWriterState){.layout = self->layout,
                                .has_reader = !self->srt || self->callers > 0,
                                .calling = self->srt && !self->listens,
                                .fails_late = !self->srt,
                                .records = self->records,
                                .hang_up = -1};
    return check_bus(self, error);
}

/* A sink that keeps time is told that a frame takes two of its turns to get here. */
static void describe(GstreamerWriter *self, const VideoFrame *frame) {
    GstVideoInfo info;
    gst_video_info_set_format(&info, GST_VIDEO_FORMAT_RGBA, frame->width, frame->height);
    /* So that 59.94 is 60000/1001, as a video card insists. */
    gst_video_guess_framerate((GstClockTime)(GST_SECOND / frame->fps), &info.fps_n, &info.fps_d);
    g_autoptr(GstCaps) caps = gst_video_info_to_caps(&info);
    gst_app_src_set_caps(self->source, caps);
    gst_app_src_set_latency(self->source, (guint64)(2 * GST_SECOND / frame->fps),
                            GST_CLOCK_TIME_NONE);
    self->fps = frame->fps;
}

static GstClockTime running_time_of(const GstreamerWriter *self, Time moment) {
    const GstClockTime now = gst_element_get_current_running_time(self->whole);
    const GstClockTime ago = (GstClockTime)(g_get_monotonic_time() - moment) * GST_USECOND;
    return GST_CLOCK_TIME_IS_VALID(now) && now > ago ? now - ago : 0;
}

static bool write_frame(void *data, const VideoFrame *frame, GBytes *pixels,
                        GError **error G_GNUC_UNUSED) {
    GstreamerWriter *self = data;
    if (gst_app_src_get_current_level_buffers(self->source) >= BACKLOG) {
        return false;
    }
    if (frame->fps != self->fps) {
        describe(self, frame);
    }
    GstBuffer *buffer = gst_buffer_new_wrapped_bytes(pixels);
    GST_BUFFER_PTS(buffer) = running_time_of(self, frame->at);
    GST_BUFFER_DURATION(buffer) = (GstClockTime)(GST_SECOND / frame->fps);
    return gst_app_src_push_buffer(self->source, buffer) == GST_FLOW_OK;
}

const VideoWriter gstreamer_writer = {open_pipeline, check, write_frame, close_pipeline};
