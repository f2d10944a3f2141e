#include "sdf/silhouette.h"

#include "shaders/video/shared.h"

enum {
    STRIDE = 2,     /* between the pixels that are looked at */
    SPECKS = 4000,  /* less than one in so many of them is noise */
    ROWS_MAX = 1024 /* of those */
};

/* As for a standing visitor, whatever is seen, so that flames keep their size as people move. */
static const float GAUGE = 0.5f;
static const float CORE = 0.07f;

Silhouette silhouette_of(const Shape *video, const KeyedFrame *frame) {
    static const int planes[] = {[VIDEO_LIGHT] = PLANE_LIGHT,
                                 [VIDEO_DARK] = PLANE_LIGHT,
                                 [VIDEO_ALPHA] = PLANE_ALPHA,
                                 [VIDEO_MOTION] = PLANE_MOTION,
                                 [VIDEO_DIFFERENCE] = PLANE_DIFFERENCE};
    const bool dark = video->options[VIDEO_KEY] == VIDEO_DARK;
    /* Half-way between two levels, so that no pixel lies on the edge. */
    const float threshold = (floorf(254 * shape_number(video, VIDEO_THRESHOLD)) + 0.5f) / 255;
    const float width = (float)frame->width;
    const float height = (float)frame->height;
    return (Silhouette){frame->planes[planes[video->options[VIDEO_KEY]]],
                        frame->width,
                        frame->height,
                        dark ? -1 : 1,
                        dark ? 1 - threshold : threshold,
                        video->options[VIDEO_MIRROR],
                        {(int)lroundf(width * shape_number(video, VIDEO_CROP_LEFT)),
                         (int)lroundf(height * shape_number(video, VIDEO_CROP_BOTTOM)),
                         (int)lroundf(width * (1 - shape_number(video, VIDEO_CROP_RIGHT))),
                         (int)lroundf(height * (1 - shape_number(video, VIDEO_CROP_TOP)))}};
}

/* Of a pixel's lower left corner. */
static vec3s place_of(const Silhouette *self, int x, int y) {
    const float height = (float)self->height;
    return (vec3s){
        {(float)(2 * x - self->width) / height, (float)(2 * y - self->height) / height, 0}};
}

SdfGrid silhouette_frame(const Silhouette *silhouette) {
    const int *crop = silhouette->crop;
    if (crop[0] >= crop[2] || crop[1] >= crop[3]) {
        return (SdfGrid){0};
    }
    const int size[2] = {silhouette->width + 2 * SILHOUETTE_MARGIN,
                         silhouette->height + 2 * SILHOUETTE_MARGIN};
    const float texel = 2 / (float)silhouette->height;
    SdfGrid grid = {
        .size = {size[0], size[1], 1},
        .texel = glms_vec3_broadcast(texel),
        .columns = 1,
        .gauge = GAUGE,
        .core = CORE,
        .inked = true,
        .ink = {place_of(silhouette, crop[0], crop[1]), place_of(silhouette, crop[2], crop[3])},
        .margin = (SILHOUETTE_MARGIN - 0.5f) * texel};
    sdf_grid_set_frame(&grid, (float)silhouette->width / (float)silhouette->height);
    return grid;
}

/* Counts a row's pixels inside, and widens `span` to hold them. It stops at number `wanted`, which
 * is then the last of the span. */
static int scan_row(const Silhouette *self, int y, int wanted, int span[2]) {
    const uint8_t *row = self->plane + (size_t)(self->height - 1 - y) * self->width;
    const uint8_t *first = self->mirror ? row + self->width - 1 : row;
    const ptrdiff_t way = self->mirror ? -1 : 1;
    const int level = (int)(255 * self->threshold);
    const bool above = self->sign > 0;
    int count = 0;
    for (int x = self->crop[0]; x < self->crop[2] && count < wanted; x += STRIDE) {
        if ((first[way * x] > level) == above) {
            span[0] = MIN(span[0], x);
            span[1] = MAX(span[1], x);
            count++;
        }
    }
    return count;
}

/* From the foot up, as sdf/grid.c spreads them through an upright shape. */
static void place_anchors(const Silhouette *self, const int *counts, int total, SdfGrid *grid) {
    int row = 0;
    int passed = 0;
    for (int index = 0; index < SDF_GRID_ANCHORS; index++) {
        while (passed + counts[row] <= (2 * index + 1) * total / SDF_GRID_ANCHORS / 2) {
            passed += counts[row++];
        }
        const int y = self->crop[1] + STRIDE * row;
        int span[2] = {0};
        scan_row(self, y, 1 + (int)(fmod(0.3 + 0.618034 * index, 1) * counts[row]), span);
        grid->anchors[index] = place_of(self, span[1], y);
    }
}

SdfGrid silhouette_survey(const Silhouette *silhouette) {
    SdfGrid grid = silhouette_frame(silhouette);
    int counts[ROWS_MAX] = {0};
    int total = 0;
    int across[2] = {G_MAXINT, 0};
    int up[2] = {G_MAXINT, 0};
    for (int y = silhouette->crop[1], row = 0; grid.inked && y < silhouette->crop[3];
         y += STRIDE, row++) {
        counts[row] = scan_row(silhouette, y, G_MAXINT, across);
        total += counts[row];
        up[0] = counts[row] ? MIN(up[0], y) : up[0];
        up[1] = counts[row] ? y : up[1];
    }
    grid.inked = total > silhouette->width * silhouette->height / (STRIDE * STRIDE * SPECKS);
    if (grid.inked) {
        grid.ink = (Box){place_of(silhouette, across[0] - STRIDE, up[0] - STRIDE),
                         place_of(silhouette, across[1] + STRIDE + 1, up[1] + STRIDE + 1)};
        place_anchors(silhouette, counts, total, &grid);
    }
    return grid;
}
