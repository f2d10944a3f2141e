#include "bench/budget.h"

#include <stdio.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"

enum {
    TERMINAL_PERIOD = 250 * G_TIME_SPAN_MILLISECOND,
    LOG_PERIOD = 5 * G_TIME_SPAN_SECOND
};

static bool on_terminal(void) {
    static int terminal = -1;
    terminal = terminal < 0 ? isatty(STDERR_FILENO) : terminal;
    return terminal;
}

void budget_start(Budget *budget) {
    budget->started = g_get_monotonic_time();
}

double budget_used(const Budget *budget) {
    return (double)(g_get_monotonic_time() - budget->started) / G_TIME_SPAN_SECOND;
}

bool budget_past(const Budget *budget, double share) {
    return budget_used(budget) >= share * budget->seconds;
}

void budget_tell(Budget *budget, const char *stage, double done) {
    const gint64 now = g_get_monotonic_time();
    if (!budget->title || (g_strcmp0(stage, budget->stage) == 0 &&
                           now - budget->told < (on_terminal() ? TERMINAL_PERIOD : LOG_PERIOD))) {
        return;
    }
    budget->told = now;
    budget->stage = stage;
    g_autofree char *extent =
        done < 0 ? g_strdup("")
                 : g_strdup_printf(", %.0f%%, after %.0f s of at most %g", 100 * MIN(done, 1),
                                   budget_used(budget), budget->seconds);
    fprintf(stderr, on_terminal() ? WIPE_LINE "%s: %s%s" : "%s: %s%s\n", budget->title, stage,
            extent);
}

void budget_hush(void) {
    if (on_terminal()) {
        fputs(WIPE_LINE, stderr);
    }
}
