/* Frames to PipeWire, as a camera. Not through GStreamer: its pipewiresink crashes the program if a
 * reader asks for buffers that it cannot map. */
#include "video/writer.h"

#include <pipewire/pipewire.h>
#include <spa/param/video/format-utils.h>
#include <string.h>

enum {
    BUFFERS = 4,
    POD_BYTES = 1024,
    RATE_DENOMINATOR = 1000
};

typedef struct {
    const VideoTarget *target;
    struct pw_thread_loop *loop; /* whose lock guards the rest */
    struct pw_stream *stream;
    VideoFrame format; /* of the first frame, with which it is connected; until then all zeros */
    FrameLayout layout;
    uint64_t sequence;
} PipewireWriter;

/* A reader that takes no alpha gets the picture with its background. */
static void format_chosen(void *data, uint32_t id, const struct spa_pod *chosen) {
    PipewireWriter *self = data;
    struct spa_video_info_raw info = {0};
    if (id != SPA_PARAM_Format || !chosen || spa_format_video_raw_parse(chosen, &info) < 0) {
        return;
    }
    const FrameLayout asked = self->target->layout;
    self->layout =
        asked == LAYOUT_ALPHA && info.format != SPA_VIDEO_FORMAT_RGBA ? LAYOUT_OPAQUE : asked;

    uint8_t room[POD_BYTES];
    struct spa_pod_builder pod = SPA_POD_BUILDER_INIT(room, sizeof room);
    /* clang-format off */
    const struct spa_pod *params[] = {
        spa_pod_builder_add_object(&pod, SPA_TYPE_OBJECT_ParamBuffers, SPA_PARAM_Buffers,
            SPA_PARAM_BUFFERS_buffers, SPA_POD_CHOICE_RANGE_Int(BUFFERS, 2, 4 * BUFFERS),
            SPA_PARAM_BUFFERS_blocks, SPA_POD_Int(1),
            SPA_PARAM_BUFFERS_size, SPA_POD_Int((int)video_frame_bytes(&self->format)),
            SPA_PARAM_BUFFERS_stride, SPA_POD_Int(4 * self->format.width),
            SPA_PARAM_BUFFERS_dataType, SPA_POD_CHOICE_FLAGS_Int(1 << SPA_DATA_MemPtr | 1 << SPA_DATA_MemFd)),
        spa_pod_builder_add_object(&pod, SPA_TYPE_OBJECT_ParamMeta, SPA_PARAM_Meta,
            SPA_PARAM_META_type, SPA_POD_Id(SPA_META_Header),
            SPA_PARAM_META_size, SPA_POD_Int(sizeof(struct spa_meta_header))),
    };
    /* clang-format on */
    pw_stream_update_params(self->stream, params, G_N_ELEMENTS(params));
}

static bool fail(const char *cause, GError **error) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "PipeWire does not answer: %s", cause);
    return false;
}

static bool connect_stream(PipewireWriter *self, const VideoFrame *frame, GError **error) {
    self->format = *frame;
    const struct spa_rectangle size = {frame->width, frame->height};
    const int whole = (int)lround(frame->fps * RATE_DENOMINATOR);
    const struct spa_fraction rate = whole % RATE_DENOMINATOR
                                         ? SPA_FRACTION(whole, RATE_DENOMINATOR)
                                         : SPA_FRACTION(whole / RATE_DENOMINATOR, 1);
    uint8_t room[POD_BYTES];
    struct spa_pod_builder pod = SPA_POD_BUILDER_INIT(room, sizeof room);
    /* clang-format off */
    const struct spa_pod *format = spa_pod_builder_add_object(&pod, SPA_TYPE_OBJECT_Format, SPA_PARAM_EnumFormat,
        SPA_FORMAT_mediaType, SPA_POD_Id(SPA_MEDIA_TYPE_video),
        SPA_FORMAT_mediaSubtype, SPA_POD_Id(SPA_MEDIA_SUBTYPE_raw),
        SPA_FORMAT_VIDEO_format, SPA_POD_CHOICE_ENUM_Id(3, SPA_VIDEO_FORMAT_RGBA, SPA_VIDEO_FORMAT_RGBA, SPA_VIDEO_FORMAT_RGBx),
        SPA_FORMAT_VIDEO_size, SPA_POD_Rectangle(&size),
        SPA_FORMAT_VIDEO_framerate, SPA_POD_Fraction(&rate),
        SPA_FORMAT_VIDEO_colorRange, SPA_POD_Id(SPA_VIDEO_COLOR_RANGE_0_255),
        SPA_FORMAT_VIDEO_colorMatrix, SPA_POD_Id(SPA_VIDEO_COLOR_MATRIX_RGB),
        SPA_FORMAT_VIDEO_transferFunction, SPA_POD_Id(SPA_VIDEO_TRANSFER_SRGB),
        SPA_FORMAT_VIDEO_colorPrimaries, SPA_POD_Id(SPA_VIDEO_COLOR_PRIMARIES_BT709));
    /* clang-format on */
    const int result =
        pw_stream_connect(self->stream, PW_DIRECTION_OUTPUT, PW_ID_ANY,
                          PW_STREAM_FLAG_DRIVER | PW_STREAM_FLAG_MAP_BUFFERS, &format, 1);
    return result >= 0 || fail(g_strerror(-result), error);
}

static void close_stream(void *data) {
    g_autofree PipewireWriter *self = data;
    if (self->loop) {
        pw_thread_loop_stop(self->loop);
    }
    g_clear_pointer(&self->stream, pw_stream_destroy);
    g_clear_pointer(&self->loop, pw_thread_loop_destroy);
}

static void *start_library(void *unused) {
    pw_init(NULL, NULL);
    return unused;
}

static void *open_stream(const VideoWriterDesc *desc, GError **error) {
    static const struct pw_stream_events events = {PW_VERSION_STREAM_EVENTS,
                                                   .param_changed = format_chosen};
    static GOnce started = G_ONCE_INIT;
    g_once(&started, start_library, NULL);
    const char *name = desc->target->address;
    PipewireWriter *self = g_new(PipewireWriter, 1);
    *self = (PipewireWriter){desc->target, pw_thread_loop_new("pipewire", NULL),
                             .layout = desc->target->layout};
    if (self->loop) {
        self->stream = pw_stream_new_simple(
            pw_thread_loop_get_loop(self->loop), name,
            pw_properties_new(PW_KEY_MEDIA_CLASS, "Video/Source", PW_KEY_MEDIA_TYPE, "Video",
                              PW_KEY_MEDIA_ROLE, "Camera", PW_KEY_NODE_NAME, name,
                              PW_KEY_NODE_DESCRIPTION, name, NULL),
            &events, self);
    }
    if (!self->stream || pw_thread_loop_start(self->loop) < 0) {
        fail("its library would not start; install pipewire", error);
        g_clear_pointer(&self, close_stream);
    }
    return self;
}

/* It asks for one frame with no reader, to learn their size. */
static bool check(void *data, VideoWriterState *state, GError **error) {
    const PipewireWriter *self = data;
    pw_thread_loop_lock(self->loop);
    const char *cause = NULL;
    const enum pw_stream_state now = pw_stream_get_state(self->stream, &cause);
    const bool connected = self->format.width > 0;
    *state = (VideoWriterState){self->layout, !connected || now == PW_STREAM_STATE_STREAMING,
                                .hang_up = -1};
    const bool fine = !connected || now > PW_STREAM_STATE_UNCONNECTED ||
                      fail(cause ? cause : "it has stopped", error);
    pw_thread_loop_unlock(self->loop);
    return fine;
}

static bool queue_frame(PipewireWriter *self, const VideoFrame *frame) {
    struct pw_buffer *buffer = pw_stream_dequeue_buffer(self->stream);
    if (!buffer) {
        pw_stream_trigger_process(self->stream); /* which is also how buffers come back */
        return false;
    }
    const struct spa_data *plane = &buffer->buffer->datas[0];
    const size_t bytes = video_frame_bytes(frame);
    const bool fits = plane->data && plane->maxsize >= bytes;
    if (fits) {
        memcpy(plane->data, frame->rgba, bytes);
    }
    *plane->chunk =
        (struct spa_chunk){.size = fits ? (uint32_t)bytes : 0, .stride = 4 * frame->width};
    struct spa_meta_header *header =
        spa_buffer_find_meta_data(buffer->buffer, SPA_META_Header, sizeof *header);
    if (header) {
        *header = (struct spa_meta_header){.pts = frame->at * 1000, .seq = self->sequence++};
    }
    pw_stream_queue_buffer(self->stream, buffer);
    pw_stream_trigger_process(self->stream);
    return fits;
}

static bool write_frame(void *data, const VideoFrame *frame, GBytes *pixels G_GNUC_UNUSED,
                        GError **error) {
    PipewireWriter *self = data;
    bool sent = false;
    pw_thread_loop_lock(self->loop);
    if (self->format.width == 0) {
        connect_stream(self, frame, error);
    } else if (pw_stream_get_state(self->stream, NULL) == PW_STREAM_STATE_STREAMING) {
        sent = queue_frame(self, frame);
    }
    pw_thread_loop_unlock(self->loop);
    return sent;
}

const VideoWriter pipewire_writer = {open_stream, check, write_frame, close_stream};
