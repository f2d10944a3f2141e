/* A rig at work: where the render thread's readings meet the thread that mixes and sends them, and
 * the control thread looks on. Any thread, except where noted. */
#pragma once

#include "lights/rig.h"

typedef struct Lighting Lighting;

/* The rig must outlive it. */
Lighting *lighting_new(const LightRig *rig);
void lighting_free(Lighting *lighting);

const LightRig *lighting_rig(const Lighting *lighting);
const ProbeFollower *lighting_follower(const Lighting *lighting);

/* One thread alone. Sleeps until `soonest`, and then until there is a new reading or it is
 * `latest`. Returns the rig's channels, which last until the next call; NULL once it is stopped. */
const uint8_t *lighting_await(Lighting *lighting, Time soonest, Time latest);
void lighting_stop(Lighting *lighting);

/* The rig's channels as they were last mixed. The caller frees them. */
uint8_t *lighting_copy_levels(Lighting *lighting);

/* Whether no point of that light was in the picture, when last it was lit. */
bool lighting_is_outside(Lighting *lighting, size_t light);

/* Flashes that light, and no other. */
void lighting_identify(Lighting *lighting, size_t light, Time until);
