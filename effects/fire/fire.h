/* What `flame` and `blaze` have in common, so that one word switches between them. Any thread. */
#pragma once

#include "render/frame/effect.h"

/* The first rows of either effect's own parameters. */
enum {
    FIRE_HEIGHT,
    FIRE_TURBULENCE,
    FIRE_DETAIL,
    FIRE_FLICKER,
    FIRE_TONGUES,
    FIRE_FILL,
    FIRE_BASE_COLOR,
    FIRE_CORE_COLOR,
    FIRE_TIP_COLOR,
    FIRE_BASE_HEIGHT,
    FIRE_SPARKS,
    FIRE_WIND,
    FIRE_PARAM_COUNT
};

/* The core and the tips are the colours of a black body at about 2000 K and 1250 K. */
// clang-format off
#define FIRE_PARAMS \
    [FIRE_HEIGHT] = {"height", PARAM_NUMBER, {{1.4f}}, 0.05f, 8, "shape sizes", "form", \
        "How far the flames reach, in multiples of a letter's height or a solid's thickness."}, \
    [FIRE_TURBULENCE] = {"turbulence", PARAM_NUMBER, {{1}}, 0, 3, "", "form", \
        "How much the flames sway and curl. 0 is still air."}, \
    [FIRE_DETAIL] = {"detail", PARAM_NUMBER, {{1}}, 0, 2, "", "form", \
        "How much fine wrinkling the flames have."}, \
    [FIRE_FLICKER] = {"flicker", PARAM_NUMBER, {{0.4f}}, 0, 1, "", "motion", \
        "How much the whole fire surges in height and brightness."}, \
    [FIRE_TONGUES] = {"tongues", PARAM_NUMBER, {{1}}, 0, 2, "", "form", \
        "How deeply the fire splits into separate tongues. 0 is one whole flame."}, \
    [FIRE_FILL] = {"fill", PARAM_NUMBER, {{0.5f}}, 0, 1, "", "color", \
        "How brightly the inside glows. At 0 only a thin shell gives light."}, \
    [FIRE_BASE_COLOR] = {"base_color", PARAM_COLOR, {{0.2f, 0.35f, 0.9f}}, 0, 1, "", "color", \
        "The colour at the root, where the gas has only just caught."}, \
    [FIRE_CORE_COLOR] = {"core_color", PARAM_COLOR, {{1, 0.54f, 0.13f}}, 0, 1, "", "color", \
        "The colour of the body. Where it is hottest it burns out to white."}, \
    [FIRE_TIP_COLOR] = {"tip_color", PARAM_COLOR, {{1, 0.28f, 0.03f}}, 0, 1, "", "color", \
        "The colour of the cooling tips."}, \
    [FIRE_BASE_HEIGHT] = {"base_height", PARAM_NUMBER, {{0.07f}}, 0, 2, "shape sizes", "color", \
        "How far up from the root the base colour reaches."}, \
    [FIRE_SPARKS] = FIRE_SPARKS_PARAM(0.08f), \
    [FIRE_WIND] = WIND_PARAM

/* Rows for the followers, which `torch` has too. */
#define FIRE_SPARKS_PARAM(initial) {"sparks", PARAM_NUMBER, {{initial}}, 0, 1, "", "smoke", \
    "How many sparks it throws."}
#define FIRE_SMOKE_PARAM {"smoke", PARAM_NUMBER, {{0}}, 0, 1, "", "smoke", \
    "How dense the smoke is that the fire leaves."}
// clang-format on

/* How far the whole fire has surged just now: from -1 to 1 at the most flicker. */
float fire_surge(const Actor *actor);

FlameReach fire_reach(const Value *params);

/* With no smoke. */
Exhaust fire_exhaust(const Actor *actor);

/* The light that it casts from `box`; `power` is 1 for a fully lit fire at its defaults. */
Light fire_light(const Actor *actor, Box box, float power);
