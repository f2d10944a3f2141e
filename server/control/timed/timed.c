/* Commands with a `when`: those that wait for their moment, and those that come after it. */
#include "control/caller.h"
#include "protocol/scene_json.h"

enum {
    FAILURES_KEPT = 16,
    VENUE_SHARES = 4, /* what all of its hosts may hold, in full shares */
};
static const Time DAY = TIME_SECOND * 24 * 60 * 60;

/* The two clocks run at one rate, so a larger change in their difference is the system's being set,
 * and a smaller one is only the time between reading the one and the other. */
static const Time CLOCK_STEP = TIME_SECOND / 5000;
static const Time CLOCK_CHECK_PERIOD = TIME_SECOND / 4;

extern const Module timed_module;

typedef struct {
    Control *control;
    Time offset;    /* from the scene's time to Unix time */
    Time latest;    /* the scene's time, which must not go back */
    GQueue waiting; /* by `when`, and then in the order sent */
    GList *running; /* those that have come due, and are with a worker */
    bool advancing;
    cJSON *failures;
    int64_t failed;
} TimedCommands;

typedef struct {
    TimedCommands *timed;
    Time when; /* Unix */
    uint64_t order;
    const CommandType *type;
    cJSON *id;
    Message *message; /* NULL once it has come due */
    /* The WebSocket that sent it, while that is open. Those of one role that have none count as one
     * sender, since a script may open a connection for each command. */
    const Session *sender;
    Session session;
    Caller *caller;
} TimedCommand;

static void entry_free(void *data) {
    g_autofree TimedCommand *entry = data;
    g_clear_pointer(&entry->caller, caller_leave);
    g_clear_pointer(&entry->message, message_free);
    cJSON_Delete(entry->id);
}

static cJSON *put_entry(cJSON *json, const TimedCommand *entry) {
    json_put(json, "when", json_unix_time(entry->when));
    json_put_text(json, "cmd", entry->type->name);
    json_put(json, "request", cJSON_Duplicate(entry->id, false));
    return json;
}

/* Its sender has had a reply, and may be gone. */
static void on_reply(void *data, const Message *message G_GNUC_UNUSED, const Error *error,
                     const GString *reply G_GNUC_UNUSED) {
    const TimedCommand *entry = data;
    TimedCommands *timed = entry->timed;
    if (!error) {
        return;
    }
    cJSON *failure = put_entry(cJSON_CreateObject(), entry);
    json_put_error(failure, error);
    cJSON_AddItemToArray(timed->failures, cJSON_Duplicate(failure, true));
    if (++timed->failed > FAILURES_KEPT) {
        cJSON_DeleteItemFromArray(timed->failures, 0);
    }
    json_put_text(failure, "event", "when_failed");
    control_broadcast(timed->control, TOPIC_CHANGES, failure);
}

static void *open_timed(Control *control) {
    const TimedCommands timed = {
        .control = control, .latest = control->desc.started, .failures = cJSON_CreateArray()};
    return g_memdup2(&timed, sizeof timed);
}

static void close_timed(void *self) {
    g_autofree TimedCommands *timed = self;
    g_queue_clear_full(&timed->waiting, entry_free);
    g_list_free_full(timed->running, entry_free);
    cJSON_Delete(timed->failures);
}

static Time unix_offset(TimedCommands *timed) {
    const Time offset = control_unix_time(timed->control, 0);
    if (ABS(offset - timed->offset) > CLOCK_STEP) {
        timed->offset = offset;
    }
    return timed->offset;
}

static bool check_takes_when(const Call *call) {
    return (call->request.type->traits & TRAIT_TIMED) ||
           error_set(
               call->error, ERROR_UNKNOWN_FIELD, "when",
               "%s takes no 'when'; it is for commands that change the scene or drive the show",
               call->request.type->name);
}

typedef struct {
    size_t commands, bytes;
} Waiting;

static bool is_over(Waiting load, size_t shares) {
    return load.commands > shares * LIMIT_WHEN_COMMANDS || load.bytes > shares * LIMIT_WHEN_BYTES;
}

/* A desk whose clock is ahead fills its share with one fader. So each host of the venue's has its
 * own, and none of them takes the operator's. */
static bool has_room(const TimedCommands *timed, const Call *call) {
    const bool venue = call_role(call) == ROLE_VENUE;
    Waiting own = {1, call->message->bytes};
    Waiting peers = own;
    for (const GList *link = timed->waiting.head; link; link = link->next) {
        const TimedCommand *entry = link->data;
        if ((entry->session.role == ROLE_VENUE) != venue) {
            continue;
        }
        peers = (Waiting){peers.commands + 1, peers.bytes + entry->message->bytes};
        if (entry->message->host == call->message->host) {
            own = (Waiting){own.commands + 1, own.bytes + entry->message->bytes};
        }
    }
    return !is_over(own, 1) && !is_over(peers, VENUE_SHARES);
}

static bool check_room(const TimedCommands *timed, const Call *call, Time wait) {
    Error *error = call->error;
    if (wait > LIMIT_WHEN_DAYS * DAY) {
        return error_set(error, ERROR_OUT_OF_RANGE, "when",
                         "'when' may be at most %d days ahead, and by this machine's clock it is "
                         "%.1f",
                         LIMIT_WHEN_DAYS, (double)wait / (double)DAY);
    }
    if (!has_room(timed, call)) {
        return error_set(
            error, ERROR_LIMIT, "when",
            "at most %d commands, of %d MiB in all, may wait for their 'when'; use a "
            "show, check that the sender's clock is not ahead, or drop them with `when.clear`",
            LIMIT_WHEN_COMMANDS, LIMIT_WHEN_BYTES >> 20);
    }
    return true;
}

static int compare_entries(const void *left, const void *right, void *user G_GNUC_UNUSED) {
    const TimedCommand *a = left;
    const TimedCommand *b = right;
    return a->when < b->when || (a->when == b->when && a->order < b->order) ? -1 : 1;
}

static const Session *sender_of(const Call *call) {
    return call->session && !call->session->eventless ? call->session : NULL;
}

static bool keep(TimedCommands *timed, Call *call, Time wait) {
    const CommandType *type = call->request.type;
    if (!check_room(timed, call, wait) ||
        ((type->traits & TRAIT_CUE) && !command_check_ahead(&call->request.command, call->error))) {
        return false;
    }
    Message *message = message_steal(call->message);
    g_autoptr(cJSON) id = request_echo_id(message->json);
    TimedCommand *entry = g_new(TimedCommand, 1);
    *entry = (TimedCommand){timed,
                            time_from_seconds(message->when),
                            message->order,
                            type,
                            cJSON_Duplicate(id, false),
                            message,
                            sender_of(call),
                            .session = {.role = call_role(call), .eventless = true}};
    g_queue_insert_sorted(&timed->waiting, entry, compare_entries, NULL);
    json_put(call->reply, "wait", json_seconds(wait));
    control_put_rev(call->control, call->reply);
    return true;
}

static bool is_held_up(const TimedCommands *timed, const Session *sender, Role role) {
    for (const GList *link = timed->running; link; link = link->next) {
        const TimedCommand *entry = link->data;
        if (entry->sender == sender && entry->session.role == role &&
            caller_is_busy(entry->caller)) {
            return true;
        }
    }
    return false;
}

static Verdict intercept(void *self, Call *call) {
    TimedCommands *timed = self;
    const Message *message = call->message;
    if (!message->timed) {
        return VERDICT_RUN;
    }
    if (!check_takes_when(call)) {
        return VERDICT_REFUSED;
    }
    const Time late = call->now + unix_offset(timed) - time_from_seconds(message->when);
    /* One that is only just due must not overtake an earlier one that is still being loaded. */
    if (!message_has_waited(message) &&
        (late < 0 || is_held_up(timed, sender_of(call), call_role(call)))) {
        return keep(timed, call, MAX(-late, 0)) ? VERDICT_KEPT : VERDICT_REFUSED;
    }
    call->request.command.ago = MAX(late, 0);
    json_put(call->reply, "late", json_seconds(late));
    return VERDICT_RUN;
}

static void start(TimedCommands *timed, TimedCommand *entry, Time due) {
    timed->latest = MAX(timed->latest, due);
    entry->caller =
        caller_new(timed->control, &(CallerDesc){&entry->session, on_reply, entry, .prompt = true});
    timed->running = g_list_prepend(timed->running, entry);
    caller_submit(entry->caller, g_steal_pointer(&entry->message), timed->latest);
}

static void forget_finished(TimedCommands *timed) {
    for (GList *link = timed->running, *next = NULL; link; link = next) {
        next = link->next;
        TimedCommand *entry = link->data;
        if (!caller_is_busy(entry->caller)) {
            timed->running = g_list_delete_link(timed->running, link);
            entry_free(entry);
        }
    }
}

/* Runs what is due by `now`, each at its own moment. */
static Time catch_up(void *self, Time now) {
    TimedCommands *timed = self;
    if (timed->advancing) {
        return TIME_NEVER;
    }
    timed->advancing = true;
    Time due = TIME_NEVER;
    for (GList *link = timed->waiting.head, *next = NULL; link && due == TIME_NEVER; link = next) {
        next = link->next;
        TimedCommand *entry = link->data;
        const Time moment = entry->when - unix_offset(timed);
        if (moment > now) {
            due = MIN(moment, now + CLOCK_CHECK_PERIOD);
            continue;
        }
        if (!message_has_waited(entry->message)) {
            entry->message->turn = ++timed->control->arrivals;
        }
        if (message_starts_blackout(entry->message) ||
            !is_held_up(timed, entry->sender, entry->session.role)) {
            g_queue_delete_link(&timed->waiting, link);
            start(timed, entry, moment);
        }
    }
    forget_finished(timed);
    timed->advancing = false;
    timed->latest = now;
    return due;
}

static void forget_sender(void *data, void *session) {
    TimedCommand *entry = data;
    entry->sender = entry->sender == session ? NULL : entry->sender;
}

static void notify(void *self, const Notice *notice) {
    TimedCommands *timed = self;
    if (notice->kind == NOTICE_LEAVE && !notice->session->eventless) {
        g_queue_foreach(&timed->waiting, forget_sender, notice->session);
        g_list_foreach(timed->running, forget_sender, notice->session);
    }
}

static void report(void *self, Report which, Time now, cJSON *json) {
    TimedCommands *timed = self;
    if (which == REPORT_STATUS) {
        json_put(json, "time", json_unix_time(now + unix_offset(timed)));
        json_put(json, "waiting", json_integer(timed->waiting.length));
        json_put(json, "failed", json_integer(timed->failed));
    }
}

static bool run_list(Call *call) {
    TimedCommands *timed = control_module(call->control, &timed_module);
    report(timed, REPORT_STATUS, call->now, call->reply);
    cJSON *commands = cJSON_AddArrayToObject(call->reply, "commands");
    for (const GList *link = timed->waiting.head; link; link = link->next) {
        cJSON_AddItemToArray(commands, put_entry(cJSON_CreateObject(), link->data));
    }
    json_put(call->reply, "failures", cJSON_Duplicate(timed->failures, true));
    return true;
}

/* A timed blackout that was sent later may have overtaken it, and stays. */
static bool run_clear(Call *call) {
    TimedCommands *timed = control_module(call->control, &timed_module);
    const guint before = timed->waiting.length;
    for (GList *link = timed->waiting.head, *next = NULL; link; link = next) {
        next = link->next;
        TimedCommand *entry = link->data;
        if (entry->order < call->message->order) {
            g_queue_delete_link(&timed->waiting, link);
            entry_free(entry);
        }
    }
    json_put(call->reply, "dropped", json_integer(before - timed->waiting.length));
    return true;
}

static const CommandType rows[] = {
    {.name = "when.list",
     .help = "Lists the commands that wait for their `when`, and the latest that failed at it.",
     .reply = "`time`, the server's clock in Unix seconds; the counts `waiting` and `failed`; and "
              "`commands` and `failures`, each with `when`, `cmd`, any `id` as `request`, and a "
              "failure's `error`.",
     .run = run_list,
     .traits = FOR_VENUE},
    {.name = "when.clear",
     .help = "Drops every command that waits for its `when`.",
     .reply = "`dropped`, their number.",
     .run = run_clear,
     .traits = FOR_VENUE},
};

static const CommandTable commands = COMMAND_TABLE(rows);
const Module timed_module = {{&commands},          .open = open_timed,     .close = close_timed,
                             .catch_up = catch_up, .intercept = intercept, .notify = notify,
                             .report = report};
