/* Lays modulators over poses. It keeps what is no function of time: each named signal's envelopes,
 * and how far such a signal has hurried an object. Render thread only. */
#pragma once

#include "core/pose.h"
#include "core/signal_bus.h"

typedef struct Modulation Modulation;

/* With no bus, every named signal is 0. */
Modulation *modulation_new(SignalBus *bus);
void modulation_free(Modulation *modulation);
void modulation_forget(Modulation *modulation);

/* Once a frame. Lets go of what has not been asked for lately. */
void modulation_tend(Modulation *modulation, Time now);

/* Whether a signal has hurried an object of its name, which shows in its pose ever after. */
bool modulation_has_hurried(const Modulation *modulation, const Object *object);

/* As object_pose() and stage_pose(). */
void modulation_pose(Modulation *modulation, const Object *object, Time now, Pose *pose);
void modulation_stage(Modulation *modulation, const Stage *stage, Time now, StagePose *pose);
