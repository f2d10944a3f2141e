/* What `sparks` hands to its shaders. */
#pragma once

#include "shaders/lib/shared.h"

static const float MEAN_LIFE = 0.7f;      /* the share of its slot's time that a spark burns for */
static const float COARSE_SLOTS = 300.0f; /* past about this many, sparks grow finer */

enum {
    HEEDED_MAX = 32, /* obstacles, by one shower: a spark has a bit for each */
    BARRIER_MARKS_MAX = 16384,
    SQUARE = 32, /* pixels along each side of the parts that the sums are resolved in */
};
static const float BARRIER_MARK_SECONDS = 0.05f;

/* An obstacle, and its box, which turns with it. */
typedef struct {
    VEC4 axes[3]; /* each with the offset that centres the box */
    VEC3 half_size;
    uint32_t instance;
    float blocks; /* the share of sparks that it stops */
    uint32_t salt;
    uint32_t first_mark;
    uint32_t mark_count;
} Barrier;

typedef struct {
    EmitBox emit_box;
    VEC3 jet;
    float spread;
    VEC3 wind;
    float burst_age; /* seconds; negative for a steady stream */
    VEC3 steer_point;
    float steer_strength;
    VEC3 eddy_offset;
    float gain;
    VEC3 shift; /* to where the instance was at the burst */
    float ignited;
    VEC3 eddy_velocity; /* noise tiles a second */
    float speed;
    uint32_t first_slot;
    float slots; /* the last of a fractional number is faint */
    uint32_t seed;
    uint32_t whole_lives; /* how many lifetimes the stream has run for */
    float part_life;
    float makeup; /* the light of the slots that were given up, as a share of those kept */
    uint32_t first_mark;
    uint32_t mark_count;
    float first_lag; /* how long ago the first mark was laid, in marks */
    float marks_a_second;
    float alive;
    uint32_t instance;
    uint32_t actor;
    uint32_t first_heeded;
    uint32_t heeded_count;
    uint32_t strewn; /* its marks are then birthplaces, with a w of 0 where there is none */
} Shower;
