#include "sdf/spacing.h"

/* The share of the gaps that may be narrower. A logo's lettering must outweigh the ring round it.
 */
static const float NARROWER = 0.25f;

typedef struct {
    int *counts; /* for each width, in texels across */
    int count;
} Gaps;

/* `end` is just past the last ink on this row or column, or 0 before the first. */
static void meet_ink(Gaps *gaps, int *end, int at, float stretch) {
    if (*end > 0 && at > *end) {
        gaps->counts[(int)((float)(at - *end) * stretch)]++;
        gaps->count++;
    }
    *end = at + 1;
}

float spacing_of_lines(const SdfGrid *grid) {
    const float stretch = grid->texel.y / grid->texel.x;
    const int widest = MAX(grid->size[0], (int)((float)grid->size[1] * stretch));
    g_autofree int *counts = g_new0(int, widest + 1);
    g_autofree int *column_ends = g_new0(int, grid->size[0]);
    Gaps gaps = {.counts = counts};
    for (int y = 0; y < grid->size[1]; y++) {
        int row_end = 0;
        for (int x = 0; x < grid->size[0]; x++) {
            if (sdf_grid_hides(grid, x, y)) {
                meet_ink(&gaps, &row_end, x, 1);
                meet_ink(&gaps, &column_ends[x], y, stretch);
            }
        }
    }
    for (int width = 0, met = 0; width <= widest; width++) {
        met += counts[width];
        if ((float)met > NARROWER * (float)gaps.count) {
            return (float)width * grid->texel.x;
        }
    }
    return glms_vec3_max(box_size(grid->ink));
}
