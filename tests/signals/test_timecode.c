/* A show behind libltc's encoder and our reader, on a clock that is wound by hand. */
#include "control/playback.h"
#include "fake_catalog.h"
#include "rig.h"
#include "signals/ltc.h"

#include <ltc.h>

/* A machine that plays timecode, and the hearth that listens. */
typedef struct {
    Rig *rig;
    Inputs inputs;
    LtcReader *reader;
    TimecodeReading reading;
    LTCEncoder *encoder;
    TimecodeRate rate;
    int64_t frame; /* the next to be played */
    float level;
    Time start;
    int64_t samples;
    GRand *random;
} Deck;

static TimecodeReading read_code(void *deck) {
    return ((Deck *)deck)->reading;
}

static void locate(Deck *deck, const char *code) {
    TimecodeLabel label;
    assert_true(timecode_parse(code, &label));
    ltc_encoder_set_timecode(deck->encoder,
                             &(SMPTETimecode){"+0000", .hours = label.hours, .mins = label.minutes,
                                              .secs = label.seconds, .frame = label.frames});
    deck->frame = timecode_frame(deck->rate, label);
}

static Deck deck_new(TimecodeRate rate, double speed) {
    const double fps = rate == TIMECODE_DROP ? 30000.0 / 1001 : timecode_fps[rate];
    Deck deck = {rig_new(&fake_catalog, NULL),
                 .reader = ltc_reader_new(0),
                 .encoder =
                     ltc_encoder_create(SOUND_RATE / speed, fps,
                                        rate == TIMECODE_25 ? LTC_TV_625_50 : LTC_TV_525_60, 0),
                 .rate = rate,
                 .level = 0.5f,
                 .random = g_rand_new_with_seed(rate)};
    deck.start = deck.rig->now;
    return deck;
}

static void deck_clear(Deck *deck) {
    rig_free(deck->rig);
    ltc_reader_free(deck->reader);
    ltc_encoder_free(deck->encoder);
    g_rand_free(deck->random);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Deck, deck_clear)

/* The fade lasts an hour. */
static void load_show(Deck *deck) {
    deck->inputs = (Inputs){.self = deck, .timecode = read_code};
    deck->rig->control->desc.inputs = &deck->inputs;
    accepted(deck->rig,
             "{'cmd':'show.load','play':true,'show':{'timecode':{'start':'01:00:00:00','fps':%g},'"
             "cues':["
             "{'at':'01:00:00:00','cmd':'spawn','effect':'ember','name':'a','params':{'height':0}},"
             "{'cmd':'set','name':'a','params':{'height':3.6},'duration':3600},"
             "{'at':'01:00:12:00','cmd':'spawn','effect':'mist','name':'b'},"
             "{'after':'02:00:00:00','cmd':'clear'}]}}",
             timecode_fps[deck->rate]);
}

typedef enum {
    RUNNING,
    UNPLUGGED,
    STOPPED,
    PARKED
} DeckMode;

/* Each frame's sound arrives up to 15 ms late. */
static void roll(Deck *deck, DeckMode mode, double seconds) {
    for (long i = 0; i < MAX(lround(seconds * timecode_fps[deck->rate]), 1); i++) {
        ltc_encoder_encode_frame(deck->encoder);
        ltcsnd_sample_t *bytes = NULL;
        const int count = ltc_encoder_get_bufferptr(deck->encoder, &bytes, 1);
        float samples[2200];
        const float level = mode == RUNNING || mode == PARKED ? deck->level : 0;
        for (int j = 0; j < count; j++) {
            samples[j] = level * (float)(bytes[j] - 128) / 128;
        }
        if (mode == RUNNING || mode == UNPLUGGED) {
            ltc_encoder_inc_timecode(deck->encoder);
            deck->frame++;
        }
        const Time late = g_rand_int_range(deck->random, 0, 15000);
        const Time at = deck->start + sound_span(deck->samples) + late;
        deck->reading = ltc_reader_hear(
            deck->reader, &(Chunk){at, .samples = samples, .count = count, .channels = 1});
        deck->samples += count;
        deck->rig->now = deck->start + sound_span(deck->samples);
        pass(deck->rig, 0);
    }
}

static double show_seconds(const Deck *deck) {
    return time_to_seconds(player_position(deck->rig->control->player, deck->rig->now).time);
}

static double code_seconds(const Deck *deck) {
    return time_to_seconds(timecode_time(
        deck->rate, deck->frame - timecode_frame(deck->rate, (TimecodeLabel){.hours = 1})));
}

static void assert_in_step(const Deck *deck) {
    assert_near(show_seconds(deck), code_seconds(deck), 1 / timecode_fps[deck->rate]);
}

static void assert_status(Deck *deck, const char *lock, const char *state) {
    const cJSON *reply = state_of(deck->rig);
    assert_string_equal(cJSON_GetStringValue(member(reply, "timecode.lock")), lock);
    assert_string_equal(cJSON_GetStringValue(member(reply, "show.state")), state);
}

static void every_label_is_the_one_that_libltc_counts(void **state G_GNUC_UNUSED) {
    for (TimecodeRate rate = TIMECODE_24; rate < TIMECODE_RATE_COUNT; rate++) {
        LTCFrame frame;
        ltc_frame_reset(&frame);
        frame.dfbit = rate == TIMECODE_DROP;
        for (int64_t count = 0; count < 21 * 60 * 30; count++) {
            SMPTETimecode theirs;
            ltc_frame_to_time(&theirs, &frame, 0);
            TimecodeLabel ours;
            assert_true(
                timecode_parse(timecode_text(rate, timecode_time(rate, count)).text, &ours));
            assert_memory_equal(
                &ours, (&(TimecodeLabel){theirs.hours, theirs.mins, theirs.secs, theirs.frame}),
                sizeof ours);
            assert_true(timecode_exists(rate, ours) && timecode_frame(rate, ours) == count);
            ltc_frame_increment(&frame, (int)lround(timecode_fps[rate]), LTC_TV_525_60, 0);
        }
    }
}

static void it_locks_within_half_a_second_at_every_rate_and_level(void **state G_GNUC_UNUSED) {
    for (int i = 0; i < 8; i++) {
        g_auto(Deck) deck = deck_new(TIMECODE_24 + i / 2, 1);
        deck.level = i % 2 ? 0.9f : -0.005f;
        load_show(&deck);
        roll(&deck, STOPPED, 1);
        assert_status(&deck, "none", "stopped");
        locate(&deck, "01:00:59:10");
        roll(&deck, RUNNING, 0.3);
        assert_status(&deck, "locked", "playing");
        assert_non_null(member(deck.rig->reply, "objects.b"));
        assert_near(json_number_at(member(deck.rig->reply, "timecode"), "fps"),
                    timecode_fps[deck.rate], 1e-6);
        for (int frame = 0; frame < 40; frame++) {
            assert_in_step(&deck);
            roll(&deck, RUNNING, 0);
        }
    }
}

static void it_holds_a_fast_source_for_an_hour_and_relights_nothing(void **state G_GNUC_UNUSED) {
    g_auto(Deck) deck = deck_new(TIMECODE_25, 1.001);
    load_show(&deck);
    locate(&deck, "00:59:59:00");
    roll(&deck, RUNNING, 0.6);
    assert_status(&deck, "locked", "stopped");
    roll(&deck, RUNNING, 14);
    const uint64_t rev = scene_rev(deck.rig->scene);
    while (code_seconds(&deck) < 3590) {
        roll(&deck, RUNNING, 5);
        assert_in_step(&deck);
        assert_near(1000 * pose_of(deck.rig, 1).params[COMMON_COUNT].v[0], code_seconds(&deck),
                    0.04);
    }
    assert_near(time_to_seconds(deck.rig->now - deck.start) * 1.001, code_seconds(&deck) + 1, 0.1);
    assert_int_equal(scene_rev(deck.rig->scene), rev);
    assert_int_equal(snapshot_of(deck.rig)->jumps, 0);
}

static void
it_runs_through_a_dropout_and_holds_at_a_stop_without_relighting(void **state G_GNUC_UNUSED) {
    g_auto(Deck) deck = deck_new(TIMECODE_30, 1);
    load_show(&deck);
    locate(&deck, "01:00:07:00");
    roll(&deck, RUNNING, 1);
    const uint64_t jumps = snapshot_of(deck.rig)->jumps;
    roll(&deck, UNPLUGGED, 2);
    assert_status(&deck, "freewheel", "playing");
    for (int frame = 0; frame < 30; frame++) {
        assert_in_step(&deck);
        roll(&deck, RUNNING, 0);
    }
    accepted(deck.rig, "{'cmd':'set','name':'a','params':{'scale':3}}");
    roll(&deck, STOPPED, 3);
    assert_status(&deck, "stopped", "paused");
    assert_json(deck.rig->reply, "timecode.code", "'01:00:11:00'");
    const double held = show_seconds(&deck);
    roll(&deck, STOPPED, 2);
    assert_near(show_seconds(&deck), held, 0);

    roll(&deck, RUNNING, 0.3);
    assert_status(&deck, "locked", "playing");
    assert_in_step(&deck);
    assert_null(member(deck.rig->reply, "objects.b"));
    assert_json(deck.rig->reply, "objects.a.params.scale", "3");
    roll(&deck, PARKED, 0.3);
    assert_status(&deck, "stopped", "paused");
    assert_in_step(&deck);
    assert_int_equal(snapshot_of(deck.rig)->jumps, jumps);
}

static void it_follows_a_jump_and_a_rewind_to_before_the_start(void **state G_GNUC_UNUSED) {
    g_auto(Deck) deck = deck_new(TIMECODE_DROP, 1);
    load_show(&deck);
    static const char *const places[] = {"01:30:00;00", "01:00:05;00", "01:00:06;00",
                                         "01:00:05;20"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        locate(&deck, places[i]);
        roll(&deck, RUNNING, 0.5);
        assert_in_step(&deck);
        assert_int_equal(scene_count(deck.rig->scene), i == 0 ? 2 : 1);
    }
    locate(&deck, "00:59:50;00");
    roll(&deck, RUNNING, 0.3);
    assert_status(&deck, "locked", "stopped");
    assert_int_equal(scene_count(deck.rig->scene), 0);
}

static void the_operator_can_take_the_show_by_hand_and_give_it_back(void **state G_GNUC_UNUSED) {
    g_auto(Deck) deck = deck_new(TIMECODE_25, 1);
    load_show(&deck);
    accepted(deck.rig, "{'cmd':'show.go'}");
    roll(&deck, STOPPED, 2);
    assert_near(show_seconds(&deck), 2, 0.01);
    locate(&deck, "01:10:00:00");
    roll(&deck, RUNNING, 0.3);
    assert_in_step(&deck);

    assert_json(accepted(deck.rig, "{'cmd':'show.stop'}"), "show.timecode",
                "{'start':'01:00:00:00','fps':25,'following':false}");
    roll(&deck, RUNNING, 0.3);
    assert_status(&deck, "locked", "stopped");
    assert_json(accepted(deck.rig, "{'cmd':'show.seek','to':'01:00:02:05'}"), "show.time", "2.2");
    accepted(deck.rig, "{'cmd':'show.play'}");
    roll(&deck, RUNNING, 0.1);
    assert_in_step(&deck);
}

#define SHOW(timecode, cue) "{'cmd':'show.load','show':{" timecode "'cues':[{" cue "}]}}"
#define AT_ONE(fps) "'timecode':{'start':'01:00:00:00','fps':" #fps "},"

static void a_time_that_no_code_can_read_is_refused(void **state) {
    static const struct {
        const char *command;
        ErrorCode code;
        const char *words;
    } cases[] = {
        {SHOW("", "'at':'00:00:01:00'"), ERROR_BAD_VALUE, "needs a timecode"},
        {SHOW(AT_ONE(25), "'at':'01:00:01:25'"), ERROR_OUT_OF_RANGE, "no frame at 25"},
        {SHOW(AT_ONE(29.97), "'at':'01:01:00;01'"), ERROR_OUT_OF_RANGE, "skips 00 and 01"},
        {SHOW(AT_ONE(25), "'at':'00:00:10:00'"), ERROR_OUT_OF_RANGE, "before 01:00:00:00"},
        {SHOW(AT_ONE(25), "'wait':'go','cmd':'clear'"), ERROR_BAD_VALUE, "cannot wait"},
        {SHOW(AT_ONE(60), "'at':1"), ERROR_BAD_VALUE, "24, 25, 29.97"},
        {SHOW("'timecode':{'start':3600,'fps':25},", "'at':1"), ERROR_BAD_VALUE, "'start' must"},
    };
    Rig *rig = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(send_json(rig, cases[i].command), cases[i].code);
        assert_non_null(strstr(rig->text->str, cases[i].words));
    }
    accepted(rig, SHOW("'timecode':{'start':'23:59:00:00','fps':24},", "'at':'00:00:30:12'"));
    assert_json(accepted(rig, "{'cmd':'show.play'}"), "show.length", "90.5");
    assert_json(rig->reply, "show.state", "'playing'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_label_is_the_one_that_libltc_counts),
        cmocka_unit_test(it_locks_within_half_a_second_at_every_rate_and_level),
        cmocka_unit_test(it_holds_a_fast_source_for_an_hour_and_relights_nothing),
        cmocka_unit_test(it_runs_through_a_dropout_and_holds_at_a_stop_without_relighting),
        cmocka_unit_test(it_follows_a_jump_and_a_rewind_to_before_the_start),
        cmocka_unit_test(the_operator_can_take_the_show_by_hand_and_give_it_back),
        RIG_TEST(a_time_that_no_code_can_read_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
