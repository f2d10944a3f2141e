/* sACN and Art-Net packets, the merging of their sources, and what a patch makes of that. */
#include "messages.h"
#include "venue/faders.h"

#include <string.h>

typedef struct {
    uint8_t bytes[126 + DMX_CHANNELS];
    size_t length;
} Bytes;

typedef struct {
    uint8_t source, priority, sequence, options, start_code;
    uint8_t levels[2];
    uint8_t host, unsent; /* the last of its address; and how many of `levels` to leave out */
    int port;
} Sacn;

static Bytes sacn_bytes(Sacn fields) {
    static const char root[] = "\0\x10\0\0ASC-E1.17\0\0\0\x70\x70\0\0\0\x04";
    static const char framing[] = "\x70\x5a\0\0\0\x02"
                                  "desk";
    static const char dmp[] = "\x01\x02\x70\x0d\x02\xa1\0\0\0\x01\0\x03";
    Bytes packet = {.bytes = {[22] = fields.source,
                              [108] = fields.priority,
                              [111] = fields.sequence,
                              fields.options,
                              [125] = fields.start_code,
                              fields.levels[0],
                              fields.levels[1]},
                    .length = 128};
    memcpy(packet.bytes, root, sizeof root - 1);
    memcpy(packet.bytes + 38, framing, sizeof framing - 1);
    memcpy(packet.bytes + 113, dmp, sizeof dmp - 1);
    packet.bytes[124] -= fields.unsent;
    return packet;
}

static Bytes artnet_bytes(uint8_t sequence, uint8_t level) {
    return (Bytes){{'A', 'r', 't',      '-', 'N',  'e',  't', 0, 0,     0x50,
                    0,   14,  sequence, 0,   0x34, 0x12, 0,   2, level, 0},
                   20};
}

static const uint8_t SENDER[4] = {10, 0, 0, 1};

static MergeResult take_sacn(DmxMerge *merge, double seconds, Sacn fields) {
    Bytes bytes = sacn_bytes(fields);
    DmxPacket packet = sacn_read(bytes.bytes, bytes.length);
    packet.port = fields.port;
    char sender[16];
    g_snprintf(sender, sizeof sender, "10.0.0.%d", fields.host ? fields.host : fields.source);
    return dmx_merge_take(merge, &packet, sender, time_from_seconds(seconds));
}

static MergeResult take_artnet_at(DmxMerge *merge, double seconds, int port, uint8_t sequence,
                                  uint8_t level) {
    Bytes bytes = artnet_bytes(sequence, level);
    DmxPacket packet = artnet_read(bytes.bytes, bytes.length, SENDER);
    packet.port = port;
    return dmx_merge_take(merge, &packet, "10.0.0.1", time_from_seconds(seconds));
}

static MergeResult take_artnet(DmxMerge *merge, uint8_t sequence, uint8_t level) {
    return take_artnet_at(merge, 0, ARTNET_PORT, sequence, level);
}

#define SACN(merge, seconds, ...) take_sacn(merge, seconds, (Sacn){__VA_ARGS__})
#define assert_levels(merge, first, second)                                                        \
    assert_memory_equal(dmx_merge_frame(merge).levels, ((uint8_t[]){first, second}), 2)

static DmxKind kind_with(size_t offset, uint8_t value) {
    Bytes bytes = sacn_bytes((Sacn){0});
    bytes.bytes[offset] = value;
    return sacn_read(bytes.bytes, bytes.length).kind;
}

static void sacn_is_read_field_by_field(void **state G_GNUC_UNUSED) {
    Bytes bytes = sacn_bytes((Sacn){.priority = 150, .sequence = 9, .levels = {7, 8}});
    DmxPacket packet = sacn_read(bytes.bytes, bytes.length);
    assert_int_equal(packet.kind, DMX_LEVELS);
    assert_int_equal(packet.universe, 258);
    assert_int_equal(packet.priority, 150);
    assert_int_equal(packet.count, 2);
    assert_int_equal(packet.levels[1], 8);
    assert_string_equal(packet.name, "desk");

    assert_int_equal(sacn_read(bytes.bytes, bytes.length - 1).kind, DMX_BROKEN);
    assert_int_equal(kind_with(4, 'B'), DMX_BROKEN);
    assert_int_equal(kind_with(108, 201), DMX_BROKEN);
    assert_int_equal(kind_with(118, 0), DMX_BROKEN);
    assert_int_equal(kind_with(124, 0), DMX_BROKEN);
    assert_int_equal(kind_with(21, 8), DMX_IDLE);
    assert_int_equal(kind_with(112, 0x80), DMX_IDLE);
    assert_int_equal(kind_with(112, 0x40), DMX_FAREWELL);
    assert_int_equal(kind_with(125, 0xdd), DMX_PRIORITIES);
    assert_int_equal(kind_with(125, 0x17), DMX_OTHER_CODE);
}

static void late_packets_are_dropped_and_restarts_are_not(void **state G_GNUC_UNUSED) {
    DmxMerge merge = {0};
    SACN(&merge, 0, .sequence = 255, .levels = {1});
    assert_int_equal(SACN(&merge, 0, .sequence = 0, .levels = {2}), MERGE_TAKEN);
    assert_int_equal(SACN(&merge, 0, .sequence = 0, .levels = {3}), MERGE_OUT_OF_ORDER);
    assert_int_equal(SACN(&merge, 0, .sequence = 256 - 19, .levels = {4}), MERGE_OUT_OF_ORDER);
    assert_levels(&merge, 2, 0);
    assert_int_equal(SACN(&merge, 0, .sequence = 256 - 20, .levels = {5}), MERGE_TAKEN);
    SACN(&merge, 0, .sequence = 240, .start_code = 0x17, .levels = {100, 100});
    assert_levels(&merge, 5, 0);

    SACN(&merge, 0, .sequence = 9, .levels = {6});
    assert_int_equal(SACN(&merge, 1, .sequence = 5, .port = 1, .levels = {7}), MERGE_OUT_OF_ORDER);
    assert_int_equal(SACN(&merge, 1, .sequence = 0, .port = 1, .levels = {8}), MERGE_TAKEN);
    SACN(&merge, 1, .sequence = 1, .port = 1, .options = 0x40);
    assert_int_equal(SACN(&merge, 1, .sequence = 0, .port = 1, .levels = {9}), MERGE_TAKEN);
    assert_levels(&merge, 9, 0);

    const Sacn priorities = {.sequence = 255, .port = 1, .start_code = 0xdd, .levels = {1}};
    assert_int_equal(take_sacn(&merge, 1, priorities), MERGE_TAKEN);
    assert_int_equal(take_sacn(&merge, 1, priorities), MERGE_OUT_OF_ORDER);
}

static void artnet_counts_only_if_its_sender_does(void **state G_GNUC_UNUSED) {
    DmxMerge merge = {0};
    take_artnet(&merge, 255, 1);
    assert_int_equal(merge.sources[0].latest.universe, 0x1234);
    assert_int_equal(take_artnet(&merge, 1, 2), MERGE_TAKEN);
    assert_int_equal(take_artnet(&merge, 254, 3), MERGE_OUT_OF_ORDER);
    assert_int_equal(take_artnet(&merge, 0, 4), MERGE_TAKEN);
    assert_int_equal(take_artnet(&merge, 0, 5), MERGE_TAKEN);
    assert_levels(&merge, 5, 0);
    assert_int_equal(dmx_merge_advance(&merge, 5 * TIME_SECOND), 10 * TIME_SECOND);
}

static void an_artnet_script_that_is_run_again_is_followed(void **state G_GNUC_UNUSED) {
    DmxMerge merge = {0};
    take_artnet_at(&merge, 0, ARTNET_PORT, 10, 200);
    assert_int_equal(take_artnet_at(&merge, 3, ARTNET_PORT, 1, 100), MERGE_TAKEN);
    assert_levels(&merge, 100, 0);
    take_artnet_at(&merge, 3, ARTNET_PORT, 10, 100);
    assert_int_equal(take_artnet_at(&merge, 3.01, 40000, 9, 1), MERGE_OUT_OF_ORDER);
    assert_int_equal(take_artnet_at(&merge, 3.01, 40000, 1, 50), MERGE_TAKEN);
    assert_levels(&merge, 50, 0);
    assert_false(dmx_merge_frame(&merge).sampling);
}

/* A universe in which channel 1 is a dimmer and channel 2 is GO. */
typedef struct {
    DmxMerge merge;
    Patch *patch;
    Faders *faders;
    bool fades;
    int tick;
    uint8_t sequences[UINT8_MAX + 1];
    GString *done; /* each brightness in percent, and each GO */
} Universe;

static int universe_setup(void **state) {
    static const char text[] =
        "{\"version\": 1, \"channels\": [{\"channel\": 1, \"name\": \"stage\", \"param\": "
        "\"brightness\"}, {\"channel\": 2, \"command\": {\"cmd\": \"show.go\"}}]}";
    Universe *universe = *state = g_new0(Universe, 1);
    universe->patch = patch_read(text, strlen(text), test_vocabulary(), &(Error){0});
    universe->faders = faders_new(universe->patch, test_vocabulary());
    universe->done = g_string_new("");
    dmx_merge_sample(&universe->merge, 0);
    return 0;
}

static int universe_teardown(void **state) {
    g_autofree Universe *universe = *state;
    faders_free(universe->faders);
    patch_free(universe->patch);
    g_string_free(universe->done, TRUE);
    return 0;
}

static void note(Universe *universe, GPtrArray *messages) {
    for (guint i = 0; i < messages->len; i++) {
        const Request *set = ((Message *)messages->pdata[i])->typed;
        if (set) {
            g_string_append_printf(universe->done, " %.0f",
                                   set->command.params.items[0].value.numbers[0] * 100);
        } else {
            g_string_append(universe->done, " GO");
        }
    }
    g_ptr_array_unref(messages);
}

static void follow(Universe *universe) {
    const DmxFrame frame = dmx_merge_frame(&universe->merge);
    note(universe, faders_follow(universe->faders, &frame));
    if (universe->fades) {
        note(universe, faders_fade_out(universe->faders, &frame, 0));
    }
}

/* Sends the packets in turn, ten times a second. */
static void run(Universe *universe, double seconds, const Sacn *packets, size_t count) {
    for (const int end = universe->tick + (int)round(seconds * 10); universe->tick < end;) {
        const double now = universe->tick++ / 10.0;
        dmx_merge_advance(&universe->merge, time_from_seconds(now));
        follow(universe);
        for (size_t i = 0; i < count; i++) {
            Sacn packet = packets[i];
            packet.sequence = universe->sequences[packet.source]++;
            assert_int_equal(take_sacn(&universe->merge, now, packet), MERGE_TAKEN);
            follow(universe);
        }
    }
}

static void assert_done(Universe *universe, const char *expected) {
    assert_string_equal(universe->done->str + (universe->done->len > 0), expected);
    g_string_truncate(universe->done, 0);
}

#define UNIVERSE_TEST(test) cmocka_unit_test_setup_teardown(test, universe_setup, universe_teardown)
#define RUN(seconds, ...)                                                                          \
    run(*state, seconds, (Sacn[]){__VA_ARGS__}, sizeof((Sacn[]){__VA_ARGS__}) / sizeof(Sacn))
#define SILENCE(seconds) run(*state, seconds, NULL, 0)
#define DONE(expected) assert_done(*state, expected)
/* clang-format off */
#define DESK(...) {.source = 1, .priority = 100, .levels = {__VA_ARGS__}}
#define BACKUP(...) {.source = 2, .priority = 50, .levels = {__VA_ARGS__}}
#define EOS(...) {.source = 3, .priority = 110, .levels = {__VA_ARGS__}}
#define OWNS(id, ...) {.source = (id), .priority = 110, .start_code = 0xdd, .levels = {__VA_ARGS__}}
#define STOPS(id) {.source = (id), .options = 0x40}
#define SCRIPT(id, ...) {.source = (id), .host = 9, .priority = 100, .levels = {__VA_ARGS__}}
/* clang-format on */

static void priority_comes_first_and_then_the_highest_level(void **state) {
    const DmxMerge *merge = &((Universe *)*state)->merge;
    RUN(2, DESK(200, 10), SCRIPT(4, 100, 20));
    assert_levels(merge, 200, 20);
    RUN(2, DESK(200, 10), SCRIPT(4, 100, 20), EOS(1, 2));
    assert_levels(merge, 1, 2);
    RUN(0.4, DESK(200, 10), SCRIPT(4, 100, 20), {.source = 3, .options = 0x40, .levels = {9, 9}});
    assert_levels(merge, 200, 20);

    RUN(2.4, SCRIPT(4, 100, 20));
    assert_levels(merge, 200, 20);
    RUN(0.1, SCRIPT(4, 100, 20));
    assert_levels(merge, 100, 20);
    SILENCE(2.4);
    assert_int_equal(dmx_merge_live_count(merge), 1);
    SILENCE(0.1);
    assert_int_equal(dmx_merge_live_count(merge), 0);
}

static void the_look_holds_when_a_desk_and_its_backup_go_together(void **state) {
    RUN(2, DESK(204), BACKUP(0));
    DONE("80");
    for (int tenths = 0; tenths < 24; tenths++) {
        RUN(tenths / 10.0, BACKUP(0));
        SILENCE(6);
        RUN(1, BACKUP(0)); /* and the backup is the first to be back */
        RUN(2, BACKUP(0), DESK(204));
        DONE("");
    }
    RUN(0.1, STOPS(1), BACKUP(0));
    RUN(0.3, STOPS(1), STOPS(2));
    SILENCE(6);
    DONE("");
}

static void a_backup_that_outlives_its_desk_takes_over_and_fires_nothing(void **state) {
    RUN(2, DESK(204, 0), BACKUP(51, 255));
    RUN(3, BACKUP(51, 255));
    DONE("80 20");
    RUN(0.1, BACKUP(51, 0), BACKUP(51, 255), BACKUP(51, 0));
    DONE("GO");
    RUN(0.1, DESK(204, 0), DESK(204, 255));
    RUN(3, BACKUP(51, 0));
    RUN(0.1, DESK(204, 255));
    DONE("80 GO 20 80");
}

static void a_restart_neither_flashes_nor_fires(void **state) {
    RUN(1, BACKUP(0, 0));
    RUN(3, BACKUP(0, 0), DESK(204, 255));
    DONE("80");
    RUN(0.1, DESK(204, 0), DESK(204, 255));
    DONE("GO");
}

static void nor_does_a_cable_that_is_plugged_in_later(void **state) {
    SILENCE(60);
    RUN(1, OWNS(2, 50, 50), BACKUP(0, 0));
    RUN(3, OWNS(2, 50, 50), BACKUP(0, 0), DESK(204, 255));
    DONE("80");
}

static void nor_does_an_artnet_desk_that_is_slow_to_repeat(void **state) {
    Universe *universe = *state;
    RUN(4, BACKUP(0, 0));
    const DmxPacket desk = {DMX_LEVELS, true, .priority = DMX_USUAL_PRIORITY,
                            .levels = (uint8_t[]){204, 255}, .count = 2};
    dmx_merge_take(&universe->merge, &desk, "10.0.0.1", 4 * TIME_SECOND);
    follow(universe);
    DONE("0 80");
}

static void a_source_has_only_the_channels_that_it_gives_a_priority(void **state) {
    const DmxMerge *merge = &((Universe *)*state)->merge;
    RUN(2, DESK(204, 7));
    RUN(1, DESK(204, 7), EOS(0, 9));
    RUN(0.1, OWNS(3, 0, 110));
    assert_levels(merge, 204, 9);
    RUN(2, DESK(204, 7), EOS(0, 9), OWNS(3, 0, 99));
    assert_levels(merge, 204, 7);
    RUN(0.1, OWNS(3, 0, 100));
    assert_levels(merge, 204, 9);
    RUN(0.1, {.source = 3, .start_code = 0xdd, .levels = {0, 200}, .unsent = 1});
    assert_levels(merge, 204, 7);

    /* Its priorities are older than its levels when the cable is pulled, for a while or for good.
     */
    for (int seconds = 2; seconds < 6; seconds += 3) {
        RUN(0.9, DESK(204, 7), EOS(0, 9));
        SILENCE(seconds);
        RUN(1, EOS(0, 9), DESK(204, 7));
        RUN(2, EOS(0, 9), DESK(204, 7), OWNS(3, 0, 110));
    }
    RUN(2.4, DESK(204, 7), EOS(0, 9));
    DONE("80");
    RUN(0.1, DESK(204, 7), EOS(0, 9));
    DONE("0");
}

static void priorities_alone_keep_no_source_alive(void **state) {
    RUN(2, DESK(204), OWNS(3, 110, 110), EOS(51));
    RUN(3, DESK(204), OWNS(3, 110, 110));
    DONE("20 80");
}

static void a_channel_with_no_owner_has_lost_its_signal(void **state) {
    SILENCE(5);
    RUN(1, EOS(0, 0));
    RUN(2, EOS(0, 0), OWNS(3, 0, 110));
    DONE("");
    RUN(2, EOS(0, 0), OWNS(3, 0, 110), DESK(204));
    RUN(4, EOS(0, 0), OWNS(3, 0, 110));
    DONE("80");
    ((Universe *)*state)->fades = true;
    RUN(1, EOS(0, 0), OWNS(3, 0, 110));
    RUN(1, EOS(0, 0), OWNS(3, 0, 110), DESK(204));
    DONE("0 80");
}

static void a_short_frame_leaves_the_rest_as_it_was(void **state) {
    RUN(2, DESK(204, 0), BACKUP(0, 0));
    RUN(0.1, {.source = 1, .priority = 100, .levels = {51}, .unsent = 1}, BACKUP(0, 255));
    DONE("80 20");
}

static void a_brief_script_loses_nothing(void **state) {
    SILENCE(5);
    RUN(0.1, SCRIPT(11, 51, 0), SCRIPT(11, 51, 255), SCRIPT(11, 102, 0), STOPS(11));
    SILENCE(0.3);
    DONE("GO 40");
    /* Each later run has a CID of its own, and is followed at once. */
    RUN(0.1, SCRIPT(12, 153, 255), SCRIPT(12, 153, 0));
    DONE("60 GO");
    SILENCE(0.5);
    RUN(0.1, SCRIPT(13, 51, 0));
    SILENCE(5);
    DONE("20");
}

static void a_crowd_cannot_keep_out_a_higher_priority(void **state G_GNUC_UNUSED) {
    DmxMerge merge = {0};
    for (int i = 1; i <= DMX_SOURCES_MAX; i++) {
        assert_int_equal(SACN(&merge, 0, .source = (uint8_t)i, .priority = 50, .levels = {50}),
                         MERGE_TAKEN);
    }
    assert_int_equal(SACN(&merge, 0, .source = 99, .priority = 50, .levels = {255}), MERGE_CROWDED);
    assert_levels(&merge, 50, 0);
    assert_int_equal(SACN(&merge, 0, .source = 99, .priority = 51, .levels = {7}), MERGE_CROWDED);
    assert_levels(&merge, 7, 0);
    assert_int_equal(SACN(&merge, 3, .source = 100, .priority = 1, .levels = {9}), MERGE_TAKEN);
    assert_levels(&merge, 9, 0);
}

static void levels_never_lie_outside_a_damaged_packet(void **state G_GNUC_UNUSED) {
    const Bytes samples[] = {sacn_bytes((Sacn){0}), artnet_bytes(1, 1)};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    DmxMerge merge = {0};
    int taken = 0;
    for (int round = 0; round < 100000; round++) {
        const Bytes *sample = &samples[round % 2];
        g_autoptr(GBytes) copy = damaged(random, sample->bytes, sample->length);
        size_t length = 0;
        const uint8_t *bytes = g_bytes_get_data(copy, &length);
        DmxPacket packet =
            round % 2 ? artnet_read(bytes, length, SENDER) : sacn_read(bytes, length);
        if (packet.kind == DMX_LEVELS) {
            assert_true(packet.levels + packet.count <= bytes + length);
            dmx_merge_take(&merge, &packet, "", (Time)round * 1000);
            assert_true(merge.count <= DMX_SOURCES_MAX);
            taken++;
        }
    }
    assert_true(taken > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sacn_is_read_field_by_field),
        cmocka_unit_test(late_packets_are_dropped_and_restarts_are_not),
        cmocka_unit_test(artnet_counts_only_if_its_sender_does),
        cmocka_unit_test(an_artnet_script_that_is_run_again_is_followed),
        UNIVERSE_TEST(priority_comes_first_and_then_the_highest_level),
        UNIVERSE_TEST(the_look_holds_when_a_desk_and_its_backup_go_together),
        UNIVERSE_TEST(a_backup_that_outlives_its_desk_takes_over_and_fires_nothing),
        UNIVERSE_TEST(a_restart_neither_flashes_nor_fires),
        UNIVERSE_TEST(nor_does_a_cable_that_is_plugged_in_later),
        UNIVERSE_TEST(nor_does_an_artnet_desk_that_is_slow_to_repeat),
        UNIVERSE_TEST(a_source_has_only_the_channels_that_it_gives_a_priority),
        UNIVERSE_TEST(priorities_alone_keep_no_source_alive),
        UNIVERSE_TEST(a_channel_with_no_owner_has_lost_its_signal),
        UNIVERSE_TEST(a_short_frame_leaves_the_rest_as_it_was),
        UNIVERSE_TEST(a_brief_script_loses_nothing),
        cmocka_unit_test(a_crowd_cannot_keep_out_a_higher_priority),
        cmocka_unit_test(levels_never_lie_outside_a_damaged_packet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
