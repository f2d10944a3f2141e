#include "core/burn.h"

#include <stdatomic.h>

/* Counted by hand, since letting go of a long log must not recurse. */
typedef struct {
    BurnLog log;
    atomic_int references;
} CountedLog;

const BurnLog *burn_log_ref(const BurnLog *log) {
    if (log) {
        ((CountedLog *)log)->references++;
    }
    return log;
}

void burn_log_unref(const BurnLog *log) {
    while (log && --((CountedLog *)log)->references == 0) {
        const BurnLog *earlier = log->earlier;
        shape_unref(log->shape);
        g_free((void *)log);
        log = earlier;
    }
}

const BurnLog *burn_log_add(const BurnLog *earlier, const Shape *shape, BurnMark mark) {
    CountedLog *counted = g_new(CountedLog, 1);
    mark.at = earlier ? MAX(mark.at, earlier->mark.at) : mark.at;
    counted->log = (BurnLog){earlier, earlier ? earlier->count + 1 : 1,
                             shape_ref(earlier ? earlier->shape : shape), mark};
    atomic_init(&counted->references, 1);
    return &counted->log;
}

GPtrArray *burn_log_list(const BurnLog *log, size_t skipped) {
    GPtrArray *list = g_ptr_array_new();
    g_ptr_array_set_size(list, log ? (int)(log->count - skipped) : 0);
    for (guint i = list->len; log && i-- > 0; log = log->earlier) {
        list->pdata[i] = (void *)log;
    }
    return list;
}

static bool same_point(Value a, Value b) {
    return a.v[0] == b.v[0] && a.v[1] == b.v[1] && a.v[2] == b.v[2];
}

bool burn_conditions_equal(const BurnConditions *a, const BurnConditions *b) {
    return a->spread == b->spread && a->climb == b->climb && a->burn_time == b->burn_time &&
           a->ember_time == b->ember_time && a->flame_height == b->flame_height &&
           a->speed == b->speed && a->scale == b->scale && same_point(a->rotation, b->rotation) &&
           same_point(a->wind, b->wind);
}

static bool same_deed(const BurnMark *a, const BurnMark *b) {
    return a->kind == b->kind && a->placed == b->placed && same_point(a->point, b->point) &&
           a->radius == b->radius && a->duration == b->duration &&
           burn_conditions_equal(&a->conditions, &b->conditions);
}

bool burn_equal(const Burn *a, const Burn *b) {
    const BurnLog *one = a->log;
    const BurnLog *other = b->log;
    bool equal = one && other && shape_equal(one->shape, other->shape);
    for (; equal && one && other; one = one->earlier, other = other->earlier) {
        equal = a->clock.start + one->mark.at == b->clock.start + other->mark.at &&
                same_deed(&one->mark, &other->mark);
    }
    return one == other && (equal || !a->log);
}
