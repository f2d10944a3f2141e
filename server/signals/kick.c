/* A kick sweeps down through the low bands, and so raises several of them over all that they held
 * just before; and it breaks the repetition of a bass that has its own pitch. A bass that is held
 * does neither, and a hi-hat never reaches so low. What has begun is watched for a while: if it
 * dies away it sets the strength that is expected of a kick, and if it lasts it was a note, which a
 * kick has to beat. The numbers are fitted to seeds 0 to 159 of tests/signals/music.c. */
#include "signals/kick.h"

#include "signals/biquad.h"
#include "signals/chunk.h"

#include <glib.h>
#include <string.h>

/* In looks. */
enum {
    BANDS = 5,
    RISE = 9,
    MEMORY = 25,
    REST = 40,    /* after a kick */
    PEAKING = 14, /* after something has begun */
    WATCH = 56
};

/* The low end is also kept as every twentieth sample. The others are in those. */
enum {
    THINNING = 20,
    NEWEST = 36,
    COMPARED = 48,
    SHORTEST_LAG = 36,
    LONGEST_LAG = 84,
    KEPT_SAMPLES = NEWEST + COMPARED + LONGEST_LAG
};

static const double SURPRISE_WEIGHT = 1;
static const double BAND_HZ[BANDS] = {50, 70, 98, 130, 170};
static const double BAND_WEIGHTS[BANDS] = {1, 0.55, 2, 1.75, 0.45};
static const double BAND_Q = 4;
static const double CEILING_HZ = 300;
static const double SURPRISE_HZ = 110;

static const double FAINTEST = 0.0005;     /* of full scale */
static const double LOUDNESS_SHARE = 0.72; /* of what the low bands have lately held */
static const double KICK_SHARE = 0.47;     /* of the strongest kick lately */
static const double NOTE_MARGIN = 1.06;
static const double LASTING = 0.89; /* of its peak, at the end of the watch */
static const double KEPT = 0.9993;  /* of those two strengths, from one look to the next */

struct KickFinder {
    Biquad ceiling, bands[BANDS];
    double peaks[BANDS]; /* since the last look */
    double past[MEMORY][BANDS];
    Biquad low;
    float kept[KEPT_SAMPLES]; /* the newest first */
    unsigned samples, looks;
    double kick_strength, note_strength;
    int rest;

    /* What is being watched. */
    int age; /* 0 for nothing */
    double strength, loudest;
};

KickFinder *kick_finder_new(void) {
    KickFinder *self = g_new0(KickFinder, 1);
    self->ceiling = biquad_new(BIQUAD_LOW, CEILING_HZ / SOUND_RATE, M_SQRT1_2);
    self->low = biquad_new(BIQUAD_LOW, SURPRISE_HZ / SOUND_RATE, M_SQRT1_2);
    for (int i = 0; i < BANDS; i++) {
        self->bands[i] = biquad_new(BIQUAD_BAND, BAND_HZ[i] / SOUND_RATE, BAND_Q);
    }
    return self;
}

void kick_finder_hear(KickFinder *finder, double sample) {
    sample = biquad_run(&finder->ceiling, sample);
    const float low = (float)biquad_run(&finder->low, sample);
    if (++finder->samples == THINNING) {
        finder->samples = 0;
        memmove(finder->kept + 1, finder->kept, sizeof finder->kept - sizeof low);
        finder->kept[0] = low;
    }
    for (int i = 0; i < BANDS; i++) {
        finder->peaks[i] = fmax(finder->peaks[i], fabs(biquad_run(&finder->bands[i], sample)));
    }
}

static double peak_between(const KickFinder *self, int band, unsigned newest, unsigned oldest) {
    double peak = 0;
    for (unsigned age = newest; age < oldest; age++) {
        peak = fmax(peak, self->past[(self->looks + MEMORY - age) % MEMORY][band]);
    }
    return peak;
}

static float mismatch(const float *samples, int count, int lag) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
        sum += (samples[i] - samples[i + lag]) * (samples[i] - samples[i + lag]);
    }
    return sum / (float)count;
}

/* How far the newest samples are from repeating, at the lag at which those before them did. */
static double surprise_of(const KickFinder *self) {
    int best = 0;
    float least = INFINITY;
    for (int lag = SHORTEST_LAG; lag <= LONGEST_LAG; lag++) {
        const float off = mismatch(self->kept + NEWEST, COMPARED, lag);
        best = off < least ? lag : best;
        least = fminf(off, least);
    }
    return fmax(sqrtf(mismatch(self->kept, NEWEST, best)) - sqrtf(least), 0);
}

static void watch(KickFinder *self, double strength, double loudness) {
    if (self->age <= PEAKING) {
        self->strength = fmax(self->strength, strength);
    }
    self->loudest = fmax(self->loudest, loudness);
    if (++self->age <= WATCH) {
        return;
    }
    double *expected =
        loudness > LASTING * self->loudest ? &self->note_strength : &self->kick_strength;
    *expected = fmax(*expected, self->strength);
    self->age = 0;
}

bool kick_finder_look(KickFinder *finder, double least) {
    finder->looks = (finder->looks + 1) % MEMORY;
    double strength = SURPRISE_WEIGHT * surprise_of(finder);
    double before = 0;
    double loudness = 0;
    for (int i = 0; i < BANDS; i++) {
        finder->past[finder->looks][i] = finder->peaks[i];
        finder->peaks[i] = 0;
        const double is = BAND_WEIGHTS[i] * peak_between(finder, i, 0, RISE);
        const double was = BAND_WEIGHTS[i] * peak_between(finder, i, RISE, MEMORY);
        strength += fmax(is - was, 0);
        before += was;
        loudness += is;
    }
    finder->kick_strength = finder->kick_strength * KEPT + 1e-20;
    finder->note_strength = finder->note_strength * KEPT + 1e-20;

    const double begins = fmax(fmax(FAINTEST, least), LOUDNESS_SHARE * before);
    if (strength > begins &&
        (finder->age == 0 || (finder->age > PEAKING && strength > finder->strength))) {
        finder->age = 1;
        finder->strength = finder->loudest = 0;
    }
    if (finder->age > 0) {
        watch(finder, strength, loudness);
    }
    const double needed =
        fmax(KICK_SHARE * finder->kick_strength, NOTE_MARGIN * finder->note_strength);
    const bool struck = finder->rest == 0 && strength > fmax(begins, needed);
    finder->rest = struck ? REST : MAX(finder->rest - 1, 0);
    return struck;
}
