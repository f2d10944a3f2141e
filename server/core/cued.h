/* What a show does to its own part of a scene as a whole, leaving alone what was done live. Each
 * that changes the scene counts as one `rev`. The thread that owns the scene. */
#pragma once

#include "core/scene.h"

/* Stops the fades, moves and lifetimes that cues began, or lets them go on. */
void cued_hold(Scene *scene, bool hold, Time now);

/* Moves those on by a little, or back. Fire keeps its own pace. It is no `rev`. */
void cued_slew(Scene *scene, Time ahead, Time now);

enum {
    CUED_AS_LIT = -1 /* each object dies down as slowly as it ignited */
};

typedef struct {
    Origin of;     /* ORIGIN_ONCE takes all that cues spawned, and ORIGIN_LAP a lap's only */
    Time duration; /* or CUED_AS_LIT */
    bool stage;    /* whether what cues set on the stage goes back to its default */
    Time stage_duration;
    Origin origin; /* of the fades that this starts */
} Strike;

void cued_strike(Scene *scene, const Strike *strike, Time now);

/* Gives a burn that was just restored back to the show, which may be paused. It is no `rev`. */
void cued_claim_burn(Scene *scene, const char *name, bool held);

/* Tells simulations to start afresh. It is no `rev`. */
void cued_jump(Scene *scene);

/* A scene in which a show was played dry, and how to bring it to the live clock. */
typedef struct {
    const Scene *scene;
    Time time; /* on its own clock */
    /* A loop is played dry twice. Any later lap is the second again, but for the age of the objects
     * from before the loop, and that comes from the scenes at the start and end of the second. */
    int64_t laps_skipped;
    Time lap_length;
    const Scene *lap_start, *lap_end;
    Time lap_end_time;
    bool smooth; /* what burns already goes on burning, rather than starting afresh */
} DryScene;

/* Replaces what cues have made with copies of what was played dry. A live blackout stays. */
void cued_adopt(Scene *scene, const DryScene *dry_scene, Time now);
