#include "sdf/derived.h"

enum {
    THREADS = 2,  /* so that one slow picture holds up no word */
    SPARES = 256, /* each of which holds its shape, and so any picture */
    SPARE_BYTES = 32 << 20
};

struct Derived {
    const Derivation *derivation;
    const Shape *shape;
    void *value;
    size_t bytes;
    int holders; /* a job that waits or runs is one */
    GList spare; /* its place among those that nobody holds */
};

static struct {
    GMutex lock;
    GCond made;
    GHashTable *all;
    GThreadPool *pool;
    GQueue spares;
    size_t spare_bytes;
} cache;

static guint hash(gconstpointer derived) {
    return (guint)((const Derived *)derived)->shape->digest;
}

static gboolean equal(gconstpointer first, gconstpointer second) {
    const Derived *a = first;
    const Derived *b = second;
    return a->derivation == b->derivation && shape_equal(a->shape, b->shape);
}

static void forget(Derived *derived) {
    g_hash_table_remove(cache.all, derived);
    g_clear_pointer(&derived->value, derived->derivation->free);
    shape_unref(derived->shape);
    g_free(derived);
}

static void let_go(Derived *derived) {
    if (--derived->holders > 0) {
        return;
    }
    g_queue_push_tail_link(&cache.spares, &derived->spare);
    cache.spare_bytes += derived->bytes;
    while (cache.spare_bytes > SPARE_BYTES || cache.spares.length > SPARES) {
        Derived *oldest = g_queue_pop_head_link(&cache.spares)->data;
        cache.spare_bytes -= oldest->bytes;
        forget(oldest);
    }
}

static void make(gpointer data, gpointer unused G_GNUC_UNUSED) {
    Derived *derived = data;
    g_mutex_lock(&cache.lock);
    if (derived->holders == 1) {
        forget(derived);
    } else {
        g_mutex_unlock(&cache.lock);
        size_t bytes = 0;
        void *value = derived->derivation->make(derived->shape, &bytes);
        g_mutex_lock(&cache.lock);
        derived->value = value;
        derived->bytes = bytes;
        let_go(derived);
        g_cond_broadcast(&cache.made);
    }
    g_mutex_unlock(&cache.lock);
}

Derived *derived_ask(const Derivation *derivation, const Shape *shape) {
    g_mutex_lock(&cache.lock);
    if (!cache.all) {
        cache.all = g_hash_table_new(hash, equal);
        /* Threads of their own, since Pango keeps its fonts for each thread. */
        cache.pool = g_thread_pool_new(make, &cache, THREADS, TRUE, NULL);
    }
    Derived *derived = g_hash_table_lookup(cache.all, &(Derived){derivation, .shape = shape});
    if (!derived) {
        derived = g_new(Derived, 1);
        *derived = (Derived){derivation, shape_ref(shape), .holders = 1, .spare.data = derived};
        g_hash_table_add(cache.all, derived);
        g_thread_pool_push(cache.pool, derived, NULL);
    } else if (derived->holders == 0) {
        g_queue_unlink(&cache.spares, &derived->spare);
        cache.spare_bytes -= derived->bytes;
    }
    derived->holders++;
    g_mutex_unlock(&cache.lock);
    return derived;
}

void derived_release(Derived *derived) {
    if (derived) {
        g_mutex_lock(&cache.lock);
        let_go(derived);
        g_mutex_unlock(&cache.lock);
    }
}

bool derived_is_of(const Derived *derived, const Shape *shape) {
    return derived && shape_equal(derived->shape, shape);
}

const void *derived_get(Derived *derived, bool wait) {
    g_mutex_lock(&cache.lock);
    while (wait && !derived->value) {
        g_cond_wait(&cache.made, &cache.lock);
    }
    const void *value = derived->value;
    g_mutex_unlock(&cache.lock);
    return value;
}

const void *derived_follow(Derived **held, const Derivation *derivation, const Shape *shape,
                           bool wait) {
    if (!derived_is_of(*held, shape)) {
        derived_release(*held);
        *held = derived_ask(derivation, shape);
    }
    return derived_get(*held, wait);
}
