#include "look.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

static const uint8_t *pixel_at(const Picture *picture, int column, int row) {
    return picture->rgba + 4 * ((size_t)row * picture->width + column);
}

static double luma_of(const uint8_t *pixel) {
    return 0.2126 * pixel[0] + 0.7152 * pixel[1] + 0.0722 * pixel[2];
}

static bool holds(Region region, const Picture *picture, int column, int row) {
    const double x = (2.0 * column + 1 - picture->width) / picture->height;
    const double y = 1 - (2.0 * row + 1) / picture->height;
    return x >= region.left && x < region.right && y >= region.bottom && y < region.top;
}

void look_add(Look *look, const Picture *picture, Region region) {
    for (int row = 0; row < picture->height; row++) {
        for (int column = 0; column < picture->width; column++) {
            const uint8_t *pixel = pixel_at(picture, column, row);
            const double luma = luma_of(pixel);
            if (luma <= 60 || !holds(region, picture, column, row)) {
                continue;
            }
            const bool cream = luma >= 200 && luma < 235;
            look->pixels++;
            look->white += pixel[0] > 200 && pixel[1] > 200 && pixel[2] > 200;
            look->dark += luma < 150;
            look->cream += cream;
            look->cream_blue += cream ? pixel[2] : 0;
            look->red += pixel[1] < 0.4 * pixel[0];
        }
    }
}

Sharpness sharpness(const Picture *picture, Region region) {
    Sharpness sums = {0};
    for (int row = 1; row < picture->height; row++) {
        for (int column = 1; column < picture->width; column++) {
            if (holds(region, picture, column, row)) {
                const double luma = luma_of(pixel_at(picture, column, row));
                const double across = luma - luma_of(pixel_at(picture, column - 1, row));
                const double up = luma - luma_of(pixel_at(picture, column, row - 1));
                sums.across += across * across;
                sums.up += up * up;
            }
        }
    }
    return sums;
}

double seam_in(const Picture *picture, Region region) {
    static const double BAND = 0.02, FOOT = 0.05;
    double steepest = 0, below = 0;
    for (int band = 0; band < lround((region.top - region.bottom) / BAND); band++) {
        const double y = region.bottom + BAND * band;
        const double light =
            survey(picture, (Region){region.left, y, region.right, y + BAND}).rgb[1];
        steepest = fmax(steepest, below - light);
        below = light;
    }
    region.top = region.bottom + FOOT;
    return steepest / survey(picture, region).rgb[1];
}

double likeness(const Picture *const *frames, int count, int lag) {
    double shared = 0;
    double whole = 0;
    for (size_t at = 0; at < 4 * (size_t)frames[0]->width * frames[0]->height; at += 4) {
        double mean = 0;
        for (int i = 0; i < count; i++) {
            mean += luma_of(frames[i]->rgba + at) / count;
        }
        double variance = 0;
        double covariance = 0;
        for (int i = 0; i < count; i++) {
            const double swing = luma_of(frames[i]->rgba + at) - mean;
            variance += swing * swing / count;
            if (i >= lag) {
                covariance += swing * (luma_of(frames[i - lag]->rgba + at) - mean) / (count - lag);
            }
        }
        shared += variance > 20 * 20 ? covariance : 0;
        whole += variance > 20 * 20 ? variance : 0;
    }
    return shared / whole;
}
