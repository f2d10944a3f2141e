#include "protocol/shape_fields.h"

#include "core/limit.h"

const Param shape_point = {"points", PARAM_VECTOR, {{0}},   -100,
                           100,      "units",      "shape", "One point of a stroke."};

static const struct {
    ShapeHolding holder;
    ShapeField field;
} holdings[] = {
    {SHAPE_HOLDS_TEXT,
     {"text", SHAPE_FIELD_TEXT,
      "What it says, never read as markup. A newline starts another line.",
      .most = LIMIT_TEXT_CHARACTERS}},
    {SHAPE_HOLDS_TEXT,
     {"font", SHAPE_FIELD_FONT,
      "An installed or uploaded family, with a style if wanted; or a font asset's name.",
      .most = LIMIT_FONT_BYTES}},
    {SHAPE_HOLDS_ASSET,
     {"asset", SHAPE_FIELD_ASSET,
      "The name of an uploaded picture. Left out, it is a drawing of a flame.",
      .most = LIMIT_FONT_BYTES}},
    {SHAPE_HOLDS_SOURCE,
     {"source", SHAPE_FIELD_SOURCE, "The name of a `--video-in`. Left out, it is the first.",
      .most = LIMIT_NAME_BYTES}},
    {SHAPE_HOLDS_POINTS,
     {"points", SHAPE_FIELD_POINTS,
      .help = "A list of points, or a list of such strokes. They are measured from its position."}},
    {SHAPE_HOLDS_ONE, {"shape", SHAPE_FIELD_ONE, .help = "What it is made from."}},
    {SHAPE_HOLDS_MANY,
     {"shapes", SHAPE_FIELD_MANY, .help = "What it is made from: a list of one or more."}},
};

static ShapeField *add_table(ShapeField *field, const ParamTable *table, ShapeFieldKind kind) {
    for (size_t i = 0; i < table->count; i++) {
        const Param *param = &table->rows[i];
        *field++ = (ShapeField){param->name, kind, param->help, .index = i, .param = param};
    }
    return field;
}

size_t shape_fields(ShapeKind kind, ShapeField fields[SHAPE_FIELDS_MAX]) {
    const ShapeType *type = &shape_types[kind];
    ShapeField *field = fields;
    for (size_t i = 0; i < G_N_ELEMENTS(holdings); i++) {
        if (holdings[i].holder == type->holds) {
            *field++ = holdings[i].field;
        }
    }
    field = add_table(field, &type->numbers, SHAPE_FIELD_NUMBER);
    for (size_t i = 0; i < SHAPE_OPTIONS_MAX && type->options[i].name; i++, field++) {
        const ShapeOption *option = &type->options[i];
        *field = (ShapeField){option->name, SHAPE_FIELD_OPTION, option->help, .index = i,
                              .option = option};
        for (size_t choice = 0; choice < G_N_ELEMENTS(option->choices); choice++) {
            field->choice_count += option->choices[choice] != NULL;
        }
    }
    return (size_t)(add_table(field, &shape_placing, SHAPE_FIELD_PLACING) - fields);
}

static void *load_stock(void *unused G_GNUC_UNUSED) {
    return json_embedded("server/protocol/shapes/stock.json");
}

const cJSON *shape_stock(ShapeKind kind) {
    static GOnce stock = G_ONCE_INIT;
    return cJSON_GetObjectItem(g_once(&stock, load_stock, NULL), shape_types[kind].name);
}
