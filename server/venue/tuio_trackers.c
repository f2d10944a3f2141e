#include "venue/tuio_trackers.h"

#include "venue/osc_walk.h"
#include "venue/tuio_profile.h"

#include <math.h>
#include <string.h>

/* A sensor that is calibrated to the picture sees a little way past its edges. */
static const double OVERSHOOT = 0.5;

enum {
    CURSORS,
    BLOBS,
    PROFILE_COUNT
};
static const char *const ADDRESSES[PROFILE_COUNT] = {"/tuio/2Dcur", "/tuio/2Dblb"};

typedef struct {
    TrackerName name;
    TuioProfile profiles[PROFILE_COUNT];
    Time heard;
    bool mid_frame; /* it has named itself, and the rest of its frame may be in later packets */
} Tracker;

struct Trackers {
    Diagnostics *diagnostics;
    Tracker all[TUIO_TRACKERS_MAX];
    int count;
};

/* One packet, as it is read. */
typedef struct {
    Trackers *trackers;
    TrackerName name;
    Time now;
    bool completed; /* a frame */
} Hearing;

/* Those that follow a message's first word. */
typedef struct {
    const char *types;
    lo_arg **values;
    int count;
} TuioArguments;

Trackers *trackers_new(Diagnostics *diagnostics) {
    Trackers *trackers = g_new0(Trackers, 1);
    trackers->diagnostics = diagnostics;
    return trackers;
}

void trackers_free(Trackers *trackers) {
    g_free(trackers);
}

static bool is_touch(const Tracker *tracker, int profile, const Contact *contact, Time now) {
    return contact && contact->alive && contact->placed && now < tracker->profiles[profile].until;
}

/* Adds what there is room for, and returns how many it has. */
static int gather(const Tracker *tracker, Time now, SurfaceFingers *fingers) {
    const Contacts *cursors = &tracker->profiles[CURSORS].contacts;
    int touches = 0;
    for (int profile = 0; profile < PROFILE_COUNT; profile++) {
        const Contacts *contacts = &tracker->profiles[profile].contacts;
        for (const Contact *one = contacts->all; one < contacts->all + contacts->count; one++) {
            /* A blob with a cursor's ID is the outline of that same finger. */
            if (!is_touch(tracker, profile, one, now) ||
                (profile == BLOBS &&
                 is_touch(tracker, CURSORS, contacts_find(cursors, one->id), now))) {
                continue;
            }
            touches++;
            if (fingers->count < SURFACE_FINGERS) {
                fingers->points[fingers->count++] = one->at;
            }
        }
    }
    return touches;
}

/* A new place, or else that of the one heard longest ago among those with no touches. */
static Tracker *make_room(Trackers *trackers, Time now) {
    if (trackers->count < TUIO_TRACKERS_MAX) {
        return &trackers->all[trackers->count++];
    }
    Tracker *oldest = NULL;
    for (Tracker *one = trackers->all; one < trackers->all + trackers->count; one++) {
        if ((!oldest || one->heard < oldest->heard) &&
            gather(one, now, &(SurfaceFingers){0}) == 0) {
            oldest = one;
        }
    }
    return oldest;
}

static Tracker *find_tracker(const Hearing *hearing) {
    Trackers *trackers = hearing->trackers;
    for (Tracker *one = trackers->all; one < trackers->all + trackers->count; one++) {
        if (g_str_equal(one->name.sender, hearing->name.sender) &&
            g_str_equal(one->name.source, hearing->name.source)) {
            return one;
        }
    }
    Tracker *tracker = make_room(trackers, hearing->now);
    if (tracker) {
        memset(tracker, 0, sizeof *tracker);
        tracker->name = hearing->name;
    }
    return tracker;
}

/* NAN unless it is a number. */
static double number_at(const TuioArguments *arguments, int index) {
    return index < arguments->count && lo_is_numerical_type((lo_type)arguments->types[index])
               ? (double)lo_hires_val((lo_type)arguments->types[index], arguments->values[index])
               : NAN;
}

/* Patching tools send every number as a float. */
static bool read_whole(const TuioArguments *arguments, int index, int32_t *whole) {
    const double number = number_at(arguments, index);
    const bool fits = number >= INT32_MIN && number <= INT32_MAX && number == floor(number);
    *whole = fits ? (int32_t)number : 0;
    return fits;
}

/* Each of these returns what is wrong with the message, or NULL. */

static const char TOO_MANY[] = "a tracker has too many touches; 100 are felt";
G_STATIC_ASSERT(SURFACE_FINGERS == 100);

static const char *read_alive(TuioProfile *profile, const TuioArguments *arguments) {
    Contacts alive = {0};
    bool room = true;
    for (int i = 0; room && i < arguments->count; i++) {
        int32_t id = 0;
        if (!read_whole(arguments, i, &id)) {
            return "alive takes session IDs, which are whole numbers";
        }
        room = contacts_put(&alive, id) != NULL;
    }
    profile->alive = alive;
    profile->has_alive = true;
    return room ? NULL : TOO_MANY;
}

static const char *read_set(TuioProfile *profile, const TuioArguments *arguments) {
    const double x = number_at(arguments, 1);
    const double y = number_at(arguments, 2);
    int32_t id = 0;
    if (!read_whole(arguments, 0, &id) || !isfinite(x) || !isfinite(y)) {
        return "set takes a session ID, and then x and y as finite numbers";
    }
    if (fmax(fabs(x - 0.5), fabs(y - 0.5)) > 0.5 + OVERSHOOT) {
        return "set takes x and y from 0 to 1, not pixels";
    }
    Contact *set = contacts_put(&profile->sets, id);
    if (!set) {
        return TOO_MANY;
    }
    set->at = (SurfacePoint){(float)CLAMP(x, 0, 1), (float)CLAMP(y, 0, 1)};
    return NULL;
}

static const char *read_fseq(Hearing *hearing, TuioProfile *profile,
                             const TuioArguments *arguments) {
    int32_t number = 0;
    if (!read_whole(arguments, 0, &number)) {
        return "fseq takes the frame's number";
    }
    hearing->completed |= tuio_profile_close_frame(profile, number, hearing->now);
    return NULL;
}

static bool read_source(TrackerName *name, const TuioArguments *arguments) {
    if (arguments->count == 0 || !lo_is_string_type((lo_type)arguments->types[0])) {
        return false;
    }
    g_autofree char *text = g_utf8_make_valid((const char *)arguments->values[0], -1);
    const char *end = NULL;
    g_utf8_validate(text, (gssize)strnlen(text, sizeof name->source - 1), &end);
    g_strlcpy(name->source, text, (size_t)(end - text) + 1);
    return true;
}

static const char *read_in_profile(Hearing *hearing, int index, const char *word,
                                   const TuioArguments *arguments) {
    const bool source = g_str_equal(word, "source");
    if (source && !read_source(&hearing->name, arguments)) {
        return "source takes the tracker's name";
    }
    Tracker *tracker = find_tracker(hearing);
    if (!tracker) {
        return "too many trackers have touches at once";
    }
    tracker->heard = hearing->now;
    if (source) {
        tracker->mid_frame = true;
        return NULL;
    }
    TuioProfile *profile = &tracker->profiles[index];
    if (g_str_equal(word, "fseq")) {
        tracker->mid_frame = false;
        return read_fseq(hearing, profile, arguments);
    }
    if (g_str_equal(word, "alive")) {
        return read_alive(profile, arguments);
    }
    return g_str_equal(word, "set") ? read_set(profile, arguments)
                                    : "a message starts with source, alive, set or fseq";
}

static const char *read_message(Hearing *hearing, const OscElement *element) {
    const char *address = element->address;
    const char *types = element->types;
    lo_message message = element->message;
    lo_arg **values = lo_message_get_argv(message);
    const bool worded = types[0] && lo_is_string_type((lo_type)types[0]);
    const char *word = worded ? (const char *)values[0] : "";
    const TuioArguments arguments =
        worded ? (TuioArguments){types + 1, values + 1, lo_message_get_argc(message) - 1}
               : (TuioArguments){0};
    for (int index = 0; index < PROFILE_COUNT; index++) {
        if (g_str_equal(address, ADDRESSES[index])) {
            return read_in_profile(hearing, index, word, &arguments);
        }
    }
    /* Trackers send empty frames of the profiles that they have nothing for. */
    return g_str_has_prefix(address, "/tuio/") && !g_str_equal(word, "set")
               ? NULL
               : "only /tuio/2Dcur and /tuio/2Dblb, of TUIO 1.1, are read on this port";
}

static bool visit(void *user, const OscElement *element) {
    Hearing *hearing = user;
    const char *fault = element->message ? read_message(hearing, element) : OSC_UNREADABLE;
    if (fault) {
        diagnostics_problem(hearing->trackers->diagnostics, "%.64s from %s: %s", element->address,
                            hearing->name.sender, fault);
    }
    return true;
}

/* Whose packet it is, unless it has a `source` of its own. */
static TrackerName name_so_far(const Trackers *trackers, const char *sender, Time now) {
    static const Time FRAME_SPAN = TIME_SECOND; /* after that, the rest of a frame is lost */
    TrackerName name = {0};
    g_strlcpy(name.sender, sender, sizeof name.sender);
    Time latest = now - FRAME_SPAN;
    for (const Tracker *one = trackers->all; one < trackers->all + trackers->count; one++) {
        if (one->mid_frame && one->heard >= latest && g_str_equal(one->name.sender, name.sender)) {
            name = one->name;
            latest = one->heard;
        }
    }
    return name;
}

bool trackers_hear(Trackers *trackers, const char *sender, const uint8_t *bytes, size_t length,
                   Time now) {
    Hearing hearing = {trackers, name_so_far(trackers, sender, now), now, false};
    Error fault;
    if (!osc_walk(&(OscWalk){.visit = visit, .user = &hearing, .fault = &fault}, bytes, length)) {
        diagnostics_problem(trackers->diagnostics, "a packet from %s: %s", sender, fault.message);
    }
    return hearing.completed;
}

void trackers_view(const Trackers *trackers, Time now, TuioView *view) {
    *view = (TuioView){.until = TIME_NEVER};
    int touches = 0;
    for (const Tracker *one = trackers->all; one < trackers->all + trackers->count; one++) {
        bool heard = false;
        for (int profile = 0; profile < PROFILE_COUNT; profile++) {
            if (now < one->profiles[profile].until) {
                view->until = MIN(view->until, one->profiles[profile].until);
                heard = true;
            }
        }
        if (heard) {
            view->trackers[view->tracker_count].name = one->name;
            touches += view->trackers[view->tracker_count++].touches =
                gather(one, now, &view->fingers);
        }
    }
    if (touches > view->fingers.count) {
        diagnostics_problem(trackers->diagnostics,
                            "the trackers have too many touches; %d are felt", SURFACE_FINGERS);
    }
}
