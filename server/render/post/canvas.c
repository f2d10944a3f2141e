#include "render/post/canvas.h"

enum {
    GROUP_SIDE = 8,
    COARSEST_ROWS = 8,
    QUARTER_FROM_ROWS = 1000
};

/* How far the bloom carries light that can be seen, in texels of its coarsest level. */
static const double BLOOM_REACH = 3;

/* With so few of the picture's pixels, a software renderer would spend longer on the tone curve
 * than on the fire. */
static const double TONED_BELOW = 0.35;

/* Part of the wall, from 0 to 1 each way. */
typedef struct {
    double left, bottom, right, top;
} WallRegion;

Viewport picture_viewport(Wall wall, int width, int height) {
    if (wall.width == 0) {
        return (Viewport){0, 0, width, height};
    }
    return (Viewport){wall.x, wall.height - wall.y - height, wall.width, wall.height};
}

static WallRegion region_of(const Texture *picture, Viewport place, const Viewport *coarsest) {
    const double across = BLOOM_REACH / coarsest->wall_width;
    const double up = BLOOM_REACH / coarsest->wall_height;
    return (WallRegion){fmax((double)place.x / place.wall_width - across, 0),
                        fmax((double)place.y / place.wall_height - up, 0),
                        fmin((double)(place.x + picture->width) / place.wall_width + across, 1),
                        fmin((double)(place.y + picture->height) / place.wall_height + up, 1)};
}

/* A texture that covers the window; `viewport` comes with its wall's size, and is given its corner.
 * That is on the wall's grid of work groups, since under llvmpipe a flame's pixel depends on which
 * others it is computed with. */
static Texture cover(WallRegion region, Viewport *viewport, GLenum format) {
    viewport->x = (int)floor(region.left * viewport->wall_width) / GROUP_SIDE * GROUP_SIDE;
    viewport->y = (int)floor(region.bottom * viewport->wall_height) / GROUP_SIDE * GROUP_SIDE;
    return texture_new(format, (int)ceil(region.right * viewport->wall_width) - viewport->x,
                       (int)ceil(region.top * viewport->wall_height) - viewport->y, 0,
                       GL_CLAMP_TO_EDGE);
}

static void add_passes(Canvas *canvas, WallRegion region) {
    canvas->smoke = cover(region, &canvas->viewport, GL_RGBA16F);
    for (CanvasPass *pass = canvas->passes; pass < canvas->passes + PASS_KINDS; pass++) {
        pass->light = cover(region, &canvas->viewport, GL_RGBA16F);
        if (canvas->sum.id) {
            pass->sum = cover(region, &canvas->viewport, GL_RGBA32F);
        }
    }
}

Canvas canvas_new(const Texture *picture, Viewport place, Rung rung, CanvasFlags flags) {
    const double share = rung.share;
    Canvas canvas = {.viewport = {.wall_width = (int)ceil(place.wall_width * share),
                                  .wall_height = (int)ceil(place.wall_height * share)}};
    Viewport viewport = canvas.viewport;
    int divisor = viewport.wall_height >= QUARTER_FROM_ROWS ? 4 : 2;
    do {
        viewport.wall_width = groups_of(viewport.wall_width, divisor);
        viewport.wall_height = groups_of(viewport.wall_height, divisor);
        divisor = 2;
        canvas.levels[canvas.level_count++].viewport = viewport;
    } while (viewport.wall_height >= 2 * COARSEST_ROWS && canvas.level_count < BLOOM_LEVELS_MAX);

    const WallRegion region = region_of(picture, place, &viewport);
    canvas.light = cover(region, &canvas.viewport, GL_RGBA16F);
    canvas.sheet = cover(region, &canvas.viewport, GL_RGBA16F);
    canvas.motion = cover(region, &canvas.viewport, GL_RG8_SNORM);
    if (flags & CANVAS_SUBFRAMES) {
        canvas.sum = cover(region, &canvas.viewport, GL_RGBA32F);
    }
    if (flags & CANVAS_PASSES) {
        add_passes(&canvas, region);
    }
    const bool alone = place.wall_width == picture->width && place.wall_height == picture->height;
    if (gpu_is_software() && !rung.whole && share < TONED_BELOW && alone) {
        canvas.toned = cover(region, &canvas.viewport, GL_RGBA8);
    }
    for (BloomLevel *level = canvas.levels; level < canvas.levels + canvas.level_count; level++) {
        level->down = cover(region, &level->viewport, GL_RGBA16F);
        level->up = cover(region, &level->viewport, GL_RGBA16F);
    }
    return canvas;
}

void canvas_free(Canvas *canvas) {
    texture_free(&canvas->light);
    texture_free(&canvas->sheet);
    texture_free(&canvas->motion);
    texture_free(&canvas->sum);
    texture_free(&canvas->toned);
    texture_free(&canvas->smoke);
    for (Pass pass = 0; pass < PASS_KINDS; pass++) {
        texture_free(&canvas->passes[pass].light);
        texture_free(&canvas->passes[pass].sum);
    }
    for (int level = 0; level < canvas->level_count; level++) {
        texture_free(&canvas->levels[level].down);
        texture_free(&canvas->levels[level].up);
    }
    *canvas = (Canvas){0};
}
