/* Which of three buffers is whose. A writer and a reader each own one, and swap theirs for the one
 * in the middle, so that neither waits. */
#pragma once

#include <stdatomic.h>

enum {
    TRIPLE_COUNT = 3,
    TRIPLE_INDEX = 3,
    TRIPLE_FRESH = 4
};

typedef struct {
    unsigned writing;
    atomic_uint middle;
    unsigned reading;
} TripleBuffer;

static inline void triple_init(TripleBuffer *triple) {
    triple->writing = 0;
    atomic_init(&triple->middle, 1);
    triple->reading = 2;
}

static inline void triple_post(TripleBuffer *triple) {
    triple->writing =
        atomic_exchange(&triple->middle, triple->writing | TRIPLE_FRESH) & TRIPLE_INDEX;
}

/* The index of the one that was posted last. */
static inline unsigned triple_latest(TripleBuffer *triple) {
    if (atomic_load(&triple->middle) & TRIPLE_FRESH) {
        triple->reading = atomic_exchange(&triple->middle, triple->reading) & TRIPLE_INDEX;
    }
    return triple->reading;
}
