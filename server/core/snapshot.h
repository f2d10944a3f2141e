/* Touches the scene from the control thread to the render thread. The latest wins, and neither
 * thread ever waits for the other. */
#pragma once

#include "core/limit.h"
#include "core/pose.h"

typedef struct Scene Scene;

typedef struct {
    uint64_t rev;
    const Stage *stage;
    const Object *const *objects; /* in no order; the dying are among them */
    size_t count;
    uint64_t jumps; /* goes up with each seek, after which a simulation's history is wrong */
    bool burns;     /* whether any of the objects is flammable, or was lit or doused */
    bool modulated; /* whether a signal drives any of them, or the stage */
} Snapshot;

typedef struct Mailbox Mailbox;

/* Starts out holding an empty scene, and serves one scene for all its life. */
Mailbox *mailbox_new(void);
void mailbox_free(Mailbox *mailbox);

/* Control thread. Costs nothing when the scene is as it was last published. */
void mailbox_publish(Mailbox *mailbox, const Scene *scene);

/* Render thread. Valid until the next call; allocates and frees nothing. */
const Snapshot *mailbox_latest(Mailbox *mailbox);

/* Any thread. Whether the stage as last published is black at `now`. It leaves the snapshot alone,
 * so that it can be asked in the middle of a frame. */
bool mailbox_is_black(const Mailbox *mailbox, Time now);
