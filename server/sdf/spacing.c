#include "sdf/spacing.h"

typedef struct {
    double logs; /* of their widths, summed */
    int count;
} Gaps;

/* `end` is just past the last ink on this row or column, or 0 before the first. */
static void meet_ink(Gaps *gaps, int *end, int at, float texel) {
    if (*end > 0 && at > *end) {
        gaps->logs += logf((float)(at - *end) * texel);
        gaps->count++;
    }
    *end = at + 1;
}

/* The mean is geometric, so that a few wide gaps do not outweigh many narrow ones. */
float spacing_of_lines(const SdfGrid *grid) {
    g_autofree int *column_ends = g_new0(int, grid->size[0]);
    Gaps gaps = {0};
    for (int y = 0; y < grid->size[1]; y++) {
        int row_end = 0;
        for (int x = 0; x < grid->size[0]; x++) {
            if (sdf_grid_hides(grid, x, y)) {
                meet_ink(&gaps, &row_end, x, grid->texel.x);
                meet_ink(&gaps, &column_ends[x], y, grid->texel.y);
            }
        }
    }
    return gaps.count > 0 ? (float)exp(gaps.logs / gaps.count) : glms_vec3_max(box_size(grid->ink));
}
