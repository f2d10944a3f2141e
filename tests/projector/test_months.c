/* Motion after months, and across the moments at which something wraps round. */
#include "../render/fixture.h"
#include "registry.h"
#include "render/frame/noise.h"

static const double DAY = 86400;

/* Too short for anything to move visibly. */
static const double INSTANT = 1e-4;

/* The linker sends every call of noise_drift() here. It can move noise on by whole tiles, as it
 * would be if it had not wrapped. */
static float tiles_added;

vec3s real_drift(vec3s velocity, double phase, uint32_t salt) __asm__("__real_noise_drift");
vec3s unwrapped_drift(vec3s velocity, double phase, uint32_t salt) __asm__("__wrap_noise_drift");

vec3s unwrapped_drift(vec3s velocity, double phase, uint32_t salt) {
    vec3s offset = real_drift(velocity, phase, salt);
    for (int axis = 0; axis < 3; axis++) {
        offset.raw[axis] += velocity.raw[axis] != 0 ? tiles_added : 0;
    }
    return offset;
}

/* Each effect, and then the shimmer over a flame that holds still. */
static size_t trial_count(void) {
    return registry_catalog()->count + 1;
}

static Offline *set_scene(size_t index, const char *shape) {
    upload("checks.svg", CHECKS);
    Offline *offline = fixture_stage(96, 60, QUALITY_LOW);
    if (index == registry_catalog()->count) {
        set("stage", "'background_image':'checks.svg','shimmer':3");
        spawn("flame", "a", BALL(0.3), EMBER ",'position':[0,-1.3]");
        return offline;
    }
    const EffectType *type = registry_catalog()->types[index];
    spawn(type->name, "a", shape, "'position':[0,-0.3]");
    if (effect_param_index(type, "glow") >= 0) {
        set("a", "'glow':0.6"); /* nothing else of a solid moves */
    }
    return offline;
}

static void measure_steps(double *least, double *most) {
    const Picture *before = play_frames(0.6, 10);
    *least = INFINITY;
    *most = 0;
    for (int frame = 0; frame < 5; frame++) {
        const Picture *picture = draw_frame(1.0 / 30);
        *least = fmin(*least, difference(before, picture));
        *most = fmax(*most, difference(before, picture));
        before = picture;
    }
}

/* Seconds in a float would by then go in steps of a half, so most frames would not move at all. */
static void metaballs_and_shimmer_are_as_smooth_on_day_90(void **state G_GNUC_UNUSED) {
    for (size_t scene = 0; scene < trial_count(); scene++) {
        Offline *offline = set_scene(scene, "'metaballs'");
        if (strcmp(object_type(offline_advance(offline, 1)->objects[0])->name, "solid") == 0) {
            set("a", "'glow':0"); /* so that the balls are all that moves */
        }
        double least[2];
        double most[2];
        measure_steps(&least[0], &most[0]);
        offline_advance(offline, 90 * DAY);
        measure_steps(&least[1], &most[1]);
        assert_above(least[1], least[0] / 3);
        assert_below(most[1], most[0] * 3);
    }
}

static const Picture *drifted_by(size_t scene, float tiles) {
    tiles_added = tiles;
    offline_advance(set_scene(scene, BLOCK(0.7, 0.4, 0.4)), 2);
    const Picture *picture = play_frames(0.4, 10);
    tiles_added = 0;
    return picture;
}

static void drifting_noise_wraps_unseen(void **state G_GNUC_UNUSED) {
    for (size_t scene = 0; scene < trial_count(); scene++) {
        const Picture *wrapped = drifted_by(scene, 0);
        const double jump = difference(drifted_by(scene, 0.37f), wrapped);
        assert_below(difference(drifted_by(scene, 1), wrapped), jump / 20);
    }
}

static void assert_seamless_at(Offline *offline, double seconds) {
    offline_advance(offline, seconds - INSTANT / 2 - 0.1 - time_to_seconds(offline->now));
    const Picture *earlier = draw_frame(0);
    const Picture *before = draw_frame(0.1);
    assert_below(difference(before, draw_frame(INSTANT)), difference(earlier, before) / 10);
}

/* Where microseconds and milliseconds outgrow 31 and 32 bits. */
static void no_clock_wraps(void **state G_GNUC_UNUSED) {
    for (size_t scene = 0; scene < trial_count(); scene++) {
        Offline *offline = set_scene(scene, BLOCK(0.7, 0.4, 0.4));
        const double moments[] = {0x1p31 / 1e6, 0x1p32 / 1e6, 0x1p31 / 1e3, 0x1p32 / 1e3};
        for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
            assert_seamless_at(offline, moments[i]);
        }
    }
}

/* Shaders get a count as a whole number, in 32 bits or fewer, and a fraction. */
static void counts_of_lives_wrap_unseen(void **state G_GNUC_UNUSED) {
    int counts = 0;
    for (size_t scene = 0; scene < trial_count(); scene++) {
        for (int tempo = 0; tempo < TEMPOS_MAX; tempo++) {
            Offline *offline = set_scene(scene, BLOCK(0.7, 0.4, 0.4));
            const Object *object = offline_advance(offline, 0)->objects[0];
            Pose pose = {0};
            object_pose(object, time_from_seconds(DAY), &pose);
            const double pace = pose.beats[tempo] / DAY;
            for (int bits = 8; bits <= 32 && pace > 0; bits += 8, counts++) {
                assert_seamless_at(offline, ldexp(1, bits) / pace);
            }
        }
    }
    assert_above(counts, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metaballs_and_shimmer_are_as_smooth_on_day_90),
        cmocka_unit_test(drifting_noise_wraps_unseen),
        cmocka_unit_test(no_clock_wraps),
        cmocka_unit_test(counts_of_lives_wrap_unseen),
    };
    return fixture_run(tests);
}
