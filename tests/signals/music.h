/* Seeded synthetic music whose kicks are known, and the score of a Sound that listens to it. */
#pragma once

#include "signals/sound.h"

enum {
    MUSIC_KICK = 1 << 0,
    MUSIC_HATS = 1 << 1,
    MUSIC_SNARE = 1 << 2,
    MUSIC_BASS = 1 << 3, /* held notes, a half or a whole bar long */
    MUSIC_CHORDS = 1 << 4,
    MUSIC_ALL = (1 << 5) - 1
};

typedef struct {
    float *samples; /* with a peak of 1 */
    int count;
    GArray *kicks; /* of Time */
} Music;

/* The seed picks the tempo, the pattern, the drums' tuning, the bass and the mix. */
Music music_new(uint32_t seed, unsigned parts, double seconds);
void music_clear(Music *music);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Music, music_clear)

typedef struct {
    int kicks, found, wrong;
    Time delays, slowest; /* of those found: in all, and the longest */
} KickScore;

/* Plays it with its peak at `decibels` over a faint hiss, and adds to the score. A kick is found if
 * audio.kick jumps within 50 ms of its start. */
void music_score(const Music *music, double decibels, KickScore *score);
