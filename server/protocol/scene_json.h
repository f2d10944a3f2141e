/* Whole scenes as JSON. An object is the fields of its `spawn`, and under `set`, `morph`, `steer`,
 * `move`, `modulate` and `ignite` those of the commands that follow it. Any thread. */
#pragma once

#include "protocol/frozen_scene.h"
#include "protocol/reader.h"

/* Those six, in the order in which they run. The list ends with NULL. */
extern const char *const scene_followers[];

/* The fields of the `steer` that would carry on from `now`; null unless it pulls. */
cJSON *steer_to_json(const Steer *steer, Time now);

/* A list of the fields of each `modulate` that would carry on from `now`, or NULL for none. `type`
 * is NULL for the stage. */
cJSON *modulators_to_json(const Modulators *list, const EffectType *type, Time now);

/* Its parameters as they will be once every fade has ended. */
cJSON *settled_params(const Object *object, Time now);

/* And its modulators as they were begun, or NULL for none. */
cJSON *settled_modulators(const Object *object);

/* Whether it is the user's, rather than a show's or a guest's. */
static inline bool object_is_saved(const Object *object) {
    return !object->stand_in && object->origin == ORIGIN_LIVE;
}

/* Each adds members to `json`, or fails. The first writes all that is seen, as it will settle. The
 * second leaves out what belongs to a show or a guest, and dates what is under way in Unix time,
 * which is `unix_offset` ahead of the scene's. Unless `json` has them, it also adds `overrides`:
 * the commands that redo what was done live to a show's objects, and with `burns` how far each has
 * burnt. */
bool scene_write_design(const FrozenScene *frozen, cJSON *json, Error *error);
bool scene_write_dated(const FrozenScene *frozen, Time unix_offset, bool burns, cJSON *json,
                       Error *error);

/* The same two parts of a scene, as they would have to be sent to carry on from `now`. */
cJSON *scene_write_stage_from(const Stage *stage, Time now);
cJSON *scene_write_object_from(const Object *object, Time now);

/* To the microsecond. */
cJSON *json_unix_time(Time time);

/* False unless `json` is a Unix time. */
bool unix_time_from_json(const cJSON *json, Time *time);

typedef struct {
    Command command;
    Time at; /* in Unix time; TIME_NEVER if it is not dated */
} Step;

/* Each appends to an array of Step: for one member of `objects`, for one of `overrides`, and for
 * one parameter of the stage. A parameter that the scene leaves out goes back to its default. */
bool scene_read_object(Reader *reader, const cJSON *object, GArray *steps, Error *error);
bool scene_read_followers(Reader *reader, const cJSON *object, GArray *steps, Error *error);
bool scene_read_stage(Reader *reader, const cJSON *scene, const Param *param, GArray *steps,
                      Error *error);

/* The same for the stage's modulators, which take the place of all that it has. */
bool scene_read_stage_modulators(Reader *reader, const cJSON *scene, GArray *steps, Error *error);

/* Runs the steps and empties the array. Each runs at its own moment in the past, so what it began
 * is as far on as if the server had never stopped. `saved` is when they were written, in Unix time,
 * and `then` is that moment in the scene's. */
bool scene_replay(Scene *scene, GArray *steps, Time saved, Time then, Error *error);
