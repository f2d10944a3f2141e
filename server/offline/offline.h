/* A scene, its Control and a renderer on one thread, with a clock that moves only when told to.
 * It needs a current GL context, and opens no port. */
#pragma once

#include "control/control.h"
#include "render/renderer.h"

typedef struct {
    const Catalog *catalog;
    Store *store; /* borrowed; NULL if there is none. A change counts from the next restart. */
    const Inputs *inputs;
    void (*feed)(void *feeder, Time time); /* brings those up to each moment; may be NULL */
    void *feeder;
    Scene *scene;
    Mailbox *mailbox;
    Control *control;
    Renderer *renderer;
    Time now;
} Offline;

Offline *offline_new(const Catalog *catalog, const RendererDesc *desc, GError **error);
void offline_free(Offline *offline);

/* Starts again from an empty stage at time 0, without compiling anything. */
void offline_restart(Offline *offline);

/* Runs one JSON command. If it is refused, the error's message is the reply. */
bool offline_send(Offline *offline, const char *json, GError **error);

/* Restarts, and plays a show file or a stored show. Each wait goes on by itself `wait_delay`
 * seconds after the fades before it have ended. The error lists every fault. */
bool offline_load_show(Offline *offline, const char *path, double wait_delay, GError **error);

/* Of one lap, in seconds, the delays included. */
double offline_show_length(const Offline *offline);

/* Moves the clock on as a seek does: the next frame finds blazes already burning. */
void offline_skip(Offline *offline, double seconds);

/* Moves the clock on without drawing. The snapshot lasts until the clock next moves. */
const Snapshot *offline_advance(Offline *offline, double seconds);

/* Moves the clock to `time` without drawing, and leaves blazes as playing would have. Of a longer
 * way than `lead_in`, only about that much at its end is simulated. */
const Snapshot *offline_run_to(Offline *offline, Time time, Time lead_in);

/* Moves the clock on and draws one frame, once every shape in it is ready. */
void offline_step(Offline *offline, double seconds);

/* Draws every frame of the next `seconds`, as a simulated effect needs. */
void offline_play(Offline *offline, double seconds, double fps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Offline, offline_free)
