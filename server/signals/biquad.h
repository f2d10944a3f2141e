/* Second-order filters for sound, by the formulas in Bristow-Johnson's Audio EQ Cookbook. */
#pragma once

#include <math.h>

typedef struct {
    double b0, b1, b2, a1, a2;
    double z1, z2;
} Biquad;

typedef enum {
    BIQUAD_LOW,
    BIQUAD_BAND,
    BIQUAD_HIGH
} BiquadPass;

/* `frequency` is in cycles a sample. */
static inline Biquad biquad_new(BiquadPass pass, double frequency, double q) {
    const double cosine = cos(2 * M_PI * frequency);
    const double alpha = sin(2 * M_PI * frequency) / (2 * q);
    const double b1 = pass == BIQUAD_LOW ? 1 - cosine : pass == BIQUAD_HIGH ? -1 - cosine : 0;
    const double b0 = pass == BIQUAD_BAND ? alpha : fabs(b1) / 2;
    const double a0 = 1 + alpha;
    return (Biquad){
        b0 / a0, b1 / a0, (pass == BIQUAD_BAND ? -b0 : b0) / a0, -2 * cosine / a0, (1 - alpha) / a0,
        0,       0};
}

static inline double biquad_run(Biquad *filter, double in) {
    static const double HUM = 1e-20; /* keeps silence from decaying into slow, denormal numbers */
    const double out = filter->b0 * in + filter->z1;
    filter->z1 = filter->b1 * in - filter->a1 * out + filter->z2 + HUM;
    filter->z2 = filter->b2 * in - filter->a2 * out;
    return out;
}
