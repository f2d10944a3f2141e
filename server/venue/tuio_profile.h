/* The cursors, or the blobs, of one TUIO tracker. `alive` and `set` gather into a frame, which
 * `fseq` closes. One thread at a time. */
#pragma once

#include "control/touch/surface.h"

typedef struct {
    int32_t id; /* the session ID */
    bool alive, placed;
    SurfacePoint at;
} Contact;

typedef struct {
    int count;
    Contact all[SURFACE_FINGERS];
} Contacts;

/* Starts as all zeros. */
typedef struct {
    Contacts contacts;
    Time until;    /* from when the tracker counts as silent */
    int32_t frame; /* the latest number */
    int32_t last_late;
    int late_run; /* late frames in a row that count upward */

    /* The frame that is still open. */
    Contacts alive, sets;
    bool has_alive;
} TuioProfile;

/* NULL if there is none. */
const Contact *contacts_find(const Contacts *contacts, int32_t id);

/* The one with this ID, which is added if need be. NULL if there is no room. */
Contact *contacts_put(Contacts *contacts, int32_t id);

/* Returns false for a frame that came late, which changes nothing. */
bool tuio_profile_close_frame(TuioProfile *profile, int32_t number, Time now);
