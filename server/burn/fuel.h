/* An object's bed and front, kept up with the object. One thread at a time. */
#pragma once

#include "burn/front.h"
#include "core/object.h"

/* Starts as all zeros. */
typedef struct {
    Derived *derived;
    const Bed *bed; /* NULL until a worker has made it */
    Front *front;   /* the same, and if the shape has no inside */
    double time;    /* on the burn's clock */
} Fuel;

void fuel_clear(Fuel *fuel);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fuel, fuel_clear)

/* Whether it has a front, which has then reached `now`. */
bool fuel_follow(Fuel *fuel, const Object *object, Time now, bool wait);

/* The same, but false too if `effort` runs out on the way. */
bool fuel_approach(Fuel *fuel, const Object *object, Time now, Effort *effort);

/* Slow, for it starts afresh. */
BurnShares fuel_shares_of(const Object *object, Time now);
