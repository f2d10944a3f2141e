/* Each light's levels as a message of its own, for OSC and MQTT. One thread at a time. */
#pragma once

#include "lights/rig.h"

/* Passes on the lights whose levels have changed, and now and then all of them. */
typedef struct LightChanges LightChanges;

/* `channels` are the light's own, point after point, and are only lent. */
typedef void (*LightChanged)(void *user, size_t light, GByteArray *channels);

LightChanges *light_changes_new(const LightRig *rig);
void light_changes_free(LightChanges *changes);
void light_changes_run(LightChanges *changes, const uint8_t *levels, Time now, LightChanged changed,
                       void *user);

/* /lights/NAME, with a lamp's levels as floats from 0 to 1, or the channels of any more as a blob.
 * It lies outside /hearth, so that no hearth takes it for a command. */
GBytes *light_to_osc(const LightFixture *light, const GByteArray *channels);

/* A JSON array of the channels. */
void light_write_json(const GByteArray *channels, GString *out);
