/* `hearth bench` gives a report that a program can read. unit.bench_report checks its sums. */
#include "fixture.h"

#include <cJSON.h>
#include <string.h>

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItem(object, key);
}

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(member(object, key));
}

static double median_of(const cJSON *spread) {
    assert_between(number(spread, "median_ms"), 0, number(spread, "p99_ms"));
    return number(spread, "median_ms");
}

/* Returns the report, which must be all that is on standard output. */
static cJSON *bench(const char *arguments, char **progress) {
    g_autofree char *line = g_strdup_printf("'%s' bench --json --size 36x20 --quality low %s",
                                            HEARTH_PROGRAM, arguments);
    g_autofree char *output = NULL;
    int status = -1;
    assert_true(g_spawn_command_line_sync(line, &output, progress, &status, NULL));
    assert_int_equal(status, 0);
    cJSON *report = cJSON_ParseWithOpts(output, NULL, true);
    assert_non_null(report);
    return report;
}

static void the_json_report_is_well_formed(void **state G_GNUC_UNUSED) {
    g_autofree char *progress = NULL;
    cJSON *report = bench("sphere --limit 1000", &progress);
    assert_non_null(strstr(progress, "sphere: measuring"));
    assert_non_null(strstr(progress, "sphere, baseline: measuring"));
    assert_near(number(report, "width"), 36, 0);
    assert_string_equal(cJSON_GetStringValue(member(report, "quality")), "low");

    assert_int_equal(cJSON_GetArraySize(member(report, "scenes")), 1);
    const cJSON *scene = member(report, "scenes")->child;
    const double whole = median_of(member(scene, "gpu"));
    assert_above(median_of(member(member(scene, "passes"), "flame march")), 0);
    const cJSON *pass = NULL;
    cJSON_ArrayForEach(pass, member(scene, "passes")) {
        assert_between(median_of(pass), 0, whole);
    }
    assert_between(number(scene, "frames"), 5, 361);
    assert_null(member(scene, "cut_short"));

    /* The baseline draws in place of the flame, and the ratio is of those two. */
    const cJSON *baseline = member(scene, "baseline");
    assert_null(member(member(baseline, "passes"), "flame march"));
    const double plain = median_of(member(member(baseline, "passes"), "plain march"));
    const double tuned = median_of(member(scene, "compared"));
    const double rounding = 0.0005;
    assert_between(number(scene, "times_faster"), (plain - rounding) / (tuned + rounding) - 0.05,
                   (plain + rounding) / (tuned - rounding) + 0.05);
    cJSON_Delete(report);
}

/* No frame fits in this limit on any machine. */
static void every_kind_of_scene_stops_at_the_limit(void **state G_GNUC_UNUSED) {
    g_autofree char *progress = NULL;
    cJSON *report = bench("fireplace puffing new-word --limit 1e-9", &progress);
    const cJSON *scenes = member(report, "scenes");
    assert_int_equal(cJSON_GetArraySize(scenes), 3);
    const cJSON *scene = NULL;
    cJSON_ArrayForEach(scene, scenes) {
        assert_true(cJSON_IsString(member(scene, "cut_short")));
    }
    scene = scenes->child;
    assert_true(cJSON_IsNull(member(member(scene, "wall"), "median_ms")));
    assert_true(cJSON_IsNull(member(member(scene->next, "pools")->child, "hertz")));
    assert_true(cJSON_IsNull(member(scene->next->next, "median_wait_ms")));
    cJSON_Delete(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_json_report_is_well_formed),
        cmocka_unit_test(every_kind_of_scene_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
