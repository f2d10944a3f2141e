/* All the lights of a lights file, and the universes that they fill. It never changes once it is
 * read, so any thread. */
#pragma once

#include "lights/light.h"

#include <glib.h>

typedef struct {
    LightFixture *lights;
    size_t count;
    int universes[LIMIT_LIGHT_UNIVERSES]; /* in the order in which the file comes to them */
    size_t universe_count;

    /* Of every point, light after light. */
    Probe *probes;
    uint32_t *offsets; /* of its first channel, with those universes laid end to end */
    size_t points;
} LightRig;

/* `text` has a NUL at text[length]. NULL comes with an error that has a line for each fault:
 * "TITLE:LINE:COLUMN: cause". */
LightRig *light_rig_read(const char *title, const char *text, size_t length, GError **error);
LightRig *light_rig_load(const char *path, GError **error);
void light_rig_free(LightRig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LightRig, light_rig_free)

static inline size_t light_rig_channels(const LightRig *rig) {
    return rig->universe_count * LIGHT_UNIVERSE_CHANNELS;
}
