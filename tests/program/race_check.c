/* Linked into programs built with ThreadSanitizer, which cannot see GLib's locks and queues. Each
 * wrapper tells it of the order that the real function gives. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

const char *__tsan_default_options(void) {
    return "ignore_noninstrumented_modules=1:report_thread_leaks=0";
}

static void *taken(void *thing) {
    if (thing) {
        __tsan_acquire(thing);
    }
    return thing;
}

static void *given(void *thing) {
    __tsan_release(thing);
    return thing;
}

WRAP(void, g_mutex_lock, GMutex *mutex) {
    __real_g_mutex_lock(mutex);
    taken(mutex);
}

WRAP(gboolean, g_mutex_trylock, GMutex *mutex) {
    return __real_g_mutex_trylock(mutex) && taken(mutex);
}

WRAP(void, g_mutex_unlock, GMutex *mutex) {
    __real_g_mutex_unlock(given(mutex));
}

WRAP(void, g_cond_wait, GCond *cond, GMutex *mutex) {
    __real_g_cond_wait(cond, given(mutex));
    taken(mutex);
}

WRAP(gboolean, g_cond_wait_until, GCond *cond, GMutex *mutex, gint64 end) {
    const gboolean woken = __real_g_cond_wait_until(cond, given(mutex), end);
    taken(mutex);
    return woken;
}

WRAP(void, g_async_queue_push, GAsyncQueue *queue, void *item) {
    __real_g_async_queue_push(queue, given(item));
}

WRAP(void *, g_async_queue_pop, GAsyncQueue *queue) {
    return taken(__real_g_async_queue_pop(queue));
}

WRAP(void *, g_async_queue_try_pop, GAsyncQueue *queue) {
    return taken(__real_g_async_queue_try_pop(queue));
}

WRAP(void *, g_async_queue_timeout_pop, GAsyncQueue *queue, guint64 timeout) {
    return taken(__real_g_async_queue_timeout_pop(queue, timeout));
}

WRAP(void, g_atomic_rc_box_release_full, void *box, GDestroyNotify clear) {
    static GRecMutex order; /* so that the last to let go has seen every other do so */
    g_rec_mutex_lock(&order);
    __real_g_atomic_rc_box_release_full(taken(given(box)), clear);
    g_rec_mutex_unlock(&order);
}

typedef struct {
    GFunc run;
    void *user;
} Work;

static void work(void *item, void *user) {
    const Work *real = user;
    real->run(taken(item), real->user);
    given(user);
}

WRAP(GThreadPool *, g_thread_pool_new, GFunc run, void *user, int threads, gboolean exclusive,
     GError **error) {
    return __real_g_thread_pool_new(work, g_memdup2(&(Work){run, user}, sizeof(Work)), threads,
                                    exclusive, error);
}

WRAP(gboolean, g_thread_pool_push, GThreadPool *pool, void *item, GError **error) {
    return __real_g_thread_pool_push(pool, given(item), error);
}

WRAP(void, g_thread_pool_free, GThreadPool *pool, gboolean at_once, gboolean wait) {
    void *user = pool->user_data;
    __real_g_thread_pool_free(pool, at_once, wait);
    taken(user);
}

typedef struct {
    GOnce *once;
    GThreadFunc make;
    void *user;
} Once;

static void *make_once(void *user) {
    const Once *real = user;
    void *made = real->make(real->user);
    given((void *)&real->once->status);
    return made;
}

WRAP(void *, g_once_impl, GOnce *once, GThreadFunc make, void *user) {
    void *made = __real_g_once_impl(once, make_once, &(Once){once, make, user});
    taken((void *)&once->status);
    return made;
}

typedef struct {
    GDestroyNotify give_back;
    void *user;
} Loan;

static void end_loan(void *user) {
    g_autofree Loan *loan = taken(user);
    loan->give_back(loan->user);
}

WRAP(GBytes *, g_bytes_new_with_free_func, const void *data, gsize size, GDestroyNotify give_back,
     void *user) {
    void *loan = g_memdup2(&(Loan){give_back, user}, sizeof(Loan));
    return __real_g_bytes_new_with_free_func(data, size, end_loan, given(loan));
}
