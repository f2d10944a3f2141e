#include "media/flats.h"

enum {
    LEVEL_SLOPE = 8, /* and less is no edge at all */
    SAME_COLOR = 20, /* and less, between neighbours, is noise or a gradient */
};

static uint8_t *new_slopes(const Flats *flats) {
    const int width = flats->width;
    uint8_t *slopes = g_malloc_n(width, flats->height);
    for (int y = 0; y < flats->height; y++) {
        const Tint *row = flats->tints + (size_t)y * width;
        const Tint *above = y > 0 ? row - width : row;
        const Tint *below = y + 1 < flats->height ? row + width : row;
        for (int x = 0; x < width; x++) {
            const int across = tint_contrast(row[MAX(x - 1, 0)], row[MIN(x + 1, width - 1)]);
            slopes[(size_t)y * width + x] =
                (uint8_t)((across + tint_contrast(above[x], below[x])) / 2);
        }
    }
    return slopes;
}

/* Of the neighbours where the colour changes less, the most like it; or itself if there is none. */
static int downhill(const Flats *flats, const uint8_t *slopes, int pixel) {
    const int x = pixel % flats->width;
    const int y = pixel / flats->width;
    int best = pixel;
    int least = G_MAXINT;
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, flats->height - 1); row++) {
        for (int column = MAX(x - 1, 0); column <= MIN(x + 1, flats->width - 1); column++) {
            const int near = row * flats->width + column;
            const int cost = slopes[near] + tint_contrast(flats->tints[near], flats->tints[pixel]);
            if (slopes[near] < slopes[pixel] && cost < least) {
                best = near;
                least = cost;
            }
        }
    }
    return best;
}

/* Tobogganing: each pixel slides off the edge that it is on, and takes the colour where it ends. */
static void sharpen(Flats *flats) {
    const int count = flats->width * flats->height;
    g_autofree uint8_t *slopes = new_slopes(flats);
    int *next = flats->areas;
    for (int i = 0; i < count; i++) {
        next[i] = slopes[i] > LEVEL_SLOPE ? downhill(flats, slopes, i) : i;
    }
    for (int i = 0; i < count; i++) {
        while (next[next[i]] != next[i]) {
            next[i] = next[next[i]];
        }
        flats->tints[i] = flats->tints[next[i]];
    }
}

static int root_of(int *parents, int pixel) {
    while (parents[pixel] != pixel) {
        pixel = parents[pixel] = parents[parents[pixel]];
    }
    return pixel;
}

static void join_if_alike(Flats *flats, int pixel, int earlier) {
    if (tint_contrast(flats->tints[pixel], flats->tints[earlier]) <= SAME_COLOR) {
        const int one = root_of(flats->areas, pixel);
        const int other = root_of(flats->areas, earlier);
        flats->areas[MAX(one, other)] = MIN(one, other);
    }
}

static void find_areas(Flats *flats) {
    int pixel = 0;
    for (int y = 0; y < flats->height; y++) {
        for (int x = 0; x < flats->width; x++, pixel++) {
            flats->areas[pixel] = pixel;
            if (x > 0) {
                join_if_alike(flats, pixel, pixel - 1);
            }
            if (y > 0) {
                join_if_alike(flats, pixel, pixel - flats->width);
            }
        }
    }
    for (int i = 0; i < pixel; i++) { /* a parent comes earlier, and so has its number already */
        flats->areas[i] =
            flats->areas[i] == i ? flats->area_count++ : flats->areas[flats->areas[i]];
    }
}

Flats flats_new(const Bitmap *bitmap) {
    const size_t count = (size_t)bitmap->width * bitmap->height;
    Flats flats = {bitmap->width, bitmap->height, g_new0(Tint, count), g_new0(int, count), 0};
    for (size_t i = 0; i < count; i++) {
        flats.tints[i] = tint_of(bitmap->rgba + 4 * i);
    }
    sharpen(&flats);
    find_areas(&flats);
    return flats;
}

void flats_clear(Flats *flats) {
    g_free(flats->tints);
    g_free(flats->areas);
}

typedef struct {
    const Flats *flats;
    EdgePen pen;
    Cover contrasts; /* of each pixel with the one to its right, or below it */
    Cover *lines;
} EdgeDrawing;

/* The half width of the line past a pixel's right side, or its foot; 0 if there is none. */
static float edge_beside(const EdgeDrawing *self, int x, int y, bool foot, int *contrast) {
    const Flats *flats = self->flats;
    if (foot ? y + 1 == flats->height : x + 1 == flats->width) {
        return 0;
    }
    const int pixel = y * flats->width + x;
    const int neighbour = pixel + (foot ? flats->width : 1);
    *contrast = tint_contrast(flats->tints[pixel], flats->tints[neighbour]);
    return *contrast > SAME_COLOR ? self->pen.radius_at(pixel, neighbour, self->pen.user) : 0;
}

static void draw_edge(const Blob *edge, void *user) {
    const EdgeDrawing *self = user;
    size_t sum = 0;
    for (size_t i = 0; i < edge->count; i++) {
        sum += self->contrasts.at[edge->pixels[i]];
    }
    if (extent_longer(edge->extent) < self->pen.shortest ||
        sum < self->pen.contrast * edge->count) {
        return;
    }
    for (size_t i = 0; i < 2 * edge->count; i++) {
        const int x = edge->pixels[i / 2] % self->flats->width;
        const int y = edge->pixels[i / 2] / self->flats->width;
        const bool foot = i % 2;
        const float radius = edge_beside(self, x, y, foot, &(int){0});
        if (radius > 0) {
            cover_dab(self->lines, (float)x + (foot ? 0 : 0.5f), (float)y + (foot ? 0.5f : 0),
                      radius);
        }
    }
}

void flats_draw_edges(const Flats *flats, EdgePen pen, Cover *lines) {
    g_auto(Cover) contrasts = cover_new(flats->width, flats->height);
    EdgeDrawing self = {flats, pen, contrasts, lines};
    uint8_t *at = contrasts.at;
    for (int y = 0; y < flats->height; y++) {
        for (int x = 0; x < flats->width; x++, at++) {
            for (int foot = 0, contrast = 0; foot < 2; foot++) {
                if (edge_beside(&self, x, y, foot, &contrast) > 0) {
                    *at = (uint8_t)MAX(*at, contrast);
                }
            }
        }
    }
    cover_each_blob(&contrasts, draw_edge, &self);
}
