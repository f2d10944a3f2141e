/* A show's cues in playing order. Its clock takes every GO to come just as the fades before it
 * end. Nothing here does I/O or reads a clock. Once it is closed any thread may read it. */
#pragma once

#include "core/scene.h"

typedef struct {
    Time time;
    Time offset;      /* from its GO, or from the start; for a wait, that of its command */
    Command *command; /* NULL if nothing runs here */
    Command *written; /* NULL for a cue that only marks a place */
    const char *label, *comment;
    bool wait;
    bool disabled;
    bool delayed;        /* it is no cue of its own, but the command of a wait with an `after` */
    bool opens;          /* the next show of a playlist, which puts the last one out */
    bool keeps_blackout; /* it does not lift one that was made live */
    unsigned file, item; /* where it was written */
    unsigned number;     /* in playing order, from 1 */
} Cue;

typedef struct {
    GArray *cues;
    GArray *waits;  /* of size_t: the index of each cue that waits */
    GArray *listed; /* the same, by `number` */
    Time length;
    bool loop;
    size_t loop_from; /* the first cue of every later lap */
    Time loop_time;
    bool loop_keeps; /* whether a lap goes on from what came before it */
} Timeline;

/* How far a show has got. */
typedef struct {
    int64_t lap;
    size_t next; /* the first cue that has not run */
    Time time;   /* runs on past a cue that waits, and past the end */
} Position;

Timeline timeline_new(void);
void timeline_clear(Timeline *timeline);

/* Adds a show after what is there. Each cue's time counts from the last wait before it. A disabled
 * wait still holds the show if a cue that is not disabled follows on from it. */
void timeline_append(Timeline *timeline, const Cue *cues, size_t count);

/* After the last show. `loop_from` is a cue's index, or -1 to loop the whole. */
void timeline_close(Timeline *timeline, bool loop, ptrdiff_t loop_from);

static inline const Cue *timeline_cue(const Timeline *timeline, size_t index) {
    return index < timeline->cues->len ? &g_array_index(timeline->cues, Cue, index) : NULL;
}

/* Its index. */
static inline size_t timeline_numbered(const Timeline *timeline, size_t number) {
    return g_array_index(timeline->listed, size_t, number - 1);
}

static inline Time timeline_lap_length(const Timeline *timeline) {
    return timeline->length - timeline->loop_time;
}

/* -1 if no cue has that label. */
ptrdiff_t timeline_find(const Timeline *timeline, const char *label);

bool timeline_refuse_label(const Timeline *timeline, const char *label, const char *path,
                           Error *error);

size_t timeline_waits_before(const Timeline *timeline, size_t index);

/* The index of the wait with that number, from 0; past the last, the count of cues. */
size_t timeline_wait(const Timeline *timeline, size_t number);

/* The wait that a GO would fire, be it in the next lap, or NULL. */
const Cue *timeline_next_wait(const Timeline *timeline, Position position);

/* The wait that the last GO fired, be it in the lap before, or -1. */
ptrdiff_t timeline_last_wait(const Timeline *timeline, Position position);

/* Where playing gets to from `position` by position.time, if nobody says GO. */
Position timeline_run_on(const Timeline *timeline, Position position);

/* At a wait, each gives the place just before its GO. */
Position timeline_at_time(const Timeline *timeline, Time time);
Position timeline_at_cue(const Timeline *timeline, size_t index);

/* Once the cue has run, and its fades have ended or the next cue is due. */
Position timeline_past_cue(const Timeline *timeline, size_t index);

/* A position that survives an edit of the show. */
typedef struct {
    int64_t lap;
    size_t gos; /* waits passed */
    Time since; /* the last of them, or the start */
} Bookmark;

Bookmark timeline_bookmark(const Timeline *timeline, Position position);
Position timeline_at_bookmark(const Timeline *timeline, Bookmark bookmark);

/* What opening a playlist's next show, and starting another lap, do to the scene. */
void timeline_strike_show(Scene *scene, const Timeline *timeline, size_t index, Time now);
void timeline_strike_lap(Scene *scene, const Timeline *timeline, Time now);
