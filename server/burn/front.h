/* A burn's log played out on a bed, by Dijkstra's method: each node is lit when the fastest way
 * from a mark reaches it. The same log and time give the same front on any thread, in whatever
 * steps it got there. Times are seconds on the burn's clock. One thread at a time. */
#pragma once

#include "burn/effort.h"
#include "burn/pace.h"

typedef struct Front Front;

/* The bed must have a node, and outlive it. */
Front *front_new(const Bed *bed, uint32_t salt);
void front_free(Front *front);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Front, front_free)

/* It goes on from where it was if it can, and else starts again. `log` may be NULL. False if
 * `effort` runs out on the way; the next call then goes on from there. */
bool front_approach(Front *front, const BurnLog *log, double time, Effort *effort);

/* A node at the time that the front has reached. */
typedef struct {
    float scorch; /* from -1 to 1: how far the front has passed it, in BURN_SCORCH_CELLS */
    float wear;   /* from 0 to 1 as it flames, and on to 2 as its embers turn to ash */
    float flame, heat, steam; /* from 0 to 1 */
} BurnSpot;

BurnSpot front_spot(const Front *front, int node);

enum {
    BURN_SPOTS_MAX = 256
};

typedef struct {
    float scorch[BURN_SPOTS_MAX], wear[BURN_SPOTS_MAX];
    float flame[BURN_SPOTS_MAX], heat[BURN_SPOTS_MAX], steam[BURN_SPOTS_MAX];
} BurnSpots;

/* The same for a run of nodes, and faster. The last front_approach() must have arrived. */
void front_spots(const Front *front, int first, int count, BurnSpots *restrict spots);

/* `time` is no later than the one reached. */
bool front_flamed_at(const Front *front, int node, double time);

/* Whether it has fuel left and is not alight; and whether it is wet. */
bool front_is_open(const Front *front, int node);
bool front_is_wet(const Front *front, int node);

/* Whether any node is open; whether any flames or is about to; and whether any is wet. */
bool front_has_fuel(const Front *front);
bool front_is_alight(const Front *front);
bool front_is_drying(const Front *front);

/* For how long no spot has changed, nor will until there is another mark; else 0. */
double front_cold_for(const Front *front);

typedef struct {
    float burning, burnt;
} BurnShares;

BurnShares front_shares(const Front *front);
