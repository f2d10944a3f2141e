#include "signals/sound.h"

#include "signals/biquad.h"
#include "signals/kick.h"

enum {
    HOP = 120, /* samples from one value to the next */
    METERS = SOUND_KICK,
    STAGES = 2
};

static const double HOP_SECONDS = (double)HOP / SOUND_RATE;
static const Time LASTS = TIME_SECOND / 4; /* a value, if no other follows */

static const double RUMBLE_HZ = 15;
static const double LOW_HZ = 200;
static const double HIGH_HZ = 2500;

/* Time constants, in seconds. A meter falls slowly enough to ride over the cycles of a bass. */
static const double RISE = 0.005;
static const double FALL = 0.08;
static const double GAIN_RETURN = 10;
static const double NOISE_LEARNING = 2;
static const double NOISE_FORGETTING = 0.5;
static const double KICK_FALL = 0.1;

/* As root mean squares, of full scale. */
static const double SILENCE = 0.0003; /* -70 dB */
static const double NOISE_MOST =
    0.0015;                           /* -56 dB: what is steady and no louder is the room's own */
static const double FAINTEST = 0.001; /* over the noise, that can fill a meter */
static const double NOISE_MARGIN = 2;
static const double SPILL = 0.45; /* of the upper bands: what a hiss or a clap has in a kick's */
static const double BAND_SHARE =
    0.1; /* of the whole: a band that is weaker is not turned up more */

typedef struct {
    Biquad filters[2 * STAGES];
    int filter_count;
    double energy; /* of this hop so far */
    double level, noise, loudest;
} Meter;

struct Sound {
    SignalBus *bus;
    int spared;
    Biquad rumble;
    Meter meters[METERS];
    KickFinder *kicks;
    double kick;
    int filled; /* samples of this hop */
};

static void add_filter(Meter *meter, BiquadPass pass, double hertz) {
    for (int i = 0; i < STAGES; i++) {
        meter->filters[meter->filter_count++] = biquad_new(pass, hertz / SOUND_RATE, M_SQRT1_2);
    }
}

Sound *sound_new(SignalBus *bus, int spared) {
    Sound *self = g_new(Sound, 1);
    *self = (Sound){bus, spared, biquad_new(BIQUAD_HIGH, RUMBLE_HZ / SOUND_RATE, M_SQRT1_2),
                    .kicks = kick_finder_new()};
    add_filter(&self->meters[SOUND_LOW], BIQUAD_LOW, LOW_HZ);
    add_filter(&self->meters[SOUND_MID], BIQUAD_HIGH, LOW_HZ);
    add_filter(&self->meters[SOUND_MID], BIQUAD_LOW, HIGH_HZ);
    add_filter(&self->meters[SOUND_HIGH], BIQUAD_HIGH, HIGH_HZ);
    return self;
}

void sound_free(Sound *sound) {
    g_free(sound->kicks);
    g_free(sound);
}

static double toward(double level, double aim, double seconds) {
    return aim + (level - aim) * exp(-HOP_SECONDS / seconds);
}

/* Ends the hop. `least` is the least that counts as its loudest. */
static float read_meter(Meter *meter, double least) {
    const double heard = sqrt(meter->energy / HOP);
    meter->energy = 0;
    meter->level = toward(meter->level, heard, heard > meter->level ? RISE : FALL);
    meter->noise = toward(meter->noise, fmin(meter->level, NOISE_MOST),
                          meter->level > meter->noise ? NOISE_LEARNING : NOISE_FORGETTING);
    const double over = meter->level - fmax(NOISE_MARGIN * meter->noise, SILENCE);
    meter->loudest = fmax(over, toward(meter->loudest, 0, GAIN_RETURN));
    return (float)(fmax(over, 0) / fmax(meter->loudest, least));
}

static void end_hop(Sound *self, Time at) {
    float values[SOUND_SIGNALS];
    for (int i = 0; i < METERS; i++) {
        const double whole = i == SOUND_LEVEL ? 0 : self->meters[SOUND_LEVEL].loudest;
        values[i] = read_meter(&self->meters[i], fmax(FAINTEST, BAND_SHARE * whole));
    }
    const Meter *meters = self->meters;
    const double upper = hypot(meters[SOUND_MID].level, meters[SOUND_HIGH].level);
    const bool struck =
        kick_finder_look(self->kicks, fmax(NOISE_MARGIN * meters[SOUND_LOW].noise, SPILL * upper));
    self->kick = struck ? 1 : self->kick > 1e-3 ? toward(self->kick, 0, KICK_FALL) : 0;
    values[SOUND_KICK] = (float)self->kick;
    for (int i = 0; i < SOUND_SIGNALS; i++) {
        signal_bus_feed(self->bus, sound_signal_names[i],
                        (SignalSample){at, at + LASTS, values[i]});
    }
}

/* A corrupt sample must not stay in the filters for ever. */
static double mix(const Sound *self, const float *samples, int channels) {
    double sum = 0;
    for (int i = 0; i < channels; i++) {
        sum += (i != self->spared || channels == 1) && fabsf(samples[i]) < 16 ? samples[i] : 0;
    }
    return sum / MIN(channels - (channels > 1 && self->spared >= 0 && self->spared < channels), 2);
}

void sound_hear(Sound *sound, const Chunk *chunk) {
    for (int i = 0; i < chunk->count; i++) {
        const double sample =
            biquad_run(&sound->rumble,
                       mix(sound, chunk->samples + (size_t)i * chunk->channels, chunk->channels));
        for (Meter *meter = sound->meters; meter < sound->meters + METERS; meter++) {
            double passed = sample;
            for (int stage = 0; stage < meter->filter_count; stage++) {
                passed = biquad_run(&meter->filters[stage], passed);
            }
            meter->energy += passed * passed;
        }
        kick_finder_hear(sound->kicks, sample);
        if (++sound->filled == HOP) {
            sound->filled = 0;
            end_hop(sound, chunk->at + sound_span(i + 1));
        }
    }
}
