/* The fireballs of a blaze: one for each burst, and one for its `charge`. Any thread. */
#pragma once

#include "render/frame/effect.h"

enum {
    FIREBALLS_MAX = BURSTS_MAX + 1
};

/* In seconds: how long one swells, and how long it is fed, by then only for its stem. */
#define FIREBALL_SWELLING 0.22f
#define FIREBALL_FEEDING 1.8f

typedef struct {
    uint32_t number; /* below FIREBALLS_MAX, and its own while it is fed */
    vec3s at;
    float strength;
    float age;    /* seconds */
    float radius; /* of its fuel, before that swells */
} Fireball;

/* Writes those that are no older than `seconds`, and returns how many. */
int fireballs_of(const Actor *actor, Time now, float seconds, Fireball found[FIREBALLS_MAX]);

float fireball_source_radius(const Fireball *ball);

/* The light of a blaze that has `power` in `box` without them. */
Light fireballs_light(const Actor *actor, Time now, Box box, float power);
