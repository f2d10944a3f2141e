#include "sdf/spacing.h"

static bool *silhouette_of(const SdfGrid *grid) {
    bool *inked = g_new0(bool, (size_t)grid->size[0] * grid->size[1]);
    for (int z = 0; z < grid->size[2]; z++) {
        for (int y = 0; y < grid->size[1]; y++) {
            int16_t(*row)[2] = sdf_grid_row(grid, y, z);
            for (int x = 0; x < grid->size[0]; x++) {
                inked[y * grid->size[0] + x] |= row[x][0] < 0;
            }
        }
    }
    return inked;
}

/* The mean is geometric, so that a few wide gaps do not outweigh many narrow ones. */
float spacing_of_lines(const SdfGrid *grid) {
    g_autofree bool *inked = silhouette_of(grid);
    const int strides[2] = {1, grid->size[0]};
    double logs = 0;
    int gaps = 0;
    for (int axis = 0; axis < 2; axis++) {
        for (int line = 0; line < grid->size[1 - axis]; line++) {
            int last = -1;
            for (int at = 0; at < grid->size[axis]; at++) {
                if (!inked[line * strides[1 - axis] + at * strides[axis]]) {
                    continue;
                }
                if (last >= 0 && at > last + 1) {
                    logs += logf((float)(at - last - 1) * grid->texel.raw[axis]);
                    gaps++;
                }
                last = at;
            }
        }
    }
    return gaps > 0 ? (float)exp(logs / gaps) : glms_vec3_max(box_size(grid->ink));
}
