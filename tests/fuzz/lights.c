/* A lights file. One that is accepted has no channel twice, and a blackout leaves none lit. */
#include "lights/mixer.h"
#include "target.h"

static void assert_apart(const LightRig *rig) {
    g_autofree bool *taken = g_new0(bool, light_rig_channels(rig));
    const uint32_t *offset = rig->offsets;
    for (const LightFixture *light = rig->lights; light < rig->lights + rig->count; light++) {
        const int footprint = light_footprint(light);
        for (int point = 0; point < light_points(light); point++, offset++) {
            assert_true(*offset % LIGHT_UNIVERSE_CHANNELS + footprint <= LIGHT_UNIVERSE_CHANNELS);
            assert_null(memchr(taken + *offset, true, footprint));
            memset(taken + *offset, true, footprint);
        }
    }
    assert_ptr_equal(offset, rig->offsets + rig->points);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    g_autofree char *text = text_of(bytes, length);
    g_autoptr(GError) error = NULL;
    g_autoptr(LightRig) rig = light_rig_read("lights", text, length, &error);
    if (!rig) {
        assert_true(g_str_has_prefix(error->message, "lights:"));
        assert_true(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    assert_apart(rig);

    g_autofree ProbeColor *colors = g_new(ProbeColor, rig->points);
    for (size_t i = 0; i < rig->points; i++) {
        assert_true(isfinite(rig->probes[i].x + rig->probes[i].y + rig->probes[i].radius));
        colors[i] = (ProbeColor){{0.5f, (float)(i % 3) / 4, 0}, 1};
    }
    g_autoptr(LightMixer) mixer = light_mixer_new(rig);
    g_autofree uint8_t *levels = g_malloc0(light_rig_channels(rig));
    g_autofree uint8_t *black = g_malloc0(light_rig_channels(rig));
    light_mixer_run(mixer, &(ProbeReading){1, 0.5f, colors}, (LightFlash){0}, levels);
    light_mixer_run(mixer, &(ProbeReading){2, 0, NULL}, (LightFlash){0, TIME_SECOND}, levels);
    assert_int_equal(memcmp(levels, black, light_rig_channels(rig)), 0);
    return 0;
}
