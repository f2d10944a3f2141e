#include "show/dry_run.h"

#include "burn/spread.h"
#include "core/cued.h"
#include "core/name.h"

enum {
    STOPS_MAX = 64,      /* for each lap */
    FIRST_SPACING = 512, /* objects visited between stops, doubled whenever there are too many */
    /* A stop keeps its objects alive, so it must have saved this many visits for each. */
    VISITS_PER_OBJECT = 4,
    GUESSES_MAX = 4000000, /* names compared with missing ones, in search of suggestions */
};

/* How long after its last cue a show's fire is followed. */
static const Time AFTERMATH = 600 * TIME_SECOND;

typedef struct {
    size_t next;
    Scene *scene;
    size_t next_mark;
} Stop;

/* What the spread of fire did before a cue. A recall repeats it, and need not work it out. */
typedef struct {
    Position before;
    SpreadMark mark;
} DryMark;

struct DryRun {
    const Timeline *timeline;
    GArray *stops[2]; /* of the first lap and of the second */
    Scene *scene;     /* as the last lap left it */
    size_t visits;
    size_t guesses;
    GArray *marks;

    /* Only while it is made. */
    Spreader *spread;
    Effort effort;
    Position reached;
};

static void free_stop(void *stop) {
    scene_free(((Stop *)stop)->scene);
}

static size_t visits_of(const Cue *cue, const Scene *scene) {
    Batch steps = cue->command ? command_steps(cue->command) : (Batch){0};
    size_t visits = cue->opens ? scene_count(scene) : 0;
    for (const Command *step = steps.items; steps.count-- > 0; step++) {
        bool all = step->kind == COMMAND_CLEAR || (step->name && name_is_glob(step->name));
        visits += 1 + (all ? scene_count(scene) : 0);
    }
    return visits;
}

static Time time_of(const Timeline *timeline, Position at) {
    const Cue *cue = timeline_cue(timeline, at.next);
    const Time end = timeline->length + (timeline->loop ? 0 : AFTERMATH);
    return (cue ? cue->time : end) + at.lap * timeline_lap_length(timeline);
}

static void note_mark(void *self, const SpreadMark *mark) {
    DryRun *run = self;
    g_array_append_vals(run->marks, &(DryMark){run->reached, *mark}, 1);
}

/* False once that has taken too much work. */
static bool spread_until(DryRun *run, Position at) {
    run->reached = at;
    spread_advance(run->spread, time_of(run->timeline, at), &run->effort);
    return run->effort.left > 0;
}

/* Repeats the marks before a position's next cue, as far as its time. Returns the first left. */
static size_t repeat_marks(const DryRun *run, size_t next, Position until, Scene *scene) {
    for (; next < run->marks->len; next++) {
        const DryMark *made = &g_array_index(run->marks, DryMark, next);
        if (made->before.lap > until.lap || made->before.next > until.next ||
            made->mark.time > until.time) {
            break;
        }
        scene_mark_burn(scene, &made->mark);
    }
    return next;
}

static bool run_cue(const Timeline *timeline, Position at, Scene *scene, Error *error) {
    const Cue *cue = timeline_cue(timeline, at.next);
    const Time now = time_of(timeline, at);
    if (cue->opens) {
        timeline_strike_show(scene, timeline, at.next, now);
    }
    return !cue->command || scene_apply(scene, cue->command, now, NULL, error);
}

static void add_stop(GArray *stops, size_t next, const DryRun *run) {
    Stop stop = {next, scene_copy(run->scene), run->marks->len};
    g_array_append_val(stops, stop);
}

static void thin_out(GArray *stops) {
    for (guint i = 1; i < stops->len; i++) {
        g_array_remove_index(stops, i);
    }
}

static void count_guesses(DryRun *run, const Error *error) {
    run->guesses += error->code == ERROR_NOT_FOUND ? scene_count(run->scene) : 0;
    if (run->guesses >= GUESSES_MAX) {
        scene_stop_suggesting(run->scene);
    }
}

static bool is_within_limits(DryRun *run, Position at, Error *error) {
    if (run->visits > LIMIT_SHOW_VISITS) {
        return error_set(error, ERROR_LIMIT, "",
                         "a show may visit at most %d objects, and each glob or clear visits them "
                         "all; split the show",
                         LIMIT_SHOW_VISITS);
    }
    return spread_until(run, at) ||
           error_set(
               error, ERROR_LIMIT, "",
               "the spread of a show's fire may cost at most %d visits, and while anything burns "
               "or moves it visits every fire and flammable solid 20 times a second; split the "
               "show",
               LIMIT_SHOW_SPREAD_VISITS);
}

static bool run_lap(DryRun *run, Position at, CueFailed failed, void *user) {
    GArray *stops = run->stops[at.lap];
    add_stop(stops, at.next, run);
    size_t spacing = FIRST_SPACING;
    size_t last_stop = run->visits;
    for (const Cue *cue; (cue = timeline_cue(run->timeline, at.next));) {
        Error error;
        bool again = false;
        run->visits += visits_of(cue, run->scene);
        if (!is_within_limits(run, at, &error)) {
            failed(cue, 0, &error, &again, user);
            return false;
        }
        if (!run_cue(run->timeline, at, run->scene, &error)) {
            count_guesses(run, &error);
            if (!failed(cue, at.lap, &error, &again, user)) {
                return false;
            }
        }
        at.next += !again;

        if (run->visits - last_stop >= MAX(spacing, VISITS_PER_OBJECT * scene_count(run->scene))) {
            add_stop(stops, at.next, run);
            last_stop = run->visits;
        }
        if (stops->len > STOPS_MAX) {
            thin_out(stops);
            spacing *= 2;
        }
    }
    spread_until(run, at);
    return true;
}

DryRun *dry_run_new(const Timeline *timeline, CueFailed failed, void *user) {
    DryRun *run = g_new(DryRun, 1);
    *run = (DryRun){.timeline = timeline,
                    .scene = scene_new(),
                    .marks = g_array_new(FALSE, FALSE, sizeof(DryMark)),
                    .effort = {(int64_t)LIMIT_SHOW_SPREAD_VISITS * EFFORT_VISIT, true}};
    run->spread = spread_new(run->scene, (SpreadHooks){run, .marked = note_mark});
    for (size_t lap = 0; lap < G_N_ELEMENTS(run->stops); lap++) {
        run->stops[lap] = g_array_new(FALSE, FALSE, sizeof(Stop));
        g_array_set_clear_func(run->stops[lap], free_stop);
    }
    bool whole = run_lap(run, (Position){0}, failed, user);
    if (whole && timeline->loop) {
        timeline_strike_lap(run->scene, timeline, timeline->length);
        whole = run_lap(run, (Position){.lap = 1, .next = timeline->loop_from}, failed, user);
    }
    g_clear_pointer(&run->spread, spread_free);
    if (!whole) {
        g_clear_pointer(&run, dry_run_free);
    }
    return run;
}

void dry_run_free(DryRun *run) {
    g_array_unref(run->stops[0]);
    g_array_unref(run->stops[1]);
    g_array_unref(run->marks);
    scene_free(run->scene);
    g_free(run);
}

void dry_run_recall(const DryRun *run, Position position, bool smooth, Scene *scene, Time now) {
    const Timeline *timeline = run->timeline;
    Position at = {.lap = MIN(position.lap, 1)};
    const GArray *stops = run->stops[at.lap];
    const Stop *first = &g_array_index(stops, Stop, 0);
    const Stop *stop = first + stops->len - 1;
    while (stop > first && stop->next > position.next) {
        stop--;
    }

    Scene *dry = scene_copy(stop->scene);
    scene_stop_suggesting(dry);
    Time lap_length = timeline_lap_length(timeline);
    at.time = position.time + at.lap * lap_length;
    at.next = stop->next;
    for (size_t mark = repeat_marks(run, stop->next_mark, at, dry); at.next < position.next;) {
        Error told_on_loading;
        run_cue(timeline, at, dry, &told_on_loading);
        at.next++;
        mark = repeat_marks(run, mark, at, dry);
    }
    const DryScene dry_scene = {.scene = dry,
                                .time = at.time,
                                .laps_skipped = position.lap - at.lap,
                                .lap_length = lap_length,
                                .lap_start = first->scene,
                                .lap_end = run->scene,
                                .lap_end_time = timeline->length + lap_length,
                                .smooth = smooth};
    scene_advance(dry, dry_scene.time, NULL, NULL);
    cued_adopt(scene, &dry_scene, now);
    scene_free(dry);
}
