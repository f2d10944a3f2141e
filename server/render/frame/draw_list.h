/* The actors of one frame, in drawing order. Render thread only. */
#pragma once

#include "core/inputs.h"
#include "render/frame/effect.h"

/* Either may be NULL. */
DrawList *draw_list_new(Feedback *feedback, const Inputs *inputs);
void draw_list_free(DrawList *draw_list);

/* Of the wall, over which masks are laid. */
void draw_list_set_aspect(DrawList *draw_list, float aspect);

/* Takes in the shapes that workers have finished. */
void draw_list_begin_frame(DrawList *draw_list, Time now);

/* After that, as instances_take_video(). */
bool draw_list_take_video(DrawList *draw_list);

/* As burns_update(). What is gathered from then on shows as burnt so far. */
bool draw_list_burn(DrawList *draw_list, const Snapshot *snapshot, Time now, bool wait);

/* Forgets what earlier frames showed. */
void draw_list_restart(DrawList *draw_list);

/* Whether every shape in play is ready; workers are set to make those that are not. */
bool draw_list_ready(DrawList *draw_list, const Snapshot *snapshot, Time now);

/* Poses the stage with its modulators, and goes on as camera_of(). */
Camera draw_list_camera(DrawList *draw_list, const Snapshot *snapshot, Time now, StagePose *stage);

/* Poses the objects of one effect, or of all if `only` is NULL, in place of those it held, and
 * sends their instances to the GPU. False if a shape was not ready. */
bool draw_list_gather(DrawList *draw_list, const Snapshot *snapshot, const EffectType *only,
                      Time now);

/* After gathering one effect, adds what has been lit or doused, with its followers of that effect.
 */
void draw_list_add_burning(DrawList *draw_list, const Frame *frame, const EffectType *only,
                           Time now);

/* After that, adds the other objects that stand in its way. */
void draw_list_add_obstacles(DrawList *draw_list, const Snapshot *snapshot, Time now);

/* Those among the actors. The list lasts until the next gathering. */
Obstacles draw_list_obstacles(DrawList *draw_list);

/* Adds the sparks, smoke and flames that follow the actors gathered. */
void draw_list_add_followers(DrawList *draw_list, const EffectList *effects,
                             const StagePose *stage);

/* The actors of one effect: by layer, then from back to front, then by age. */
const Actor *const *draw_list_of(const DrawList *draw_list, const EffectType *type, size_t *count);

/* The greatest phase among the actors. Unlike the clock, it is the same on every node of a wall. */
double draw_list_longest_phase(const DrawList *draw_list);
