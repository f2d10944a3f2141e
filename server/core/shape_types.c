#include "core/shape.h"

/* clang-format off */
#define ROW(name, type, min, max, unit, help, ...) \
    {name, type, {{__VA_ARGS__}}, min, max, unit, "shape", help}
/* clang-format on */
#define SIZE(name, type, unit, help, ...) ROW(name, type, 0.001f, 100, unit, help, __VA_ARGS__)
#define POINT(name, help, ...) ROW(name, PARAM_VECTOR, -100, 100, "units", help, __VA_ARGS__)
#define LENGTH(name, initial, help) SIZE(name, PARAM_NUMBER, "units", help, initial)

static const Param sphere[] = {LENGTH("radius", 0.25f, "From the centre to the surface.")};
static const Param box[] = {
    SIZE("size", PARAM_VECTOR, "units", "Width, height and depth; the depth may be left out.", 0.6f,
         0.3f, 0.3f),
};
static const Param capsule[] = {
    LENGTH("radius", 0.12f, "Of the body and of both ends."),
    LENGTH("height", 0.5f, "Between the centres of its two ends."),
};
static const Param torus[] = {
    LENGTH("radius", 0.4f, "From the centre to the middle of the tube."),
    LENGTH("thickness", 0.12f, "The diameter of the tube."),
};
static const Param cone[] = {
    LENGTH("radius", 0.3f, "Of the base."),
    LENGTH("height", 0.6f, "From the base to the point."),
};
static const Param cylinder[] = {
    LENGTH("radius", 0.2f, "Of both ends."),
    LENGTH("height", 0.5f, "From end to end."),
};
static const Param text[] = {
    LENGTH("size", 0.5f, "The height of a capital letter."),
    SIZE("depth", PARAM_NUMBER, "", "From front to back, as a share of the size.", 0.35f),
    ROW("weight", PARAM_INTEGER, 0, 1000, "", "400 is regular and 700 bold; 0 leaves it to `font`.",
        0),
    ROW("width", PARAM_NUMBER, 0, 100, "units", "The widest that it may be; 0 sets no limit.", 0),
    ROW("line_spacing", PARAM_NUMBER, 0.5f, 5, "", "Between lines, as a share of the font's own.",
        1),
};
static const Param image[] = {
    LENGTH("size", 1.2f, "The longer side of the logo, without its margins. `frame` ignores it."),
    LENGTH("depth", 0.12f, "From front to back."),
    ROW("threshold", PARAM_NUMBER, 0, 1, "",
        "Lower takes in fainter ink; higher, only the strongest.", 0.5f),
};
static const Param path[] = {LENGTH("radius", 0.04f, "Of the pen.")};
static const Param line[] = {
    POINT("from", "One end.", -0.6f),
    POINT("to", "The other end.", 0.6f),
    LENGTH("radius", 0.04f, "Of the rod and of both ends."),
};
static const Param ring[] = {
    LENGTH("radius", 0.5f, "From the centre to the middle of the band."),
    LENGTH("thickness", 0.08f, "From the inner edge to the outer."),
    LENGTH("depth", 0.08f, "From front to back."),
};
static const Param star[] = {
    ROW("points", PARAM_INTEGER, 3, 64, "", "How many it has.", 5),
    LENGTH("radius", 0.5f, "From the centre to each point."),
    ROW("inner", PARAM_NUMBER, 0.05f, 1, "",
        "From the centre to each notch, as a share of the radius.", 0.42f),
    LENGTH("depth", 0.12f, "From front to back."),
};
static const Param heart[] = {
    LENGTH("size", 0.9f, "Its width."),
    LENGTH("depth", 0.16f, "From front to back."),
};
static const Param teddy[] = {LENGTH("size", 1.1f, "Its height.")};
static const Param car[] = {LENGTH("size", 1.8f, "Its length.")};
static const Param candle[] = {LENGTH("size", 0.9f, "Its height, to the tip of the wick.")};
static const Param metaballs[] = {
    ROW("count", PARAM_INTEGER, 1, 32, "", "How many balls there are.", 6),
    LENGTH("radius", 0.13f, "Of a middling ball."),
    SIZE("spread", PARAM_VECTOR, "units", "How far they roam from the centre along each axis.",
         0.6f, 0.35f, 0.1f),
};
static const Param group[] = {
    ROW("smooth", PARAM_NUMBER, 0, 10, "units", "How far to round the seams; 0 leaves them sharp.",
        0),
};
static const Param outline[] = {LENGTH("thickness", 0.05f, "The diameter of the tube.")};
static const Param repeat[] = {
    ROW("count", PARAM_INTEGER, 1, 256, "", "Copies in the row, the ring or each row of the grid.",
        5),
    LENGTH("spacing", 0.5f, "Between the centres of neighbours in a row."),
    ROW("rows", PARAM_INTEGER, 1, 256, "", "Of a grid.", 3),
    LENGTH("row_spacing", 0.5f, "Between the centres of a grid's rows."),
    LENGTH("radius", 0.6f, "Of a ring, to the centres of its copies."),
};

#define CROP(side)                                                                                 \
    ROW("crop_" side, PARAM_NUMBER, 0, 1, "",                                                      \
        "The share that is cut away at the " side ", as it is seen. The rest stays in place.", 0)
static const Param video[] = {
    LENGTH("depth", 0.16f, "From front to back."),
    ROW("threshold", PARAM_NUMBER, 0, 1, "", "Lower takes in more; higher, only the strongest.",
        0.5f),
    CROP("left"),
    CROP("right"),
    CROP("top"),
    CROP("bottom"),
};

static const Param placing[SHAPE_PLACING_COUNT] = {
    [COMMON_POSITION] = POINT("position", "Where its centre lies within what holds it.", 0),
    [COMMON_SCALE] = SIZE("scale", PARAM_NUMBER, "", "Multiplies all its lengths.", 1),
    [COMMON_ROTATION] =
        ROW("rotation", PARAM_ANGLES, -3600, 3600, "degrees", "About its centre.", 0),
};
const ParamTable shape_placing = PARAM_TABLE(placing);

const ShapeType shape_types[SHAPE_KIND_COUNT] = {
    [SHAPE_SPHERE] =
        {"sphere", "A ball.", PARAM_TABLE(sphere),
         .solid = {{{1}, {1}, {1}}, 1, .round = true, .extruded = true, .unshaded = true}},
    [SHAPE_BOX] = {"box", "A block.", PARAM_TABLE(box),
                   .solid = {{{0.5f}, {0.5f}, {0.5f}}, 1, .extruded = true, .unshaded = true}},
    [SHAPE_CAPSULE] =
        {"capsule", "An upright rod with round ends.", PARAM_TABLE(capsule),
         .solid = {{{1}, {1, 0.5f}, {1}}, 1, .round = true, .extruded = true, .unshaded = true}},
    [SHAPE_TORUS] =
        {"torus", "A ring that faces the viewer.", PARAM_TABLE(torus),
         .solid = {{{1, 0.5f}, {1, 0.5f}, {0, 0.5f}}, 1, .round = true, .extruded = true}},
    [SHAPE_CONE] = {"cone", "A cone with its point up.", PARAM_TABLE(cone),
                    .solid = {{{1}, {0, 0.5f}, {1}}, .core = 0.6f}},
    [SHAPE_CYLINDER] = {"cylinder", "An upright rod with flat ends.", PARAM_TABLE(cylinder),
                        .solid = {{{1}, {0, 0.5f}, {1}}, 1, .unshaded = true}},
    [SHAPE_TEXT] =
        {"text", "Solid letters, in any script that a font covers.", PARAM_TABLE(text),
         SHAPE_HOLDS_TEXT,
         .options = {{"align",
                      {"center", "left", "right"},
                      "How its lines stand against each other."},
                     {"fit",
                      {"wrap", "shrink"},
                      "How it keeps to `width`. A word too long to wrap shrinks the whole."}}},
    [SHAPE_IMAGE] =
        {"image", "A logo from a PNG, JPEG, WebP or SVG.", PARAM_TABLE(image), SHAPE_HOLDS_ASSET,
         .options = {{"invert", .help = "Burns the background in place of the ink."},
                     {"frame", .help = "Keeps the picture's margins and lays it over the stage as "
                                       "a background lies, so that a mask keeps its register."},
                     {"ink",
                      {"auto", "opaque", "dark", "light", "edges"},
                      "What burns: `auto` is a stencil of the logo; `opaque` all that is not "
                      "transparent, such as the whole of a photograph; `dark` and `light` those "
                      "parts; and `edges` the lines between its colours."}}},
    [SHAPE_PATH] = {"path", "Strokes of a round pen.", PARAM_TABLE(path), SHAPE_HOLDS_POINTS,
                    .options = {{"closed", .help = "Joins the end of each stroke to its start."}}},
    [SHAPE_LINE] = {"line", "A straight rod between two points.", .numbers = PARAM_TABLE(line)},
    [SHAPE_RING] = {"ring", "A flat band that faces the viewer.", .numbers = PARAM_TABLE(ring)},
    [SHAPE_STAR] = {"star", "A star with one point up.", .numbers = PARAM_TABLE(star)},
    [SHAPE_HEART] = {"heart", "A heart with a rounded edge.", .numbers = PARAM_TABLE(heart)},
    [SHAPE_TEDDY] = {"teddy", "A sitting teddy bear.", PARAM_TABLE(teddy),
                     .holds = SHAPE_HOLDS_MODEL},
    [SHAPE_CAR] = {"car", "A car that faces right.", PARAM_TABLE(car), .holds = SHAPE_HOLDS_MODEL},
    [SHAPE_CANDLE] = {"candle", "A candle on a dish.", PARAM_TABLE(candle),
                      .holds = SHAPE_HOLDS_MODEL},
    [SHAPE_METABALLS] = {"metaballs", "Balls that roam, merge and part, at the object's `speed`.",
                         .numbers = PARAM_TABLE(metaballs)},
    [SHAPE_UNION] = {"union", "All of its shapes together.", PARAM_TABLE(group),
                     .holds = SHAPE_HOLDS_MANY},
    [SHAPE_SUBTRACT] = {"subtract", "Its first shape, with the others cut out.", PARAM_TABLE(group),
                        .holds = SHAPE_HOLDS_MANY},
    [SHAPE_INTERSECT] = {"intersect", "What all of its shapes have in common.", PARAM_TABLE(group),
                         .holds = SHAPE_HOLDS_MANY},
    [SHAPE_OUTLINE] = {"outline", "A tube along the edges of a shape as it is seen from the front.",
                       PARAM_TABLE(outline), .holds = SHAPE_HOLDS_ONE},
    [SHAPE_REPEAT] = {"repeat", "Copies of a shape, each of which burns differently.",
                      PARAM_TABLE(repeat), SHAPE_HOLDS_ONE,
                      .options = {{"layout",
                                   {"row", "grid", "ring"},
                                   "How the copies stand. A grid or ring faces the viewer."},
                                  {"turn",
                                   .help = "Turns the top of each copy in a ring outward."}}},
    [SHAPE_VIDEO] = {"video",
                     "What a camera or a clip shows, laid over the stage as a background lies.",
                     PARAM_TABLE(video), SHAPE_HOLDS_SOURCE,
                     .options = {{"key",
                                  {"light", "dark", "alpha", "motion", "difference"},
                                  "What burns: what is light, dark or opaque, what moves, or what "
                                  "differs from the empty room."},
                                 {"mirror",
                                  .help =
                                      "Swaps left and right, for visitors who face the picture."}}},
};
