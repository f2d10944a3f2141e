#include "bench/shapes.h"

static const double RADIUS = 0.25;

static void spawn(GArray *cues, const char *effect, const char *shape) {
    char *json = g_strdup_printf(
        "{'cmd':'spawn','effect':'%s','shape':%s,'params':{'position':[0,-0.25]}}", effect, shape);
    const BenchCue cue = {-0.2, g_strdelimit(json, "'", '"')};
    g_array_append_val(cues, cue);
}

static void plain_ball(GArray *cues, const char *effect, int count G_GNUC_UNUSED) {
    g_autofree char *shape = g_strdup_printf("{'type':'sphere','radius':%f}", RADIUS);
    spawn(cues, effect, shape);
}

/* Solids of five kinds, packed along a spiral into a ball of the same size. */
static void ball_of_solids(GArray *cues, const char *effect, int count) {
    static const char *const kinds[] = {"sphere", "box", "capsule", "cone", "cylinder"};
    g_autoptr(GString) shape = g_string_new("{'type':'union','smooth':0.01,'shapes':[");
    for (int i = 1; i < count; i++) {
        const double y = 2.0 * i / count - 1;
        const double reach = 0.8 * RADIUS * cbrt(fmod(i * 0.754878, 1));
        const double across = reach * sqrt(1 - y * y);
        g_string_append_printf(shape,
                               "%s{'type':'%s','scale':0.2,'rotation':%d,'position':[%f,%f,%f]}",
                               i > 1 ? "," : "", kinds[i % G_N_ELEMENTS(kinds)], i * 37 % 360,
                               across * cos(i * 2.39996), reach * y, across * sin(i * 2.39996));
    }
    spawn(cues, effect, g_string_append(shape, "]}")->str);
}

static double frame_ms(const cJSON *result) {
    return bench_number(cJSON_GetObjectItem(result, "wall"), "median_ms");
}

cJSON *bench_many_nodes(const BenchScene *scene, const BenchSetup *setup, GError **error) {
    BenchScene timed = *scene;
    timed.write = ball_of_solids;
    cJSON *result = bench_measure(&timed, setup, error);
    timed.write = plain_ball;
    cJSON *sphere = result ? bench_measure(&timed, setup, error) : NULL;
    if (!sphere) {
        cJSON_Delete(result);
        return NULL;
    }
    cJSON_AddItemToObject(result, "baseline", sphere);
    summary_add_ratio(result, "times_a_sphere", frame_ms(result), frame_ms(sphere), 2);
    return result;
}
