#include "render/frame/ladder.h"

#include <glib.h>

static const struct {
    double share;
    int rows_max;
} tiers[QUALITY_TIERS] = {{0.5, 540}, {0.75, 1080}, {1, 2160}, {1, 16384}};

/* From one rung to the next. A change so small is not seen in a fire. */
static const double SHRINK = 0.9;

/* On fewer rows than this, a sentence could not be read. */
static const double ROWS_LEAST = 200;

static double share_of(Quality tier, int rows) {
    return MIN(tiers[tier].share, (double)tiers[tier].rows_max / rows);
}

Ladder ladder_of(Quality lowest, Quality highest, int rows, bool smooth) {
    Ladder ladder = {0};
    for (Quality tier = lowest; tier <= highest; tier++) {
        const double least =
            MAX(tier > lowest ? 1.05 * share_of(tier - 1, rows) : 0, ROWS_LEAST / rows);
        double shares[RUNGS_MAX / QUALITY_TIERS] = {share_of(tier, rows)};
        size_t count = 1;
        for (; smooth && count < G_N_ELEMENTS(shares) && SHRINK * shares[count - 1] >= least;
             count++) {
            shares[count] = SHRINK * shares[count - 1];
        }
        while (count-- > 0) {
            ladder.rungs[ladder.count++] = (Rung){tier, shares[count], count == 0};
        }
    }
    return ladder;
}

int ladder_top(const Ladder *ladder, Quality tier) {
    int rung = 0;
    while (rung + 1 < ladder->count &&
           !(ladder->rungs[rung].whole && ladder->rungs[rung].tier >= tier)) {
        rung++;
    }
    return rung;
}
