/* A byte for the length of a bit, and then the bits of LTC frames, which are played as sound. What
 * is believed of them is a time of day. */
#include "signals/ltc.h"
#include "target.h"

enum {
    HALF_BIT_MAX = 32, /* samples */
    BYTES_MAX = 200
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    LtcReader *reader = ltc_reader_new(0);
    const int half_bit = length > 0 ? 1 + bytes[0] % HALF_BIT_MAX : 0;
    float level = 0.5f;
    int64_t played = 0;
    for (size_t i = 1; i < MIN(length, BYTES_MAX); i++) {
        float samples[16 * HALF_BIT_MAX];
        int count = 0;
        for (int half = 0; half < 16; half++) {
            level = half % 2 == 0 || bytes[i] >> half / 2 & 1 ? -level : level;
            for (int sample = 0; sample < half_bit; sample++) {
                samples[count++] = level;
            }
        }
        const TimecodeReading reading = ltc_reader_hear(
            reader, &(Chunk){sound_span(played), samples, .count = count, .channels = 1});
        played += count;
        if (reading.rate != TIMECODE_NONE) {
            assert_in_range(reading.heard, 0, sound_span(played));
            assert_in_range(reading.heard - reading.zero, 0, TIME_SECOND * (24 * 3600 + 1));
        }
    }
    ltc_reader_free(reader);
    return 0;
}
