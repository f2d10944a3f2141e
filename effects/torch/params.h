/* The rows of the parameters of `torch`. */
#pragma once

enum {
    TORCH_WIDTH,
    TORCH_HEIGHT,
    TORCH_CORE_RADIUS,
    TORCH_COUNT,
    TORCH_SIZE,
    TORCH_LIFETIME,
    TORCH_SCROLL,
    TORCH_TURBULENCE,
    TORCH_FLICKER,
    TORCH_COLOR,
    TORCH_BASE_COLOR,
    TORCH_BASE_HEIGHT,
    TORCH_SPARKS,
    TORCH_SMOKE,
    TORCH_WIND,
};

/* Its tempos. */
enum {
    TORCH_LIVES,
    TORCH_SCROLLED
};
