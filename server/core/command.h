/* A change to the scene as plain data, whichever transport or file it came from. Any thread. */
#pragma once

#include "core/burn.h"
#include "core/effect_type.h"
#include "core/from.h"
#include "core/limit.h"
#include "core/literal.h"
#include "core/modulator.h"
#include "core/spline.h"

typedef enum {
    COMMAND_SPAWN,
    COMMAND_SET,
    COMMAND_MORPH,
    COMMAND_STEER,
    COMMAND_MOVE,
    COMMAND_MODULATE,
    COMMAND_BURST,
    COMMAND_IGNITE,
    COMMAND_DOUSE,
    COMMAND_REMOVE,
    COMMAND_CLEAR,
    COMMAND_BLACKOUT,
    COMMAND_BATCH,
    COMMAND_KIND_COUNT
} CommandKind;

typedef struct {
    const char *name;
    Literal value;
} Setting;

typedef struct {
    const Setting *items; /* at most LIMIT_SETTINGS */
    size_t count;
} Settings;

typedef struct {
    bool given;
    Value at;
} Place;

typedef struct Command Command;

typedef struct {
    const Command *items; /* none of them is a batch */
    size_t count;
} Batch;

/* The scene checks names and settings, since what they mean depends on it. Whoever fills in the
 * other fields keeps them in range. */
struct Command {
    CommandKind kind;
    const char *name;       /* UTF-8; NULL lets a spawn choose one */
    const Catalog *catalog; /* lets a refused burst name the effects that would do */
    const EffectType *effect;
    const Shape *shape;
    Settings params;
    ModulatorSpec modulator;
    ModulatorSpecs modulators; /* of a spawn */
    Place point;
    From from;
    float strength, radius;
    BurnHistory history;
    Waypoints path;
    float progress;
    bool loop;
    Time duration;
    Ease ease;
    Time lifetime, hold; /* 0 is for ever */
    bool replace;
    bool on;
    bool stand_in; /* what it spawns, itself or as a batch, gives way to any other spawn */
    bool harmless; /* what it spawns sets nothing alight */
    Origin origin; /* like `seed`, it holds for all of a batch */
    uint32_t seed; /* a show's, which varies the look of what it spawns */
    Time ago;      /* it takes effect as if sent this long before; holds for all of a batch */
    Batch batch;
};

typedef struct {
    size_t matched;                  /* objects that it picked; 1 for a blackout that took */
    char name[LIMIT_NAME_BYTES + 1]; /* of a spawned object */
    bool replaced;                   /* whether another had that name */
} Outcome;

/* A batch's commands, or any other command alone. */
static inline Batch command_steps(const Command *command) {
    return command->kind == COMMAND_BATCH ? command->batch : (Batch){command, 1};
}

/* "shape", or "commands[2].shape" in a batch. The caller frees it. */
static inline char *command_step_path(const Command *command, size_t step, const char *field) {
    return command->kind == COMMAND_BATCH ? g_strdup_printf("commands[%zu].%s", step, field)
                                          : g_strdup(field);
}
