/* The rows of the commands that change the scene. Reading, events, `describe`, the schema and the
 * reference all come from such rows. */
#include "protocol/burn_json.h"
#include "protocol/modulator_fields.h"
#include "protocol/move_json.h"
#include "protocol/request.h"

#define YEAR (365.0f * 24 * 60 * 60)
#define REACH 100

/* clang-format off */
#define AT(member) offsetof(Request, command.member)
#define REQUIRED(key, kind, member, ...) \
    {.name = #key, .type = &field_##kind, .offset = AT(member), .required = true, .help = __VA_ARGS__}
#define OPTIONAL(key, kind, member, ...) \
    {.name = #key, .type = &field_##kind, .offset = AT(member), .help = __VA_ARGS__}
#define SECONDS(key, least, help) \
    OPTIONAL(key, seconds, key, help, .min = (least), .max = YEAR, .unit = "seconds")

#define TARGET \
    REQUIRED(name, glob, name, "The name of an object, or a glob with `*` and `?`.")
#define DURATION(help) SECONDS(duration, 0, help)
#define EASE OPTIONAL(ease, ease, ease, "How the change speeds up and slows down.")
#define ON_STAGE .min = -REACH, .max = REACH, .unit = "units"
#define FROM(what) OPTIONAL(from, from, from, "Where it starts to " what ": a point, or " \
    "`\"letters\"` for one after another in reading order.", ON_STAGE)
#define CHANGE (FOR_VENUE | TRAIT_CUE | TRAIT_TIMED | TRAIT_ACTIVE)
#define STEP (CHANGE | TRAIT_STEP)
#define MATCHED "`matched`, the number of objects that it changed, and `rev`."

const CommandType command_types[COMMAND_KIND_COUNT] = {
    [COMMAND_SPAWN] = {
        "spawn", "Lights a new object.", "`name` and `rev`.",
        STEP, {.command = {.kind = COMMAND_SPAWN}},
        .fields = {
            REQUIRED(effect, effect, effect, "What kind of object it is."),
            OPTIONAL(name, name, name,
                     "Without white space or any of `#*,/?[]{}`. Left out, it gets one such as "
                     "`flame-1`."),
            {.name = "preset", .type = &field_preset, .offset = offsetof(Request, preset),
             .help = "One of the effect's presets, built in or your own. `shape` and `params` are laid over it."},
            OPTIONAL(shape, shape, shape, "What burns. Left out, it is the preset's or the effect's."),
            OPTIONAL(params, params, params, "Values for any of the effect's parameters."),
            OPTIONAL(modulate, modulators, modulators,
                     "What drives them: a list of the fields of `modulate`, without `name`. It is laid over the preset's."),
            DURATION("How long it takes to ignite."),
            FROM("show"),
            SECONDS(lifetime, 0.001f,
                    "This long after the spawn it gives up its name, and dies down over `duration`."),
            OPTIONAL(replace, flag, replace,
                     "Lets an object that has this name die down over `duration`."),
        },
    },
    [COMMAND_SET] = {
        "set", "Changes parameters. A fade starts from the current value.", MATCHED,
        STEP, {.command = {.kind = COMMAND_SET, .ease = EASE_LINEAR}},
        .fields = {
            REQUIRED(name, glob, name,
                     "The name of an object, a glob with `*` and `?`, or `stage`."),
            REQUIRED(params, params, params,
                     "The new values. A glob sets each on the objects that have it."),
            DURATION("How long the fade takes."),
            EASE,
        },
    },
    [COMMAND_MORPH] = {
        "morph", "Turns an object into another shape, from wherever an earlier morph has got to.",
        MATCHED,
        STEP, {.command = {.kind = COMMAND_MORPH, .ease = EASE_IN_OUT}},
        .fields = {
            TARGET,
            REQUIRED(shape, shape, shape, "The shape to end in."),
            DURATION("How long the morph takes."),
            EASE,
        },
    },
    [COMMAND_STEER] = {
        "steer", "Bends an object toward a point, and settles on a new one in about 0.2 s.", MATCHED,
        STEP, {.command = {.kind = COMMAND_STEER, .ease = EASE_IN_OUT, .strength = 1}},
        .fields = {
            TARGET,
            REQUIRED(point, point_or_null, point, "Where to pull it; `null` lets go.", ON_STAGE),
            OPTIONAL(strength, number, strength, "How hard to pull; below 0 it repels.",
                     .min = -4, .max = 4),
            DURATION("How long the point and the strength take to get there."),
            EASE,
            SECONDS(hold, 0.001f, "This long after the command it lets go, over `duration`."),
        },
    },
    [COMMAND_MOVE] = {
        "move", "Flies an object along a smooth curve at a constant speed. A `set` of `position` "
        "ends the flight.", MATCHED,
        STEP, {.command = {.kind = COMMAND_MOVE, .ease = EASE_LINEAR}},
        .fields = {
            TARGET,
            REQUIRED(path, waypoints, path,
                     "The points to pass through, starting at the first. To one point alone it "
                     "flies straight from where it is.", ON_STAGE),
            REQUIRED(duration, seconds, duration, "How long the path takes, or one lap of a loop.",
                     .min = 0.001f, .max = YEAR, .unit = "seconds"),
            EASE,
            OPTIONAL(loop, flag, loop, "Closes the curve, and goes round it for ever."),
            OPTIONAL(progress, number, progress,
                     "The share of `duration` to skip, which spaces objects out along one loop.",
                     .min = 0, .max = 1),
        },
    },
    [COMMAND_MODULATE] = {
        "modulate", "Drives a parameter from a signal, in place of any that drove it. It shows as its "
        "set value plus `amount` times the signal, within its range.", MATCHED,
        STEP, {.command = {.kind = COMMAND_MODULATE}},
        .fields = {
            REQUIRED(name, glob, name,
                     "The name of an object, a glob with `*` and `?`, or `stage`."),
            OPTIONAL(param, text, modulator.param,
                     "The parameter. A glob skips the objects without it. Left out, a `null` signal ends them all."),
            REQUIRED(signal, signal, modulator.signal,
                     "`audio.level`, `audio.low`, `audio.mid`, `audio.high`, `audio.kick`, or the name of any "
                     "other; an oscillator, with a `type` of `sine`, `triangle`, `square` or `noise`, a "
                     "`rate` from 0.001 to 100 Hz and a `phase` from 0 to 1; or `null`, which ends it."),
            OPTIONAL(amount, amount, modulator.amount,
                     "What is added while the signal is at 1, in the parameter's own form. One number "
                     "is added to each part of a vector or a colour. Needed unless `signal` is `null`."),
            OPTIONAL(attack, seconds, modulator.easing.attack,
                     "How long it takes to follow nine tenths of a rise.", .max = LIMIT_EASING_SECONDS, .unit = "seconds"),
            OPTIONAL(release, seconds, modulator.easing.release,
                     "The same for a fall.", .max = LIMIT_EASING_SECONDS, .unit = "seconds"),
        },
    },
    [COMMAND_BURST] = {
        "burst", "Throws a burst. A glob skips the objects whose effect has none.", MATCHED,
        STEP, {.command = {.kind = COMMAND_BURST, .strength = 1}},
        .fields = {
            TARGET,
            OPTIONAL(point, point, point, "Where it starts. Left out, it starts at the object.",
                     ON_STAGE),
            OPTIONAL(strength, number, strength, "How large it is.", .min = 0.1f, .max = 4),
        },
    },
    [COMMAND_IGNITE] = {
        "ignite", "Sets a flammable solid alight, or lights a doused torch again. A glob skips all "
        "else.", MATCHED,
        STEP, {.command = {.kind = COMMAND_IGNITE}},
        .fields = {
            TARGET,
            OPTIONAL(point, point, point,
                     "It catches at the place nearest to this. Left out, a path or a line catches "
                     "at its start, and any other shape low on its left.", ON_STAGE),
            OPTIONAL(radius, number, radius, "How far round that place it catches at once.",
                     .min = 0, .max = REACH, .unit = "units"),
            OPTIONAL(history, history, history,
                     "A burn as a saved scene has it, to go on with in place of any other."),
        },
    },
    [COMMAND_DOUSE] = {
        "douse", "Puts out a burning solid, with steam, and leaves its char; or snuffs a torch, "
        "which stays to be lit again. A glob skips all else.", MATCHED,
        STEP, {.command = {.kind = COMMAND_DOUSE, .radius = 0.25f}},
        .fields = {
            TARGET,
            OPTIONAL(point, point, point, "Where the water falls. Left out, it is everywhere.",
                     ON_STAGE),
            OPTIONAL(radius, number, radius, "How far it reaches from `point`.",
                     .min = 0.01f, .max = REACH, .unit = "units"),
            DURATION("How long it takes to put the last of it out."),
        },
    },
    [COMMAND_REMOVE] = {
        "remove", "Puts an object out. Its name is free at once.", MATCHED,
        STEP, {.command = {.kind = COMMAND_REMOVE}},
        .fields = {TARGET, DURATION("How long it takes to die down."), FROM("go")},
    },
    [COMMAND_CLEAR] = {
        "clear", "Puts every object out, and hurries those that are dying more slowly.", MATCHED,
        STEP, {.command = {.kind = COMMAND_CLEAR}},
        .fields = {DURATION("How long they take to die down.")},
    },
    [COMMAND_BLACKOUT] = {
        "blackout", "Hides the picture or shows it again. The scene goes on meanwhile. Going on, it "
        "overtakes every command that waits.",
        "`rev`; and `overruled`, if it waited behind a later blackout and so lifted nothing.",
        STEP, {.command = {.kind = COMMAND_BLACKOUT, .ease = EASE_IN_OUT}},
        .fields = {
            REQUIRED(on, flag, on, "`true` goes to black, and `false` comes back."),
            DURATION("How long the fade takes."),
            EASE,
        },
    },
    [COMMAND_BATCH] = {
        "batch", "Runs several commands in one frame: all of them, or none.",
        "`results`, with the `name` or `matched` of each command in order, and `rev`.",
        CHANGE, {.command = {.kind = COMMAND_BATCH}},
        .fields = {REQUIRED(commands, commands, batch, "Commands that change the scene, but no other batch.")},
    },
};
/* clang-format on */
