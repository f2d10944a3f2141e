#include "burn/fuel.h"

void fuel_clear(Fuel *fuel) {
    front_free(fuel->front);
    derived_release(fuel->derived);
    *fuel = (Fuel){0};
}

bool fuel_approach(Fuel *fuel, const Object *object, Time now, Effort *effort) {
    const BurnLog *log = object->burn.log;
    const Shape *shape = log ? log->shape : morph_target(&object->morph);
    if (!derived_is_of(fuel->derived, shape)) {
        fuel_clear(fuel);
    }
    if (!fuel->bed) {
        fuel->bed = derived_follow(&fuel->derived, &bed_derivation, shape, effort->waits);
    }
    if (!fuel->bed || fuel->bed->count == 0 || effort->left <= 0) {
        return false;
    }
    if (!fuel->front) {
        fuel->front = front_new(fuel->bed, object->name_hash);
        effort->left -= fuel->bed->count;
    }
    fuel->time = log ? time_to_seconds(burn_clock(&object->burn, MAX(now, object->edited))) : 0;
    return front_approach(fuel->front, log, fuel->time, effort);
}

bool fuel_follow(Fuel *fuel, const Object *object, Time now, bool wait) {
    return fuel_approach(fuel, object, now, &(Effort){INT64_MAX, wait});
}

BurnShares fuel_shares_of(const Object *object, Time now) {
    g_auto(Fuel) fuel = {0};
    return object->burn.log && fuel_follow(&fuel, object, now, true) ? front_shares(fuel.front)
                                                                     : (BurnShares){0};
}
