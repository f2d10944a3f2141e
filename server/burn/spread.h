/* Passes fire from one thing in a scene to another, and keeps each burn's conditions up to date.
 * It looks at fixed ticks, counted from the oldest flammable thing's spawn, so that a show that is
 * played dry catches just as it does live. The thread that owns the scene. */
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

typedef struct {
    bool waits;    /* for shapes; if not, one takes no part until a worker is done with it */
    size_t visits; /* to objects that it may yet make; at 0 the ticks that are left are skipped */
} SpreadBudget;

/* Runs the ticks up to `now`. Call it before each change to the scene. Returns when it is next
 * due, which is TIME_NEVER while nothing can happen. */
Time spread_advance(Spreader *spread, Time now, SpreadBudget *budget);

/* Of Tinder: each flammable thing whose shape is ready. It is good until the scene changes. */
GArray *spread_tinder(Spreader *spread, Time now, bool wait);
