/* The simulation behind `blaze`, looked at through its own textures. */
#include "blaze/blaze.h"
#include "blaze/simulation.h"
#include "fixture.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 96,
    HEIGHT = 96,
    FPS = 30
};

/* The effect under test, wrapped so that its state can be read and its tier picked. */
static const Effect *wrapped;
static Simulation *blaze;
static Quality tier;

static void *create_watched(const EffectSetup *setup, GError **error) {
    EffectSetup both = *setup;
    both.lowest = QUALITY_LOW;
    both.highest = MAX(tier, QUALITY_MEDIUM);
    blaze = wrapped->create(&both, error);
    return blaze;
}

static void simulate_at_tier(void *state, Frame *frame, DrawList *draw_list) {
    Frame own = *frame;
    own.tier = tier;
    wrapped->simulate(state, &own, draw_list);
}

static Offline *light(const Effect *effect, Quality quality) {
    static Effect watched;
    static const Effect *const effects[] = {&watched};
    static const EffectType *const types[] = {&watched.type};
    static const EffectList list = {effects, 1};
    static const Catalog catalog = {types, 1};
    wrapped = effect;
    tier = quality;
    watched = *effect;
    watched.type = blaze_effect.type;
    watched.create = create_watched;
    watched.simulate = simulate_at_tier;
    Offline *offline = offline_new(&catalog,
                                   &(RendererDesc){.effects = &list,
                                                   .width = WIDTH,
                                                   .height = HEIGHT,
                                                   .quality = QUALITY_HIGH,
                                                   .fps = FPS},
                                   NULL);
    assert_non_null(offline);
    assert_true(
        offline_send(offline,
                     "{\"cmd\":\"spawn\",\"effect\":\"blaze\",\"name\":\"a\",\"shape\":{\"type\":"
                     "\"sphere\",\"radius\":0.2},\"params\":{\"position\":[0,-0.5]}}",
                     NULL));
    return offline;
}

static size_t texel_count(const Texture *texture) {
    return (size_t)texture->width * texture->height * texture->depth;
}

static vec4s *read_field(const Texture *texture) {
    vec4s *texels = g_new(vec4s, texel_count(texture));
    texture_sample(texture, UNIT_OWN);
    glGetTexImage(GL_TEXTURE_3D, 0, GL_RGBA, GL_FLOAT, texels);
    return texels;
}

/* Less the swelling that sources ask for. It is the root mean square over the cells that hold gas,
 * which lie well within the live tiles. */
static double divergence(const Grid *grid, const Texture *velocity) {
    g_autofree vec4s *air = read_field(velocity);
    g_autofree vec4s *gas = read_field(&grid->gas);
    g_autofree vec4s *feed = read_field(&grid->feed);
    const size_t row = grid->cells[0];
    const size_t slice = row * grid->cells[1];
    double squares = 0;
    int count = 0;
    for (size_t i = 0; i + slice < texel_count(velocity); i++) {
        const size_t x = i % row;
        const size_t y = i % slice / row;
        if (gas[2 * x + 4 * row * y + 4 * grid->gpu.fineness.z * slice * (i / slice)].y > 0 &&
            y + 1 < (size_t)grid->cells[1]) {
            squares +=
                pow(air[i + 1].x - air[i].x + air[i + row].y - air[i].y +
                        (air[i + slice].z - air[i].z) / grid->gpu.stretch - feed[i].w * grid->cell,
                    2);
            count++;
        }
    }
    assert_above(count, 100);
    return sqrt(squares / count);
}

typedef struct {
    double amount, height; /* in stage units */
} Spread;

static Spread spread_of(const Grid *grid, int channel) {
    g_autofree vec4s *gas = read_field(&grid->gas);
    const double side = grid->cell / 2;
    Spread spread = {0};
    for (size_t i = 0; i < texel_count(&grid->gas); i++) {
        const size_t y = i / grid->gas.width % grid->gas.height;
        spread.amount += gas[i].raw[channel];
        spread.height += gas[i].raw[channel] * ((double)y + 0.5 - grid->cells[1]) * side;
    }
    return (Spread){spread.amount * side * side * grid->gpu.thickness / grid->gpu.fineness.z,
                    spread.height / spread.amount};
}

static void projection_removes_nine_tenths_of_the_divergence(void **state) {
    (void)state;
    for (Quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        g_autoptr(Offline) offline = light(&blaze_effect, quality);
        offline_run_to(offline, TIME_SECOND / 2, TIME_SECOND);
        offline_step(offline, 0);
        const double before = divergence(blaze->grid, &blaze->grid->pushed);
        assert_above(before, 0.001);
        assert_below(divergence(blaze->grid, &blaze->grid->velocity), 0.1 * before);
    }
}

static void heat_rises_and_soot_rises_above_the_fuel(void **state) {
    (void)state;
    g_autoptr(Offline) offline = light(&blaze_effect, QUALITY_LOW);
    offline_play(offline, 0.1, FPS);
    const double at_first = spread_of(blaze->grid, 1).height;
    assert_near(at_first, -0.5, 0.08);
    offline_play(offline, 0.6, FPS);
    assert_above(spread_of(blaze->grid, 1).height, at_first + 0.2);
    assert_above(spread_of(blaze->grid, 2).height, spread_of(blaze->grid, 0).height + 0.2);
}

static double x_of_source(const Grid *grid) {
    g_autofree vec4s *matter = read_field(&grid->matter);
    double sum = 0, moment = 0;
    for (size_t i = 0; i < texel_count(&grid->matter); i++) {
        sum += matter[i].x;
        moment += matter[i].x * ((double)(i % grid->cells[0]) + 0.5 - 0.5 * grid->cells[0]);
    }
    return moment / sum * grid->cell;
}

static void a_source_is_found_in_the_very_step_after_it_moves(void **state G_GNUC_UNUSED) {
    g_autoptr(Offline) offline = light(&blaze_effect, QUALITY_LOW);
    const double step = 1.0 / 20;
    offline_play(offline, 0.5 * step, FPS);
    int spared = 0;
    /* Three steps apart, so that it moves in odd ones and in even ones. */
    for (int move = 1; move <= 4; move++) {
        g_autofree char *command = g_strdup_printf(
            "{\"cmd\":\"set\",\"name\":\"a\",\"params\":{\"position\":[%g,-0.5]}}", 0.1 * move);
        assert_true(offline_send(offline, command, NULL));
        for (int i = 0; i < 3; i++) {
            offline_step(offline, step);
            assert_near(x_of_source(blaze->grid), 0.1 * move, 0.04);
            spared += (int)blaze->grid->gpu.settled;
        }
    }
    assert_int_equal(spared, 4);
}

/* The flow is chaotic, so the two are compared while the fire is young. */
static void the_sparse_step_agrees_with_the_dense_one(void **state) {
    (void)state;
    const Effect *const effects[] = {&blaze_effect, &blaze_dense_effect};
    Picture *pictures[2];
    Spread fuel[2];
    for (int i = 0; i < 2; i++) {
        g_autoptr(Offline) offline = light(effects[i], QUALITY_LOW);
        offline_play(offline, 0.6, FPS);
        pictures[i] = picture_of(offline, WIDTH, HEIGHT);
        fuel[i] = spread_of(blaze->grid, 0);
    }
    assert_above(survey(pictures[1], EVERYWHERE).area, 0.1);
    assert_near(fuel[0].amount / fuel[1].amount, 1, 0.03);
    assert_near(fuel[0].height, fuel[1].height, 0.01);
    assert_below(difference(pictures[0], pictures[1]), 0.05);
    g_free(pictures[0]);
    g_free(pictures[1]);
}

static void it_recovers_from_cells_that_are_not_finite(void **state) {
    (void)state;
    g_autoptr(Offline) offline = light(&blaze_effect, QUALITY_LOW);
    offline_play(offline, 0.4, FPS);
    const double healthy = spread_of(blaze->grid, 0).amount;
    const Texture *const fields[] = {&blaze->grid->gas, &blaze->grid->velocity,
                                     &blaze->grid->levels[0].pressure};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const float poison[] = {NAN, NAN, NAN, NAN, INFINITY, -INFINITY, INFINITY, INFINITY};
        texture_sample(fields[i], UNIT_OWN);
        glTexSubImage3D(GL_TEXTURE_3D, 0, fields[i]->width / 2, fields[i]->height / 3,
                        fields[i]->depth / 2, 2, 1, 1, GL_RGBA, GL_FLOAT, poison);
    }
    assert_true(isnan(spread_of(blaze->grid, 0).amount));
    offline_play(offline, 0.6, FPS);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree vec4s *texels = read_field(fields[i]);
        for (size_t texel = 0; texel < texel_count(fields[i]); texel++) {
            assert_true(isfinite(glms_vec4_hadd(texels[texel])));
        }
    }
    assert_between(spread_of(blaze->grid, 0).amount / healthy, 0.4, 2);
}

static void a_change_of_tier_keeps_the_fire(void **state) {
    (void)state;
    g_autoptr(Offline) offline = light(&blaze_effect, QUALITY_LOW);
    offline_play(offline, 1.53, FPS);
    /* A change takes a step of its own, whose motion would hide what the tiers differ by. */
    assert_true(
        offline_send(offline, "{\"cmd\":\"set\",\"name\":\"a\",\"params\":{\"speed\":0.1}}", NULL));
    offline_play(offline, 0.1, FPS);
    for (int change = 0; change < 2; change++) {
        const Grid *old = blaze->grid;
        const Spread before = spread_of(old, 2);
        g_autofree Picture *earlier = picture_of(offline, WIDTH, HEIGHT);
        tier = tier == QUALITY_LOW ? QUALITY_MEDIUM : QUALITY_LOW;
        offline_step(offline, 1.0 / 60);
        assert_ptr_not_equal(blaze->grid, old);
        assert_near(spread_of(blaze->grid, 2).amount / before.amount, 1, 0.2);
        assert_between(spread_of(old, 2).amount, 0, 0);
        g_autofree Picture *later = picture_of(offline, WIDTH, HEIGHT);
        assert_below(difference(earlier, later), 0.16);
    }
}

static void a_fast_jet_carries_fuel_as_far_at_low_quality(void **state) {
    (void)state;
    double reach[2];
    for (Quality quality = QUALITY_LOW; quality <= QUALITY_MEDIUM; quality++) {
        g_autoptr(Offline) offline = light(&blaze_effect, quality);
        assert_true(offline_send(offline,
                                 "{\"cmd\":\"set\",\"name\":\"a\",\"params\":{\"jet\":[0,8],"
                                 "\"scale\":0.5,\"position\":[0,-0.9]}}",
                                 NULL));
        offline_play(offline, 0.4, FPS);
        reach[quality] = spread_of(blaze->grid, 0).height + 0.9;
    }
    assert_near(reach[QUALITY_LOW] / reach[QUALITY_MEDIUM], 1, 0.15);
}

static void a_fire_that_has_gone_out_leaves_the_grid_empty(void **state) {
    (void)state;
    g_autoptr(Offline) offline = light(&blaze_effect, QUALITY_LOW);
    offline_play(offline, 0.4, FPS);
    const Grid *grid = blaze->grid;
    assert_true(offline_send(offline, "{\"cmd\":\"clear\"}", NULL));
    offline_play(offline, 3, 10);
    assert_null(blaze->grid);
    const Texture *const fields[] = {&grid->gas, &grid->old_gas, &grid->velocity, &grid->travel};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autofree vec4s *texels = read_field(fields[i]);
        for (size_t texel = 0; texel < texel_count(fields[i]); texel++) {
            assert_true(glms_vec4_eq(texels[texel], 0));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projection_removes_nine_tenths_of_the_divergence),
        cmocka_unit_test(heat_rises_and_soot_rises_above_the_fuel),
        cmocka_unit_test(a_source_is_found_in_the_very_step_after_it_moves),
        cmocka_unit_test(the_sparse_step_agrees_with_the_dense_one),
        cmocka_unit_test(it_recovers_from_cells_that_are_not_finite),
        cmocka_unit_test(a_change_of_tier_keeps_the_fire),
        cmocka_unit_test(a_fast_jet_carries_fuel_as_far_at_low_quality),
        cmocka_unit_test(a_fire_that_has_gone_out_leaves_the_grid_empty),
    };
    return fixture_run(tests);
}
