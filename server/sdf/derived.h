/* What is worked out from a shape on workers, once, for every thread that asks. The latest that
 * nobody holds are kept for a while. Any thread. */
#pragma once

#include "core/shape.h"

typedef struct {
    /* Slow. It must not return NULL. */
    void *(*make)(const Shape *shape, size_t *bytes);
    GDestroyNotify free;
} Derivation;

typedef struct Derived Derived;

/* Sets a worker to make it, unless that has been done. */
Derived *derived_ask(const Derivation *derivation, const Shape *shape);

/* Lets NULL pass. */
void derived_release(Derived *derived);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Derived, derived_release)

bool derived_is_of(const Derived *derived, const Shape *shape);

/* NULL until it is made, unless told to wait. It never changes. */
const void *derived_get(Derived *derived, bool wait);

/* As derived_get(), after putting that of `shape` in `held`, which may hold another's or NULL. */
const void *derived_follow(Derived **held, const Derivation *derivation, const Shape *shape,
                           bool wait);
