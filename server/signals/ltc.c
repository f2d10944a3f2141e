#include "signals/ltc.h"

#include <ltc.h>

enum {
    BLOCK = 512, /* samples that are decoded at a time */
    QUEUE = 8,
    BELIEVED = 3, /* frames */
    RECENT = 12
};

static const float FAINTEST = 0.001f;   /* of full scale, that is turned up in full */
static const float PEAK_KEPT = 0.9995f; /* from one sample to the next */
static const float HUM_KEPT = 0.99f; /* the same, of what the offset and the hum are taken to be */

struct LtcReader {
    LTCDecoder *decoder;
    int channel;
    int64_t samples;
    float hum, peak;
    TimecodeReading reading;

    /* The frames that have come in a row, each the next or each the same. */
    int run, step;
    int64_t run_start, run_end; /* samples */
    TimecodeLabel last;
    int labels; /* to the second, if one has ended within the run; else 0 */
    Time zeros[RECENT];
};

LtcReader *ltc_reader_new(int channel) {
    LtcReader *self = g_new(LtcReader, 1);
    *self = (LtcReader){ltc_decoder_create(SOUND_RATE / 25, QUEUE), .channel = channel};
    return self;
}

void ltc_reader_free(LtcReader *reader) {
    ltc_decoder_free(reader->decoder);
    g_free(reader);
}

static int second_of(TimecodeLabel label) {
    return (label.hours * 60 + label.minutes) * 60 + label.seconds;
}

/* 1 if it is the frame after the last, 0 if it is the same again, and else -1. */
static int step_to(LtcReader *self, TimecodeLabel label) {
    const int seconds = (second_of(label) - second_of(self->last) + 24 * 3600) % (24 * 3600);
    if (seconds == 1 && label.frames <= 2 && self->last.frames >= 23) {
        self->labels = self->last.frames + 1;
        return 1;
    }
    const int frames = label.frames - self->last.frames;
    return seconds == 0 && (frames == 0 || frames == 1) ? frames : -1;
}

/* By the end of a second if there has been one, since a machine that runs fast sounds like the
 * next rate up. */
static TimecodeRate rate_of(const LtcReader *self, bool drops) {
    const double measured =
        (double)SOUND_RATE * self->run / (double)(self->run_end - self->run_start);
    const double fps = self->labels ? self->labels : measured;
    if (drops) {
        return TIMECODE_DROP;
    }
    return fps < 24.5 ? TIMECODE_24 : fps < 27.5 ? TIMECODE_25 : TIMECODE_30;
}

/* `ended` is the moment of the frame's last sample. */
static void take_frame(LtcReader *self, LTCFrameExt *frame, Time ended) {
    SMPTETimecode time;
    ltc_frame_to_time(&time, &frame->ltc, 0);
    const TimecodeLabel label = {time.hours, time.mins, time.secs, time.frame};
    const int step = frame->reverse ? -1 : step_to(self, label);
    if (step < 0 || (self->run > 1 && step != self->step) ||
        frame->off_start - self->run_end > SOUND_RATE / 100) {
        self->run = self->labels = 0;
        self->run_start = frame->off_start;
    }
    self->step = step;
    self->last = label;
    self->run_end = frame->off_end;
    if (++self->run < BELIEVED) {
        return;
    }
    const TimecodeRate rate = rate_of(self, frame->ltc.dfbit);
    if (!timecode_exists(rate, label)) {
        return;
    }
    /* Sound can come late but never early, so the earliest of the last few is the truest. */
    const int count = self->run - BELIEVED;
    const Time own = ended - timecode_time(rate, timecode_frame(rate, label) + step);
    self->zeros[count % RECENT] = own;
    Time zero = own;
    for (int i = 0; step > 0 && i < MIN(count + 1, RECENT); i++) {
        zero = own - self->zeros[i] < TIME_SECOND ? MIN(zero, self->zeros[i]) : zero;
    }
    self->reading = (TimecodeReading){rate, zero, ended, .parked = step == 0};
    if (self->run > G_MAXINT / 2) {
        self->run = 0;
        self->run_start = frame->off_end;
    }
}

/* The decoder takes 8 bits, so a faint line is turned up first. */
static ltcsnd_sample_t condition(LtcReader *self, float sample) {
    sample = fabsf(sample) < 16 ? sample : 0;
    self->hum = sample + (self->hum - sample) * HUM_KEPT + 1e-20f;
    sample -= self->hum;
    self->peak = fmaxf(fmaxf(fabsf(sample), self->peak * PEAK_KEPT), FAINTEST);
    return (ltcsnd_sample_t)(128.5f + 120 * sample / self->peak);
}

TimecodeReading ltc_reader_hear(LtcReader *reader, const Chunk *chunk) {
    const int64_t first = reader->samples;
    for (int done = 0; done < chunk->count && reader->channel < chunk->channels; done += BLOCK) {
        ltcsnd_sample_t block[BLOCK];
        const int count = MIN(BLOCK, chunk->count - done);
        for (int i = 0; i < count; i++) {
            block[i] = condition(
                reader, chunk->samples[(size_t)(done + i) * chunk->channels + reader->channel]);
        }
        ltc_decoder_write(reader->decoder, block, (size_t)count, reader->samples);
        reader->samples += count;
        for (LTCFrameExt frame; ltc_decoder_read(reader->decoder, &frame);) {
            take_frame(reader, &frame, chunk->at + sound_span(frame.off_end - first));
        }
    }
    reader->reading.lacks_channel = reader->channel >= chunk->channels;
    return reader->reading;
}
