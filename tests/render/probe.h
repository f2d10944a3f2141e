/* A header of the kind that C and shaders share, for test_shaders.c. */
#pragma once

#include "shaders/lib/shared.h"

enum {
    PROBE_FIRST = 5, /* a comment, with a comma */
    PROBE_NEXT,
    PROBE_LAST = PROBE_FIRST + 2
};

typedef struct {
    float a;
    VEC2 b;
    float c;
    VEC3 d;
    uint32_t e, f;
    IVEC3 g;
    float sum;
} ProbeResults;
