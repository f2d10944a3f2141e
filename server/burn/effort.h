/* How much work may yet be done on a burn before the thread turns to something else. It is counted,
 * not timed, so that a show is too heavy on every machine or on none. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In glances at a node, each of which takes about 10 ns. */
enum {
    EFFORT_SPREAD = 20, /* to offer fire to a node's neighbours */
    EFFORT_CLIMB = 30,  /* to try one flame on one solid */
    EFFORT_VISIT = 50,  /* to pose an object, and the unit of LIMIT_SHOW_SPREAD_VISITS */
    EFFORT_MILLISECOND = 100000
};

typedef struct {
    int64_t left;
    bool waits; /* for a worker to make a bed */
} Effort;
