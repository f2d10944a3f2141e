/* What has been done to a thing that burns: a log of marks, on a clock of its own. All that shows
 * of a burn follows from these and the time; see burn/front.h. Any thread may hold a log. */
#pragma once

#include "core/fade.h"
#include "core/shape.h"

/* An effect that can be lit has these rows, in this order. */
enum {
    BURN_FLAMMABLE,
    BURN_SPREAD,
    BURN_CLIMB,
    BURN_TIME,
    BURN_EMBER_TIME,
    BURN_FLAME_HEIGHT,
    BURN_ASH,
    BURN_PARAM_COUNT
};

/* All that a front depends on, beside its shape. Vectors are on the stage. */
typedef struct {
    float spread, climb, burn_time, ember_time, flame_height;
    float speed, scale;
    Value rotation, wind;
} BurnConditions;

/* How often fire looks for more to light. What it does is marked for one tick ahead, so that no
 * frame has passed the mark by the time that it is seen. */
#define BURN_TICK (TIME_SECOND / 20)

typedef enum {
    MARK_IGNITE,
    MARK_CATCH, /* from a flame, which unlike a command dries nothing */
    MARK_DOUSE,
    MARK_CHANGE, /* of the conditions alone */
    MARK_KIND_COUNT
} MarkKind;

typedef struct {
    MarkKind kind;
    Time at; /* on the burn's clock */
    bool placed;
    Value point; /* from the object's position */
    float radius;
    Time duration;
    BurnConditions conditions; /* from here on */
} BurnMark;

typedef struct BurnLog {
    const struct BurnLog *earlier;
    size_t count;
    const Shape *shape; /* that was first lit; through a morph the burn is stretched */
    BurnMark mark;      /* no sooner than the earlier ones */
} BurnLog;

/* All zeros has never been lit. The clock starts with the first mark. */
typedef struct {
    const BurnLog *log;
    Timing clock;
} Burn;

/* A burn as a command carries it. */
typedef struct {
    const BurnMark *marks; /* NULL if there is none */
    size_t count;
    Time time;          /* that its clock reads */
    const Shape *shape; /* NULL for the object's own */
} BurnHistory;

/* Both let NULL pass. */
const BurnLog *burn_log_ref(const BurnLog *log);
void burn_log_unref(const BurnLog *log);

/* Takes over `earlier`, which may be NULL. */
const BurnLog *burn_log_add(const BurnLog *earlier, const Shape *shape, BurnMark mark);

/* Of const BurnLog pointers: those after the first `skipped`, oldest first. */
GPtrArray *burn_log_list(const BurnLog *log, size_t skipped);

bool burn_conditions_equal(const BurnConditions *a, const BurnConditions *b);

/* Whether the same was done to both, at the same moments. */
bool burn_equal(const Burn *a, const Burn *b);

static inline size_t burn_mark_count(const Burn *burn) {
    return burn->log ? burn->log->count : 0;
}

static inline Time burn_clock(const Burn *burn, Time now) {
    return MAX(timing_elapsed(&burn->clock, now), 0);
}
