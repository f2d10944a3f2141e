#include "core/shape.h"

#include <string.h>

/* Past any limit, and small enough that no sum or product of counts overflows. */
static const int64_t COUNTLESS = 1 << 30;

static void set_initial(Value *values, const ParamTable *table) {
    for (size_t i = 0; i < table->count; i++) {
        values[i] = table->rows[i].initial;
    }
}

Shape shape_default(ShapeKind kind) {
    Shape shape = {.kind = kind};
    set_initial(shape.numbers, &shape_types[kind].numbers);
    set_initial(shape.placing, &shape_placing);
    if (kind == SHAPE_TEXT) {
        shape.text = "FIRE";
        shape.font = "Sans Bold";
    }
    return shape;
}

int shape_copies(const Shape *shape) {
    if (shape->kind != SHAPE_REPEAT) {
        return 1;
    }
    const bool grid = shape->options[REPEAT_LAYOUT] == REPEAT_GRID;
    return (int)(shape_number(shape, REPEAT_COUNT) * (grid ? shape_number(shape, REPEAT_ROWS) : 1));
}

/* FNV-1a. The size goes in too, so that where one field ends is never in doubt. */
static void stir(uint64_t *digest, const void *data, size_t size) {
    for (size_t i = 0; i <= size; i++) {
        *digest = (*digest ^ (i < size ? ((const uint8_t *)data)[i] : size)) * 0x100000001b3u;
    }
}

static void stir_text(uint64_t *digest, const char *text) {
    stir(digest, text, text ? strlen(text) : 0);
}

static uint64_t bake_key_of(const Shape *shape) {
    Shape plain = *shape;
    if (shape->kind == SHAPE_TEXT) {
        plain.numbers[TEXT_WIDTH].v[0] /= shape_number(shape, TEXT_SIZE);
        plain.numbers[TEXT_SIZE] = plain.numbers[TEXT_DEPTH] = (Value){{0}};
    } else if (shape->kind == SHAPE_IMAGE) {
        plain.numbers[IMAGE_SIZE] = plain.numbers[IMAGE_DEPTH] = (Value){{0}};
    } else if (shape->kind == SHAPE_VIDEO) {
        plain.numbers[VIDEO_DEPTH] = (Value){{0}};
    } else if (shape_types[shape->kind].holds == SHAPE_HOLDS_MODEL) {
        plain.numbers[0] = (Value){{0}};
    }
    uint64_t bake_key = 0xcbf29ce484222325u;
    stir(&bake_key, &shape->kind, sizeof shape->kind);
    stir(&bake_key, plain.numbers, sizeof plain.numbers);
    stir(&bake_key, shape->options, sizeof shape->options);
    stir_text(&bake_key, shape->text);
    stir_text(&bake_key, shape->font);
    stir_text(&bake_key, shape->source);
    for (size_t i = 0; i < shape->file_count; i++) {
        stir(&bake_key, &shape->files[i].stamp, sizeof(uint64_t));
    }
    for (size_t i = 0; i < shape->point_count; i++) {
        stir(&bake_key, &shape->points[i].at, sizeof(Value));
        stir(&bake_key, &shape->points[i].starts_stroke, sizeof(bool));
    }
    for (size_t i = 0; i < shape->child_count; i++) {
        stir(&bake_key, &shape->children[i]->digest, sizeof(uint64_t));
    }
    return bake_key;
}

static void take_stock(Shape *shape) {
    shape->placed = false;
    for (size_t i = 0; i < shape_placing.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            shape->placed |= shape->placing[i].v[axis] != shape_placing.rows[i].initial.v[axis];
        }
    }
    shape->digest = shape->bake_key = bake_key_of(shape);
    stir(&shape->digest, shape->numbers, sizeof shape->numbers);
    stir(&shape->digest, shape->placing, sizeof shape->placing);
    stir_text(&shape->digest, shape->asset);

    int64_t balls = shape->kind == SHAPE_METABALLS ? (int)shape_number(shape, METABALLS_COUNT) : 0;
    int64_t pieces = shape->child_count > 0 ? 0 : MAX(MAX(balls, (int64_t)shape->point_count), 1);
    for (size_t i = 0; i < shape->child_count; i++) {
        pieces += shape->children[i]->pieces;
        if (shape->kind == SHAPE_UNION || shape->kind == SHAPE_REPEAT) {
            balls += shape->children[i]->balls;
        }
    }
    shape->pieces = (int)MIN(pieces * shape_copies(shape), COUNTLESS);
    shape->balls = (int)MIN(balls * shape_copies(shape), COUNTLESS);
}

const Shape *shape_new(const Shape *model) {
    Shape *shape = g_atomic_rc_box_dup(sizeof *model, (Shape *)model);
    shape->text = g_strdup(model->text);
    shape->font = g_strdup(model->font);
    shape->asset = g_strdup(model->asset);
    shape->source = g_strdup(model->source);
    shape->files = g_memdup2(model->files, model->file_count * sizeof(ShapeFile));
    shape->points = g_memdup2(model->points, model->point_count * sizeof(PathPoint));
    shape->children = g_memdup2(model->children, model->child_count * sizeof(Shape *));
    for (size_t i = 0; i < shape->file_count; i++) {
        g_bytes_ref(shape->files[i].bytes);
    }
    for (size_t i = 0; i < shape->child_count; i++) {
        shape_ref(shape->children[i]);
    }
    take_stock(shape);
    return shape;
}

const Shape *shape_ref(const Shape *shape) {
    return g_atomic_rc_box_acquire((Shape *)shape);
}

static void free_holdings(void *data) {
    Shape *shape = data;
    for (size_t i = 0; i < shape->file_count; i++) {
        g_bytes_unref(shape->files[i].bytes);
    }
    for (size_t i = 0; i < shape->child_count; i++) {
        shape_unref(shape->children[i]);
    }
    g_free(shape->text);
    g_free(shape->font);
    g_free(shape->asset);
    g_free(shape->source);
    g_free((void *)shape->files);
    g_free((void *)shape->points);
    g_free((void *)shape->children);
}

void shape_unref(const Shape *shape) {
    if (shape) {
        g_atomic_rc_box_release_full((Shape *)shape, free_holdings);
    }
}
