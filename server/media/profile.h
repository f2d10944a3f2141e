/* Turns a picture's pixels into sRGB, from the colour space that its file names. One thread at a
 * time for each. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Profile Profile;

/* Four samples a pixel. Grey is spread over the first three. */
typedef enum {
    SAMPLES_RGBA,
    SAMPLES_RGBA_16, /* high byte first */
    SAMPLES_CMYK,    /* inverted, as files for print store them */
} Samples;

/* CIE x and y of white, red, green and blue. */
typedef struct {
    double xy[4][2];
} Chromaticities;

/* NULL if it is damaged, or is for other samples; a browser then takes the picture for sRGB too. */
Profile *profile_from_icc(const void *icc, size_t size, Samples samples);

/* As a PNG has them: light to the power of `gamma` is the sample. 0 and NULL stand for sRGB's own.
 * NULL if that is all it is. */
Profile *profile_from_gamma(double gamma, const Chromaticities *colors, Samples samples);
void profile_free(Profile *profile);

/* In place, into 8-bit RGBA. */
void profile_apply(const Profile *profile, uint8_t *pixels, size_t count);
