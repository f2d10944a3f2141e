/* The time that one run of a scene may take by the clock, and word of its progress on standard
 * error: one line that changes on a terminal, and elsewhere a line now and then. Main thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *title; /* NULL to tell nothing */
    double seconds;
    gint64 started, told; /* on the monotonic clock */
    const char *stage;    /* the last one told */
} Budget;

/* Starts the clock, or starts it again. */
void budget_start(Budget *budget);

/* In seconds. */
double budget_used(const Budget *budget);

/* Whether that share of it, from 0 to 1, has gone. */
bool budget_past(const Budget *budget, double share);

/* `stage` must outlive the budget. `done` is from 0 to 1, or negative if that is not known. */
void budget_tell(Budget *budget, const char *stage, double done);

/* Takes the line off a terminal. */
void budget_hush(void);
