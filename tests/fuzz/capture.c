/* What a sound card or a camera hands over: two bytes for its shape, and then any floats, which are
 * pixels too. Every signal stays between 0 and 1, and keys have the picture's size. */
#include "signals/keyer.h"
#include "signals/ltc.h"
#include "signals/sound.h"
#include "target.h"

enum {
    SIDE = 64
};

static void hear(const float *samples, int count, int channels, int repeats) {
    SignalBus *bus = signal_bus_new();
    Sound *sound = sound_new(bus, 1);
    LtcReader *reader = ltc_reader_new(1);
    for (int i = 0; i < repeats && i * count < SOUND_RATE / 10; i++) {
        const Chunk chunk = {sound_span((int64_t)i * count), samples, .count = count,
                             .channels = channels};
        sound_hear(sound, &chunk);
        assert_int_equal(ltc_reader_hear(reader, &chunk).lacks_channel, channels < 2);
        for (int signal = 0; signal < SOUND_SIGNALS; signal++) {
            assert_near(signal_bus_value(bus, sound_signal_names[signal], chunk.at), 0.5, 0.5);
        }
    }
    ltc_reader_free(reader);
    sound_free(sound);
    signal_bus_free(bus);
}

/* The picture is turned half-way through, as a phone's is. */
static void see(const uint8_t *rgba, int width, int height) {
    VideoFeed *feed = video_feed_new("cam", SIDE);
    Keyer *keyer = keyer_new(feed);
    for (int i = 0; i < 4; i++) {
        const Chunk chunk = {i * TIME_SECOND / 30, .rgba = rgba, .width = i < 2 ? width : height,
                             .height = i < 2 ? height : width};
        keyer_see(keyer, &chunk);
        assert_int_equal(video_feed_latest(feed)->width, chunk.width);
        assert_int_equal(video_feed_latest(feed)->height, chunk.height);
    }
    keyer_free(keyer);
    video_feed_free(feed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    if (length < 2 + sizeof(float)) {
        return 0;
    }
    const int count = (int)((length - 2) / sizeof(float));
    g_autofree float *samples = g_memdup2(bytes + 2, count * sizeof(float));
    const int channels = 1 + bytes[0] % MIN(count, 8);
    hear(samples, count / channels, channels, bytes[1]);
    const int width = 1 + bytes[1] % MIN(count, SIDE);
    see((const uint8_t *)samples, width, MIN(count / width, SIDE));
    return 0;
}
