#include "venue/diagnostics.h"

enum {
    PROBLEMS_KEPT = 16,
    TEXT_CHARACTERS = 600,
    LINES_AT_ONCE = 10,
};
static const Time LINE_PERIOD = 10 * TIME_SECOND; /* once LINES_AT_ONCE are spent */
static const Time REPEAT_PERIOD = 600 * TIME_SECOND;

typedef struct {
    char *kind, *text;
    int64_t count;
    Time last;
    Time next_line;
} Problem;

struct Diagnostics {
    const char *protocol;
    GMutex lock;
    int64_t received;
    char sender[128];
    Time last_heard;
    GQueue problems; /* the latest first */
    Time lines_paid_until;
    int64_t lines_left_out;
};

static void problem_free(void *data) {
    Problem *problem = data;
    g_free(problem->kind);
    g_free(problem->text);
    g_free(problem);
}

Diagnostics *diagnostics_new(const char *protocol) {
    Diagnostics *diagnostics = g_new0(Diagnostics, 1);
    diagnostics->protocol = protocol;
    g_mutex_init(&diagnostics->lock);
    return diagnostics;
}

void diagnostics_free(Diagnostics *diagnostics) {
    g_queue_clear_full(&diagnostics->problems, problem_free);
    g_mutex_clear(&diagnostics->lock);
    g_free(diagnostics);
}

void diagnostics_heard(Diagnostics *diagnostics, const char *sender) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&diagnostics->lock);
    diagnostics->received++;
    diagnostics->last_heard = g_get_monotonic_time();
    g_strlcpy(diagnostics->sender, sender, sizeof diagnostics->sender);
}

/* One short line of UTF-8, with nothing that a terminal would obey. */
G_GNUC_PRINTF(1, 0) static char *plain_line(const char *format, va_list arguments) {
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    g_autofree char *line = text_for_terminal(bytes);
    return g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), TEXT_CHARACTERS));
}

static bool log_line(Diagnostics *diagnostics, GLogLevelFlags level, const char *text, Time now) {
    if (diagnostics->lines_paid_until > now + (LINES_AT_ONCE - 1) * LINE_PERIOD) {
        diagnostics->lines_left_out++;
        return false;
    }
    diagnostics->lines_paid_until = MAX(diagnostics->lines_paid_until, now) + LINE_PERIOD;
    g_autoptr(GString) line = g_string_new("");
    g_string_printf(line, "%s: %s", diagnostics->protocol, text);
    if (diagnostics->lines_left_out > 0) {
        g_string_append_printf(line,
                               " (%" G_GINT64_FORMAT " lines left out; see `hearthctl venue`)",
                               diagnostics->lines_left_out);
        diagnostics->lines_left_out = 0;
    }
    g_log(NULL, level, "%s", line->str);
    return true;
}

/* Moves the problem of this kind to the front, or makes one there. */
static Problem *bring_up(GQueue *problems, const char *kind) {
    for (GList *link = problems->head; link; link = link->next) {
        if (g_str_equal(((Problem *)link->data)->kind, kind)) {
            g_queue_unlink(problems, link);
            g_queue_push_head_link(problems, link);
            return link->data;
        }
    }
    if (problems->length == PROBLEMS_KEPT) {
        problem_free(g_queue_pop_tail(problems));
    }
    Problem *problem = g_new0(Problem, 1);
    problem->kind = g_strdup(kind);
    g_queue_push_head(problems, problem);
    return problem;
}

void diagnostics_problem_of_kind(Diagnostics *diagnostics, const char *kind, const char *format,
                                 ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = plain_line(format, arguments);
    va_end(arguments);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&diagnostics->lock);
    Time now = g_get_monotonic_time();
    Problem *problem = bring_up(&diagnostics->problems, kind ? kind : text);
    g_free(problem->text);
    problem->text = g_strdup(text);
    problem->count++;
    problem->last = now;
    if (now >= problem->next_line && log_line(diagnostics, G_LOG_LEVEL_WARNING, text, now)) {
        problem->next_line = now + REPEAT_PERIOD;
    }
}

void diagnostics_news(Diagnostics *diagnostics, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = plain_line(format, arguments);
    va_end(arguments);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&diagnostics->lock);
    log_line(diagnostics, G_LOG_LEVEL_MESSAGE, text, g_get_monotonic_time());
}

cJSON *diagnostics_to_json(Diagnostics *diagnostics) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&diagnostics->lock);
    Time now = g_get_monotonic_time();
    cJSON *json = cJSON_CreateObject();
    json_put(json, "received", json_integer(diagnostics->received));
    if (diagnostics->received > 0) {
        cJSON *last = cJSON_AddObjectToObject(json, "last");
        cJSON_AddStringToObject(last, "from", diagnostics->sender);
        json_put(last, "ago", json_seconds(now - diagnostics->last_heard));
    }
    cJSON *problems = cJSON_AddArrayToObject(json, "problems");
    for (const GList *link = diagnostics->problems.head; link; link = link->next) {
        const Problem *problem = link->data;
        cJSON *row = cJSON_CreateObject();
        cJSON_AddStringToObject(row, "message", problem->text);
        json_put(row, "count", json_integer(problem->count));
        json_put(row, "ago", json_seconds(now - problem->last));
        cJSON_AddItemToArray(problems, row);
    }
    return json;
}
