#include "bench/measure.h"

#include "offline/offline.h"
#include "output/overlap.h"
#include "render/gl/gpu.h"
#include "render/warm_up.h"

#include <math.h>
#include <string.h>
#include <sys/resource.h>

static const double SECONDS = 6;
static const double LEAD_IN_SHARE = 2 / 3.0; /* of the limit */
static const double LEAD_IN_LAG = 1;         /* seconds behind the clock, at which drawing stops */
enum {
    FRAMES_MIN = 5,
    OVERLAPPED_FRAMES = 120
};

typedef struct {
    const BenchScene *scene;
    Budget budget;
    Offline *offline;
    double period; /* of a frame, live */
    GArray *cues, *samples;
    unsigned sent;          /* of the cues */
    double at;              /* the scene's clock, as in BenchCue */
    double lead_in, led_in; /* seconds: wanted, and played */
    bool abandoned;         /* the limit came within a frame */
} Trial;

static bool out_of_time(void *user) {
    Trial *trial = user;
    return trial->abandoned = budget_past(&trial->budget, 1);
}

static void clear_cue(gpointer cue) {
    g_free(((BenchCue *)cue)->json);
}

static bool send_cues(Trial *trial, GError **error) {
    for (; trial->sent < trial->cues->len; trial->sent++) {
        const BenchCue *cue = &g_array_index(trial->cues, BenchCue, trial->sent);
        if (cue->at > trial->at) {
            break;
        }
        if (!offline_send(trial->offline, cue->json, error)) {
            return false;
        }
    }
    if (trial->scene->changes_tier) {
        renderer_move_to(trial->offline->renderer,
                         (Quality)((int)fmax(trial->at, 0) % QUALITY_ULTRA));
    }
    return true;
}

/* Lets the fire grow. A machine that falls behind only simulates until the last frame, and one that
 * runs out of time only moves the clock. */
static bool lead_in(Trial *trial, GError **error) {
    Offline *offline = trial->offline;
    const int frames = (int)lround(trial->lead_in / trial->period);
    for (int frame = 0; frame < frames; frame++) {
        trial->at = frame * trial->period - trial->lead_in;
        if (!send_cues(trial, error)) {
            return false;
        }
        const Snapshot *snapshot = offline_advance(offline, trial->period);
        if (budget_past(&trial->budget, LEAD_IN_SHARE)) {
            continue;
        }
        budget_tell(&trial->budget, "leading in", (double)frame / frames);
        renderer_simulate(offline->renderer, snapshot, offline->now);
        if (frame + 1 == frames || budget_used(&trial->budget) < trial->led_in + LEAD_IN_LAG) {
            renderer_draw(offline->renderer, snapshot, offline->now);
            renderer_timings(offline->renderer);
        } else {
            glFinish();
        }
        trial->led_in = frame + 1 == frames ? trial->lead_in : (frame + 1) * trial->period;
    }
    trial->at = 0;
    return true;
}

static bool is_over(const Trial *trial) {
    return trial->at >= SECONDS && trial->samples->len >= FRAMES_MIN;
}

/* The scene's clock runs as it would live: at the display's rate, or slower if frames are. */
static bool play(Trial *trial, GError **error) {
    Offline *offline = trial->offline;
    for (double step = trial->period; !is_over(trial) && !out_of_time(trial);) {
        budget_tell(&trial->budget, "measuring",
                    fmin(trial->at / SECONDS, (double)trial->samples->len / FRAMES_MIN));
        if (!send_cues(trial, error)) {
            return false;
        }
        const gint64 start = g_get_monotonic_time();
        const Snapshot *snapshot = offline_advance(offline, step);
        renderer_draw(offline->renderer, snapshot, offline->now);
        Sample sample = {.cpu_ms = (double)(g_get_monotonic_time() - start) / 1e3};
        sample.gpu = *renderer_timings(offline->renderer);
        sample.wall_ms = (double)(g_get_monotonic_time() - start) / 1e3;
        if (!trial->abandoned) {
            g_array_append_val(trial->samples, sample);
            trial->at += step;
            step = fmax(trial->period, sample.wall_ms / 1e3);
        }
    }
    return true;
}

/* The mean time from one frame to the next, in ms, if the CPU works out each while the GPU draws
 * the last, as it does live when it has to. NaN where they are one and the same. */
static double play_overlapped(Trial *trial) {
    Offline *offline = trial->offline;
    Overlap overlap = {0};
    const gint64 start = g_get_monotonic_time();
    int frames = 0;
    for (; frames < OVERLAPPED_FRAMES && !gpu_is_software() && !out_of_time(trial); frames++) {
        const Snapshot *snapshot = offline_advance(offline, trial->period);
        renderer_draw(offline->renderer, snapshot, offline->now);
        overlap_await(&overlap, TIME_NEVER);
        overlap_leave(&overlap);
    }
    overlap_await(&overlap, TIME_NEVER);
    const double ms = (double)(g_get_monotonic_time() - start) / 1e3;
    return frames == OVERLAPPED_FRAMES ? ms / frames : NAN;
}

/* As a `set` would, had there been a store to keep the picture in. */
static void hang_backdrop(Offline *offline, const char *svg) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(svg, strlen(svg));
    const Image *image = image_new("backdrop.svg", bytes, 1);
    const Setting setting = {stage_params.rows[STAGE_BACKGROUND_IMAGE].name,
                             {.kind = LITERAL_TEXT, .text = image->name, .image = image}};
    const Command set = {.kind = COMMAND_SET, .name = "stage", .params = {&setting, 1}};
    Error error;
    if (!scene_apply(offline->scene, &set, offline->now, NULL, &error)) {
        g_error("%s", error.message);
    }
    image_unref(image);
}

static bool set_stage(Trial *trial, GError **error) {
    const BenchScene *scene = trial->scene;
    scene->write(trial->cues, scene->effect->type.name, scene->count);
    trial->lead_in = -g_array_index(trial->cues, BenchCue, 0).at;
    if (scene->show) {
        if (!offline_load_show(trial->offline, scene->show, 0, error)) {
            return false;
        }
        /* Not a seek, after which one frame would do all the lead-in's work. */
        offline_advance(trial->offline, scene->show_seconds - trial->lead_in);
    }
    if (scene->backdrop) {
        hang_backdrop(trial->offline, scene->backdrop);
    }
    return true;
}

static void add_cut(cJSON *result, const Trial *trial) {
    g_autoptr(GString) how = g_string_new(NULL);
    if (trial->led_in < trial->lead_in) {
        g_string_printf(how, "%.2f s of its %g s of lead-in were played, so its fire is young",
                        trial->led_in, trial->lead_in);
    }
    if (!is_over(trial)) {
        g_string_append_printf(how, "%s%.2f s of %g were measured, in %u frame%s",
                               how->len > 0 ? "; " : "", fmin(trial->at, SECONDS), SECONDS,
                               trial->samples->len, trial->samples->len == 1 ? "" : "s");
    }
    if (how->len > 0) {
        cJSON_AddStringToObject(result, "cut_short", how->str);
    }
}

static void add_memory(cJSON *result) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    summary_add(result, "gpu_memory_mb", (double)gpu_bytes() / 1e6, 0);
    summary_add(result, "peak_resident_mb", (double)usage.ru_maxrss * 1024e-6, 0);
}

/* Fills `result`, and returns the median time of the passes that are compared. */
static double run_scene(const BenchScene *scene, const BenchSetup *setup, bool is_baseline,
                        cJSON *result, GError **error) {
    g_autofree char *title = g_strconcat(scene->name, is_baseline ? ", baseline" : "", NULL);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    g_autoptr(GArray) cues = g_array_new(FALSE, FALSE, sizeof(BenchCue));
    g_array_set_clear_func(cues, clear_cue);
    Trial trial = {
        scene, {.title = title, setup->limit}, .period = 1 / setup->desc.fps, cues, samples};

    RendererDesc desc = setup->desc;
    desc.quality = scene->changes_tier ? QUALITY_AUTO : desc.quality;
    desc.interrupt = out_of_time;
    desc.user = &trial;
    g_autofree const EffectType **types = g_new(const EffectType *, desc.effects->count);
    for (size_t i = 0; i < desc.effects->count; i++) {
        types[i] = &desc.effects->effects[i]->type;
    }
    const Catalog catalog = {types, desc.effects->count};
    budget_tell(&trial.budget, "compiling shaders", -1);
    g_autoptr(Offline) offline = trial.offline = offline_new(&catalog, &desc, error);
    if (!offline) {
        return NAN;
    }
    /* A baseline meets all its shaders in the lead-in, and its warm-up could take minutes. */
    if (!is_baseline) {
        renderer_warm_up(offline->renderer, desc.effects);
    }

    budget_start(&trial.budget);
    if (!set_stage(&trial, error) || !lead_in(&trial, error) || !play(&trial, error)) {
        return NAN;
    }
    summary_add_frames(result, samples);
    summary_add(result, "overlapped_ms", play_overlapped(&trial), 3);
    add_memory(result);
    add_cut(result, &trial);
    const char *compared = is_baseline ? scene->baseline_compared : scene->compared;
    return compared ? summary_add_compared(result, samples, compared) : NAN;
}

cJSON *bench_measure(const BenchScene *scene, const BenchSetup *setup, GError **error) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "scene", scene->name);
    const double tuned = run_scene(scene, setup, false, result, error);
    if (scene->baseline && (scene->baseline_help || setup->json) && !*error) {
        /* The baseline takes the place of the effect that it is compared with. */
        Effect stand_in = *scene->baseline;
        stand_in.type = scene->effect->type;
        const EffectList effects = {(const Effect *[]){&stand_in}, 1};
        BenchSetup plain = *setup;
        plain.desc.effects = &effects;
        const double baseline =
            run_scene(scene, &plain, true, cJSON_AddObjectToObject(result, "baseline"), error);
        summary_add_ratio(result, "times_faster", baseline, tuned, 1);
    }
    if (*error) {
        g_clear_pointer(&result, cJSON_Delete);
    }
    return result;
}
