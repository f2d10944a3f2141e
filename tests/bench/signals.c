/* How well kicks are found, what a camera's frame costs, and how soon a sound or a picture that
 * comes down a pipe shows. The last two draw at 60 frames a second by the real clock. */
#include "display/display.h"
#include "music.h"
#include "offline/offline.h"
#include "registry.h"
#include "render/warm_up.h"
#include "room.h"
#include "signals/capture.h"
#include "times.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <stdatomic.h>
#include <stdio.h>

enum {
    FIRST_SEED = 3000, /* the finder was fitted to none of these */
    CAMERA_WIDTH = 1920,
    CAMERA_HEIGHT = 1080,
    CAMERA_FPS = 30,
    SOUND_BLOCK = 240 /* samples, as a sound card hands them over */
};

static const Time FRAME = TIME_SECOND / 60;

static int pieces = 100;
static double seconds = 12;
static char *size_text, *quality_text;

static void score_kicks(void) {
    static const double levels[] = {-1, -20, -40};
    KickScore scores[G_N_ELEMENTS(levels)] = {0};
    for (int piece = 0; piece < pieces; piece++) {
        g_auto(Music) music = music_new(FIRST_SEED + piece, MUSIC_ALL, seconds);
        for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
            music_score(&music, levels[i], &scores[i]);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        const KickScore *score = &scores[i];
        printf("kicks at %3g dB: of %d, %.1f%% found and %.1f%% false, a mean of %.1f ms into the "
               "sound\n",
               levels[i], score->kicks, 100.0 * score->found / score->kicks,
               100.0 * score->wrong / score->kicks,
               (double)score->delays / 1e3 / MAX(score->found, 1));
    }
}

/* A sound or a camera, played into a pipe in real time. Twice a second a kick begins, or a visitor
 * steps in for a moment. */
typedef struct {
    int pipe[2];
    bool video;
    _Atomic Time sent; /* when the last of those began to be written; 0 once it has been seen */
    atomic_bool done;
} Sender;

static void send_all(const Sender *sender, const void *data, size_t size) {
    for (ssize_t sent = 0; size > 0 && sent >= 0;
         size -= (size_t)sent, data = (const char *)data + sent) {
        sent = write(sender->pipe[1], data, size);
    }
}

static void sleep_until(Time moment) {
    const Time left = moment - g_get_monotonic_time();
    g_usleep((gulong)MAX(left, 0));
}

static void play_kicks(Sender *sender) {
    enum {
        BEAT = 101
    }; /* blocks, so that beats fall anywhere within a frame */
    const Time start = g_get_monotonic_time();
    for (int64_t block = 0; g_get_monotonic_time() < start + time_from_seconds(seconds); block++) {
        float samples[SOUND_BLOCK];
        for (int i = 0; i < SOUND_BLOCK; i++) {
            const double t = (double)(block % BEAT * SOUND_BLOCK + i) / SOUND_RATE;
            samples[i] =
                (float)(0.5 * exp(-t / 0.08) * sin(2 * G_PI * (50 * t + 3 * (1 - exp(-t / 0.03)))));
        }
        sleep_until(start + sound_span(block * SOUND_BLOCK));
        sender->sent = block % BEAT == 0 && block > 0 ? g_get_monotonic_time() : sender->sent;
        send_all(sender, samples, sizeof samples);
    }
}

/* In NV12, as cameras and decoders give it, and grey. */
static GBytes *film_room(bool visited) {
    g_auto(Room) room = room_new(CAMERA_WIDTH, CAMERA_HEIGHT);
    room.visited = visited;
    room.visitor_x = 0.5f;
    const size_t pixels = (size_t)CAMERA_WIDTH * CAMERA_HEIGHT;
    uint8_t *frame = memset(g_malloc(pixels * 3 / 2), 128, pixels * 3 / 2);
    const Chunk chunk = room_film(&room, 0);
    for (size_t i = 0; i < pixels; i++) {
        frame[i] = chunk.rgba[4 * i + 1];
    }
    return g_bytes_new_take(frame, pixels * 3 / 2);
}

static void play_visits(Sender *sender) {
    enum {
        VISIT = 15
    }; /* frames */
    g_autoptr(GBytes) empty = film_room(false);
    g_autoptr(GBytes) visited = film_room(true);
    const Time start = g_get_monotonic_time();
    for (int64_t frame = 0; g_get_monotonic_time() < start + time_from_seconds(seconds); frame++) {
        GBytes *picture = frame > VISIT && frame % VISIT > VISIT / 2 ? visited : empty;
        sleep_until(start + frame * (TIME_SECOND / CAMERA_FPS + 50));
        send_all(sender, g_bytes_get_data(picture, NULL), g_bytes_get_size(picture));
        /* A frame has arrived once the last of it has. */
        sender->sent = picture == visited && frame % VISIT == VISIT / 2 + 1 ? g_get_monotonic_time()
                                                                            : sender->sent;
    }
}

static void *send(void *data) {
    Sender *sender = data;
    (sender->video ? play_visits : play_kicks)(sender);
    sender->done = true;
    return NULL;
}

static bool middle_is_lit(const Offline *offline) {
    const Texture *picture = renderer_picture(offline->renderer);
    uint8_t pixel[4];
    glReadPixels(picture->width / 2, picture->height * 2 / 3, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixel);
    return pixel[0] > 128;
}

static void note_pass(const Timings *timings, const char *name, GArray *times) {
    for (int i = 0; i < timings->count; i++) {
        g_array_append_vals(times, &timings->ms[i], g_str_equal(timings->names[i], name));
    }
}

static void print_times(const char *what, GArray *times) {
    if (times->len == 0) {
        printf("%s: nothing was measured\n", what);
    } else {
        printf("%s: a median of %.2f ms and at most %.2f, of %u\n", what, percentile(times, 50),
               percentile(times, 100), times->len);
    }
}

static void watch(Offline *offline, Sender *sender) {
    g_autoptr(GArray) delays = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) fields = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(double));
    GThread *thread = g_thread_new("sender", send, sender);
    for (Time due = g_get_monotonic_time(); !sender->done; due += FRAME) {
        sleep_until(due);
        due = MAX(due, g_get_monotonic_time() - FRAME);
        const Time began = g_get_monotonic_time();
        renderer_draw(offline->renderer,
                      offline_advance(offline, time_to_seconds(began - offline->now)), began);
        const bool lit = middle_is_lit(offline);
        const Time ended = g_get_monotonic_time();
        g_array_append_val(frames, (double){(double)(ended - began) / 1e3});
        note_pass(renderer_timings(offline->renderer), "video", fields);
        if (lit && sender->sent) {
            g_array_append_val(delays, (double){(double)(ended - sender->sent) / 1e3});
            sender->sent = 0;
        }
    }
    g_thread_join(thread);
    print_times(sender->video ? "camera, from a frame's arrival to the finished picture"
                              : "sound, from a kick's arrival to the finished picture",
                delays);
    print_times("  a frame by itself", frames);
    if (sender->video) {
        print_times("  its distance field, on the GPU", fields);
    }
}

static bool follow(bool video, RendererDesc desc, GError **error) {
    Sender sender = {.video = video};
    if (!g_unix_open_pipe(sender.pipe, FD_CLOEXEC, error)) {
        return false;
    }
    g_autofree char *address =
        video
            ? g_strdup_printf("gst:fdsrc fd=%d blocksize=65536 ! rawvideoparse format=nv12 "
                              "width=%d height=%d framerate=%d/1",
                              sender.pipe[0], CAMERA_WIDTH, CAMERA_HEIGHT, CAMERA_FPS)
            : g_strdup_printf(
                  "gst:fdsrc fd=%d ! rawaudioparse pcm-format=f32le num-channels=1 sample-rate=%d",
                  sender.pipe[0], SOUND_RATE);
    const SignalOptions options = {.audio = video ? NULL : address,
                                   .timecode_channel = -1,
                                   .videos = {{"cam", address}},
                                   .video_count = video};
    g_autoptr(InputCapture) capture = capture_new(&options, gpu_is_software());
    desc.inputs = capture_inputs(capture);
    g_autoptr(Offline) offline = offline_new(registry_catalog(), &desc, error);
    const bool fine =
        offline &&
        offline_send(
            offline,
            video ? "{\"cmd\":\"batch\",\"commands\":[{\"cmd\":\"set\",\"name\":\"stage\","
                    "\"params\":{\"ambient\":\"#ffffff\",\"exposure\":3}},{\"cmd\":\"spawn\","
                    "\"effect\":\"solid\",\"shape\":{\"type\":\"video\",\"key\":\"difference\"}}]}"
                  : "{\"cmd\":\"modulate\",\"name\":\"stage\",\"param\":\"background\",\"signal\":"
                    "\"audio.kick\",\"amount\":1}",
            error);
    if (fine) {
        renderer_warm_up(offline->renderer, desc.effects);
        capture_start_threads(capture);
        capture_begin(capture);
        g_usleep(time_from_seconds(MIN(seconds, 1))); /* for GStreamer to start */
        watch(offline, &sender);
    }
    close(sender.pipe[1]); /* the other end is read until the capture is freed */
    return fine;
}

int main(int argc, char **argv) {
    const GOptionEntry entries[] = {
        {"pieces", 0, 0, G_OPTION_ARG_INT, &pieces, "Of music (default: 100)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds,
         "Of each, and of each live run (default: 12)", "S"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &size_text, "Of the picture (default: 1920x1080)",
         "WxH"},
        {"quality", 0, 0, G_OPTION_ARG_STRING, &quality_text, "(default: high)", "Q"},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    Size size = {1920, 1080};
    Surface *surface = NULL;
    RendererDesc desc = {.effects = registry_effects(), .quality = QUALITY_HIGH, .fps = 60};
    if (g_option_context_parse(context, &argc, &argv, &error) &&
        (!size_text || size_parse(size_text, &size, &error)) &&
        (surface = display_open(&(DisplayDesc){.mode = DISPLAY_HEADLESS}, &error))) {
        quality_from_name(quality_text ? quality_text : "high", &desc.quality);
        desc.width = size.width;
        desc.height = size.height;
        printf("%s, %dx%d at %s\n", gpu_name(), size.width, size.height,
               quality_name(desc.quality));
        score_kicks();
        (void)(follow(false, desc, &error) && follow(true, desc, &error));
        display_close(surface);
    }
    if (error) {
        fprintf(stderr, "%s\n", error->message);
    }
    return error != NULL;
}
