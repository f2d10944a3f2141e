/* Where a spawn or a removal starts. Any thread. */
#pragma once

#include "core/param.h"

typedef struct {
    enum {
        FROM_NOWHERE, /* each effect has a way of its own */
        FROM_POINT,
        FROM_LETTERS
    } kind;
    Value point;
} From;
