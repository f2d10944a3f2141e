#include "show/timeline.h"

#include "core/cued.h"
#include "core/spelling.h"

#include <stdlib.h>

/* A loop cannot be made to spin faster than this. */
static const Time SHORTEST_LAP = TIME_SECOND / 100;

static const Time STAGE_RETURN = TIME_SECOND;

Timeline timeline_new(void) {
    return (Timeline){.cues = g_array_new(FALSE, FALSE, sizeof(Cue)),
                      .waits = g_array_new(FALSE, FALSE, sizeof(size_t)),
                      .listed = g_array_new(FALSE, FALSE, sizeof(size_t))};
}

void timeline_clear(Timeline *timeline) {
    g_array_unref(timeline->cues);
    g_array_unref(timeline->waits);
    g_array_unref(timeline->listed);
}

static int compare_cues(const void *left, const void *right) {
    const Cue *a = left;
    const Cue *b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->item > b->item) - (a->item < b->item);
}

/* How long the cue's fades take. `lifetimes` adds what it leaves to happen later. */
static Time cue_span(const Cue *cue, bool lifetimes) {
    Batch steps = cue->command ? command_steps(cue->command) : (Batch){0};
    Time longest = 0;
    for (const Command *step = steps.items; steps.count-- > 0; step++) {
        longest = MAX(longest, step->duration + (lifetimes ? step->lifetime + step->hold : 0));
    }
    return longest;
}

/* Times the cues from one wait up to the next, which are in playing order. Returns when their fades
 * have ended. */
static Time place_run(Timeline *timeline, Cue *first, Cue *end, Time start) {
    Time settled = start;
    bool runs = false;
    for (Cue *cue = first; cue < end; cue++) {
        cue->time += start;
        if (!cue->disabled) {
            const Time faded = cue->time + cue_span(cue, false);
            const Time over = cue->time + cue_span(cue, true);
            settled = MAX(settled, faded);
            timeline->length = MAX(timeline->length, over);
            runs = true;
        }
    }
    for (Cue *cue = first; cue < end; cue++) {
        cue->time = MIN(cue->time, settled);
    }
    first->wait &= runs;
    return settled;
}

void timeline_append(Timeline *timeline, const Cue *cues, size_t count) {
    size_t first = timeline->cues->len;
    g_array_append_vals(timeline->cues, cues, (guint)count);
    Cue *all = (Cue *)(void *)timeline->cues->data;
    size_t total = timeline->cues->len;
    Time settled = timeline->length;
    for (size_t end = first; first < total; first = end) {
        do {
            end++;
        } while (end < total && !all[end].wait);
        size_t fixed = all[first].wait || all[first].opens;
        qsort(all + first + fixed, end - first - fixed, sizeof *all, compare_cues);
        settled = place_run(timeline, all + first, all + end, settled);
        if (all[first].wait) {
            g_array_append_val(timeline->waits, first);
        }
        for (size_t i = first; i < end; i++) {
            all[i].number =
                all[i].delayed ? all[first].number : g_array_append_val(timeline->listed, i)->len;
        }
    }
}

static bool lap_waits(const Timeline *timeline) {
    return timeline_waits_before(timeline, timeline->loop_from) < timeline->waits->len;
}

static Origin origin_of(const Timeline *timeline, size_t index) {
    return timeline->loop && index >= timeline->loop_from ? ORIGIN_LAP : ORIGIN_ONCE;
}

void timeline_close(Timeline *timeline, bool loop, ptrdiff_t loop_from) {
    if (loop_from >= 0) {
        timeline->loop_keeps = true;
        timeline->loop_from = (size_t)loop_from;
        timeline->loop_time = timeline_cue(timeline, timeline->loop_from)->time;
    }
    /* A lap that takes no time has nothing to repeat, so the show burns on as it ended. */
    timeline->loop = loop && (timeline_lap_length(timeline) > 0 || lap_waits(timeline));
    if (timeline->loop && !lap_waits(timeline)) {
        timeline->length = MAX(timeline->length, timeline->loop_time + SHORTEST_LAP);
    }
    for (size_t i = 0; i < timeline->cues->len; i++) {
        Command *command = timeline_cue(timeline, i)->command;
        if (command) {
            command->origin = origin_of(timeline, i);
        }
    }
}

ptrdiff_t timeline_find(const Timeline *timeline, const char *label) {
    g_autofree char *composed = g_utf8_normalize(label, -1, G_NORMALIZE_NFC);
    for (size_t i = 0; i < timeline->cues->len; i++) {
        const char *own = timeline_cue(timeline, i)->label;
        if (own && (g_str_equal(own, label) || g_str_equal(own, composed))) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

bool timeline_refuse_label(const Timeline *timeline, const char *label, const char *path,
                           Error *error) {
    Spelling spelling = {.word = label};
    for (size_t i = 0; i < timeline->cues->len; i++) {
        if (timeline_cue(timeline, i)->label && !timeline_cue(timeline, i)->delayed) {
            spelling_offer(&spelling, timeline_cue(timeline, i)->label);
        }
    }
    return error_set(error, ERROR_NOT_FOUND, path, "no cue has the label '%.64s'%s", label,
                     spelling_hint(&spelling));
}

size_t timeline_wait(const Timeline *timeline, size_t number) {
    return number < timeline->waits->len ? g_array_index(timeline->waits, size_t, number)
                                         : timeline->cues->len;
}

size_t timeline_waits_before(const Timeline *timeline, size_t index) {
    size_t low = 0;
    for (size_t high = timeline->waits->len; low < high;) {
        size_t middle = (low + high) / 2;
        if (timeline_wait(timeline, middle) < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static size_t wait_from(const Timeline *timeline, size_t index) {
    return timeline_wait(timeline, timeline_waits_before(timeline, index));
}

const Cue *timeline_next_wait(const Timeline *timeline, Position position) {
    const Cue *wait = timeline_cue(timeline, wait_from(timeline, position.next));
    return wait || !timeline->loop
               ? wait
               : timeline_cue(timeline, wait_from(timeline, timeline->loop_from));
}

ptrdiff_t timeline_last_wait(const Timeline *timeline, Position position) {
    size_t gos = timeline_waits_before(timeline, position.next);
    if (position.lap > 0 && gos == timeline_waits_before(timeline, timeline->loop_from)) {
        gos = timeline->waits->len;
    }
    return gos > 0 ? (ptrdiff_t)timeline_wait(timeline, gos - 1) : -1;
}

/* The first cue from `low` up to `high` that comes after `time`. */
static size_t first_after(const Timeline *timeline, size_t low, size_t high, Time time) {
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (timeline_cue(timeline, middle)->time <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Position skip_laps(const Timeline *timeline, Position position, int64_t laps) {
    return (Position){position.lap + laps, timeline->loop_from,
                      position.time - laps * timeline_lap_length(timeline)};
}

static int64_t laps_in(const Timeline *timeline, Time time) {
    Time lap = timeline_lap_length(timeline);
    return lap > 0 ? (time - timeline->loop_time) / lap : 0;
}

Position timeline_run_on(const Timeline *timeline, Position position) {
    if (timeline->loop && position.time >= timeline->length &&
        wait_from(timeline, position.next) == timeline->cues->len) {
        position = skip_laps(timeline, position,
                             lap_waits(timeline) ? 1 : laps_in(timeline, position.time));
    }
    position.next =
        first_after(timeline, position.next, wait_from(timeline, position.next), position.time);
    return position;
}

Position timeline_at_time(const Timeline *timeline, Time time) {
    Position position = {.time = MIN(time, timeline->length)};
    if (timeline->loop && time > timeline->length && timeline_lap_length(timeline) > 0) {
        position = skip_laps(timeline, (Position){.time = time}, laps_in(timeline, time));
    }
    position.next = first_after(timeline, position.next, timeline->cues->len, position.time - 1);
    return timeline_run_on(timeline, position);
}

Position timeline_at_cue(const Timeline *timeline, size_t index) {
    Time time = timeline_cue(timeline, index)->time;
    return (Position){0, first_after(timeline, index, wait_from(timeline, index), time), time};
}

Position timeline_past_cue(const Timeline *timeline, size_t index) {
    const Cue *cue = timeline_cue(timeline, index);
    const size_t end = wait_from(timeline, index + 1);
    for (size_t i = index + 1; cue->wait && i < end; i++) {
        cue = timeline_cue(timeline, i)->delayed ? timeline_cue(timeline, i) : cue;
    }
    const size_t next = first_after(timeline, index + 1, end, cue->time);
    const Time faded = cue->time + cue_span(cue, false);
    return (Position){0, next,
                      next < end ? MIN(faded, timeline_cue(timeline, next)->time - 1) : faded};
}

static Time time_of_go(const Timeline *timeline, size_t gos) {
    return gos > 0 ? timeline_cue(timeline, timeline_wait(timeline, gos - 1))->time : 0;
}

Bookmark timeline_bookmark(const Timeline *timeline, Position position) {
    size_t gos = timeline_waits_before(timeline, position.next);
    return (Bookmark){position.lap, gos, position.time - time_of_go(timeline, gos)};
}

Position timeline_at_bookmark(const Timeline *timeline, Bookmark bookmark) {
    size_t gos = MIN(bookmark.gos, timeline->waits->len);
    Position position = {.lap = timeline->loop ? bookmark.lap : 0,
                         .next = gos > 0 ? timeline_wait(timeline, gos - 1) + 1 : 0,
                         .time = time_of_go(timeline, gos) + bookmark.since};
    if (position.lap > 0) {
        position.next = MAX(position.next, timeline->loop_from);
        position.time = MAX(position.time, timeline->loop_time);
    }
    return timeline_run_on(timeline, position);
}

void timeline_strike_show(Scene *scene, const Timeline *timeline, size_t index, Time now) {
    Origin origin = origin_of(timeline, index);
    cued_strike(scene, &(Strike){ORIGIN_ONCE, CUED_AS_LIT, true, STAGE_RETURN, origin}, now);
}

void timeline_strike_lap(Scene *scene, const Timeline *timeline, Time now) {
    Time back = MIN(STAGE_RETURN, timeline_lap_length(timeline));
    cued_strike(scene, &(Strike){ORIGIN_LAP, CUED_AS_LIT, !timeline->loop_keeps, back, ORIGIN_LAP},
                now);
}
