/* Passes fire from one thing in a scene to another, and keeps each burn's conditions up to date.
 * It looks at fixed ticks, counted from the latest flammable thing's spawn, so that a show that is
 * played dry catches just as it does live, in any lap. The thread that owns the scene. */
#pragma once

#include "burn/contact.h"
#include "core/scene.h"

typedef enum {
    BURN_CAUGHT,
    BURN_SPENT,
    BURN_OUT, /* with fuel left */
    BURN_NEWS_COUNT
} BurnNews;

/* Either hook may be NULL. */
typedef struct {
    void *self;
    void (*marked)(void *self, const SpreadMark *mark);
    void (*told)(void *self, const Object *object, BurnNews news);
} SpreadHooks;

typedef struct Spreader Spreader;

Spreader *spread_new(Scene *scene, SpreadHooks hooks);
void spread_free(Spreader *spread);

/* Runs the ticks up to `now`. Call it before each change to the scene, with the moment that the
 * change is meant for: what fire has done since is taken back, to be done anew. Returns when it is
 * next due, which is TIME_NEVER while nothing can happen.
 *
 * If `effort` runs out, or a bed is still with a worker, the ticks that are left are put off for a
 * while. If it `waits`, they are skipped. */
Time spread_advance(Spreader *spread, Time now, Effort *effort);

/* The `now` of the last such call, or TIME_NEVER. */
Time spread_latest(const Spreader *spread);

/* Of Tinder: each flammable thing that is ready. It is good until the scene changes. */
GArray *spread_tinder(Spreader *spread, Effort *effort);
