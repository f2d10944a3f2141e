#include "venue/tuio_profile.h"

/* A tracker at rest repeats `alive` every second. */
static const Time SILENCE = 2 * TIME_SECOND;

enum {
    LATE_FRAMES_MAX = 100, /* one that is further behind is a restart, as in TUIO's own clients */
    RESTART_RUN = 3,       /* and so are this many that count upward, however near */
};

const Contact *contacts_find(const Contacts *contacts, int32_t id) {
    for (const Contact *one = contacts->all; one < contacts->all + contacts->count; one++) {
        if (one->id == id) {
            return one;
        }
    }
    return NULL;
}

Contact *contacts_put(Contacts *contacts, int32_t id) {
    const Contact *found = contacts_find(contacts, id);
    if (found) {
        return &contacts->all[found - contacts->all];
    }
    if (contacts->count == SURFACE_FINGERS) {
        return NULL;
    }
    contacts->all[contacts->count] = (Contact){.id = id};
    return &contacts->all[contacts->count++];
}

/* The bundles of a split frame share its number, and a redundant one has -1. */
static bool take_number(TuioProfile *profile, int32_t number, Time now) {
    if (number < 0) {
        return true;
    }
    const int32_t behind = profile->frame - number;
    if (number > 0 && behind > 0 && behind <= LATE_FRAMES_MAX && now < profile->until) {
        if (number != profile->last_late) {
            profile->late_run = number > profile->last_late ? profile->late_run + 1 : 1;
        }
        profile->last_late = number;
        if (profile->late_run < RESTART_RUN) {
            return false;
        }
    }
    profile->frame = number;
    profile->late_run = profile->last_late = 0;
    return true;
}

/* A finger at rest is only listed, so it keeps the place that it had. */
static void take_alive(TuioProfile *profile) {
    Contacts *alive = &profile->alive;
    for (Contact *one = alive->all; one < alive->all + alive->count; one++) {
        const Contact *before = contacts_find(&profile->contacts, one->id);
        *one = before ? *before : *one;
        one->alive = true;
    }
    profile->contacts = *alive;
}

/* A split frame may place a finger in a bundle before the one that lists it. */
static void take_sets(TuioProfile *profile) {
    const Contacts *sets = &profile->sets;
    for (const Contact *set = sets->all; set < sets->all + sets->count; set++) {
        Contact *contact = contacts_put(&profile->contacts, set->id);
        if (contact) {
            contact->at = set->at;
            contact->placed = true;
        }
    }
}

bool tuio_profile_close_frame(TuioProfile *profile, int32_t number, Time now) {
    const bool timely = take_number(profile, number, now);
    if (timely) {
        if (profile->has_alive) {
            take_alive(profile);
        }
        take_sets(profile);
        profile->until = now + SILENCE;
    }
    profile->has_alive = false;
    profile->sets.count = 0;
    return timely;
}
