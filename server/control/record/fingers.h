/* Turns the pull of fingers, which no command stands for, into steers that a recording can hold.
 * Control thread. */
#pragma once

#include "control/record/recording.h"

typedef struct FingerTrack FingerTrack;

FingerTrack *finger_track_new(void);
void finger_track_free(FingerTrack *track);

/* Fingers have moved; or with `overruled`, something else may have steered what they hold. */
void finger_track_note(FingerTrack *track, bool overruled);

/* Records what has changed, at most 30 times a second. Returns when it is next due. */
Time finger_track_advance(FingerTrack *track, const Scene *scene, Recording *recording, Time now);

/* As if every finger had lifted. */
void finger_track_lift(FingerTrack *track, const Scene *scene, Recording *recording, Time now);
