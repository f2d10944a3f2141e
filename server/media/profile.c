#include "media/profile.h"

#include <glib.h>
#include <lcms2.h>
#include <math.h>
#include <string.h>

static const Chromaticities SRGB = {{{0.3127, 0.329}, {0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}}};

enum {
    PIECE = 256 /* pixels */
};

struct Profile {
    cmsHTRANSFORM transform;
    Samples samples;
};

/* Closes `source`, which may be NULL. */
static Profile *profile_new(cmsHPROFILE source, Samples samples) {
    static const cmsUInt32Number formats[] = {[SAMPLES_RGBA] = TYPE_RGBA_8,
                                              [SAMPLES_RGBA_16] = TYPE_RGBA_16_SE,
                                              [SAMPLES_CMYK] = TYPE_CMYK_8_REV};
    if (!source) {
        return NULL;
    }
    /* Without its own curves, the table for 16 bits is too coarse for linear light's shadows. */
    const cmsUInt32Number flags = samples == SAMPLES_RGBA_16 ? cmsFLAGS_CLUT_PRE_LINEARIZATION : 0;
    cmsHPROFILE srgb = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        cmsCreateTransform(source, formats[samples], srgb, TYPE_RGB_8, INTENT_PERCEPTUAL, flags);
    cmsCloseProfile(srgb);
    cmsCloseProfile(source);
    return transform ? g_memdup2(&(Profile){transform, samples}, sizeof(Profile)) : NULL;
}

static cmsHPROFILE rgb_space(const Chromaticities *colors, cmsToneCurve *curve) {
    cmsCIExyY points[4];
    for (int i = 0; i < 4; i++) {
        points[i] = (cmsCIExyY){colors->xy[i][0], colors->xy[i][1], 1};
    }
    return curve ? cmsCreateRGBProfile(points, &(cmsCIExyYTRIPLE){points[1], points[2], points[3]},
                                       (cmsToneCurve *[]){curve, curve, curve})
                 : NULL;
}

Profile *profile_from_icc(const void *icc, size_t size, Samples samples) {
    cmsHPROFILE source = size > 0 ? cmsOpenProfileFromMem(icc, (cmsUInt32Number)size) : NULL;
    if (source && cmsGetColorSpace(source) == cmsSigGrayData) {
        cmsHPROFILE grey = source;
        source = rgb_space(&SRGB, cmsReadTag(grey, cmsSigGrayTRCTag));
        cmsCloseProfile(grey);
    }
    return profile_new(source, samples);
}

Profile *profile_from_gamma(double gamma, const Chromaticities *colors, Samples samples) {
    static const double SRGB_CURVE[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    /* Programs write a gamma of 2.2 when they mean sRGB. */
    const bool usual_curve = gamma <= 0 || fabs(gamma * 2.2 - 1) < 0.02;
    bool usual_colors = true;
    for (int i = 0; colors && i < 8; i++) {
        usual_colors &= fabs(colors->xy[i / 2][i % 2] - SRGB.xy[i / 2][i % 2]) < 0.002;
    }
    if (usual_curve && usual_colors) {
        return NULL;
    }
    cmsToneCurve *curve = usual_curve ? cmsBuildParametricToneCurve(NULL, 4, SRGB_CURVE)
                                      : cmsBuildGamma(NULL, 1 / gamma);
    cmsHPROFILE source = rgb_space(colors ? colors : &SRGB, curve);
    cmsFreeToneCurve(curve);
    return profile_new(source, samples);
}

void profile_free(Profile *profile) {
    if (profile) {
        cmsDeleteTransform(profile->transform);
    }
    g_free(profile);
}

void profile_apply(const Profile *profile, uint8_t *pixels, size_t count) {
    const size_t sample = profile->samples == SAMPLES_RGBA_16 ? 2 : 1;
    for (size_t first = 0; first < count; first += PIECE) {
        const size_t length = MIN(count - first, PIECE);
        const uint8_t *from = pixels + 4 * sample * first;
        uint8_t colors[PIECE][3];
        cmsDoTransform(profile->transform, from, colors, (cmsUInt32Number)length);
        for (size_t i = 0; i < length; i++) {
            uint8_t *to = pixels + 4 * (first + i);
            to[3] = profile->samples == SAMPLES_CMYK ? 255 : from[(4 * i + 3) * sample];
            memcpy(to, colors[i], 3);
        }
    }
}
