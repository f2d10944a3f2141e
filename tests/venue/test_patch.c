/* The DMX patch, and the commands that moving faders send through it. */
#include "messages.h"
#include "registry.h"
#include "venue/faders.h"

#include <string.h>

static Rig *rig;

static Patch *read_text(const char *text, Error *error) {
    return patch_read(text, strlen(text), test_vocabulary(), error);
}

static Patch *read_entries(const char *entries, Error *error) {
    g_autofree char *text = g_strdup_printf("{'version':1,'smooth':0,'channels':[\n%s]}", entries);
    return read_text(g_strdelimit(text, "'", '"'), error);
}

static Patch *patch_of(const char *entries) {
    Error error;
    Patch *patch = read_entries(entries, &error);
    if (!patch) {
        fail_msg("%s: %s", error.path, error.message);
    }
    return patch;
}

#define FOLLOW(faders, ...)                                                                        \
    faders_follow(faders, &(DmxFrame){{__VA_ARGS__}, .count = sizeof((uint8_t[]){__VA_ARGS__})})
#define SET(name, param, value) "{'cmd':'set','name':'" name "','params':{'" param "':" value "}}"

static void only_what_moves_is_sent(void **state G_GNUC_UNUSED) {
    g_autoptr(Patch) patch = patch_of("{'channel':1,'name':'stage','param':'brightness'},"
                                      "{'channel':2,'param':'speed','min':2,'max':0,'bits':16}");
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    assert_messages(FOLLOW(faders, 0, 0), SET("stage", "brightness", "0"));
    assert_messages(FOLLOW(faders, 0, 0, 0), SET("*", "speed", "2"));
    assert_messages(FOLLOW(faders, 0, 0, 0, 99), "");
    assert_messages(FOLLOW(faders, 255, 0, 0), SET("stage", "brightness", "1"));
    assert_messages(FOLLOW(faders, 255, 0x33, 0x33), SET("*", "speed", "1.6"));
    assert_messages(FOLLOW(faders, 255, 255, 255), SET("*", "speed", "0"));
}

static void a_blackout_fader_that_is_found_down_lifts_nothing(void **state G_GNUC_UNUSED) {
    g_autoptr(Patch) patch = patch_of("{'channel':1,'name':'stage','param':'blackout'}");
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    assert_messages(FOLLOW(faders, 0), "");
    assert_messages(FOLLOW(faders, 255), "{'cmd':'blackout','on':true}");
    assert_messages(FOLLOW(faders, 0), "{'cmd':'blackout','on':false}");
}

static void parts_take_channels_in_turn(void **state G_GNUC_UNUSED) {
    g_autoptr(Patch) patch =
        patch_of("{'channel':1,'param':'core_color','pickup':true},"
                 "{'channel':4,'param':'position','min':[-1,0.5],'max':[1,0.5],"
                 "'pickup':true},"
                 "{'channel':5,'param':'steer','max':[1,1],'pickup':true},"
                 "{'channel':8,'param':'layer','min':0,'max':3,'pickup':true}");
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    assert_messages(FOLLOW(faders, 0, 0, 0, 0, 0, 0, 0, 0), "");
    assert_messages(FOLLOW(faders, 255, 51, 0, 255),
                    SET("*", "core_color", "[1,0.2,0]") SET("*", "position", "[1,0.5,0]"));
    assert_messages(
        FOLLOW(faders, 255, 51, 0, 0, 255, 0, 255, 100),
        SET("*", "position",
            "[-1,0.5,0]") "{'cmd':'steer','name':'*','point':[1,-1,0],'strength':2}" SET("*",
                                                                                         "layer",
                                                                                         "1"));
    assert_messages(FOLLOW(faders, 255, 51, 0, 0, 255, 0, 0),
                    "{'cmd':'steer','name':'*','point':null,'strength':0}");
}

static void objects_and_the_stage_each_have_their_own_wind(void **state G_GNUC_UNUSED) {
    g_autoptr(Patch) patch =
        patch_of("{'channel':1,'name':'stage','param':'wind','min':[0,0],'max':[1,0]},"
                 "{'channel':2,'name':'candle*','param':'wind','min':[0,0],'max':[-2,0]},"
                 "{'channel':3,'param':'wind','pickup':true}");
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    g_ptr_array_unref(FOLLOW(faders, 0, 0, 0, 0, 0));
    assert_messages(FOLLOW(faders, 255, 0, 0, 0, 0), SET("stage", "wind", "[1,0,0]"));
    assert_messages(FOLLOW(faders, 255, 255, 0, 0, 0), SET("candle*", "wind", "[-2,0,0]"));
    assert_messages(FOLLOW(faders, 255, 255, 255, 0, 0), SET("*", "wind", "[4,-4,-4]"));
}

static void a_command_runs_as_its_range_is_entered(void **state G_GNUC_UNUSED) {
    g_autoptr(Patch) patch =
        patch_of("{'channel':1,'command':{'cmd':'clear'}},"
                 "{'channel':1,'from':10,'to':19,'command':{'cmd':'when.clear'}},"
                 "{'channel':2,'name':'stage','param':'blackout'}");
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    assert_messages(FOLLOW(faders, 255, 200), "{'cmd':'blackout','on':true}");
    assert_messages(FOLLOW(faders, 19, 128), "{'cmd':'when.clear'}");
    assert_messages(FOLLOW(faders, 10, 127), "{'cmd':'blackout','on':false}");
    assert_messages(FOLLOW(faders, 128, 0), "{'cmd':'clear'}");
    assert_messages(FOLLOW(faders, 255, 0), "");
}

static void a_fade_takes_the_dimmers_and_the_signal_brings_them_back(void **state G_GNUC_UNUSED) {
    g_autoptr(Patch) patch = patch_of("{'channel':1,'name':'stage','param':'brightness'},"
                                      "{'channel':2,'param':'intensity','pickup':true},"
                                      "{'channel':3,'param':'speed'}");
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    g_ptr_array_unref(FOLLOW(faders, 255, 0, 9));
    assert_messages(faders_fade_out(faders, NULL, 0), SET("stage", "brightness", "0"));
    assert_messages(FOLLOW(faders, 255, 0, 9), SET("stage", "brightness", "1"));
}

#define SIGNAL(name, value) "{'cmd':'signal','name':'" name "','value':" value "}"

static void a_channel_feeds_a_signal(void **state G_GNUC_UNUSED) {
    g_autoptr(Patch) patch = patch_of("{'channel':1,'signal':'stage','pickup':true},"
                                      "{'channel':2,'signal':'door','bits':16,'min':1,'max':0}");
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    assert_messages(FOLLOW(faders, 0, 0, 0), SIGNAL("door", "1"));
    assert_messages(FOLLOW(faders, 51, 0x33, 0x33), SIGNAL("stage", "0.2") SIGNAL("door", "0.8"));
    assert_messages(FOLLOW(faders, 51, 0x33, 0x33), "");
    assert_messages(faders_fade_out(faders, NULL, TIME_SECOND),
                    SIGNAL("stage", "0") SIGNAL("door", "0"));
    assert_messages(FOLLOW(faders, 51, 0x33, 0x33), SIGNAL("stage", "0.2") SIGNAL("door", "0.8"));
}

static void faults_name_their_place(void **state G_GNUC_UNUSED) {
    static const char *const cases[][3] = {
        {"{'channel':0,'param':'speed'}", "channels[0].channel", "line 2, column 12"},
        {"{'channel':1,'param':'sped'}", "channels[0].param", "did you mean 'speed'"},
        {"{'channel':1,'param':'brightness'}", "channels[0].param", "\"name\": \"stage\""},
        {"{'chanel':1,'param':'speed'}", "channels[0].chanel", "did you mean 'channel'"},
        {"{'channel':1}", "channels[0]", "'param' or 'command'"},
        {"{'channel':1,'param':'speed','max':9}", "channels[0].max", "8"},
        {"{'channel':1,'param':'speed','min':1,'max':1}", "channels[0].max", "does nothing"},
        {"{'channel':1,'param':'speed','bits':12}", "channels[0].bits", "8 or 16"},
        {"{'channel':1,'param':'speed','from':1}", "channels[0].from", "does not go with"},
        {"{'channel':1,'param':'speed','name':'a b'}", "channels[0].name", "name"},
        {"{'channel':1,'signal':'a*'}", "channels[0].signal", "'*'"},
        {"{'channel':1,'signal':3}", "channels[0].signal", "must be a string"},
        {"{'channel':1,'signal':'a','max':2}", "channels[0].max", "1"},
        {"{'channel':1,'signal':'a','name':'b'}", "channels[0].name", "does not go with 'signal'"},
        {"{'channel':1,'signal':'a','param':'speed'}", "channels[0].signal", "with 'param'"},
        {"{'channel':511,'param':'core_color'}", "channels[0].channel", "3 channels"},
        {"{'channel':1,'param':'speed','bits':16},\n{'channel':2,'param':'scale'}",
         "channels[1].channel", "line 3"},
        {"{'channel':1,'command':{'cmd':'claer'}}", "channels[0].command.cmd", "'clear'"},
        {"{'channel':1,'command':{'cmd':'venue'}}", "channels[0].command.cmd", "closed"},
        {"{'channel':1,'command':{'cmd':'set','name':'a','params':{'sped':1}}}",
         "channels[0].command.params.sped", "'speed'"},
        {"{'channel':1 'param':'speed'}", "", "line 2, column 14"},
        {"", "channels", "1 to"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Error error;
        assert_null(read_entries(cases[i][0], &error));
        assert_string_equal(error.path, cases[i][1]);
        if (!strstr(error.message, cases[i][2])) {
            fail_msg("%s gives: %s", cases[i][0], error.message);
        }
    }
    Error error;
    assert_null(read_text("{\"version\": 2, \"fixtures\": []}", &error));
    assert_non_null(strstr(error.message, "newer"));
    assert_null(read_text("\r\n", &error));
    assert_string_equal(error.message, "the file is empty");
    assert_null(read_text("[]", &error));
    assert_string_equal(error.path, "version");
}

static void a_file_from_windows_reads_the_same(void **state G_GNUC_UNUSED) {
    Error error;
    g_autoptr(Patch) patch =
        read_text("\xEF\xBB\xBF{\r\n\t\"channels\": [{\"comment\": \"Bühne\", \"channel\": 7.0, "
                  "\"param\": \"speed\"}],\r\n\t\"version\": 1\r\n}\r\n\r\n",
                  &error);
    assert_non_null(patch);
    assert_int_equal(patch->entries[0].start, 6);
}

static void send_all(GPtrArray *messages) {
    for (guint i = 0; i < messages->len; i++) {
        Call *call = dispatch_new(rig->control, NULL, message_steal(messages->pdata[i]), rig->now);
        if (dispatch_conclude(call, dispatch_begin(call, true))) {
            fail_msg("%s gives %s", ((const Message *)messages->pdata[i])->origin, call->text->str);
        }
        dispatch_free(call);
    }
    g_ptr_array_unref(messages);
}

static void a_patch_of_version_1_is_read(void **state G_GNUC_UNUSED) {
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(PROMISES_DIR "/patch-1.json", &text, NULL, NULL));
    g_autoptr(Patch) patch = read_text(text, &(Error){0});
    assert_true(patch && patch->count == 6);
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    g_ptr_array_unref(FOLLOW(faders, 0, 0, 0, 0, 0));
    assert_messages(FOLLOW(faders, 0, 0, 0, 0, 12), "{'cmd':'show.play','name':'act'}");
}

static void the_manuals_patch_is_read(void **state G_GNUC_UNUSED) {
    g_autofree char *manual = NULL;
    assert_true(g_file_get_contents(DOCS_DIR "/integrations.md", &manual, NULL, NULL));
    const char *start = strstr(manual, "{\"version\"");
    assert_non_null(start);
    g_auto(GStrv) parts = g_strsplit(start, "```", 2);
    g_autoptr(Patch) patch = read_text(parts[0], &(Error){0});
    assert_non_null(patch);
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    g_ptr_array_unref(FOLLOW(faders, 0, 0, 0, 0, 0));
    assert_messages(FOLLOW(faders, 0, 0, 0, 0, 25), "{'cmd':'show.play','name':'act2'}");
}

static void the_built_in_patch_suits_the_fires(void **state G_GNUC_UNUSED) {
    g_autoptr(GBytes) bytes = patch_built_in();
    Error error;
    g_autoptr(Patch) patch = read_text(g_bytes_get_data(bytes, NULL), &error);
    assert_non_null(patch);
    g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
    accepted(rig, "{'cmd':'spawn','effect':'flame'}");
    accepted(rig, "{'cmd':'spawn','effect':'blaze'}");
    DmxFrame frame = {.levels = {255}, .count = DMX_CHANNELS};
    assert_messages(faders_follow(faders, &frame),
                    "{'cmd':'set','name':'stage','params':{'brightness':1},'duration':0.04}");
    for (int level = 255; level >= 0; level -= 51) {
        memset(frame.levels, level, 17);
        send_all(faders_follow(faders, &frame));
    }
}

static void a_damaged_patch_is_refused_or_stays_in_the_universe(void **state G_GNUC_UNUSED) {
    g_autoptr(GBytes) whole = patch_built_in();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    DmxFrame frame = {.count = DMX_CHANNELS};
    memset(frame.levels, 200, DMX_CHANNELS);
    int read = 0;
    for (int round = 0; round < 4000; round++) {
        g_autoptr(GBytes) bytes =
            damaged(random, g_bytes_get_data(whole, NULL), g_bytes_get_size(whole));
        g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
        Error error = {0};
        g_autoptr(Patch) patch = read_text(text, &error);
        assert_true(patch || (error.code != ERROR_NONE && *error.message));
        for (size_t i = 0; patch && i < patch->count; i++) {
            assert_in_range(patch->entries[i].start + patch->entries[i].span, 1, DMX_CHANNELS);
        }
        if (patch) {
            g_autoptr(Faders) faders = faders_new(patch, test_vocabulary());
            g_ptr_array_unref(faders_follow(faders, &frame));
            read++;
        }
    }
    assert_true(read > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_moves_is_sent),
        cmocka_unit_test(a_blackout_fader_that_is_found_down_lifts_nothing),
        cmocka_unit_test(parts_take_channels_in_turn),
        cmocka_unit_test(objects_and_the_stage_each_have_their_own_wind),
        cmocka_unit_test(a_command_runs_as_its_range_is_entered),
        cmocka_unit_test(a_fade_takes_the_dimmers_and_the_signal_brings_them_back),
        cmocka_unit_test(a_channel_feeds_a_signal),
        cmocka_unit_test(faults_name_their_place),
        cmocka_unit_test(a_file_from_windows_reads_the_same),
        cmocka_unit_test(a_patch_of_version_1_is_read),
        cmocka_unit_test(the_manuals_patch_is_read),
        cmocka_unit_test(the_built_in_patch_suits_the_fires),
        cmocka_unit_test(a_damaged_patch_is_refused_or_stays_in_the_universe),
    };
    rig = rig_new(registry_catalog(), NULL);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    rig_free(rig);
    return failed;
}
