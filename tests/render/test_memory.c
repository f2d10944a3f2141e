/* How much of the GPU's memory is taken, and what happens when it runs out. */
#include "fixture.h"
#include "registry.h"
#include "render/gl/gpu.h"

static Offline *open_offline(int width, int height, Quality quality, GError **error) {
    const RendererDesc desc = {.effects = registry_effects(),
                               .width = width,
                               .height = height,
                               .quality = quality,
                               .fps = 60};
    return offline_new(registry_catalog(), &desc, error);
}

static size_t megabytes_for(Quality quality) {
    g_autoptr(Offline) offline = open_offline(64, 36, quality, NULL);
    assert_non_null(offline);
    return (gpu_bytes() >> 20) + 1;
}

static void allow(size_t megabytes) {
    g_autofree char *text = g_strdup_printf("%zu", megabytes);
    g_setenv("HEARTH_GPU_MEMORY", text, TRUE);
}

static int lift_limit(void **state G_GNUC_UNUSED) {
    g_unsetenv("HEARTH_GPU_MEMORY");
    return gpu_bytes() != 0;
}

static Quality tier_drawn(Offline *offline) {
    offline_step(offline, 0.1);
    return renderer_status(offline->renderer).tier;
}

static void a_failed_allocation_drops_a_tier(void **state G_GNUC_UNUSED) {
    allow(megabytes_for(QUALITY_MEDIUM));
    g_autoptr(Offline) offline = open_offline(64, 36, QUALITY_ULTRA, NULL);
    assert_non_null(offline);
    assert_true(offline_send(offline, "{\"cmd\":\"spawn\",\"effect\":\"flame\"}", NULL));
    offline_advance(offline, 2);
    assert_int_equal(tier_drawn(offline), QUALITY_MEDIUM);
    uint8_t rgba[36][64][4];
    renderer_read(offline->renderer, &rgba[0][0][0]);
    assert_above(rgba[18][32][0], 255 * LIT);
}

static void the_tier_comes_back_with_a_smaller_picture(void **state G_GNUC_UNUSED) {
    allow(megabytes_for(QUALITY_MEDIUM) + 1);
    g_autoptr(Offline) offline = open_offline(64, 36, QUALITY_MEDIUM, NULL);
    assert_true(renderer_resize(offline->renderer, 960, 540, NULL));
    assert_int_equal(tier_drawn(offline), QUALITY_LOW);
    assert_true(renderer_resize(offline->renderer, 64, 36, NULL));
    assert_int_equal(tier_drawn(offline), QUALITY_MEDIUM);
}

static void too_little_for_any_tier_is_an_error(void **state G_GNUC_UNUSED) {
    const size_t needed = megabytes_for(QUALITY_LOW);
    const size_t limits[] = {0, needed / 2, needed - 2};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        allow(limits[i]);
        g_autoptr(GError) error = NULL;
        assert_null(open_offline(64, 36, QUALITY_AUTO, &error));
        assert_true(g_error_matches(error, RENDER_ERROR, RENDER_ERROR_MEMORY));
        assert_non_null(strstr(error->message, "close other programs"));
    }
}

static void a_blaze_at_1080p_and_high_takes_under_500_megabytes(void **state G_GNUC_UNUSED) {
    const RendererDesc desc = {.effects = registry_effects(),
                               .width = 1920,
                               .height = 1080,
                               .quality = QUALITY_HIGH,
                               .fps = 60,
                               .asleep = true};
    g_autoptr(Offline) offline = offline_new(registry_catalog(), &desc, NULL);
    assert_between(gpu_bytes() >> 20, 50, 80);
    assert_true(offline_send(offline, "{\"cmd\":\"spawn\",\"effect\":\"blaze\"}", NULL));
    offline_step(offline, 0.02);
    assert_between(gpu_bytes() >> 20, 300, 500);
}

static double mean_of(Offline *offline) {
    offline_run_to(offline, offline->now + TIME_SECOND / 2, TIME_SECOND);
    offline_step(offline, 0);
    g_autofree Picture *picture = picture_of(offline, 64, 36);
    return survey(picture, EVERYWHERE).mean;
}

static const char PLUME[] = "{\"cmd\":\"spawn\",\"effect\":\"blaze\",\"preset\":\"plume\"}";

static void spawn_sparks(Offline *offline) {
    for (int i = 0; i < 1500; i++) {
        assert_true(offline_send(offline, "{\"cmd\":\"spawn\",\"effect\":\"sparks\"}", NULL));
    }
}

/* As a server has it, once that effect has shown. */
static Offline *open_live(const char *effect) {
    Offline *offline = open_offline(64, 36, QUALITY_LOW, NULL);
    renderer_sleep(offline->renderer);
    g_autofree char *spawn = g_strdup_printf("{\"cmd\":\"spawn\",\"effect\":\"%s\"}", effect);
    assert_true(offline_send(offline, spawn, NULL));
    offline_step(offline, 0.1);
    return offline;
}

static void an_export_takes_its_memory_at_the_start(void **state G_GNUC_UNUSED) {
    g_autoptr(Offline) offline = open_offline(64, 36, QUALITY_LOW, NULL);
    const size_t before = gpu_bytes();
    assert_true(offline_send(offline, PLUME, NULL));
    spawn_sparks(offline);
    assert_above(mean_of(offline), 0.005);
    assert_int_equal(gpu_bytes(), before);
}

static void smoke_shows_without_room_for_its_billows(void **state G_GNUC_UNUSED) {
    double means[2];
    size_t grown[2];
    for (int roomy = 0; roomy < 2; roomy++) {
        g_unsetenv("HEARTH_GPU_MEMORY");
        g_autoptr(Offline) offline = open_live("blaze");
        const size_t before = gpu_bytes();
        allow(roomy ? 1000 : 0);
        assert_true(offline_send(offline,
                                 "{\"cmd\":\"set\",\"name\":\"*\",\"params\":{\"fuel\":0}}", NULL));
        assert_true(offline_send(offline, PLUME, NULL));
        mean_of(offline);
        means[roomy] = mean_of(offline);
        grown[roomy] = gpu_bytes() - before;
    }
    assert_int_equal(grown[0], 0);
    assert_above(grown[1], 0);
    assert_between(means[0] / means[1], 0.6, 1.6);
}

static void a_crowd_of_sparks_waits_for_room(void **state G_GNUC_UNUSED) {
    g_autoptr(Offline) offline = open_live("sparks");
    spawn_sparks(offline);
    allow(0);
    assert_between(mean_of(offline), 0, 0);
    allow(1000);
    assert_above(mean_of(offline), 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_failed_allocation_drops_a_tier, lift_limit),
        cmocka_unit_test_teardown(the_tier_comes_back_with_a_smaller_picture, lift_limit),
        cmocka_unit_test_teardown(too_little_for_any_tier_is_an_error, lift_limit),
        cmocka_unit_test_teardown(a_blaze_at_1080p_and_high_takes_under_500_megabytes, lift_limit),
        cmocka_unit_test_teardown(an_export_takes_its_memory_at_the_start, lift_limit),
        cmocka_unit_test_teardown(smoke_shows_without_room_for_its_billows, lift_limit),
        cmocka_unit_test_teardown(a_crowd_of_sparks_waits_for_room, lift_limit),
    };
    return fixture_run(tests);
}
