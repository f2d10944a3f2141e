/* What `solid` hands to its shaders. Lengths are in view space. */
#pragma once

#include "shaders/lib/shared.h"

enum {
    UNIT_SOAKED = 2,
    CASTERS_MAX = 64,
    PRINTS_MAX = 8,
    PRINT_COLUMNS = 4
};

static const uint32_t UNBURNT = 0xffffffffu;
static const uint32_t NO_SOLID = 0x3fffu;

/* A solid's box, which turns with it. */
typedef struct {
    VEC4 axes[3]; /* each with the offset that centres the box */
    VEC3 half_size;
    uint32_t instance;
    float opacity;
    float scale;
    uint32_t convex; /* so that it cannot shade itself */
    float grain;     /* between the samples of a baked shape */
    float core;      /* how deep its thick parts are */
    float glow;      /* how brightly it smoulders, on average */
    uint32_t burn;   /* its tile, or UNBURNT */
    float ash;       /* 0 if it is unburnt */
    float soiling;   /* how much soot it has left on what is near */
    float pile;      /* how far it is charred wood that smoulders */
} Hull;

typedef struct {
    VEC2 middle; /* of the ink, in the coordinates of one of the instance's SDFs */
    VEC2 size;
    float strength;
    uint32_t place, sdf;
} GpuPrint;

typedef struct {
    Hull hull;
    VEC3 pattern; /* where in the noise its surface is */
    float fanned;
    VEC3 draught; /* how far the noise of its embers has drifted */
    float thick;  /* 0 for a sheet, and 1 for what cracks as it chars */
    GpuPrint print;
    float cracked; /* how far its joints are the cracks of charred wood */
    VEC2 haze;     /* the depth before the eye from which it fades, and how gently it does */
} GpuSolid;

typedef struct {
    VEC3 centre;
    float radius;
    VEC3 heart;     /* half the size of the part that its light comes from */
    float soot;     /* as a Light has it */
    VEC3 per_heart; /* one over `heart` */
    float reach;    /* as a Light has it */
    VEC3 power;
    VEC3 image;  /* the colour that a mirror shows, */
    VEC3 spread; /* and the variance of that about its centre */
} Lamp;

typedef struct {
    VEC3 ambient;
    int lamp_count;
    VEC3 window; /* toward where most of the ambient light comes from */
    int caster_count;
    VEC3 embers;    /* their colour, as the solids have it on average */
    int fire_count; /* of the lamps; the rest are embers, which cast no shadows */
    VEC3 up;        /* the stage's own, in view space */
    Lamp lamps[LAMPS_MAX];
    Hull casters[CASTERS_MAX];
} GpuLighting;
