/* The named colours of CSS. Any thread. */
#pragma once

#include <stdint.h>

typedef struct {
    const char *name;
    uint32_t rgb;
} NamedColor;

enum {
    NAMED_COLOR_COUNT = 148
};

extern const NamedColor named_colors[NAMED_COLOR_COUNT];
