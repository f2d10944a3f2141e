#include "signals/capture.h"

#include "signals/keyer.h"
#include "signals/ltc.h"
#include "signals/sound.h"
#include "signals/tape.h"

#include <sys/resource.h>

enum {
    VIDEO_SIDE = 640, /* pixels */
    SOFTWARE_VIDEO_SIDE = 320
};

typedef struct {
    SourceDesc desc;
    Source *source;
    Tape *tape;
} CaptureLine;

struct InputCapture {
    Inputs inputs;
    CaptureLine lines[SOURCES_MOST];
    size_t line_count;
    Sound *sound;
    LtcReader *ltc;
    GMutex lock; /* for the next */
    TimecodeReading reading;
    VideoFeed *feeds[LIMIT_VIDEO_SOURCES];
    Keyer *keyers[LIMIT_VIDEO_SOURCES];
};

static void hear(void *data, const Chunk *chunk) {
    InputCapture *self = data;
    sound_hear(self->sound, chunk);
    if (self->ltc) {
        const TimecodeReading reading = ltc_reader_hear(self->ltc, chunk);
        g_mutex_lock(&self->lock);
        self->reading = reading;
        g_mutex_unlock(&self->lock);
    }
}

static void see(void *keyer, const Chunk *chunk) {
    keyer_see(keyer, chunk);
}

static void lose_sight(void *keyer) {
    keyer_lose(keyer);
}

static TimecodeReading read_timecode(void *data) {
    InputCapture *self = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&self->lock);
    return self->reading;
}

static size_t list_sources(void *data, SourceStatus statuses[SOURCES_MOST]) {
    const InputCapture *self = data;
    for (size_t i = 0; i < self->line_count; i++) {
        statuses[i] = source_status(self->lines[i].source);
    }
    return self->line_count;
}

static void add_line(InputCapture *self, SourceDesc desc) {
    self->lines[self->line_count++] = (CaptureLine){desc, source_new(&desc), NULL};
}

InputCapture *capture_new(const SignalOptions *options, bool software) {
    InputCapture *self = g_new0(InputCapture, 1);
    const int side = software ? SOFTWARE_VIDEO_SIDE : VIDEO_SIDE;
    g_mutex_init(&self->lock);
    self->inputs = (Inputs){.bus = signal_bus_new(),
                            .videos = {self->feeds, options->video_count, side},
                            .hears = options->audio != NULL,
                            .self = self,
                            .list = list_sources,
                            .timecode = options->timecode ? read_timecode : NULL};
    if (options->audio) {
        self->sound = sound_new(self->inputs.bus, options->timecode_channel);
        self->ltc = options->timecode ? ltc_reader_new(options->timecode_channel) : NULL;
        add_line(self, (SourceDesc){"audio", options->audio, 0, {self, hear, NULL}});
    }
    for (size_t i = 0; i < options->video_count; i++) {
        const VideoOption *video = &options->videos[i];
        self->feeds[i] = video_feed_new(video->name, side);
        self->keyers[i] = keyer_new(self->feeds[i]);
        add_line(self, (SourceDesc){
                           video->name, video->address, side, {self->keyers[i], see, lose_sight}});
    }
    return self;
}

void capture_free(InputCapture *capture) {
    for (CaptureLine *line = capture->lines; line < capture->lines + capture->line_count; line++) {
        source_free(line->source);
        g_clear_pointer(&line->tape, tape_close);
    }
    for (size_t i = 0; i < capture->inputs.videos.count; i++) {
        keyer_free(capture->keyers[i]);
        video_feed_free(capture->feeds[i]);
    }
    g_clear_pointer(&capture->sound, sound_free);
    g_clear_pointer(&capture->ltc, ltc_reader_free);
    signal_bus_free(capture->inputs.bus);
    g_mutex_clear(&capture->lock);
    g_free(capture);
}

const Inputs *capture_inputs(const InputCapture *capture) {
    return &capture->inputs;
}

void capture_start_threads(InputCapture *capture) {
    if (capture->line_count > 0) {
        /* A core dump would put the room's picture and sound on the disk. */
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    }
    for (size_t i = 0; i < capture->line_count; i++) {
        source_start_thread(capture->lines[i].source);
    }
}

void capture_begin(InputCapture *capture) {
    for (size_t i = 0; i < capture->line_count; i++) {
        source_begin(capture->lines[i].source);
    }
}

bool capture_open_files(InputCapture *capture, GError **error) {
    for (CaptureLine *line = capture->lines; line < capture->lines + capture->line_count; line++) {
        if (!(line->tape = tape_open(&line->desc, error))) {
            return false;
        }
    }
    return true;
}

bool capture_run_to(InputCapture *capture, Time time, GError **error) {
    for (size_t i = 0; i < capture->line_count; i++) {
        if (!tape_run_to(capture->lines[i].tape, time, error)) {
            return false;
        }
    }
    return true;
}
