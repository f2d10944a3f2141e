#include "sdf/islands.h"

typedef struct {
    int low[2], high[2];
    size_t area;
} Island;

typedef struct {
    const SdfGrid *grid;
    bool *seen;
    GArray *waiting; /* of samples' indices */
} Flood;

static void reach(Flood *self, int x, int y) {
    const int *size = self->grid->size;
    const int index = y * size[0] + x;
    if (x >= 0 && y >= 0 && x < size[0] && y < size[1] && !self->seen[index] &&
        sdf_grid_row(self->grid, y, 0)[x][0] < 0) {
        self->seen[index] = true;
        g_array_append_val(self->waiting, index);
    }
}

/* Takes in all that is joined to the samples that wait. */
static Island flood(Flood *self) {
    Island island = {.low = {G_MAXINT, G_MAXINT}};
    for (unsigned next = 0; next < self->waiting->len; next++) {
        const int index = g_array_index(self->waiting, int, next);
        const int at[2] = {index % self->grid->size[0], index / self->grid->size[0]};
        for (int axis = 0; axis < 2; axis++) {
            island.low[axis] = MIN(island.low[axis], at[axis]);
            island.high[axis] = MAX(island.high[axis], at[axis]);
        }
        reach(self, at[0] - 1, at[1]);
        reach(self, at[0] + 1, at[1]);
        reach(self, at[0], at[1] - 1);
        reach(self, at[0], at[1] + 1);
    }
    island.area = self->waiting->len;
    g_array_set_size(self->waiting, 0);
    return island;
}

vec2s islands_typical_size(const SdfGrid *grid) {
    g_autofree bool *seen = g_new0(bool, (size_t)grid->size[0] * grid->size[1]);
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(int));
    Flood self = {grid, seen, waiting};
    double logs[2] = {0};
    double area = 0;
    for (int y = 0; y < grid->size[1]; y++) {
        for (int x = 0; x < grid->size[0]; x++) {
            reach(&self, x, y);
            if (waiting->len == 0) {
                continue;
            }
            const Island island = flood(&self);
            area += (double)island.area;
            for (int axis = 0; axis < 2; axis++) {
                logs[axis] += (double)island.area * log(island.high[axis] - island.low[axis] + 1);
            }
        }
    }
    return (vec2s){
        {(float)exp(logs[0] / area) * grid->texel.x, (float)exp(logs[1] / area) * grid->texel.y}};
}
