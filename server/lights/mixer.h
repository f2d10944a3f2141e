/* From the light at each point to its lamp's DMX levels. Time is an argument. One thread at a time.
 */
#pragma once

#include "lights/rig.h"

/* The light that flashes, so that someone can find it. */
typedef struct {
    size_t light;
    Time until;
} LightFlash;

typedef struct LightMixer LightMixer;

/* The rig must outlive it. */
LightMixer *light_mixer_new(const LightRig *rig);
void light_mixer_free(LightMixer *mixer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LightMixer, light_mixer_free)

/* Readings come in order. It writes the lights' channels in `levels`, and leaves others alone. */
void light_mixer_run(LightMixer *mixer, const ProbeReading *reading, LightFlash flash,
                     uint8_t *levels);
