/* The rows of the parameters that `blaze` has beyond those of every fire. */
#pragma once

#include "fire/fire.h"

enum {
    BLAZE_FUEL = FIRE_PARAM_COUNT,
    BLAZE_LEGIBILITY,
    BLAZE_JET,
    BLAZE_CHARGE,
    BLAZE_SMOKE,
    BLAZE_SMOKE_COLOR,
    BLAZE_SMOKE_LIFETIME,
    BLAZE_SMOKE_LIFT,
    BLAZE_FUMES,
};
