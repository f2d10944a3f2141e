/* Where an object is pulled and how hard, as a function of time alone. Any thread may read one. */
#pragma once

#include "core/fade.h"

#include <stdbool.h>

typedef struct {
    double value, velocity;
} Motion;

/* Trails a fade like a critically damped spring, so a point that is dragged in jumps still moves
 * smoothly, and never overshoots. */
typedef struct {
    Fade goal;
    Motion initial[3]; /* when the goal's fade starts */
} Follower;

/* All zeros is a steer that has never pulled. */
typedef struct {
    Follower point, strength;
    bool held;
    Time release; /* while held: when it lets go by itself, or TIME_NEVER */
} Steer;

typedef struct {
    Value point;
    float strength;
} Pull;

/* A pull that lies over a steer. All zeros has never pulled. */
typedef struct {
    Steer grip; /* its strength, from 0 to 1, is how far it has taken over */
    float strength;
} Touch;

/* `release` comes after the start of `timing`, and lets go over the same duration. */
void steer_pull(Steer *steer, Pull pull, Timing timing, Time release);
void steer_let_go(Steer *steer, Timing timing);

/* What was asked for, without the lag. False when it has let go. */
bool steer_commanded(const Steer *steer, Time now, Pull *pull);

/* For a steer that lets go by itself. */
Time steer_hold_left(const Steer *steer, Time now);

/* By then it has come to rest on its point. */
#define STEER_SETTLES TIME_SECOND

bool steer_is_settled(const Steer *steer, Time now);

/* Whether its point has stopped too, though it may no longer pull. */
bool steer_rests(const Steer *steer, Time now);

/* What is drawn. */
Pull steer_posed(const Steer *steer, Time now);
Pull touch_posed(const Touch *touch, Pull beneath, Time now);
