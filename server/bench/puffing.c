#include "bench/puffing.h"

#include "offline/offline.h"
#include "registry.h"

#include <complex.h>
#include <math.h>

enum {
    WIDTH = 192,
    HEIGHT = 108,
    FPS = 30,
    LEAD_IN = 2 * FPS,
    WINDOW = 4 * FPS,
    RECORDED = 6 * WINDOW
};

static const double POOL_WIDTHS[] = {0.15, 0.3, 0.6}; /* stage units, taken as metres */
static const double LOWEST_HERTZ = 0.75, HIGHEST_HERTZ = 12, HERTZ_STEP = 0.05;

/* The flicker parameter is off, so the rhythm is that of the puffs, if the eddies leave it. */
static bool light_pool(Offline *offline, double width, GError **error) {
    g_autofree char *json = g_strdup_printf(
        "{'cmd':'spawn','effect':'blaze','shape':{'type':'cylinder','radius':%f,'height':0.06},"
        "'params':{'position':[0,-0.85],'height':4,'flicker':0,'legibility':0,'tongues':0,"
        "'smoke':0}}",
        width / 2);
    offline_restart(offline);
    return offline_send(offline, g_strdelimit(json, "'", '"'), error);
}

/* What a photocell would see. */
static double total_light(const Offline *offline) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    renderer_read(offline->renderer, rgba);
    double sum = 0;
    for (size_t i = 0; i < sizeof rgba; i += 4) {
        sum += rgba[i];
    }
    return sum;
}

/* Welch's estimate, from windows that overlap by half. */
static double power_at(const double *signal, int length, double hertz) {
    double power = 0;
    for (const double *window = signal; window + WINDOW <= signal + length; window += WINDOW / 2) {
        double mean = 0;
        for (int i = 0; i < WINDOW; i++) {
            mean += window[i] / WINDOW;
        }
        double complex sum = 0;
        for (int i = 0; i < WINDOW; i++) {
            sum += (window[i] - mean) * pow(sin(G_PI * i / WINDOW), 2) *
                   cexp(2 * I * G_PI * hertz * i / FPS);
        }
        power += creal(sum * conj(sum));
    }
    return power;
}

/* Returns how many frames it had time for, of RECORDED. Each pool has an equal share of that. */
static int record(Offline *offline, Budget *budget, size_t pool, double *signal) {
    const double pools = G_N_ELEMENTS(POOL_WIDTHS);
    int frame = -LEAD_IN;
    for (; frame < RECORDED && !budget_past(budget, (double)(pool + 1) / pools); frame++) {
        const double done = (double)(LEAD_IN + frame) / (LEAD_IN + RECORDED);
        budget_tell(budget, "measuring", ((double)pool + done) / pools);
        offline_step(offline, 1.0 / FPS);
        signal[MAX(frame, 0)] = total_light(offline);
    }
    return MAX(frame, 0);
}

/* The peak of frequency times power, which gives each octave an equal chance. NaN if the signal is
 * shorter than a window. */
static double puffing_hertz(const double *signal, int length) {
    double best = NAN;
    double most = 0;
    for (int step = 0; LOWEST_HERTZ + step * HERTZ_STEP <= HIGHEST_HERTZ; step++) {
        const double hertz = LOWEST_HERTZ + step * HERTZ_STEP;
        const double weighted = hertz * power_at(signal, length, hertz);
        best = weighted > most ? hertz : best;
        most = fmax(weighted, most);
    }
    return best;
}

cJSON *bench_puffing(const BenchScene *scene, const BenchSetup *setup, GError **error) {
    RendererDesc small = setup->desc;
    small.width = WIDTH;
    small.height = HEIGHT;
    Budget budget = {.title = scene->name, setup->limit};
    budget_tell(&budget, "compiling shaders", -1);
    g_autoptr(Offline) offline = offline_new(registry_catalog(), &small, error);
    if (!offline) {
        return NULL;
    }
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "scene", scene->name);
    cJSON *pools = cJSON_AddArrayToObject(result, "pools");
    int shortest = RECORDED;
    budget_start(&budget);
    for (size_t i = 0; i < G_N_ELEMENTS(POOL_WIDTHS); i++) {
        if (!light_pool(offline, POOL_WIDTHS[i], error)) {
            cJSON_Delete(result);
            return NULL;
        }
        double signal[RECORDED];
        const int length = record(offline, &budget, i, signal);
        shortest = MIN(shortest, length);
        cJSON *pool = cJSON_CreateObject();
        cJSON_AddItemToArray(pools, pool);
        cJSON_AddNumberToObject(pool, "width", POOL_WIDTHS[i]);
        summary_add(pool, "hertz", puffing_hertz(signal, length), 2);
        summary_add(pool, "real_hertz", 1.5 / sqrt(POOL_WIDTHS[i]), 2);
    }
    if (shortest < RECORDED) {
        g_autofree char *how =
            g_strdup_printf("a pool was watched for %.1f s of %d, and a rhythm takes %d to find",
                            (double)shortest / FPS, RECORDED / FPS, WINDOW / FPS);
        cJSON_AddStringToObject(result, "cut_short", how);
    }
    return result;
}
