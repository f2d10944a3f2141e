#include "protocol/shape_json.h"

#include "core/misplaced.h"
#include "protocol/shape_fields.h"
#include "protocol/shape_files.h"
#include "protocol/value_json.h"
#include "json/names.h"

#include <string.h>

/* The reading of one tree. */
typedef struct {
    Reader *reader;
    Error *error;
    int depth, nodes;
    size_t points;
} Tree;

static const Shape *read_node(Tree *tree, const cJSON *json);

static bool is_blank(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (g_unichar_isgraph(character) && !g_unichar_isspace(character)) {
            return false;
        }
    }
    return true;
}

static bool read_string(const cJSON *json, const ShapeField *field, char **string, Error *error) {
    const char *name = field->name;
    const bool in_bytes = field->kind != SHAPE_FIELD_TEXT;
    *string = cJSON_GetStringValue(json);
    if (!*string) {
        return error_set(error, ERROR_BAD_VALUE, name, "'%s' must be a string", name);
    }
    if ((in_bytes ? (long)strlen(*string) : g_utf8_strlen(*string, -1)) > field->most) {
        return error_set(error, ERROR_LIMIT, name, "'%s' may be at most %d %s long", name,
                         field->most, in_bytes ? "bytes" : "characters");
    }
    return !is_blank(*string) || error_set(error, ERROR_BAD_VALUE, name,
                                           "'%s' cannot be empty or only white space", name);
}

static bool read_number(const cJSON *json, const Param *param, Value *value, Error *error) {
    Literal literal = literal_from_json(json);
    if (literal.kind == LITERAL_PAIR) { /* a size without a depth is not a flat one */
        literal.numbers[2] = param->initial.v[2];
    }
    return literal_to_value(&literal, param, value, error);
}

static bool read_option(const cJSON *json, const ShapeField *field, int *value, Error *error) {
    if (field->choice_count == 0) {
        *value = cJSON_IsTrue(json);
        return cJSON_IsBool(json) ||
               error_set(error, ERROR_BAD_VALUE, field->name, "'%s' must be true or false%s",
                         field->name, spelling_quotes_hint(cJSON_GetStringValue(json)));
    }
    *value = names_choose(NAMES(field->option->choices, field->choice_count), json, field->name,
                          ERROR_BAD_VALUE, error);
    return *value >= 0 || error_within(error, "%s", field->name);
}

static bool is_list(const cJSON *json) {
    return cJSON_IsArray(json) && json->child;
}

/* An error's path is `path`, with the index of the point at fault. */
static bool read_stroke(Tree *tree, const cJSON *json, const char *path, GArray *points) {
    if (!is_list(json)) {
        return error_set(tree->error, ERROR_BAD_VALUE, path,
                         "a stroke is a list of points, such as [[0, 0], [1, 0.5]]");
    }
    int index = 0;
    for (const cJSON *item = json->child; item; item = item->next, index++) {
        PathPoint point = {.starts_stroke = index == 0};
        if (++tree->points > LIMIT_PATH_POINTS) {
            return error_set(tree->error, ERROR_LIMIT, "points",
                             "a shape may have at most %d points", LIMIT_PATH_POINTS);
        }
        if (!read_number(item, &shape_point, &point.at, tree->error)) {
            tree->error->path[0] = '\0';
            return error_within(tree->error, "%s[%d]", path, index);
        }
        g_array_append_val(points, point);
    }
    return true;
}

static bool read_points(Tree *tree, const cJSON *json, Shape *model) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(PathPoint));
    const bool several = is_list(json) && is_list(json->child) && cJSON_IsArray(json->child->child);
    if (!several && !read_stroke(tree, json, "points", points)) {
        return false;
    }
    int index = 0;
    for (const cJSON *stroke = several ? json->child : NULL; stroke; stroke = stroke->next) {
        char path[32];
        g_snprintf(path, sizeof path, "points[%d]", index++);
        if (!read_stroke(tree, stroke, path, points)) {
            return false;
        }
    }
    model->point_count = points->len;
    model->points = memcpy(reader_alloc(tree->reader, points->len, sizeof(PathPoint)), points->data,
                           points->len * sizeof(PathPoint));
    return true;
}

static bool read_children(Tree *tree, const cJSON *json, bool many, Shape *model) {
    if (many && !is_list(json)) {
        return error_set(tree->error, ERROR_BAD_VALUE, "shapes",
                         "'shapes' must be a list of one or more shapes");
    }
    const size_t count = many ? (size_t)cJSON_GetArraySize(json) : 1;
    const Shape **children = reader_alloc(tree->reader, count, sizeof(Shape *));
    const cJSON *item = many ? json->child : json;
    for (size_t i = 0; i < count; i++, item = item->next) {
        if (!(children[i] = read_node(tree, item))) {
            return many ? error_within(tree->error, "shapes[%zu]", i)
                        : error_within(tree->error, "shape");
        }
    }
    model->children = children;
    model->child_count = count;
    return true;
}

static bool read_field(Tree *tree, const cJSON *json, const ShapeField *field, Shape *model) {
    switch (field->kind) {
    case SHAPE_FIELD_TEXT:
        return read_string(json, field, &model->text, tree->error);
    case SHAPE_FIELD_FONT:
        return read_string(json, field, &model->font, tree->error);
    case SHAPE_FIELD_ASSET:
        return read_string(json, field, &model->asset, tree->error);
    case SHAPE_FIELD_SOURCE:
        return read_string(json, field, &model->source, tree->error);
    case SHAPE_FIELD_POINTS:
        return read_points(tree, json, model);
    case SHAPE_FIELD_NUMBER:
        return read_number(json, field->param, &model->numbers[field->index], tree->error);
    case SHAPE_FIELD_PLACING:
        return read_number(json, field->param, &model->placing[field->index], tree->error);
    case SHAPE_FIELD_OPTION:
        return read_option(json, field, &model->options[field->index], tree->error);
    default:
        return read_children(tree, json, field->kind == SHAPE_FIELD_MANY, model);
    }
}

/* Returns false. */
static bool explain_field(const Tree *tree, const Shape *model) {
    Error *error = tree->error;
    const Catalog *catalog = tree->reader->vocabulary ? tree->reader->vocabulary->catalog : NULL;
    bool is_param = false;
    for (size_t i = 0; catalog && i < catalog->count; i++) {
        is_param |= effect_param_index(catalog->types[i], error->path) >= 0;
    }
    if (error->code == ERROR_UNKNOWN_FIELD && is_param && !misplaced_is_shape_field(error->path)) {
        g_snprintf(error->message, sizeof error->message,
                   "%s has no field '%s'; it belongs in 'params', beside the shape",
                   shape_types[model->kind].name, error->path);
    }
    return false;
}

static bool read_fields(Tree *tree, const cJSON *json, Shape *model) {
    ShapeField fields[SHAPE_FIELDS_MAX + 1];
    const size_t count = shape_fields(model->kind, fields);
    fields[count].name = "type";
    const cJSON *members[SHAPE_FIELDS_MAX + 1] = {0};
    if (cJSON_IsObject(json) &&
        !names_sort_members(NAMES(fields, count + 1), json, shape_types[model->kind].name, members,
                            tree->error)) {
        return explain_field(tree, model);
    }
    if (!members[0] && fields[0].kind >= SHAPE_FIELD_POINTS && fields[0].kind <= SHAPE_FIELD_MANY) {
        members[0] = shape_stock(model->kind);
    }
    for (size_t i = 0; i < count; i++) {
        if (members[i] && !read_field(tree, members[i], &fields[i], model)) {
            return false;
        }
    }
    return true;
}

static void *load_model(void *type) {
    g_autofree char *path =
        g_strdup_printf("server/protocol/shapes/%s.json", ((const ShapeType *)type)->name);
    g_autoptr(cJSON) json = json_embedded(path);
    g_auto(Reader) reader = reader_new(NULL);
    Error error;
    const Shape *shape = shape_from_json(&reader, json, &error);
    if (!shape) {
        g_error("%s: %s: %s", path, error.path, error.message);
    }
    return (void *)shape_ref(shape);
}

/* Adds what a node holds but does not spell out. */
static bool complete(Tree *tree, Shape *model) {
    static GOnce models[SHAPE_KIND_COUNT];
    const ShapeType *type = &shape_types[model->kind];
    if (type->holds == SHAPE_HOLDS_MODEL) {
        const Shape **child = reader_alloc(tree->reader, 1, sizeof(Shape *));
        *child = g_once(&models[model->kind], load_model, (void *)type);
        model->children = child;
        model->child_count = 1;
    }
    if (type->holds == SHAPE_HOLDS_TEXT) {
        return shape_find_fonts(tree->reader, model, tree->error);
    }
    return type->holds != SHAPE_HOLDS_ASSET || shape_find_picture(tree->reader, model, tree->error);
}

static int read_kind(const cJSON *json, Error *error) {
    Names names = NAMES(shape_types, SHAPE_KIND_COUNT);
    if (cJSON_IsString(json)) {
        return names_choose(names, json, "shape", ERROR_UNKNOWN_SHAPE, error);
    }
    if (!cJSON_IsObject(json)) {
        error_set(error, ERROR_BAD_VALUE, "",
                  "a shape is \"sphere\" or {\"type\": \"sphere\", ...}");
        return -1;
    }
    /* In any case, so that "Type" is later refused as a misspelling. */
    const cJSON *type = cJSON_GetObjectItem(json, "type");
    if (!type) {
        error_set(error, ERROR_MISSING_FIELD, "type", "a shape needs a 'type', such as \"text\"");
        return -1;
    }
    int kind = names_choose(names, type, "shape", ERROR_UNKNOWN_SHAPE, error);
    if (kind < 0) {
        error_within(error, "type");
    }
    return kind;
}

static const Shape *read_node(Tree *tree, const cJSON *json) {
    if (tree->depth == LIMIT_SHAPE_DEPTH || tree->nodes == LIMIT_SHAPE_NODES) {
        const bool deep = tree->depth == LIMIT_SHAPE_DEPTH;
        error_set(tree->error, ERROR_LIMIT, "",
                  deep ? "a shape may be at most %d deep" : "a shape may have at most %d nodes",
                  deep ? LIMIT_SHAPE_DEPTH : LIMIT_SHAPE_NODES);
        return NULL;
    }
    const int kind = read_kind(json, tree->error);
    if (kind < 0) {
        return NULL;
    }
    if (kind == SHAPE_VIDEO && tree->depth > 0) {
        error_set(tree->error, ERROR_BAD_VALUE, "",
                  "a video cannot be part of another shape; spawn it as an object of its own");
        return NULL;
    }
    Shape model = shape_default((ShapeKind)kind);
    tree->nodes++;
    tree->depth++;
    const bool read = read_fields(tree, json, &model) && complete(tree, &model);
    tree->depth--;
    return read ? reader_shape(tree->reader, &model) : NULL;
}

const Shape *shape_from_json(Reader *reader, const cJSON *json, Error *error) {
    const Shape *shape = read_node(&(Tree){.reader = reader, .error = error}, json);
    if (shape && shape->pieces > LIMIT_SHAPE_PIECES) {
        error_set(error, ERROR_LIMIT, "",
                  "with every copy counted, a shape may have at most %d pieces; repeat fewer times",
                  LIMIT_SHAPE_PIECES);
        return NULL;
    }
    return shape;
}
