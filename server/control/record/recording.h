/* Writes changes to the scene down as the text of a show file. A whole scene, or a command with an
 * asset, is written by a worker of LANE_RECORDING, and the changes after it queue there. Control
 * thread. */
#pragma once

#include "control/workers.h"
#include "core/object.h"
#include "core/scene.h"
#include "store/store.h"
#include "json/json.h"

typedef struct Recording Recording;

/* It goes on from `earlier`, which is recording_text() parsed, or NULL. Its next cues put out what
 * there is, and light the scene as it is. Assets that the store lacks go there as they are met. */
Recording *recording_new(Workers *workers, Store *store, const cJSON *earlier, const Scene *scene,
                         Time now);

/* A reference beside the first is for a job of LANE_RECORDING, which has the cues to itself. */
Recording *recording_ref(Recording *recording);
void recording_unref(Recording *recording);

/* It leaves out the demo, and a guest's flame where that would set things alight in a show. */
bool recording_takes(const Object *object, const Scene *scene);

/* Past the limits of a show nothing more is added. */
void recording_add(Recording *recording, const Command *command, Time now);

/* After a change that no command stands for. */
void recording_add_scene(Recording *recording, const Scene *scene, Time now);

/* How many parts it has been given. It goes up with every change. */
uint64_t recording_changes(const Recording *recording);

/* Of the cues written so far. Any thread. */
size_t recording_count(const Recording *recording);
cJSON *recording_status(const Recording *recording, Time now);

/* The file, as if it ended now. For a job of LANE_RECORDING. */
char *recording_text(const Recording *recording, Time now);
