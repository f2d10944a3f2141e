/* TUIO packets, as liblo writes them, to touches. */
#include "messages.h"
#include "venue/tuio_trackers.h"

#include <lo/lo.h>

typedef struct {
    Diagnostics *diagnostics;
    Trackers *trackers;
    const char *sender;
    Time now;
} Wire;

static void stay_quiet(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                       const char *text G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
}

static int setup(void **state) {
    Wire *wire = *state = g_new(Wire, 1);
    *wire = (Wire){diagnostics_new("tuio"), .sender = "192.0.2.1", .now = TIME_SECOND};
    wire->trackers = trackers_new(wire->diagnostics);
    return 0;
}

static int teardown(void **state) {
    g_autofree Wire *wire = *state;
    trackers_free(wire->trackers);
    diagnostics_free(wire->diagnostics);
    return 0;
}

static void add_word(lo_message message, const char *word) {
    char *end = NULL;
    const double number = g_ascii_strtod(word, &end);
    if (*end) {
        lo_message_add_string(message, word);
    } else if (strpbrk(word, ".n")) {
        lo_message_add_float(message, (float)number);
    } else {
        lo_message_add_int32(message, (int32_t)number);
    }
}

/* From messages with ", " between them, and a space between arguments. */
static GBytes *bundle_of(const char *address, const char *text) {
    lo_bundle bundle = lo_bundle_new(LO_TT_IMMEDIATE);
    g_auto(GStrv) lines = g_strsplit(text, ", ", -1);
    for (char **line = lines; *line; line++) {
        lo_message message = lo_message_new();
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        for (char **word = words; *word; word++) {
            add_word(message, *word);
        }
        lo_bundle_add_message(bundle, address, message);
    }
    size_t length = 0;
    void *bytes = lo_bundle_serialise(bundle, NULL, &length);
    lo_bundle_free_recursive(bundle);
    return g_bytes_new_take(bytes, length);
}

static void hear(Wire *wire, GBytes *packet) {
    trackers_hear(wire->trackers, wire->sender, g_bytes_get_data(packet, NULL),
                  g_bytes_get_size(packet), wire->now);
    g_bytes_unref(packet);
}

G_GNUC_PRINTF(3, 4) static void tell(Wire *wire, const char *address, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    hear(wire, bundle_of(address, text));
}

#define CURSORS(...) tell(wire, "/tuio/2Dcur", __VA_ARGS__)
#define BLOBS(...) tell(wire, "/tuio/2Dblb", __VA_ARGS__)

static TuioView view_of(const Wire *wire) {
    TuioView view;
    trackers_view(wire->trackers, wire->now, &view);
    return view;
}

static char *touches_of(const Wire *wire) {
    const SurfaceFingers fingers = view_of(wire).fingers;
    GString *text = g_string_new("");
    for (int i = 0; i < fingers.count; i++) {
        g_string_append_printf(text, "(%g %g)", fingers.points[i].x, fingers.points[i].y);
    }
    return g_string_free(text, FALSE);
}

#define assert_touches(expected)                                                                   \
    do {                                                                                           \
        g_autofree char *touches_ = touches_of(wire);                                              \
        assert_string_equal(touches_, expected);                                                   \
    } while (0)

static void assert_last_problem(const Wire *wire, const char *words) {
    g_autoptr(cJSON) json = diagnostics_to_json(wire->diagnostics);
    const char *problem = cJSON_GetStringValue(member(json, "problems.0.message"));
    if (!problem || !strstr(problem, words)) {
        fail_msg("'%s' is not in '%s'", words, problem ? problem : "");
    }
}

static void a_frame_counts_once_it_is_closed(void **state) {
    Wire *wire = *state;
    CURSORS("alive 7 8 9, set 7 .1 .2 0. 0. 0., set 8 .3 .4 0. 0. 0.");
    assert_touches("");
    CURSORS("fseq 1");
    assert_touches("(0.1 0.2)(0.3 0.4)");
    CURSORS("set 8 .5 .6, set 7 .9 .9, alive 8., fseq 2.");
    assert_touches("(0.5 0.6)");
    CURSORS("alive, fseq 3");
    assert_touches("");
}

static void a_frame_may_be_split(void **state) {
    Wire *wire = *state;
    CURSORS("alive 1 2, set 1 .1 .1, fseq 5");
    CURSORS("alive 1 2, set 2 .2 .2, fseq 5");
    assert_touches("(0.1 0.1)(0.2 0.2)");
    CURSORS("set 3 .3 .3, fseq -1");
    assert_touches("(0.1 0.1)(0.2 0.2)");
    CURSORS("alive 2 3, fseq 6");
    assert_touches("(0.2 0.2)(0.3 0.3)");

    const char *const unbundled[] = {"source table", "alive 2", "set 2 .7 .7", "fseq 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(unbundled); i++) {
        CURSORS("%s", unbundled[i]);
    }
    assert_touches("(0.2 0.2)(0.3 0.3)(0.7 0.7)");
}

static void a_late_frame_is_dropped_and_a_redundant_one_is_not(void **state) {
    Wire *wire = *state;
    CURSORS("alive 1, set 1 .5 .5, fseq 50");
    CURSORS("alive 1 2, set 1 .4 .4, set 2 .1 .1, fseq 49");
    CURSORS("alive, fseq 48");
    CURSORS("alive 1, fseq 51");
    assert_touches("(0.5 0.5)");
    CURSORS("alive 1, set 1 .6 .6, fseq -1");
    CURSORS("alive, fseq 50");
    assert_touches("(0.6 0.6)");
}

static void a_tracker_may_start_counting_again(void **state) {
    Wire *wire = *state;
    CURSORS("alive 1, set 1 .1 .1, fseq 2147483647");
    CURSORS("alive 1, set 1 .2 .2, fseq 40");
    assert_touches("(0.2 0.2)");
    for (int frame = 1; frame <= 3; frame++) {
        assert_touches("(0.2 0.2)");
        CURSORS("alive 1, set 1 .3 .3, fseq %d", frame);
    }
    assert_touches("(0.3 0.3)");
    wire->now += 2 * TIME_SECOND;
    CURSORS("alive 1, set 1 .4 .4, fseq 1");
    assert_touches("(0.4 0.4)");
}

static void a_finger_rests_until_its_tracker_is_silent(void **state) {
    Wire *wire = *state;
    CURSORS("alive 1, set 1 .5 .25, fseq 1");
    for (int second = 0; second < 10; second++) {
        wire->now += TIME_SECOND * 11 / 10;
        assert_touches("(0.5 0.25)");
        CURSORS("alive 1, fseq -1");
    }
    assert_int_equal(view_of(wire).until, wire->now + 2 * TIME_SECOND);
    wire->now += 2 * TIME_SECOND;
    assert_touches("");
    assert_int_equal(view_of(wire).tracker_count, 0);
    assert_int_equal(view_of(wire).until, TIME_NEVER);
    CURSORS("alive 1, fseq 2");
    assert_touches("(0.5 0.25)");
}

static void a_finger_in_both_profiles_is_one_touch(void **state) {
    Wire *wire = *state;
    CURSORS("alive 1, set 1 .1 .1, fseq 9");
    BLOBS("alive 1 2, set 1 .15 .15 0. .1 .1 .01 0. 0. 0. 0. 0., set 2 .8 .8, fseq 3");
    assert_touches("(0.1 0.1)(0.8 0.8)");
    CURSORS("alive, fseq 10");
    assert_touches("(0.15 0.15)(0.8 0.8)");
}

static void trackers_keep_their_own_ids_and_numbers(void **state) {
    Wire *wire = *state;
    CURSORS("source left@a, alive 1, set 1 .1 .1, fseq 50");
    CURSORS("source right@a, alive 1, set 1 .2 .2, fseq 40");
    CURSORS("alive 1, set 1 .3 .3, fseq 30");
    wire->sender = "192.0.2.2";
    wire->now += TIME_SECOND;
    CURSORS("alive 1, set 1 .4 .4, fseq 20");
    assert_touches("(0.1 0.1)(0.2 0.2)(0.3 0.3)(0.4 0.4)");
    wire->now += TIME_SECOND;
    assert_touches("(0.4 0.4)");
}

static void junk_is_named_and_moves_nothing(void **state) {
    static const char *const cases[][2] = {
        {"set 1 nan .5", "finite numbers"},     {"set 1 640 360", "not pixels"},
        {"set 1 .5 inf", "finite numbers"},     {"alive one", "whole numbers"},
        {"set 1 .5", "finite numbers"},         {"alive 1.5", "whole numbers"},
        {"source 3", "the tracker's name"},     {"fseq", "the frame's number"},
        {"7 up", "starts with source, alive,"},
    };
    Wire *wire = *state;
    CURSORS("alive 1, set 1 -.01 1.02, fseq 1");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        CURSORS("%s, fseq -1", cases[i][0]);
        assert_last_problem(wire, cases[i][1]);
        assert_touches("(0 1)");
    }
    tell(wire, "/tuio/2Dobj", "source a, alive, fseq -1");
    assert_last_problem(wire, "starts with");
    tell(wire, "/tuio2/frm", "1");
    assert_last_problem(wire, "/tuio2/frm from 192.0.2.1: only /tuio/2Dcur");
    hear(wire, g_bytes_new("junk", 4));
    assert_last_problem(wire, "neither an OSC message nor a bundle");
    assert_touches("(0 1)");
}

static void touches_and_trackers_are_bounded(void **state) {
    Wire *wire = *state;
    g_autoptr(GString) crowd = g_string_new("alive");
    for (int id = 0; id < 500; id++) {
        g_string_append_printf(crowd, " %d", id);
        CURSORS("set %d .5 .5", id);
    }
    CURSORS("%s, fseq 1", crowd->str);
    assert_int_equal(view_of(wire).fingers.count, SURFACE_FINGERS);
    assert_last_problem(wire, "too many touches");

    CURSORS("alive 0, fseq 2");
    for (int i = 0; i < 100; i++) {
        CURSORS("source idle%d, alive, fseq 1", i);
    }
    assert_touches("(0.5 0.5)");
    for (int i = 0; i < 100; i++) {
        CURSORS("source busy%d, alive 1, set 1 .1 .1, fseq 1", i);
    }
    assert_last_problem(wire, "too many trackers");
    assert_int_equal(view_of(wire).fingers.count, TUIO_TRACKERS_MAX);
}

static void a_long_name_is_cut_between_characters(void **state) {
    Wire *wire = *state;
    g_autoptr(GString) name = g_string_new("\xff");
    while (name->len < 300) {
        g_string_append(name, "火");
    }
    CURSORS("source %s, alive, fseq 1", name->str);
    const TuioView view = view_of(wire);
    assert_int_equal(strlen(view.trackers[0].name.source), 126);
    assert_true(g_utf8_validate(view.trackers[0].name.source, -1, NULL));
}

#define WIRE_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void) {
    g_log_set_default_handler(stay_quiet, NULL);
    const struct CMUnitTest tests[] = {
        WIRE_TEST(a_frame_counts_once_it_is_closed),
        WIRE_TEST(a_frame_may_be_split),
        WIRE_TEST(a_late_frame_is_dropped_and_a_redundant_one_is_not),
        WIRE_TEST(a_tracker_may_start_counting_again),
        WIRE_TEST(a_finger_rests_until_its_tracker_is_silent),
        WIRE_TEST(a_finger_in_both_profiles_is_one_touch),
        WIRE_TEST(trackers_keep_their_own_ids_and_numbers),
        WIRE_TEST(junk_is_named_and_moves_nothing),
        WIRE_TEST(touches_and_trackers_are_bounded),
        WIRE_TEST(a_long_name_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
