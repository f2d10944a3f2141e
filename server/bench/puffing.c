#include "bench/puffing.h"

#include "offline/offline.h"
#include "registry.h"

#include <complex.h>
#include <math.h>

enum {
    WIDTH = 192,
    HEIGHT = 108,
    FPS = 30,
    WARM_UP_SECONDS = 2,
    WINDOW = 4 * FPS,
    WINDOWS = 6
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
static double power_at(const double *signal, double hertz) {
    double power = 0;
    for (const double *window = signal; window <= signal + WINDOW * (WINDOWS - 1);
         window += WINDOW / 2) {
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

/* The peak of frequency times power, which gives each octave an equal chance. */
static double puffing_hertz(Offline *offline) {
    double signal[WINDOW * WINDOWS];
    offline_play(offline, WARM_UP_SECONDS, FPS);
    for (int i = 0; i < WINDOW * WINDOWS; i++) {
        offline_step(offline, 1.0 / FPS);
        signal[i] = total_light(offline);
    }
    double best = 0;
    double most = 0;
    for (int step = 0; LOWEST_HERTZ + step * HERTZ_STEP <= HIGHEST_HERTZ; step++) {
        const double hertz = LOWEST_HERTZ + step * HERTZ_STEP;
        const double weighted = hertz * power_at(signal, hertz);
        best = weighted > most ? hertz : best;
        most = fmax(weighted, most);
    }
    return best;
}

cJSON *bench_puffing(const RendererDesc *desc, GError **error) {
    RendererDesc small = *desc;
    small.width = WIDTH;
    small.height = HEIGHT;
    g_autoptr(Offline) offline = offline_new(registry_catalog(), &small, error);
    if (!offline) {
        return NULL;
    }
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "scene", "puffing");
    cJSON *pools = cJSON_AddArrayToObject(result, "pools");
    for (size_t i = 0; i < G_N_ELEMENTS(POOL_WIDTHS); i++) {
        if (!light_pool(offline, POOL_WIDTHS[i], error)) {
            cJSON_Delete(result);
            return NULL;
        }
        cJSON *pool = cJSON_CreateObject();
        cJSON_AddItemToArray(pools, pool);
        cJSON_AddNumberToObject(pool, "width", POOL_WIDTHS[i]);
        cJSON_AddNumberToObject(pool, "hertz", round(100 * puffing_hertz(offline)) / 100);
        cJSON_AddNumberToObject(pool, "real_hertz", round(150 / sqrt(POOL_WIDTHS[i])) / 100);
    }
    return result;
}
