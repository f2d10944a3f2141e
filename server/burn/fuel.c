#include "burn/fuel.h"

void fuel_clear(Fuel *fuel) {
    front_free(fuel->front);
    derived_release(fuel->derived);
    *fuel = (Fuel){0};
}

bool fuel_follow(Fuel *fuel, const Object *object, Time now, bool wait) {
    const BurnLog *log = object->burn.log;
    const Shape *shape = log ? log->shape : morph_target(&object->morph);
    if (!derived_is_of(fuel->derived, shape)) {
        fuel_clear(fuel);
    }
    fuel->bed =
        fuel->bed ? fuel->bed : derived_follow(&fuel->derived, &bed_derivation, shape, wait);
    if (!fuel->bed || fuel->bed->count == 0) {
        return false;
    }
    fuel->front = fuel->front ? fuel->front : front_new(fuel->bed, object->name_hash);
    fuel->time = log ? time_to_seconds(burn_clock(&object->burn, MAX(now, object->edited))) : 0;
    front_reach(fuel->front, log, fuel->time);
    return true;
}

BurnShares fuel_shares_of(const Object *object, Time now) {
    g_auto(Fuel) fuel = {0};
    return object->burn.log && fuel_follow(&fuel, object, now, true) ? front_shares(fuel.front)
                                                                     : (BurnShares){0};
}
