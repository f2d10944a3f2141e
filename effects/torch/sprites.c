#include "torch/sprites.h"

#include "render/gl/atlas.h"

/* `work` is texels times quads. */
static const struct {
    int side;
    float work, texels_a_radius;
} tiers[QUALITY_TIERS] = {{768, 2e6f, 7}, {1024, 3e7f, 10}, {2048, 1.2e8f, 14}, {3072, 1e9f, 24}};

/* The quads are soft, so a texel need never be smaller than this many pixels. */
static const float TEXEL_PIXELS = 2;
static const float SIDE_MAX = 512;
static const float QUADS_LEAST = 6;

int torch_atlas_side(Quality tier) {
    return tiers[tier].side;
}

static float share_quads(TorchItem *items, const Rect *rects, size_t count) {
    float wanted = 0;
    for (size_t i = 0; i < count; i++) {
        wanted += rect_is_empty(rects[i]) ? 0 : items[i].quads;
    }
    return fminf((TORCH_QUADS_MAX - (QUADS_LEAST + 1) * SCENE_SLOTS) / wanted, 1);
}

/* Texels lie on a grid through the root, so they hold still as the frame changes. */
static bool place(TorchItem *item, float texel, Atlas *atlas, Rect *sprite) {
    const vec4s frame = item->frame;
    texel = fmaxf(texel, fmaxf(frame.z - frame.x, frame.w - frame.y) / SIDE_MAX);
    const vec2s first = {{floorf(frame.x / texel), floorf(frame.y / texel)}};
    const int size[3] = {(int)(ceilf(frame.z / texel) - first.x) + 1,
                         (int)(ceilf(frame.w / texel) - first.y) + 1, 1};
    int corner[3];
    if (!atlas_place(atlas, size, corner)) {
        return false;
    }
    *sprite = (Rect){corner[0], corner[1], corner[0] + size[0], corner[1] + size[1]};
    item->sprite =
        (vec4s){{(float)corner[0] + 0.5f - first.x, (float)corner[1] + 0.5f - first.y, 1 / texel}};
    return true;
}

static bool place_all(TorchItem *items, const Rect *rects, Rect *sprites, size_t count,
                      const Frame *frame, float coarseness) {
    const int side = tiers[frame->tier].side;
    const float pixel = 2 / (float)frame->view.viewport.wall_height;
    Atlas atlas = {.size = {side, side, 1}};
    float work = 0;
    for (size_t i = 0; i < count && work <= tiers[frame->tier].work; i++) {
        TorchItem *item = &items[i];
        sprites[i] = (Rect){0};
        if (rect_is_empty(rects[i])) {
            continue;
        }
        const float finest =
            glm_clamp(item->radius, 0.2f, 0.5f) / tiers[frame->tier].texels_a_radius;
        const float ample = fminf(TEXEL_PIXELS * pixel / item->unit, 0.15f);
        if (!place(item, coarseness * fmaxf(finest, ample), &atlas, &sprites[i])) {
            return false;
        }
        work += (float)((sprites[i].x1 - sprites[i].x0 - 2) * (sprites[i].y1 - sprites[i].y0 - 2)) *
                item->quads;
    }
    return work <= tiers[frame->tier].work;
}

uint32_t torch_lay_sprites(TorchItem *items, const Rect *rects, Rect *sprites, size_t count,
                           const Frame *frame) {
    const float share = share_quads(items, rects, count);
    uint32_t quads = 0;
    for (size_t i = 0; i < count; i++) {
        TorchItem *item = &items[i];
        const float kept = fmaxf(item->quads * share, fminf(item->quads, QUADS_LEAST));
        item->crowding *= item->quads / kept;
        item->quads = rect_is_empty(rects[i]) ? 0 : kept;
        item->first_quad = quads;
        quads += (uint32_t)ceilf(item->quads);
    }
    /* At last every sprite is three texels square, and those always fit. */
    float coarseness = 1;
    while (!place_all(items, rects, sprites, count, frame, coarseness)) {
        coarseness *= 1.25f;
    }
    return quads;
}
