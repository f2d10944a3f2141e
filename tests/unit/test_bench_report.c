/* The arithmetic and the words of `hearth bench`, on given times. */
#include "bench/report.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const BenchScene SCENE = {
    .name = "test", "a scene", .compared = "step", .baseline_help = "plainly"};

#define assert_figure(object, key, expected) assert_true(bench_number(object, key) == (expected))
#define assert_says(text, words) assert_non_null(strstr(text, words))
#define assert_omits(text, words) assert_null(strstr(text, words))

/* Frame n of `count`, in falling order, takes n * `ms` in "march". Even ones add two steps, each as
 * long. The clock adds `ms`. */
static cJSON *measured(int count, double ms) {
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    for (int n = count; n > 0; n--) {
        const Sample sample = {
            {.count = 2 - n % 2, {"march", "step"}, {n * ms, 2 * n * ms}, {1, 2}},
            .wall_ms = (n % 2 ? n : 3 * n) * ms + ms,
            .cpu_ms = ms / 4};
        g_array_append_val(samples, sample);
    }
    cJSON *result = cJSON_CreateObject();
    summary_add_frames(result, samples);
    summary_add_compared(result, samples, SCENE.compared);
    return result;
}

static double median(const cJSON *result) {
    return bench_number(cJSON_GetObjectItem(result, "compared"), "median_ms");
}

static cJSON *compared(cJSON *tuned, cJSON *baseline) {
    summary_add_ratio(tuned, "times_faster", median(baseline), median(tuned), 1);
    cJSON_AddItemToObject(tuned, "baseline", baseline);
    return tuned;
}

static char *in_words(const BenchScene *scene, cJSON *result) {
    GString *text = g_string_new(NULL);
    report_scene(text, scene, result);
    cJSON_Delete(result);
    return g_string_free(text, FALSE);
}

static void figures_follow_from_the_times(void **state G_GNUC_UNUSED) {
    cJSON *result = measured(200, 1);
    const cJSON *march = cJSON_GetObjectItem(cJSON_GetObjectItem(result, "passes"), "march");
    assert_figure(march, "median_ms", 101);
    assert_figure(march, "p99_ms", 198);
    assert_figure(cJSON_GetObjectItem(result, "gpu"), "p99_ms", 3 * 196);
    assert_figure(cJSON_GetObjectItem(result, "wall"), "p99_ms", 3 * 196 + 1);
    assert_figure(result, "slowest_ms", 601);
    assert_figure(result, "mean_cpu_ms", 0.25);
    assert_figure(result, "frames", 200);
    assert_figure(result, "fps", 4.9); /* 200 in 40.5 s */

    /* One step's time, and only from the frames that have any. */
    assert_figure(cJSON_GetObjectItem(result, "compared"), "samples", 100);
    assert_figure(cJSON_GetObjectItem(result, "compared"), "median_ms", 102);
    cJSON_Delete(result);
}

static void a_whole_run_is_told_with_no_caveat(void **state G_GNUC_UNUSED) {
    g_autofree char *text = in_words(&SCENE, compared(measured(200, 1), measured(200, 2.5)));
    assert_says(text, "101.000   198.000\n");
    assert_says(text, "2.5 times faster than the baseline: plainly\n");
    assert_omits(text, "too few");
    assert_omits(text, "cut short");
}

static void few_frames_give_no_p99(void **state G_GNUC_UNUSED) {
    g_autofree char *text = in_words(&SCENE, compared(measured(99, 1), measured(200, 1)));
    assert_says(text, "50.000         -\n");
    assert_says(text, "too few frames for a p99");
}

static void a_time_of_zero_gives_no_ratio(void **state G_GNUC_UNUSED) {
    cJSON *const results[] = {
        compared(measured(4, 0), measured(4, 0)), compared(measured(4, 0), measured(4, 1)),
        compared(measured(4, 1), measured(0, 1)), compared(measured(0, 1), measured(4, 1))};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        assert_true(cJSON_IsNull(cJSON_GetObjectItem(results[i], "times_faster")));
        g_autofree char *text = in_words(&SCENE, results[i]);
        assert_omits(text, "times faster");
        assert_omits(text, "nan");
        assert_omits(text, "inf");
    }
}

static void a_missing_figure_is_a_dash(void **state G_GNUC_UNUSED) {
    void (*const printers[])(GString *, const cJSON *) = {report_waits, report_nodes,
                                                          report_puffing};
    for (size_t i = 0; i < G_N_ELEMENTS(printers); i++) {
        const BenchScene scene = {"test", "a scene", .print = printers[i]};
        g_autofree char *text = in_words(&scene, cJSON_Parse("{\"pools\":[{\"hertz\":null}]}"));
        assert_says(text, " -");
        assert_omits(text, "nan");
    }
}

static void what_was_cut_short_is_named(void **state G_GNUC_UNUSED) {
    cJSON *baseline = measured(4, 1);
    cJSON_AddStringToObject(baseline, "cut_short", "early");
    g_autofree char *text = in_words(&SCENE, compared(measured(4, 1), baseline));
    assert_says(text, "its baseline was cut short by --limit: early\n");
    assert_omits(text, "the scene was");
}

static void a_baseline_with_no_description_is_not_printed(void **state G_GNUC_UNUSED) {
    BenchScene scene = SCENE;
    scene.baseline_help = NULL;
    g_autofree char *text = in_words(&scene, compared(measured(4, 1), measured(4, 9)));
    assert_says(text, "whole frame");
    assert_omits(text, "baseline");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_follow_from_the_times),
        cmocka_unit_test(a_whole_run_is_told_with_no_caveat),
        cmocka_unit_test(few_frames_give_no_p99),
        cmocka_unit_test(a_time_of_zero_gives_no_ratio),
        cmocka_unit_test(a_missing_figure_is_a_dash),
        cmocka_unit_test(what_was_cut_short_is_named),
        cmocka_unit_test(a_baseline_with_no_description_is_not_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
