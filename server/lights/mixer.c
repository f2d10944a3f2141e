#include "lights/mixer.h"

#include <string.h>

/* How much green an amber emitter stands in for, beside its red. */
static const float AMBER_GREEN = 0.5f;

/* Of one flash and the dark after it. Two a second are below what photosensitivity rules allow. */
static const Time FLASH_PERIOD = TIME_SECOND / 2;

struct LightMixer {
    const LightRig *rig;
    Value *smoothed; /* each point's colour, as it would be at full level */
    Time last;       /* TIME_NEVER before the first reading */
};

LightMixer *light_mixer_new(const LightRig *rig) {
    return g_memdup2(&(LightMixer){rig, g_new0(Value, rig->points), TIME_NEVER},
                     sizeof(LightMixer));
}

void light_mixer_free(LightMixer *mixer) {
    g_free(mixer->smoothed);
    g_free(mixer);
}

static float peak_of(const float rgb[3]) {
    return MAX(MAX(rgb[0], rgb[1]), rgb[2]);
}

/* The picture's level is taken out here and put back last, so that no gain, smoothing or floor
 * stands between a fader and the lamp. Too much gain keeps the hue. */
static void follow(Value *smoothed, const ProbeColor *color, float gain, float share) {
    const float scale = gain / MAX(gain * peak_of(color->rgb), 1);
    for (int i = 0; i < 3; i++) {
        smoothed->v[i] += share * (scale * color->rgb[i] - smoothed->v[i]);
    }
}

static Value shape(const LightFixture *light, Value color, float dimming) {
    for (int i = 0; i < 3; i++) {
        const float curved = light->gamma == 1 ? color.v[i] : powf(color.v[i], light->gamma);
        color.v[i] = dimming * (light->floor.v[i] + (1 - light->floor.v[i]) * curved);
    }
    return color;
}

/* White and amber take over as much of the colour as they can give. */
static void write_point(const LightFixture *light, Value color, bool lit, uint8_t *channels) {
    const float *rgb = color.v;
    const float white = strchr(light->layout, EMITTER_WHITE) ? MIN(MIN(rgb[0], rgb[1]), rgb[2]) : 0;
    const float amber = strchr(light->layout, EMITTER_AMBER)
                            ? MIN(rgb[0] - white, (rgb[1] - white) / AMBER_GREEN)
                            : 0;
    const char *emitters = EMITTERS;
    const float levels[] = {rgb[0] - white - amber,
                            rgb[1] - white - AMBER_GREEN * amber,
                            rgb[2] - white,
                            white,
                            amber,
                            peak_of(rgb),
                            lit,
                            0};
    for (const char *emitter = light->layout; *emitter; emitter++) {
        const float level = CLAMP(levels[strchr(emitters, *emitter) - emitters], 0, 1);
        const bool fine = light_emitter_channels(light, *emitter) == 2;
        const unsigned whole = (unsigned)(level * (fine ? UINT16_MAX : UINT8_MAX) + 0.5f);
        if (fine) {
            *channels++ = (uint8_t)(whole >> 8);
        }
        *channels++ = (uint8_t)whole;
    }
}

static void mix_light(LightMixer *self, const LightFixture *light, size_t first,
                      const ProbeReading *reading, Time flashing, uint8_t *levels) {
    const bool lit = reading->level > 0;
    const float dimming = powf(reading->level, light->gamma);
    const float elapsed =
        self->last == TIME_NEVER ? INFINITY : (float)time_to_seconds(reading->at - self->last);
    const float share = light->smoothing > 0 ? -expm1f(-elapsed / light->smoothing) : 1;
    const Time left = flashing - reading->at;
    const float flash = left % FLASH_PERIOD >= FLASH_PERIOD / 2 ? dimming : 0;
    for (size_t point = first; point < first + (size_t)light_points(light); point++) {
        Value *smoothed = &self->smoothed[point];
        if (lit) {
            follow(smoothed, &reading->colors[point], light->gain / reading->level, share);
        } else {
            *smoothed = (Value){{0}};
        }
        const Value color =
            left > 0 ? (Value){{flash, flash, flash}} : shape(light, *smoothed, dimming);
        write_point(light, color, lit, levels + self->rig->offsets[point]);
    }
}

void light_mixer_run(LightMixer *mixer, const ProbeReading *reading, LightFlash flash,
                     uint8_t *levels) {
    size_t first = 0;
    for (size_t i = 0; i < mixer->rig->count; i++) {
        const LightFixture *light = &mixer->rig->lights[i];
        mix_light(mixer, light, first, reading, i == flash.light ? flash.until : 0, levels);
        first += (size_t)light_points(light);
    }
    mixer->last = reading->at;
}
