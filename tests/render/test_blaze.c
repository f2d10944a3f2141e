/* How the simulated fire behaves, as seen in its pictures. */
#include "blaze/blaze.h"
#include "fixture.h"

#include <math.h>
#include <string.h>

extern const Effect flame_effect;

enum {
    WIDTH = 192,
    HEIGHT = 108,
    FPS = 10
};

static void light_ball(const char *params) {
    fixture_stage(WIDTH, HEIGHT, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'blaze','name':'a','shape':{'type':'sphere','radius':0.2},"
        "'params':{'position':[0,-0.4]}}");
    say("{'cmd':'set','name':'a','params':{%s}}", params);
}

/* A fire's place and size over the next second, since any one frame is partly chance. */
static Survey watch(Region region) {
    Survey sum = {0};
    for (int frame = 0; frame < FPS; frame++) {
        const Survey one = survey(draw_frame(1.0 / FPS), region);
        sum.x += one.x / FPS;
        sum.y += one.y / FPS;
        sum.area += one.area / FPS;
        sum.mean += one.mean / FPS;
        for (int channel = 0; channel < 3; channel++) {
            sum.rgb[channel] += one.rgb[channel] / FPS;
        }
    }
    return sum;
}

static bool identical(const Picture *a, const Picture *b) {
    return memcmp(a->rgba, b->rgba, (size_t)a->width * a->height * 4) == 0;
}

static bool simulating(const Offline *offline) {
    const Timings *timings = renderer_timings(offline->renderer);
    bool found = false;
    for (int i = 0; i < timings->count; i++) {
        found |= g_str_has_prefix(timings->names[i], "blaze");
    }
    return found;
}

static void takes_every_parameter_of_flame(void **state) {
    (void)state;
    const EffectType *flame = &flame_effect.type;
    for (size_t i = 0; i < effect_param_count(flame); i++) {
        const Param *theirs = effect_param(flame, i);
        const int index = effect_param_index(&blaze_effect.type, theirs->name);
        assert_true(index >= 0);
        const Param *ours = effect_param(&blaze_effect.type, index);
        assert_true(ours->type == theirs->type && ours->min <= theirs->min &&
                    ours->max >= theirs->max);
    }
}

static void flames_rise_above_the_shape(void **state) {
    (void)state;
    light_ball("");
    simulate_and_draw(0.6);
    assert_above(watch((Region){-1, -0.15, 1, 1}).area, 0.04);
    assert_between(survey(draw_frame(0), (Region){-1, -1, 1, -0.7}).area, 0, 0);
}

static void nothing_burns_without_fuel(void **state) {
    (void)state;
    light_ball("'fuel':0");
    assert_black(play_frames(0.5, FPS));
}

static void cutting_the_fuel_lets_the_last_flames_rise_and_then_costs_nothing(void **state) {
    (void)state;
    Offline *offline = fixture_stage(WIDTH, HEIGHT, QUALITY_LOW);
    light_ball("'smoke':0,'smoke_lifetime':0.5,'height':3");
    const Survey burning = survey(play_frames(0.6, FPS), EVERYWHERE);
    assert_true(simulating(offline));
    say("{'cmd':'set','name':'a','params':{'fuel':0}}");
    const Survey dying = survey(play_frames(0.1, FPS), EVERYWHERE);
    assert_between(dying.area, 0.1 * burning.area, burning.area * 1.1);
    assert_above(dying.y, burning.y + 0.08);
    assert_black(play_frames(2, FPS));
    assert_false(simulating(offline));
}

static void smoke_outlives_a_removed_blaze(void **state) {
    (void)state;
    light_ball("'smoke':1,'smoke_color':'#ffffff','smoke_lifetime':3");
    simulate_and_draw(0.5);
    say("{'cmd':'remove','name':'a'}");
    const Survey smoke = survey(play_frames(0.6, FPS), EVERYWHERE);
    assert_between(smoke.peak, 0.1, 0.6);
    assert_above(smoke.rgb[2], 0.7 * smoke.rgb[0]);
}

static void the_fire_lights_its_smoke(void **state) {
    (void)state;
    light_ball("'smoke':1,'smoke_color':'#ffffff','smoke_lifetime':3,'height':0.6");
    simulate_and_draw(1);
    const Survey low = watch((Region){-1, 0.1, 1, 0.4});
    const Survey high = watch((Region){-1, 0.75, 1, 1});
    assert_above(low.rgb[0] / low.rgb[2], 1.15 * high.rgb[0] / high.rgb[2]);
    assert_above(high.mean, 0.005);
}

static void steer_pulls_the_gas_to_any_side(void **state) {
    (void)state;
    light_ball("");
    simulate_and_draw(0.4);
    const Survey free = watch(EVERYWHERE);
    static const double points[][2] = {{1.5, -0.4}, {-1.5, -0.4}, {0, -1.6}};
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        light_ball("");
        say("{'cmd':'steer','name':'a','point':[%g,%g]}", points[i][0], points[i][1]);
        simulate_and_draw(0.4);
        const Survey pulled = watch(EVERYWHERE);
        assert_above(
            (pulled.x - free.x) * points[i][0] + (pulled.y - free.y) * (points[i][1] + 0.4), 0.15);
        assert_above(survey(draw_frame(0), around(0, -0.4, 0.2)).peak, 0.9);
    }
}

static void wind_and_jets_carry_it(void **state) {
    (void)state;
    light_ball("");
    say("{'cmd':'set','name':'stage','params':{'wind':[-1.5,0]}}");
    simulate_and_draw(0.4);
    assert_below(watch(EVERYWHERE).x, -0.1);
    light_ball("'jet':[4,0]");
    simulate_and_draw(0.4);
    assert_above(watch(EVERYWHERE).x, 0.15);
}

static void a_moving_source_leaves_a_trail(void **state) {
    (void)state;
    light_ball("'position':[-1.2,-0.4],'height':4");
    say("{'cmd':'set','name':'a','params':{'position':[1.2,-0.4]},'duration':0.6}");
    const Picture *picture = play_frames(0.5, FPS);
    assert_above(survey(picture, (Region){-0.5, -1, 0.5, 1}).area, 0.02);
    assert_between(survey(picture, (Region){1.15, -1, 2, 1}).area, 0, 0);
}

static void a_morph_sheds_flame(void **state) {
    (void)state;
    light_ball("'height':3");
    say("{'cmd':'morph','name':'a','shape':{'type':'box','size':[2,0.2,0.2]}}");
    simulate_and_draw(0.5);
    say("{'cmd':'morph','name':'a','shape':{'type':'sphere','radius':0.15}}");
    const Region far_end = {0.5, -1, 1.5, 1};
    assert_above(survey(play_frames(0.1, FPS), far_end).area, 0.02);
    assert_between(survey(play_frames(0.9, FPS), far_end).area, 0, 0.002);
}

static void neighbours_keep_their_colours_and_share_the_air(void **state) {
    (void)state;
    light_ball("'position':[-0.25,-0.4]");
    const Picture *alone = play_frames(1, FPS);
    light_ball("'position':[-0.25,-0.4]");
    say("{'cmd':'spawn','effect':'blaze','params':{'position':[0.3,-0.4],'intensity':0}}");
    assert_above(difference(alone, play_frames(1, FPS)), 0.01);

    light_ball("'position':[-0.3,-0.4]");
    say("{'cmd':'spawn','effect':'blaze','params':{'position':[0.3,-0.4],'core_color':'#2060ff',"
        "'tip_color':'#0020ff'}}");
    simulate_and_draw(0.4);
    const Survey left = watch((Region){-0.5, -0.6, -0.2, 0.2});
    const Survey right = watch((Region){0.2, -0.6, 0.5, 0.2});
    assert_above(left.rgb[0], 1.5 * left.rgb[2]);
    assert_above(right.rgb[2], 1.5 * right.rgb[0]);
}

static void a_burst_throws_a_fireball_that_rises_and_burns_out(void **state) {
    (void)state;
    double areas[2];
    for (int strong = 0; strong < 2; strong++) {
        light_ball("'fuel':0,'smoke':0,'sparks':0");
        say("{'cmd':'burst','name':'a','point':[0.8,-0.5],'strength':%g}", strong ? 2.0 : 0.5);
        const Survey young = survey(play_frames(0.2, FPS), EVERYWHERE);
        assert_near(young.x, 0.8, 0.15);
        assert_above(survey(play_frames(0.3, FPS), EVERYWHERE).y, young.y + 0.2);
        assert_black(play_frames(1.5, FPS));
        areas[strong] = young.area;
    }
    assert_above(areas[0], 0.05);
    assert_above(areas[1], 2 * areas[0]);
}

static double gap_brightness(const char *letter, double legibility, Region gap) {
    fixture_stage(WIDTH, HEIGHT, QUALITY_LOW);
    say("{'cmd':'spawn','effect':'blaze','shape':{'type':'text','text':'%s','size':1,"
        "'font':'DejaVu Sans Bold'},'params':{'position':[0,-0.3]}}",
        letter);
    if (legibility >= 0) {
        say("{'cmd':'set','name':'*','params':{'legibility':%g}}", legibility);
    }
    simulate_and_draw(0.5);
    return watch(gap).mean;
}

static void letters_stay_apart_unless_it_runs_wild(void **state) {
    (void)state;
    const double BY_DEFAULT = -1;
    const Region bowl = {0.2, -0.16, 0.34, -0.04}; /* the right side of a P, open in an F */
    const double open = gap_brightness("F", BY_DEFAULT, bowl);
    assert_above(gap_brightness("P", BY_DEFAULT, bowl), 1.4 * open);
    const Region between_arms = {0, -0.16, 0.2, -0.04};
    assert_above(gap_brightness("F", 0, between_arms),
                 1.4 * gap_brightness("F", BY_DEFAULT, between_arms));

    const Region between_feet = {-0.3, -0.78, -0.2, -0.68}; /* a W stands here, an H to its left */
    const Region notch = {-0.08, -0.78, 0.08, -0.6};
    assert_above(gap_brightness("W", BY_DEFAULT, between_feet),
                 2 * gap_brightness("W", BY_DEFAULT, notch));
    assert_above(gap_brightness("H", BY_DEFAULT, (Region){-0.1, -0.32, 0.1, -0.22}),
                 2 * gap_brightness("H", BY_DEFAULT, notch));
}

static const Picture *scripted(double fps, int seed) {
    light_ball("");
    say("{'cmd':'set','name':'a','params':{'seed':%d}}", seed);
    say("{'cmd':'set','name':'a','params':{'position':[0.5,-0.3],'turbulence':2},'duration':0.4}");
    say("{'cmd':'set','name':'stage','params':{'wind':[-0.5,0]},'duration':0.4}");
    say("{'cmd':'morph','name':'a','shape':'torus','duration':0.6}");
    return play_frames(0.5, fps);
}

static void the_fire_is_the_same_at_any_frame_rate_and_differs_by_seed(void **state) {
    (void)state;
    const Picture *at_30 = scripted(30, 1);
    assert_above(survey(at_30, EVERYWHERE).area, 0.1);
    assert_true(identical(at_30, scripted(60, 1)));
    assert_true(identical(at_30, scripted(144, 1)));
    assert_above(difference(at_30, scripted(30, 2)), 0.05);
}

static void it_moves_between_steps(void **state) {
    (void)state;
    light_ball("");
    const Picture *at_step = play_frames(0.6, FPS);
    const Picture *just_before_next = draw_frame(0.049);
    const double within = difference(at_step, just_before_next);
    assert_above(within, 0.01);
    assert_below(difference(just_before_next, draw_frame(0.001)), 1.5 * within);
}

static void catching_up_is_capped(void **state) {
    (void)state;
    Offline *offline = fixture_stage(WIDTH, HEIGHT, QUALITY_LOW);
    light_ball("");
    draw_frame(90 * 86400.0);
    const Timings *timings = renderer_timings(offline->renderer);
    int most = 0;
    for (int i = 0; i < timings->count; i++) {
        most = MAX(most, timings->runs[i]);
    }
    assert_between(most, 2, 4);
    assert_above(survey(play_frames(0.5, FPS), EVERYWHERE).area, 0.1);
}

static void resize_to(Offline *offline, int width, int height) {
    assert_true(renderer_resize(offline->renderer, width, height, NULL));
}

/* By way of two other aspects, one of which has coarser cells. */
static void resize_and_back(Offline *offline) {
    resize_to(offline, 100, 90);
    offline_step(offline, 0.01);
    resize_to(offline, 230, 90);
    resize_to(offline, 200, 90);
    offline_step(offline, 0.01);
    resize_to(offline, 160, 90);
}

static double flame_area(const Picture *picture) {
    return survey(picture, (Region){-2, -0.2, 2, 1}).area;
}

static void spawn_ball(const char *params) {
    spawn("blaze", "a", BALL(0.25), "'position':[0,-0.5],'flicker':0,%s", params);
}

static void it_burns_on_through_a_change_of_aspect(void **state G_GNUC_UNUSED) {
    Offline *offline = fixture_stage(160, 90, QUALITY_LOW);
    spawn_ball("'height':3");
    simulate_and_draw(1.5);
    double before = 0; /* summed, since any one frame is partly chance */
    double after = 0;
    for (int i = 0; i < 6; i++) {
        before += flame_area(simulate_and_draw(0.5));
        resize_and_back(offline);
        after += flame_area(draw_frame(0.01));
    }
    assert_above(before, 6 * 0.05);
    assert_between(after / before, 0.6, 1.6);

    set("a", "'speed':0");
    const Picture *frozen = simulate_and_draw(0.2);
    resize_and_back(offline);
    assert_below(difference(frozen, simulate_and_draw(0.2)), 0.1);
}

static void a_frozen_blaze_stands_however_it_came_about(void **state G_GNUC_UNUSED) {
    Offline *offline = fixture_stage(160, 90, QUALITY_LOW);
    spawn_ball("'height':3,'speed':0");
    const Picture *frozen = simulate_and_draw(2);
    assert_above(flame_area(frozen), 0.05);
    assert_below(difference(frozen, simulate_and_draw(0.5)), 0.02);

    set("a", "'speed':0.05");
    offline_skip(offline, 10);
    assert_above(flame_area(draw_frame(0)), 0.05);

    /* It lies outside a narrow picture. */
    set("a", "'speed':0,'position':[1.2,-0.5]");
    resize_to(offline, 40, 90);
    offline_skip(offline, 10);
    offline_step(offline, 0);
    resize_to(offline, 160, 90);
    assert_above(flame_area(draw_frame(0.01)), 0.05);
}

static void frames_that_were_left_out_are_made_up_for(void **state G_GNUC_UNUSED) {
    fixture_stage(160, 90, QUALITY_LOW);
    spawn_ball("'height':3");
    const Picture *unbroken = simulate_and_draw(3);
    Offline *offline = fixture_stage(160, 90, QUALITY_LOW);
    spawn_ball("'height':3");
    simulate_and_draw(2);
    renderer_skip(offline->renderer, true);
    assert_below(difference(unbroken, draw_frame(1)), 0.001);

    /* After a long gap there is no trace of what has gone, and what has come is alight. */
    set("a", "'smoke':1,'smoke_lifetime':10");
    simulate_and_draw(1);
    say("{'cmd':'remove','name':'a','duration':0}");
    spawn("blaze", "b", BALL(0.25), "'position':[1.2,-0.5],'height':3");
    renderer_skip(offline->renderer, true);
    const Picture *after = draw_frame(60);
    assert_above(flame_area(after), 0.05);
    assert_below(survey(after, (Region){-2, -1, 0.2, 1}).peak, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_burns_on_through_a_change_of_aspect),
        cmocka_unit_test(a_frozen_blaze_stands_however_it_came_about),
        cmocka_unit_test(frames_that_were_left_out_are_made_up_for),
        cmocka_unit_test(takes_every_parameter_of_flame),
        cmocka_unit_test(flames_rise_above_the_shape),
        cmocka_unit_test(nothing_burns_without_fuel),
        cmocka_unit_test(cutting_the_fuel_lets_the_last_flames_rise_and_then_costs_nothing),
        cmocka_unit_test(smoke_outlives_a_removed_blaze),
        cmocka_unit_test(the_fire_lights_its_smoke),
        cmocka_unit_test(steer_pulls_the_gas_to_any_side),
        cmocka_unit_test(wind_and_jets_carry_it),
        cmocka_unit_test(a_moving_source_leaves_a_trail),
        cmocka_unit_test(a_morph_sheds_flame),
        cmocka_unit_test(neighbours_keep_their_colours_and_share_the_air),
        cmocka_unit_test(a_burst_throws_a_fireball_that_rises_and_burns_out),
        cmocka_unit_test(letters_stay_apart_unless_it_runs_wild),
        cmocka_unit_test(the_fire_is_the_same_at_any_frame_rate_and_differs_by_seed),
        cmocka_unit_test(it_moves_between_steps),
        cmocka_unit_test(catching_up_is_capped),
    };
    return fixture_run(tests);
}
