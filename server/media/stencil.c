#include "media/stencil.h"

#include "media/flats.h"

#include <math.h>

/* As shares of the logo's longer side. */
static const float SEAM_RADIUS = 0.01f;
static const float SHORTEST_SEAM = 0.04f;
static const float SPECK_SIDE = 0.008f;
static const float CRUMB_SIDE = 0.025f;
static const float FRAYED_LENGTH = 4;
static const float OUTLINE_WIDTH = 0.02f;
static const float STROKE_WIDTH = 0.06f; /* two seams would leave little of what is thinner */

static const float SEAM_IN_THICKNESS = 0.14f; /* the most that its radius takes of an area */
static const float GROUND_EXPOSURE = 0.25f;   /* of the way round an area's box */
static const float OUTLINE_EXPOSURE = 0.3f;   /* of all its edges, the inner ones too */
static const float TEXTURE_SHARE = 0.2f;      /* of the ink, in crumbs */

enum {
    MARKING_CONTRAST = 44,    /* at which a stroke within another colour is cut out */
    STARK_CONTRAST = 110,     /* and at which a broad patch is */
    SEAM_CONTRAST = 40,       /* less is shading */
    CLEAR_SEAM_CONTRAST = 72, /* among markings, where a fainter seam would only be clutter */
    WHITE = 225,
    LAYERS_MAX = 12,
};

typedef enum {
    PART_UNKNOWN,
    PART_BACKGROUND,
    PART_INK,
    PART_HOLE
} AreaPart;

typedef struct {
    int pixels, inked, opaque, white;
    int edge, exposed; /* the length of its edges, and of those with the background */
    int frayed;        /* and of those within it, which lead nowhere */
    Extent extent;
    bool outline; /* a thin line round other colours, which are no markings in it */
    AreaPart part;
    int votes[PART_HOLE + 1];
} Area;

/* Where two pixels of different areas meet. */
typedef struct {
    int areas[2];
    int contrast;
} Meeting;

typedef struct {
    const Bitmap *bitmap;
    Flats flats;
    Area *areas;
    GArray *meetings;
    float size;
    AreaPart seams_in;
} Stencil;

static float thickness_of(const Area *area) {
    return 2 * (float)area->pixels / (float)MAX(area->edge, 1);
}

static bool was_ink(const Area *area) {
    return 2 * area->inked > area->pixels;
}

static bool is_white(const Area *area) {
    return 2 * area->white > area->pixels;
}

static bool is_speck(const Stencil *self, const Area *area) {
    return (float)area->pixels < MAX(powf(SPECK_SIDE * self->size, 2), 4);
}

static Area *area_at(const Stencil *self, int pixel) {
    return &self->areas[self->flats.areas[pixel]];
}

static void note_meeting(Stencil *self, int pixel, int neighbour) {
    const Flats *flats = &self->flats;
    const int contrast = tint_contrast(flats->tints[pixel], flats->tints[neighbour]);
    if (flats->areas[pixel] == flats->areas[neighbour]) {
        area_at(self, pixel)->frayed += contrast > SEAM_CONTRAST;
    } else {
        const Meeting meeting = {{flats->areas[pixel], flats->areas[neighbour]}, contrast};
        g_array_append_val(self->meetings, meeting);
        area_at(self, pixel)->edge++;
        area_at(self, neighbour)->edge++;
    }
}

static void measure(Stencil *self, const Cover *cover) {
    for (int i = 0; i < self->flats.area_count; i++) {
        self->areas[i].extent = EXTENT_NONE;
    }
    for (int y = 0, pixel = 0; y < cover->height; y++) {
        for (int x = 0; x < cover->width; x++, pixel++) {
            Area *area = area_at(self, pixel);
            const uint8_t *tint = self->flats.tints[pixel].v;
            const int on_border =
                (x == 0) + (y == 0) + (x + 1 == cover->width) + (y + 1 == cover->height);
            area->pixels++;
            area->inked += cover_is_ink(cover->at[pixel]);
            area->opaque += cover_is_ink(tint[3]);
            area->white += tint[0] >= WHITE && tint[1] >= WHITE && tint[2] >= WHITE;
            area->edge += on_border;
            area->exposed += on_border;
            extent_add(&area->extent, x, y);
            note_meeting(self, pixel, x > 0 ? pixel - 1 : pixel);
            note_meeting(self, pixel, y > 0 ? pixel - cover->width : pixel);
        }
    }
}

typedef void (*MeetingVisit)(const Stencil *self, Area *area, const Area *other, int contrast);

/* From both sides of each. */
static void visit_meetings(const Stencil *self, MeetingVisit visit) {
    for (guint i = 0; i < self->meetings->len; i++) {
        const Meeting *meeting = &g_array_index(self->meetings, Meeting, i);
        Area *both[2] = {&self->areas[meeting->areas[0]], &self->areas[meeting->areas[1]]};
        visit(self, both[0], both[1], meeting->contrast);
        visit(self, both[1], both[0], meeting->contrast);
    }
}

static void expose(const Stencil *self, Area *area, const Area *other, int contrast G_GNUC_UNUSED) {
    area->exposed +=
        other->part == PART_BACKGROUND || (is_speck(self, other) && other->opaque < other->pixels);
}

/* White within an outline is paper. */
static void expose_through_outline(const Stencil *self G_GNUC_UNUSED, Area *area, const Area *other,
                                   int contrast G_GNUC_UNUSED) {
    area->exposed += other->outline && !is_white(area);
}

/* What lies open to the background is ink, and the ground that markings lie on. */
static void find_grounds(Stencil *self, bool badge) {
    Area *const end = self->areas + self->flats.area_count;
    for (Area *area = self->areas; area < end; area++) {
        if (!was_ink(area) && !(badge && 2 * area->opaque > area->pixels)) {
            area->part = PART_BACKGROUND;
        }
    }
    visit_meetings(self, expose);
    for (Area *area = self->areas; area < end; area++) {
        area->outline = was_ink(area) &&
                        thickness_of(area) < MAX(OUTLINE_WIDTH * self->size, 1.5f) &&
                        (float)area->exposed > OUTLINE_EXPOSURE * (float)area->edge;
    }
    visit_meetings(self, expose_through_outline);
    for (Area *area = self->areas; area < end; area++) {
        const int round = 2 * (extent_side(area->extent, 0) + extent_side(area->extent, 1));
        if (was_ink(area) && (float)area->exposed > GROUND_EXPOSURE * (float)round) {
            area->part = PART_INK;
        }
    }
}

/* A marking is the opposite of what it lies in, and anything else the same. */
static void vote(const Stencil *self, Area *area, const Area *other, int contrast) {
    if (area->part != PART_UNKNOWN || other->part == PART_UNKNOWN) {
        return;
    }
    const bool stroke = thickness_of(area) < STROKE_WIDTH * self->size;
    const int needed = stroke || is_white(area) ? MARKING_CONTRAST : STARK_CONTRAST;
    const bool marking = !is_speck(self, area) && contrast >= needed;
    if (other->part == PART_BACKGROUND) {
        area->votes[PART_INK]++;
    } else {
        const bool in_ink = other->part == PART_INK;
        area->votes[in_ink == (marking || (in_ink && !was_ink(area))) ? PART_HOLE : PART_INK]++;
    }
}

/* From the outside in, a layer at a time. */
static void find_markings(Stencil *self) {
    Area *const end = self->areas + self->flats.area_count;
    bool found = true;
    for (int layer = 0; found && layer < LAYERS_MAX; layer++) {
        visit_meetings(self, vote);
        found = false;
        for (Area *area = self->areas; area < end; area++) {
            const int votes = area->votes[PART_HOLE] + area->votes[PART_INK];
            /* At first, one that only brushes the known ones waits for more of its neighbours. */
            const bool heard =
                layer % 4 == 3 ? votes > 0 : (4 + 4 * (layer % 4)) * votes > area->edge;
            if (area->part == PART_UNKNOWN && heard) {
                area->part = area->votes[PART_HOLE] > area->votes[PART_INK] ? PART_HOLE : PART_INK;
            }
            found |= area->part == PART_UNKNOWN;
            area->votes[PART_HOLE] = area->votes[PART_INK] = 0;
        }
    }
    for (Area *area = self->areas; area < end; area++) {
        if (area->part == PART_UNKNOWN) {
            area->part = was_ink(area) ? PART_INK : PART_HOLE;
        }
    }
}

static bool has_turned(const Area *area) {
    return was_ink(area) != (area->part == PART_INK);
}

/* On an edge, its colour tells how much of it each side has. */
static void redraw_pixel(const Stencil *self, int x, int y, Cover *cover) {
    const int pixel = y * cover->width + x;
    const bool ink = area_at(self, pixel)->part == PART_INK;
    bool turned = false;
    int opposite = -1;
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, cover->height - 1); row++) {
        for (int column = MAX(x - 1, 0); column <= MIN(x + 1, cover->width - 1); column++) {
            const Area *near = area_at(self, row * cover->width + column);
            turned |= has_turned(near);
            opposite = (near->part == PART_INK) != ink ? row * cover->width + column : opposite;
        }
    }
    if (!turned) {
        return;
    }
    int own = 255;
    if (opposite >= 0) {
        const Tint seen = tint_of(self->bitmap->rgba + (size_t)4 * pixel);
        const int from_own = tint_contrast(seen, self->flats.tints[pixel]);
        const int from_other = tint_contrast(seen, self->flats.tints[opposite]);
        own = 255 - 255 * from_own / MAX(from_own + from_other, 1);
    }
    cover->at[pixel] = (uint8_t)(ink ? own : 255 - own);
}

static void redraw(const Stencil *self, Cover *cover) {
    Extent turned = EXTENT_NONE;
    for (const Area *area = self->areas; area < self->areas + self->flats.area_count; area++) {
        if (has_turned(area)) {
            extent_add(&turned, MAX(area->extent.low[0] - 1, 0), MAX(area->extent.low[1] - 1, 0));
            extent_add(&turned, area->extent.high[0] + 1, area->extent.high[1] + 1);
        }
    }
    for (int y = turned.low[1]; y <= MIN(turned.high[1], cover->height - 1); y++) {
        for (int x = turned.low[0]; x <= MIN(turned.high[0], cover->width - 1); x++) {
            redraw_pixel(self, x, y, cover);
        }
    }
}

static float seam_radius(int pixel, int neighbour, const void *user) {
    const Stencil *self = user;
    const Area *one = area_at(self, pixel);
    const Area *other = area_at(self, neighbour);
    if (one->part != self->seams_in || other->part != self->seams_in || one->outline ||
        other->outline) {
        return 0;
    }
    const float thicker = MAX(thickness_of(one), thickness_of(other));
    const float radius = MIN(SEAM_RADIUS * self->size, SEAM_IN_THICKNESS * thicker);
    return radius >= 1 ? radius : 0;
}

/* A seam is a gap in the ink, and a line of ink in a hole. */
static void cut_seams(Stencil *self, AreaPart part, int contrast, Cover *cover) {
    g_auto(Cover) seams = cover_new(cover->width, cover->height);
    self->seams_in = part;
    flats_draw_edges(&self->flats,
                     (EdgePen){(int)(SHORTEST_SEAM * self->size), contrast, seam_radius, self},
                     &seams);
    for (size_t i = 0; i < (size_t)cover->width * cover->height; i++) {
        cover->at[i] = (uint8_t)(part == PART_INK ? MIN(cover->at[i], 255 - seams.at[i])
                                                  : MAX(cover->at[i], seams.at[i]));
    }
}

/* Holes count, and so does paper that shows within the logo. */
static bool has_markings(const Stencil *self) {
    size_t ink = 0;
    size_t markings = 0;
    for (const Area *area = self->areas; area < self->areas + self->flats.area_count; area++) {
        const bool within = area->extent.low[0] > 0 && area->extent.low[1] > 0;
        if (area->part == PART_INK) {
            ink += area->pixels;
        } else if (within && 2 * area->opaque > area->pixels) {
            markings += area->pixels;
        }
    }
    return markings > ink / 16;
}

/* A photograph, glitter or wood grain falls into crumbs and loose edges, which are no markings. */
static bool is_textured(const Stencil *self) {
    size_t ink = 0;
    size_t crumbs = 0;
    size_t frayed = 0;
    for (const Area *area = self->areas; area < self->areas + self->flats.area_count; area++) {
        ink += area->inked;
        frayed += was_ink(area) ? area->frayed : 0;
        crumbs += (float)area->pixels < MAX(powf(CRUMB_SIDE * self->size, 2), 16) ? area->inked : 0;
    }
    return (float)crumbs > TEXTURE_SHARE * (float)ink || (float)frayed > FRAYED_LENGTH * self->size;
}

/* Most logos and masks are, and are then left just as they were drawn. */
static bool is_one_color(const Bitmap *bitmap, const Cover *cover) {
    Tint first = {0}; /* until one is met that is not transparent */
    for (int y = 1; y + 1 < cover->height; y++) {
        for (int x = 1; x + 1 < cover->width; x++) {
            const uint8_t *at = cover->at + (size_t)y * cover->width + x;
            if (!cover_is_ink(at[0] & at[-1] & at[1] & at[-cover->width] & at[cover->width])) {
                continue;
            }
            const Tint tint = tint_of(bitmap->rgba + 4 * (at - cover->at));
            first = first.v[3] ? first : tint;
            if (tint_contrast(first, tint) > MARKING_CONTRAST / 2) {
                return false;
            }
        }
    }
    return true;
}

void stencil_cut(const Bitmap *bitmap, bool badge, Cover *cover) {
    if (!badge && is_one_color(bitmap, cover)) {
        return;
    }
    g_auto(Flats) flats = flats_new(bitmap);
    g_autofree Area *areas = g_new0(Area, flats.area_count);
    g_autoptr(GArray) meetings = g_array_new(FALSE, FALSE, sizeof(Meeting));
    Stencil self = {bitmap,  flats, areas, meetings, (float)extent_longer(cover_extent(cover)),
                    PART_INK};
    measure(&self, cover);
    if (is_textured(&self)) {
        return;
    }
    find_grounds(&self, badge);
    find_markings(&self);
    redraw(&self, cover);
    cut_seams(&self, PART_HOLE, CLEAR_SEAM_CONTRAST, cover);
    cut_seams(&self, PART_INK, has_markings(&self) ? CLEAR_SEAM_CONTRAST : SEAM_CONTRAST, cover);
}
