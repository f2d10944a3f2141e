#include "music.h"

enum {
    STEPS = 16, /* to the bar */
    BLOCK = 48
};

static const Time FOUND_WITHIN = TIME_SECOND / 20;

typedef struct {
    Music music;
    GRand *random;
} Studio;

static double between(const Studio *studio, double least, double most) {
    return g_rand_double_range(studio->random, least, most);
}

static double hiss(const Studio *studio) {
    return between(studio, -1, 1);
}

/* A sine that glides from one pitch to another, with a burst of noise; both die away. */
typedef struct {
    double from, to, glide, decay, tone;
    double noise, noise_decay;
} Drum;

static void strike(const Studio *studio, const Drum *drum, double at, double level) {
    const int first = (int)(at * SOUND_RATE);
    const int length = (int)(6 * fmax(drum->decay, drum->noise_decay) * SOUND_RATE);
    double phase = 0;
    double last = 0;
    for (int i = 0; i < length && first + i < studio->music.count; i++) {
        const double t = (double)i / SOUND_RATE;
        const double white = hiss(studio);
        double sample = drum->noise * exp(-t / drum->noise_decay) * (white - 0.8 * last);
        last = white;
        if (drum->tone > 0) {
            phase += 2 * G_PI * (drum->to + (drum->from - drum->to) * exp(-t / drum->glide)) /
                     SOUND_RATE;
            sample += drum->tone * exp(-t / drum->decay) * sin(phase);
        }
        studio->music.samples[first + i] += (float)(level * sample);
    }
}

/* Each harmonic is `brightness` times the one before. */
static void hold(const Studio *studio, double hertz, double brightness, double at, double length,
                 double level) {
    const int first = (int)(at * SOUND_RATE);
    for (int i = 0; i < (int)(length * SOUND_RATE) && first + i < studio->music.count; i++) {
        const double t = (double)i / SOUND_RATE;
        const double phase = 2 * G_PI * hertz * t;
        const double wave =
            sin(phase) / (1 - 2 * brightness * cos(phase) + brightness * brightness);
        studio->music.samples[first + i] +=
            (float)(level * wave * fmin(fmin(t, length - t) / 0.01, 1));
    }
}

static void add_drums(Studio *studio, unsigned parts, double step, int steps) {
    static const char *const patterns[] = {"x...x...x...x...", "x...x...x...x...",
                                           "x.......x.x.....", "x.....x...x.....",
                                           "x..x..x.x.....x."};
    const char *pattern = patterns[g_rand_int_range(studio->random, 0, G_N_ELEMENTS(patterns))];
    Drum kick = {.tone = 1, .noise_decay = 0.004};
    kick.from = between(studio, 100, 220);
    kick.to = between(studio, 42, 65);
    kick.from = between(studio, 0, 1) < 0.2 ? kick.to : kick.from; /* some have no sweep */
    kick.glide = between(studio, 0.015, 0.045);
    kick.decay = between(studio, 0.06, 0.2);
    kick.noise = between(studio, 0, 0.3);
    const double body = between(studio, 180, 240);
    const Drum snare = {body, body, 1, 0.05, 0.5, 0.4, 0.07};
    const Drum hat = {.noise = 1, .noise_decay = between(studio, 0.01, 0.05)};
    const double snare_level = between(studio, 0.4, 1);
    const double hat_level = between(studio, 0.1, 0.4);
    for (int i = 0; i < steps; i++) {
        const double at = i * step + 0.1;
        const Time moment = time_from_seconds(at);
        if (parts & MUSIC_KICK && pattern[i % STEPS] == 'x') {
            strike(studio, &kick, at, between(studio, 0.75, 1));
            g_array_append_val(studio->music.kicks, moment);
        }
        if (parts & MUSIC_SNARE && i % 8 == 4) {
            strike(studio, &snare, at, snare_level);
        }
        if (parts & MUSIC_HATS && i % 2 == 0) {
            strike(studio, &hat, at, hat_level);
        }
    }
}

static double note(const Studio *studio, double lowest) {
    return lowest * exp2(g_rand_int_range(studio->random, 0, 13) / 12.0);
}

static void add_notes(const Studio *studio, unsigned parts, double step, int steps) {
    const int length = g_rand_boolean(studio->random) ? STEPS : STEPS / 2;
    const int late = g_rand_boolean(studio->random) ? 2 : 0;
    const double brightness = between(studio, 0, 0.5);
    const double level = between(studio, 0.15, 0.5);
    for (int i = 0; i < steps; i += length) {
        if (parts & MUSIC_BASS) {
            hold(studio, note(studio, 41.2), brightness, (i + late) * step + 0.1, length * step,
                 level);
        }
        for (int voice = 0; parts & MUSIC_CHORDS && voice < 3; voice++) {
            hold(studio, note(studio, 220), 0.4, i * step + 0.1, length * step, 0.07);
        }
    }
}

Music music_new(uint32_t seed, unsigned parts, double seconds) {
    const int count = (int)(seconds * SOUND_RATE);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Studio studio = {{g_new0(float, count), count, g_array_new(FALSE, FALSE, sizeof(Time))},
                     random};
    const double step = 60 / between(&studio, 80, 170) / 4;
    const int steps = (int)((seconds - 0.2) / step);
    add_drums(&studio, parts, step, steps);
    add_notes(&studio, parts, step, steps);
    float peak = 0;
    for (int i = 0; i < count; i++) {
        peak = fmaxf(peak, fabsf(studio.music.samples[i]));
    }
    for (int i = 0; i < count; i++) {
        studio.music.samples[i] /= peak;
    }
    return studio.music;
}

void music_clear(Music *music) {
    g_free(music->samples);
    g_array_unref(music->kicks);
}

/* `*next` is the first kick that has been neither found nor missed. */
static void mark(const Music *music, Time now, guint *next, KickScore *score) {
    const Time *kicks = (const Time *)(void *)music->kicks->data;
    while (*next < music->kicks->len && kicks[*next] + FOUND_WITHIN < now) {
        ++*next;
    }
    if (*next < music->kicks->len && kicks[*next] <= now) {
        const Time delay = now - kicks[(*next)++];
        score->found++;
        score->delays += delay;
        score->slowest = MAX(score->slowest, delay);
    } else {
        score->wrong++;
    }
}

void music_score(const Music *music, double decibels, KickScore *score) {
    SignalBus *bus = signal_bus_new();
    Sound *sound = sound_new(bus, -1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const double gain = pow(10, decibels / 20);
    Envelope envelope = {0};
    float before = 0;
    guint next = 0;
    for (int first = 0; first + BLOCK <= music->count; first += BLOCK) {
        float block[BLOCK];
        for (int i = 0; i < BLOCK; i++) {
            block[i] = (float)(gain * music->samples[first + i] +
                               g_rand_double_range(random, -3e-4, 3e-4));
        }
        sound_hear(sound,
                   &(Chunk){sound_span(first), .samples = block, .count = BLOCK, .channels = 1});
        const Time now = sound_span(first + BLOCK);
        const float kick = signal_bus_follow(bus, sound_signal_names[SOUND_KICK], &envelope, now);
        if (kick > before) {
            mark(music, now, &next, score);
        }
        before = kick;
    }
    score->kicks += (int)music->kicks->len;
    sound_free(sound);
    signal_bus_free(bus);
}
