/* One entry of a DMX patch: what it drives, the values that it runs between, and the channels that
 * they take. Any thread. */
#pragma once

#include "core/effect_type.h"
#include "json/json.h"

typedef enum {
    PATCH_PARAM,
    PATCH_STEER, /* its parts are x, y and strength */
    PATCH_BLACKOUT,
    PATCH_COMMAND,
    PATCH_SIGNAL, /* its `name` is the signal's */
} PatchKind;

typedef struct {
    PatchKind kind;
    size_t start; /* its first channel, from 0 */
    size_t width; /* channels for each part that moves: 1 or 2 */
    size_t span;  /* channels in all */
    const char *name, *param;
    int parts;
    float min[3], max[3]; /* a part whose two are equal takes no channel */
    bool whole;
    bool pickup; /* it leaves the scene alone until a channel is above 0 */
    bool dimmer; /* it goes to 0 when the signal fades */
    const cJSON *command;
    int from, to; /* the levels that run `command` */
} PatchEntry;

/* For an entry that has its `name` and `width`, and its `param` unless it is a signal's. `min` and
 * `max` may be NULL. */
bool patch_read_range(PatchEntry *entry, const cJSON *min, const cJSON *max, const Catalog *catalog,
                      Error *error);
