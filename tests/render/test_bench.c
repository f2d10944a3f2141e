/* `hearth bench` gives a report that a program can read. */
#include "fixture.h"

#include <cJSON.h>

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static double median_of(const cJSON *spread) {
    assert_between(number(spread, "median_ms"), 0, number(spread, "p99_ms"));
    return number(spread, "median_ms");
}

static void the_json_report_is_well_formed(void **state G_GNUC_UNUSED) {
    const char *argv[] = {HEARTH_PROGRAM, "bench",     "sphere", "--json", "--size",
                          "36x20",        "--quality", "low",    NULL};
    g_autofree char *output = NULL;
    int status = -1;
    assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                             &status, NULL));
    assert_int_equal(status, 0);
    cJSON *report = cJSON_ParseWithOpts(output, NULL, true);
    assert_non_null(report);
    assert_near(number(report, "width"), 36, 0);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(report, "quality")), "low");

    const cJSON *scenes = cJSON_GetObjectItem(report, "scenes");
    assert_int_equal(cJSON_GetArraySize(scenes), 1);
    const cJSON *scene = scenes->child;
    const double whole = median_of(cJSON_GetObjectItem(scene, "gpu"));
    const cJSON *passes = cJSON_GetObjectItem(scene, "passes");
    assert_above(median_of(cJSON_GetObjectItem(passes, "flame march")), 0);
    const cJSON *pass = NULL;
    cJSON_ArrayForEach(pass, passes) {
        assert_between(median_of(pass), 0, whole);
    }
    assert_above(number(scene, "frames"), 1);
    assert_between(number(scene, "times_faster"), 0, DBL_MAX);
    assert_above(median_of(cJSON_GetObjectItem(cJSON_GetObjectItem(scene, "baseline"), "gpu")), 0);
    cJSON_Delete(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_json_report_is_well_formed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
