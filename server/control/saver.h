/* Keeps a file up to date from a worker: at once after a quiet spell, and otherwise no more often
 * than its period. A save that fails is reported and tried again. Control thread. */
#pragma once

#include "control/module.h"

/* Fill in up to `finish`. It must last until the workers have stopped. */
typedef struct {
    void *self;
    const char *what; /* for reports, as in "the scene" */
    Time period;
    /* May be NULL. Sets `wanted` if need be, and returns when it is next due. */
    Time (*look)(void *self, Time now, bool at_once);
    /* Takes what is to be saved, as a document. */
    cJSON *(*prepare)(void *self, Time now);
    const Collection *collection;
    const char *name;
    /* May be NULL. On the worker, in place of saving the document as it is; takes it over. */
    bool (*write)(void *self, cJSON *document, Error *error);
    void (*finish)(void *self); /* may be NULL */
    Lane own_lane;              /* in place of LANE_SAVES, unless it is LANE_GENERAL */

    bool wanted;    /* there are changes that no save has taken up */
    bool blocked;   /* the file must stay as it is */
    bool suspended; /* the same, for a while */
    bool saving;
    Time next; /* no save starts sooner */
    Control *control;
    cJSON *document;
} Saver;

void saver_start(Saver *saver, Control *control);

/* Starts a save if one is due, or with `at_once` if one is wanted. Returns when the next is due. */
Time saver_advance(Saver *saver, Time now, bool at_once);
Time savers_advance(Control *control, Time now, bool at_once);

/* Whether a restart would bring everything back. */
bool savers_are_done(const Control *control, Time now);
bool savers_are_saving(const Control *control);
