#include "sdf/contour.h"

#include <stdlib.h>

/* A piece of the edge within one square of four samples. */
typedef struct {
    float x, y, dx, dy;
    float inverse; /* of its length squared */
} ContourEdge;

typedef struct {
    float square; /* of the distance */
    int edge;     /* -1 until one is found */
} Nearest;

typedef struct {
    GArray *edges;
    Nearest *nearest;
    int width, height;
} Tracing;

static bool is_ink(int cover) {
    return cover > 127;
}

/* How far from one sample to the next the edge lies. Across a sharp edge the two covers add up to
 * its place exactly; across a soft one, or along one, they change in a straight line. */
static float crossing(int from, int to) {
    if (abs(from - to) < 128) {
        return ((float)from - 127.5f) / (float)(from - to);
    }
    const float inked = (float)(from + to) / 255 - 0.5f;
    return from > to ? inked : 1 - inked;
}

static inline void offer(const ContourEdge *edges, int index, Nearest *nearest, int x, int y) {
    if (index < 0 || index == nearest->edge) {
        return;
    }
    const ContourEdge *edge = &edges[index];
    const float u = (float)x - edge->x;
    const float v = (float)y - edge->y;
    const float along = glm_clamp((u * edge->dx + v * edge->dy) * edge->inverse, 0, 1);
    const float square = glm_pow2(u - along * edge->dx) + glm_pow2(v - along * edge->dy);
    if (square < nearest->square) {
        *nearest = (Nearest){square, index};
    }
}

/* Marching squares. */
static void find_edges(Tracing *self, const int covers[4], int x, int y) {
    static const int corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    float ends[4][2];
    int count = 0;
    for (int side = 0; side < 4; side++) {
        const int next = covers[(side + 1) % 4];
        if (is_ink(covers[side]) != is_ink(next)) {
            const float share = crossing(covers[side], next);
            ends[count][0] =
                (float)x + glm_lerp((float)corners[side][0], (float)corners[side + 1][0], share);
            ends[count++][1] =
                (float)y + glm_lerp((float)corners[side][1], (float)corners[side + 1][1], share);
        }
    }
    for (int i = 0; i + 1 < count; i += 2) {
        ContourEdge edge = {ends[i][0], ends[i][1], ends[i + 1][0] - ends[i][0],
                            ends[i + 1][1] - ends[i][1], 0};
        edge.inverse = 1 / (edge.dx * edge.dx + edge.dy * edge.dy + 1e-12f);
        g_array_append_val(self->edges, edge);
        for (int corner = 0; corner < 4; corner++) {
            const int at[2] = {x + corners[corner][0], y + corners[corner][1]};
            offer((const ContourEdge *)self->edges->data, (int)self->edges->len - 1,
                  &self->nearest[(size_t)at[1] * self->width + at[0]], at[0], at[1]);
        }
    }
}

/* Distances spread outward, so but for the closest samples only a nearer neighbour has much to
 * give. */
static inline void pass_on(const ContourEdge *edges, Nearest neighbour, Nearest *nearest, int x,
                           int y) {
    static const float CLOSE = 3;
    if (neighbour.square < glm_max(nearest->square, CLOSE * CLOSE)) {
        offer(edges, neighbour.edge, nearest, x, y);
    }
}

/* Each sample tries the edges that are nearest to its neighbours, going up or down the rows. */
static void sweep(const Tracing *self, int step) {
    const ContourEdge *edges = (const ContourEdge *)self->edges->data;
    const int width = self->width;
    for (int y = step > 0 ? 1 : self->height - 2; y >= 0 && y < self->height; y += step) {
        Nearest *row = self->nearest + (size_t)y * width;
        const Nearest *before = row - (ptrdiff_t)step * width;
        for (int x = 0; x < width; x++) {
            pass_on(edges, before[x], &row[x], x, y);
        }
        for (int x = 1; x < width; x++) {
            pass_on(edges, row[x - 1], &row[x], x, y);
        }
        for (int x = width - 2; x >= 0; x--) {
            pass_on(edges, row[x + 1], &row[x], x, y);
        }
    }
}

void contour_trace(SdfGrid *grid, const uint8_t *cover, size_t stride, float tube) {
    const int width = grid->size[0];
    const int height = grid->size[1];
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(ContourEdge));
    g_autofree Nearest *nearest = g_new0(Nearest, (size_t)width * height);
    Tracing self = {edges, nearest, width, height};
    for (size_t i = 0; i < (size_t)width * height; i++) {
        nearest[i] = (Nearest){1e12f, -1};
    }
    for (int y = 0; y + 1 < height; y++) {
        const uint8_t *low = cover + y * stride;
        const uint8_t *high = low + stride;
        for (int x = 0; x + 1 < width; x++) {
            if (is_ink(low[x] | low[x + 1] | high[x] | high[x + 1]) &&
                !is_ink(low[x] & low[x + 1] & high[x] & high[x + 1])) {
                find_edges(&self, (int[]){low[x], low[x + 1], high[x + 1], high[x]}, x, y);
            }
        }
    }
    sweep(&self, 1);
    sweep(&self, -1);

    for (int y = 0; y < height; y++) {
        int16_t(*row)[2] = sdf_grid_row(grid, y, 0);
        for (int x = 0; x < width; x++) {
            const float gap = sqrtf(nearest[(size_t)y * width + x].square);
            row[x][0] =
                sdf_grid_pack(grid, tube == 0 && is_ink(cover[y * stride + x]) ? -gap : gap - tube);
        }
    }
    sdf_grid_finish(grid);
}
