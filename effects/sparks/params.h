/* The rows of the parameters of `sparks`. */
#pragma once

enum {
    SPARKS_COUNT,
    SPARKS_LIFETIME,
    SPARKS_SIZE,
    SPARKS_JET,
    SPARKS_SPREAD,
    SPARKS_LIFT,
    SPARKS_DRAG,
    SPARKS_TURBULENCE,
    SPARKS_STREAK,
    SPARKS_TEMPERATURE,
    SPARKS_FLICKER,
    SPARKS_COLOR,
    SPARKS_TINT,
    SPARKS_WIND,
};
