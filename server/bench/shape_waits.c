#include "bench/shapes.h"

#include "offline/offline.h"
#include "registry.h"
#include "render/warm_up.h"
#include "store/assets.h"

#include <cairo.h>
#include <glib/gstdio.h>
#include <math.h>

enum {
    LOGO_PIXELS = 2000,
    FRAMES_AT_REST = 3 /* after each shape has come */
};

/* Frames at the display's rate, by the real clock. */
typedef struct {
    Offline *offline;
    Time period, due;
    int frames, dropped;
    double slowest_ms;
} Run;

static void sleep_until(Time moment) {
    g_usleep((gulong)MAX(moment - g_get_monotonic_time(), 0));
}

/* Returns whether every shape was in it. */
static bool draw_frame(Run *run) {
    sleep_until(run->due);
    const Time start = g_get_monotonic_time();
    Offline *offline = run->offline;
    const Snapshot *snapshot = offline_advance(offline, time_to_seconds(run->period));
    const bool complete = renderer_draw(offline->renderer, snapshot, offline->now);
    renderer_timings(offline->renderer);
    const Time end = g_get_monotonic_time();
    run->frames++;
    run->dropped += end > run->due + run->period;
    run->slowest_ms = MAX(run->slowest_ms, (double)(end - start) / 1e3);
    run->due = MAX(run->due + run->period, end);
    return complete;
}

static bool send_shape(Offline *offline, const char *command, const char *shape, GError **error) {
    g_autofree char *json = g_strdup_printf("{%s,'name':'title','shape':%s}", command, shape);
    return offline_send(offline, g_strdelimit(json, "'", '"'), error);
}

static int compare_times(gconstpointer a, gconstpointer b) {
    return (*(const Time *)a > *(const Time *)b) - (*(const Time *)a < *(const Time *)b);
}

static double wait_ms(const GArray *waits, unsigned index) {
    return index < waits->len ? (double)g_array_index(waits, Time, index) / 1e3 : NAN;
}

static cJSON *summarise(const BenchScene *scene, const Run *run, GArray *waits) {
    g_array_sort(waits, compare_times);
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "scene", scene->name);
    cJSON_AddNumberToObject(result, "shapes", waits->len);
    summary_add(result, "median_wait_ms", wait_ms(waits, waits->len / 2), 3);
    summary_add(result, "longest_wait_ms", wait_ms(waits, MAX(waits->len, 1) - 1), 3);
    cJSON_AddNumberToObject(result, "frames", run->frames);
    cJSON_AddNumberToObject(result, "dropped_frames", run->dropped);
    summary_add(result, "slowest_ms", run->frames > 0 ? run->slowest_ms : NAN, 3);
    if ((int)waits->len < scene->count) {
        g_autofree char *how = g_strdup_printf("%u of %d shapes came", waits->len, scene->count);
        cJSON_AddStringToObject(result, "cut_short", how);
    }
    return result;
}

/* A wait runs from the command, which comes at any moment between two frames, until the GPU has
 * finished the first frame that holds the shape. */
static cJSON *measure(const BenchScene *scene, const BenchSetup *setup, Store *store,
                      const GPtrArray *shapes, GError **error) {
    const RendererDesc *desc = &setup->desc;
    Budget budget = {.title = scene->name, setup->limit};
    budget_tell(&budget, "compiling shaders", -1);
    g_autoptr(Offline) offline = offline_new(registry_catalog(), desc, error);
    if (!offline) {
        return NULL;
    }
    renderer_warm_up(offline->renderer, desc->effects);
    budget_start(&budget);
    offline->store = store;
    offline_restart(offline);
    if (!send_shape(offline, "'cmd':'spawn','effect':'flame'", "'text'", error)) {
        return NULL;
    }
    offline_step(offline, 0);
    renderer_timings(offline->renderer);

    Run run = {offline, time_from_seconds(1 / desc->fps), .due = g_get_monotonic_time()};
    g_autoptr(GArray) waits = g_array_new(FALSE, FALSE, sizeof(Time));
    for (unsigned i = 0; i < shapes->len && !budget_past(&budget, 1); i++) {
        budget_tell(&budget, "measuring", (double)i / shapes->len);
        for (int frame = 0; frame < FRAMES_AT_REST && !budget_past(&budget, 1); frame++) {
            draw_frame(&run);
        }
        const Time sent = run.due - run.period * (i + 1) / shapes->len;
        sleep_until(sent);
        if (!send_shape(offline, "'cmd':'morph'", shapes->pdata[i], error)) {
            return NULL;
        }
        bool shown = false;
        while (!shown && !budget_past(&budget, 1)) {
            shown = draw_frame(&run);
        }
        if (shown) {
            const Time wait = g_get_monotonic_time() - sent;
            g_array_append_val(waits, wait);
        }
    }
    return summarise(scene, &run, waits);
}

cJSON *bench_new_words(const BenchScene *scene, const BenchSetup *setup, GError **error) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < scene->count; i++) {
        char word[11] = {0};
        for (size_t letter = 0; letter + 1 < sizeof word; letter++) {
            word[letter] = (char)g_rand_int_range(random, 'A', 'Z' + 1);
        }
        g_ptr_array_add(shapes, g_strdup_printf("{'type':'text','text':'%s','size':0.3}", word));
    }
    return measure(scene, setup, NULL, shapes, error);
}

static cairo_status_t append_bytes(void *bytes, const unsigned char *data, unsigned length) {
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

/* A wreath of arcs with a shaded colour, on a clear square. */
static GByteArray *draw_logo(int index) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, LOGO_PIXELS, LOGO_PIXELS);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, LOGO_PIXELS / 2.0, LOGO_PIXELS / 2.0);
    cairo_translate(cairo, 1, 1);
    cairo_pattern_t *shading = cairo_pattern_create_linear(-1, -1, 1, 1);
    cairo_pattern_add_color_stop_rgb(shading, 0, 0.8, 0.1, 0.1);
    cairo_pattern_add_color_stop_rgb(shading, 1, 0.1, 0.1, 0.5);
    cairo_set_source(cairo, shading);
    cairo_pattern_destroy(shading);
    cairo_set_line_width(cairo, 0.07);
    const int arcs = 7 + index;
    for (int i = 0; i < arcs; i++) {
        cairo_rotate(cairo, 2 * G_PI / arcs);
        cairo_arc(cairo, 0.55, 0, 0.38, -2, 2);
        cairo_stroke(cairo);
    }
    GByteArray *png = g_byte_array_new();
    cairo_surface_write_to_png_stream(surface, append_bytes, png);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return png;
}

static void remove_tree(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

cJSON *bench_new_logos(const BenchScene *scene, const BenchSetup *setup, GError **error) {
    g_autofree char *folder = g_dir_make_tmp("hearth-bench-XXXXXX", error);
    if (!folder) {
        return NULL;
    }
    Error cause;
    Store *store = store_open(folder, &cause);
    bool stored = store != NULL;
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; stored && i < scene->count; i++) {
        g_autofree char *name = g_strdup_printf("%d.png", i);
        g_autoptr(GByteArray) png = draw_logo(i);
        stored = store_write(store, &asset_collection, name, png->data, png->len, &cause);
        g_ptr_array_add(shapes, g_strdup_printf("{'type':'image','asset':'%s'}", name));
    }
    if (!stored) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, cause.message);
    }
    cJSON *result = stored ? measure(scene, setup, store, shapes, error) : NULL;
    g_clear_pointer(&store, store_close);
    remove_tree(folder);
    return result;
}
