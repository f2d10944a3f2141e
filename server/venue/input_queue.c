#include "venue/input_queue.h"

enum {
    WAITING_BUNDLES = 64,
    WAITING_BYTES = 1 << 20,
    SENDERS_MAX = 64, /* that are busy at once; any more wait */
};

static const Time RETRY_PERIOD = TIME_SECOND / 100;

typedef struct {
    GInetAddress *sender;
    GPtrArray *messages;
} QueuedBundle;

/* It lasts while it has messages that are not answered. */
typedef struct {
    const InputQueueDesc *desc;
    GInetAddress *address;
    Caller *caller;
} Sender;

struct InputQueue {
    InputQueueDesc desc;
    GMutex lock;
    GCond room;
    GQueue waiting;
    size_t waiting_bytes;
    bool closed;

    /* The control thread's own. */
    Session session;
    GPtrArray *senders;
};

/* Some refusals have one cause, whichever of a sender's messages they hit. */
static char *kind_of(const Error *error, const char *from) {
    const bool general = error->code == ERROR_UNAVAILABLE || g_str_equal(error->path, "when") ||
                         g_str_equal(error->path, "address");
    return from && general ? g_strdup_printf("%s %d %s", from, error->code, error->path) : NULL;
}

static void on_reply(void *user, const Message *message, const Error *error, const GString *reply) {
    const Sender *sender = user;
    if (error) {
        g_autofree char *from = sender->address ? g_inet_address_to_string(sender->address) : NULL;
        g_autofree char *kind = kind_of(error, from);
        diagnostics_problem_of_kind(sender->desc->diagnostics, kind, "%.200s%s%s: %s: %s",
                                    message->origin, from ? " from " : "", from ? from : "",
                                    error_code_name(error->code), error->message);
    }
    if (!message->unanswered) {
        sender->desc->answered(sender->desc->user, sender->address, reply);
    }
}

static void free_sender(void *data) {
    g_autofree Sender *sender = data;
    caller_leave(sender->caller);
    g_clear_object(&sender->address);
}

static void free_bundle(void *data) {
    g_autofree QueuedBundle *bundle = data;
    g_clear_object(&bundle->sender);
    g_ptr_array_unref(bundle->messages);
}

InputQueue *input_queue_new(const InputQueueDesc *desc) {
    InputQueue *queue = g_new(InputQueue, 1);
    *queue = (InputQueue){.desc = *desc,
                          .session = {.role = desc->role, .eventless = true},
                          .senders = g_ptr_array_new_with_free_func(free_sender)};
    g_mutex_init(&queue->lock);
    g_cond_init(&queue->room);
    return queue;
}

void input_queue_post(InputQueue *queue, GInetAddress *sender, GPtrArray *messages) {
    g_autoptr(GPtrArray) posted = messages;
    if (posted->len == 0) {
        return;
    }
    g_autofree char *host = sender ? g_inet_address_to_string(sender) : NULL;
    size_t bytes = 0;
    for (guint i = 0; i < posted->len; i++) {
        Message *message = posted->pdata[i];
        message->joined = i + 1 < posted->len;
        message->host = host ? g_str_hash(host) : 0;
        bytes += message->bytes;
    }
    g_mutex_lock(&queue->lock);
    while (!queue->closed &&
           (queue->waiting.length >= WAITING_BUNDLES || queue->waiting_bytes >= WAITING_BYTES)) {
        g_cond_wait(&queue->room, &queue->lock);
    }
    const bool first = g_queue_is_empty(&queue->waiting);
    if (!queue->closed) {
        const QueuedBundle bundle = {sender ? g_object_ref(sender) : NULL,
                                     g_steal_pointer(&posted)};
        queue->waiting_bytes += bytes;
        g_queue_push_tail(&queue->waiting, g_memdup2(&bundle, sizeof bundle));
    }
    g_mutex_unlock(&queue->lock);
    if (first) {
        queue->desc.waker->wake(queue->desc.waker->self);
    }
}

static Sender *find_sender(InputQueue *queue, GInetAddress *address) {
    for (guint i = 0; i < queue->senders->len; i++) {
        Sender *sender = queue->senders->pdata[i];
        if (!address || g_inet_address_equal(sender->address, address)) {
            return sender;
        }
    }
    Sender *sender = g_new(Sender, 1);
    *sender = (Sender){
        &queue->desc, address ? g_object_ref(address) : NULL,
        caller_new(queue->desc.control, &(CallerDesc){&queue->session, on_reply, .user = sender})};
    g_ptr_array_add(queue->senders, sender);
    return sender;
}

static bool must_wait(const InputQueue *queue) {
    const Sender *first = queue->senders->len > 0 ? queue->senders->pdata[0] : NULL;
    return queue->senders->len >= SENDERS_MAX ||
           (first && !first->address && caller_is_full(first->caller));
}

static QueuedBundle *take_bundle(InputQueue *queue) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&queue->lock);
    QueuedBundle *bundle = g_queue_pop_head(&queue->waiting);
    for (guint i = 0; bundle && i < bundle->messages->len; i++) {
        queue->waiting_bytes -= ((const Message *)bundle->messages->pdata[i])->bytes;
    }
    g_cond_signal(&queue->room);
    return bundle;
}

static void forget_idle_senders(InputQueue *queue) {
    for (guint i = queue->senders->len; i-- > 0;) {
        if (!caller_is_busy(((Sender *)queue->senders->pdata[i])->caller)) {
            g_ptr_array_remove_index(queue->senders, i);
        }
    }
}

Time input_queue_run(InputQueue *queue, Time now) {
    forget_idle_senders(queue);
    for (int taken = 0; taken < WAITING_BUNDLES; taken++) {
        if (must_wait(queue)) {
            return now + RETRY_PERIOD;
        }
        QueuedBundle *bundle = take_bundle(queue);
        if (!bundle) {
            return TIME_NEVER;
        }
        Caller *caller = find_sender(queue, bundle->sender)->caller;
        for (guint i = 0; i < bundle->messages->len; i++) {
            caller_submit(caller, bundle->messages->pdata[i], now);
        }
        g_ptr_array_set_free_func(bundle->messages, NULL);
        free_bundle(bundle);
    }
    return now;
}

void input_queue_close(InputQueue *queue) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&queue->lock);
    queue->closed = true;
    g_cond_signal(&queue->room);
}

void input_queue_free(InputQueue *queue) {
    g_ptr_array_unref(queue->senders);
    g_queue_clear_full(&queue->waiting, free_bundle);
    g_cond_clear(&queue->room);
    g_mutex_clear(&queue->lock);
    g_free(queue);
}
