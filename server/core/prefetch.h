/* For loops over thousands of large things, which mostly wait for memory. Any thread. */
#pragma once

#include <stddef.h>

/* Starts to bring those bytes into the cache. They need not all be the program's. */
static inline void prefetch(const void *start, size_t bytes) {
    enum {
        CACHE_LINE = 64
    };
    for (size_t at = 0; at < bytes; at += CACHE_LINE) {
        __builtin_prefetch((const char *)start + at);
    }
}
