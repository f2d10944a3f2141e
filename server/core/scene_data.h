/* The inside of a scene. Private to core; control thread only. */
#pragma once

#include "core/slots.h"
#include "core/stage.h"

/* What a scene holds beside its objects. Undoing it is putting a copy back. */
typedef struct {
    const Stage *stage;
    uint64_t spawns;
    uint64_t names_made;
} Globals;

typedef struct Scene Scene;

struct Scene {
    Slots slots;
    Globals globals;
    uint64_t rev;
    uint64_t jumps;
    uint64_t version; /* also counts what clients are not told of, such as the dead leaving */
    Time steady;      /* since when only marks of fire and fingers have changed it */
    bool terse;       /* whether a missing object's name gets no suggestion */
    bool blackout_latched;
};
