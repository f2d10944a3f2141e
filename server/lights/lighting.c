#include "lights/lighting.h"

#include "core/lock.h"
#include "lights/mixer.h"

#include <string.h>

struct Lighting {
    const LightRig *rig;
    ProbeFollower follower;

    /* The mixing thread's own. */
    LightMixer *mixer;
    ProbeColor *colors;
    uint8_t *levels;

    GMutex lock; /* guards the rest, and is never held for longer than a copy takes */
    GCond changed;
    bool fresh, stopped;
    ProbeReading posted;
    ProbeColor *posted_colors;
    LightFlash flash;
    uint8_t *last_levels;
    bool *outside;
};

static void take(void *data, const ProbeReading *reading) {
    Lighting *self = data;
    LOCK(self);
    if (reading->colors) {
        memcpy(self->posted_colors, reading->colors, self->rig->points * sizeof(ProbeColor));
    }
    self->posted = *reading;
    self->fresh = true;
    g_cond_signal(&self->changed);
}

Lighting *lighting_new(const LightRig *rig) {
    Lighting *self = g_new(Lighting, 1);
    *self = (Lighting){.rig = rig,
                       .follower = {rig->probes, rig->points, self, take},
                       .mixer = light_mixer_new(rig),
                       .colors = g_new(ProbeColor, rig->points),
                       .levels = g_malloc0(light_rig_channels(rig)),
                       .posted_colors = g_new(ProbeColor, rig->points),
                       .last_levels = g_malloc0(light_rig_channels(rig)),
                       .outside = g_new0(bool, rig->count)};
    g_mutex_init(&self->lock);
    g_cond_init(&self->changed);
    return self;
}

void lighting_free(Lighting *lighting) {
    light_mixer_free(lighting->mixer);
    g_free(lighting->colors);
    g_free(lighting->levels);
    g_free(lighting->posted_colors);
    g_free(lighting->last_levels);
    g_free(lighting->outside);
    g_cond_clear(&lighting->changed);
    g_mutex_clear(&lighting->lock);
    g_free(lighting);
}

const LightRig *lighting_rig(const Lighting *lighting) {
    return lighting->rig;
}

const ProbeFollower *lighting_follower(const Lighting *lighting) {
    return &lighting->follower;
}

/* With the lock held. */
static ProbeReading take_posted(Lighting *self) {
    ProbeColor *spare = self->colors;
    self->colors = self->posted_colors;
    self->posted_colors = spare;
    self->fresh = false;
    return (ProbeReading){self->posted.at, self->posted.level,
                          self->posted.colors ? self->colors : NULL};
}

static void publish(Lighting *self, const ProbeColor *color) {
    const LightRig *rig = self->rig;
    LOCK(self);
    memcpy(self->last_levels, self->levels, light_rig_channels(rig));
    for (size_t i = 0; color && i < rig->count; i++) {
        self->outside[i] = true;
        for (int left = light_points(&rig->lights[i]); left > 0; left--) {
            self->outside[i] &= color++->seen == 0;
        }
    }
}

const uint8_t *lighting_await(Lighting *lighting, Time soonest, Time latest) {
    g_mutex_lock(&lighting->lock);
    while (!lighting->stopped && g_cond_wait_until(&lighting->changed, &lighting->lock,
                                                   lighting->fresh ? soonest : latest)) {
    }
    const bool stopped = lighting->stopped;
    const bool fresh = lighting->fresh;
    const LightFlash flash = lighting->flash;
    const ProbeReading reading = fresh ? take_posted(lighting) : (ProbeReading){0};
    g_mutex_unlock(&lighting->lock);
    if (fresh) {
        light_mixer_run(lighting->mixer, &reading, flash, lighting->levels);
        publish(lighting, reading.colors);
    }
    return stopped ? NULL : lighting->levels;
}

void lighting_stop(Lighting *lighting) {
    LOCK(lighting);
    lighting->stopped = true;
    g_cond_signal(&lighting->changed);
}

uint8_t *lighting_copy_levels(Lighting *lighting) {
    LOCK(lighting);
    return g_memdup2(lighting->last_levels, light_rig_channels(lighting->rig));
}

bool lighting_is_outside(Lighting *lighting, size_t light) {
    LOCK(lighting);
    return lighting->outside[light];
}

void lighting_identify(Lighting *lighting, size_t light, Time until) {
    LOCK(lighting);
    lighting->flash = (LightFlash){light, until};
}
