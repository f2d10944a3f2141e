/* Lights files, where their points lie, and the levels that a picture gives them. */
#include "lights/mixer.h"
#include "rig.h"
#include "venue/dmx_packet.h"
#include "venue/light_messages.h"

#include <string.h>

#define LAMP "{'universe':1,'channel':1,'at':[0,0],"

static LightRig *read_lights(const char *lights, GError **error) {
    g_autofree char *text = g_strdup_printf("{'version':1,'lights':[\n%s]}", lights);
    return light_rig_read("f", g_strdelimit(text, "'", '"'), strlen(text), error);
}

static LightRig *rig_of(const char *lights) {
    GError *error = NULL;
    LightRig *rig = read_lights(lights, &error);
    if (!rig) {
        fail_msg("%s", error->message);
    }
    return rig;
}

static uint8_t levels[DMX_CHANNELS];

/* The picture has that colour at full level. */
static void mix(LightMixer *mixer, double seconds, float level, Value color, LightFlash flash) {
    const ProbeColor seen = {{level * color.v[0], level * color.v[1], level * color.v[2]}, 1};
    light_mixer_run(mixer,
                    &(ProbeReading){time_from_seconds(seconds), level, level > 0 ? &seen : NULL},
                    flash, levels);
}

static void layouts_and_curves_give_these_levels(void **state G_GNUC_UNUSED) {
    static const struct {
        const char *lamp;
        Value color;
        float level;
        uint8_t expected[8];
    } cases[] = {
        {"'layout':'rgb'}", {{1, 0.6f, 0.2f}}, 1, {255, 153, 51}},
        {"'layout':'GRB'}", {{1, 0.6f, 0.2f}}, 1, {153, 255, 51}},
        {"'layout':'bgr'}", {{1, 0.6f, 0.2f}}, 1, {51, 153, 255}},
        {"'layout':'dimmer'}", {{0.2f, 0.4f, 0.8f}}, 1, {204}},
        {"'layout':'rgbw'}", {{1, 0.6f, 0.2f}}, 1, {204, 102, 0, 51}},
        {"'layout':'rgba'}", {{1, 0.2f, 0}}, 1, {153, 0, 0, 102}},
        {"'layout':'rgba'}", {{0.4f, 0.6f, 0.2f}}, 1, {0, 102, 51, 102}},
        {"'layout':'rgbwa'}", {{1, 0.4f, 0.2f}}, 1, {102, 0, 0, 51, 102}},
        {"'layout':'dimmer','bits':16}", {{0.25f}}, 1, {0x40, 0}},
        {"'layout':'frgb-','bits':16}", {{1, 0.25f, 0.001f}}, 1, {255, 255, 255, 64, 0, 0, 66, 0}},
        {"'layout':'rgb','gain':2}", {{0.4f, 0.2f, 0}}, 1, {204, 102, 0}},
        {"'layout':'rgb','gain':9}", {{0.5f, 0.2f, 0}}, 1, {255, 102, 0}},
        {"'layout':'rgb','gamma':2}", {{1, 0.6f, 0.2f}}, 1, {255, 92, 10}},
        {"'layout':'dimmer','floor':0.2}", {{0}}, 1, {51}},
        {"'layout':'dimmer','floor':0.2}", {{0.5f}}, 1, {153}},
        {"'layout':'rgb','floor':'#200800'}", {{0}}, 1, {32, 8, 0}},
        /* Neither gain nor floor stands against the master. */
        {"'layout':'rgb','gain':9}", {{0.5f, 0.2f, 0}}, 0.2f, {51, 20, 0}},
        {"'layout':'dimmer','floor':0.8}", {{0}}, 0.25f, {51}},
        {"'layout':'dimmer','gamma':2}", {{1}}, 0.6f, {92}},
        {"'layout':'frgb','floor':1}", {{1, 1, 1}}, 0, {0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *lamp = g_strconcat(LAMP, cases[i].lamp, NULL);
        g_autoptr(LightRig) rig = rig_of(lamp);
        g_autoptr(LightMixer) mixer = light_mixer_new(rig);
        memset(levels, 0, sizeof levels);
        mix(mixer, 1, cases[i].level, cases[i].color, (LightFlash){0});
        if (memcmp(levels, cases[i].expected, sizeof cases[i].expected) != 0) {
            fail_msg("%s gives %d %d %d %d", lamp, levels[0], levels[1], levels[2], levels[3]);
        }
    }
}

static void smoothing_goes_by_the_clock_and_does_not_delay_a_fader(void **state G_GNUC_UNUSED) {
    const Value white = {{1, 1, 1}};
    g_autoptr(LightRig) rig = rig_of(LAMP "'layout':'dimmer','smoothing':0.5}");
    for (int frames = 1; frames <= 64; frames *= 4) {
        g_autoptr(LightMixer) mixer = light_mixer_new(rig);
        mix(mixer, 1, 1, (Value){{0}}, (LightFlash){0});
        for (int frame = 1; frame <= frames; frame++) {
            mix(mixer, 1 + 0.5 * frame / frames, 1, white, (LightFlash){0});
        }
        assert_int_equal(levels[0], 161); /* 1 - 1/e */
        mix(mixer, 1.5, 0.1f, white, (LightFlash){0});
        assert_int_equal(levels[0], 16);
        mix(mixer, 1.5, 0, white, (LightFlash){0});
        assert_int_equal(levels[0], 0);
    }
}

static void a_light_flashes_twice_a_second_but_not_in_a_blackout(void **state G_GNUC_UNUSED) {
    g_autoptr(LightRig) rig = rig_of(LAMP "'layout':'rgb'}");
    g_autoptr(LightMixer) mixer = light_mixer_new(rig);
    const LightFlash flash = {0, 3 * TIME_SECOND};
    int flashes = 0;
    for (int frame = 1, was = 0; frame < 4 * 60; frame++, was = levels[2]) {
        mix(mixer, frame / 60.0, 1, (Value){{0.2f}}, flash);
        flashes += levels[2] == 255 && !was;
    }
    assert_int_equal(flashes, 6);
    assert_int_equal(levels[0], 51);
    mix(mixer, 0.1, 0, (Value){{0}}, flash);
    assert_int_equal(levels[2], 0);
    mix(mixer, 0.1, 1, (Value){{0}}, (LightFlash){1, flash.until});
    assert_int_equal(levels[2], 0);
}

static void a_strip_runs_on_in_whole_pixels(void **state G_GNUC_UNUSED) {
    g_autoptr(GRand) random = g_rand_new_with_seed(18);
    for (int round = 0; round < 200; round++) {
        const int bytes = g_rand_int_range(random, 1, 3);
        const int footprint = bytes * g_rand_int_range(random, 3, 5);
        const int channel = g_rand_int_range(random, 1, 514 - footprint);
        g_autofree char *strip = g_strdup_printf("{'universe':7,'channel':%d,'layout':'%s','bits':%"
                                                 "d,'from':[-1,0],'to':[1,1],'count':%d}",
                                                 channel, footprint == 3 * bytes ? "rgb" : "rgbw",
                                                 8 * bytes, g_rand_int_range(random, 2, 900));
        g_autoptr(LightRig) rig = rig_of(strip);
        int next = channel - 1;
        for (size_t i = 0; i < rig->points; i++, next += footprint) {
            next = next % 512 + footprint > 512 ? (next / 512 + 1) * 512 : next;
            assert_int_equal(rig->offsets[i], next);
            assert_int_equal(rig->universes[next / 512], 7 + next / 512);
            assert_float_equal(rig->probes[i].y, (float)i / (float)(rig->points - 1), 1e-6);
            assert_float_equal(rig->probes[i].x, 2 * rig->probes[i].y - 1, 1e-6);
        }
    }
}

static void a_grid_is_wired_as_it_says(void **state G_GNUC_UNUSED) {
    static const char *const cases[][2] = {
        {"", "00 10 20 01 11 21 "},
        {",'serpentine':true", "00 10 20 21 11 01 "},
        {",'vertical':true", "00 01 10 11 20 21 "},
        {",'vertical':true,'serpentine':true", "00 01 11 10 20 21 "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *grid = g_strconcat("{'universe':0,'channel':1,'layout':'rgb','from':[0,0],"
                                            "'to':[2,1],'columns':3,'rows':2",
                                            cases[i][0], "}", NULL);
        g_autoptr(LightRig) rig = rig_of(grid);
        g_autoptr(GString) order = g_string_new(NULL);
        for (const Probe *probe = rig->probes; probe < rig->probes + rig->points; probe++) {
            g_string_append_printf(order, "%g%g ", probe->x, probe->y);
            assert_float_equal(probe->radius, 0.5, 0);
        }
        assert_string_equal(order->str, cases[i][1]);
    }
}

static void every_fault_is_named_with_its_place(void **state G_GNUC_UNUSED) {
    static const char *const cases[][2] = {
        {"", "f:1:23: 'lights' must be an array"},
        {"7", "f:2:1: a light is an object"},
        {LAMP "'layout':'rgb',}", "f:2:52: "},
        {LAMP "'layout':'rgb','gian':1}", "did you mean 'gain'"},
        {LAMP "'gain':1}", "a light needs 'layout'"},
        {LAMP "'layout':'rg'}", "f:2:47: 'layout' is"},
        {LAMP "'layout':'rgbb'}", "'layout' is"},
        {LAMP "'layout':'drgb'}", "'layout' is"},
        {LAMP "'layout':'rgb16'}", "add \"bits\": 16"},
        {LAMP "'layout':'rgb','bits':12}", "must be 8 or 16"},
        {LAMP "'layout':'rgb','count':9}", "a strip has 'from', 'to' and 'count'"},
        {LAMP "'layout':'rgb','gamma':0}", "'gamma' must be from 0.2 to 5"},
        {LAMP "'layout':'rgb','name':'a+b'}", "no '*', '?' or '+'"},
        {LAMP "'layout':'rgb','name':'a b'}", "white space"},
        {"{'universe':1,'channel':511,'layout':'rgb','at':[0,0]}", "3 channels from 511 on"},
        {"{'universe':1,'channel':1,'layout':'rgb','at':[0,0,1]}", "has no depth"},
        {"{'universe':63999,'channel':1,'layout':'rgb','from':[0,0],'to':[1,1],'count':171}",
         "past universe 63999"},
        {"{'universe':1,'channel':1,'layout':'rgb','from':[0,0],'to':[1,1],'columns':32768,"
         "'rows':32768}",
         "at most 32768 channels"},
        {LAMP "'layout':'rgb','name':'2'},\n{'universe':2,'channel':1,'layout':'rgb','at':[0,0]}",
         "f:3:1: two lights are named '2'"},
        {"{'universe':2,'channel':9,'layout':'rgb','at':[0,0],'name':'a'},\n"
         "{'universe':2,'channel':30,'layout':'dimmer','at':[0,0],'name':'b'},\n"
         "{'universe':1,'channel':1,'layout':'rgb','from':[0,0],'to':[1,1],'count':180,'name':'c'}",
         "f:4:25: light 'c' overlaps light 'a', from channel 9 of universe 2 on\n"
         "f:4:25: light 'c' overlaps light 'b', from channel 30 of universe 2 on"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(read_lights(cases[i][0], &error));
        if (!strstr(error->message, cases[i][1])) {
            fail_msg("%s: %s", cases[i][0], error->message);
        }
    }
}

static void there_is_a_limit_to_universes(void **state G_GNUC_UNUSED) {
    g_autoptr(GString) lights = g_string_new(LAMP "'layout':'rgb'}");
    for (int universe = 2; universe <= LIMIT_LIGHT_UNIVERSES + 1; universe++) {
        light_rig_free(rig_of(lights->str));
        g_string_append_printf(lights, ",{'universe':%d,'channel':1,'layout':'d','at':[0,0]}",
                               universe);
    }
    g_autoptr(GError) error = NULL;
    assert_null(read_lights(lights->str, &error));
    assert_non_null(strstr(error->message, "in 128 universes"));
}

static void discovery_lists_the_universes_in_order(void **state G_GNUC_UNUSED) {
    uint8_t packet[SACN_DISCOVERY_BYTES];
    assert_int_equal(sacn_write_discovery(&(DmxSender){0}, (int[]){256, 2, 1}, 3, packet), 126);
    assert_memory_equal(packet + 16, "\x70\x6e\0\0\0\x08", 6);
    assert_memory_equal(packet + 38, "\x70\x58\0\0\0\x02", 6);
    assert_memory_equal(packet + 112, "\x70\x0e\0\0\0\x01\0\0\0\x01\0\x02\x01\0", 14);
}

static void note_change(void *told, size_t light, GByteArray *channels) {
    g_string_append_printf(told, "%zu", light);
    light_write_json(channels, told);
}

static void messages_tell_of_changes_and_of_all_once_a_second(void **state G_GNUC_UNUSED) {
    g_autoptr(LightRig) rig =
        rig_of(LAMP "'layout':'d'},{'universe':1,'channel':5,'layout':'rgb','at':[0,0]}");
    LightChanges *changes = light_changes_new(rig);
    g_autoptr(GString) told = g_string_new(NULL);
    uint8_t now[DMX_CHANNELS] = {7, [4] = 100, 10};
    for (Time tenth = 0; tenth <= 10; tenth++) {
        now[6] = tenth >= 5 ? 255 : 0;
        light_changes_run(changes, now, tenth * TIME_SECOND / 10, note_change, told);
    }
    assert_string_equal(told->str, "0[7]1[100,10,0]1[100,10,255]0[7]1[100,10,255]");
    light_changes_free(changes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layouts_and_curves_give_these_levels),
        cmocka_unit_test(smoothing_goes_by_the_clock_and_does_not_delay_a_fader),
        cmocka_unit_test(a_light_flashes_twice_a_second_but_not_in_a_blackout),
        cmocka_unit_test(a_strip_runs_on_in_whole_pixels),
        cmocka_unit_test(a_grid_is_wired_as_it_says),
        cmocka_unit_test(every_fault_is_named_with_its_place),
        cmocka_unit_test(there_is_a_limit_to_universes),
        cmocka_unit_test(discovery_lists_the_universes_in_order),
        cmocka_unit_test(messages_tell_of_changes_and_of_all_once_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
