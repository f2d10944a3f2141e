#include "protocol/shape_json.h"

#include "protocol/shape_fields.h"
#include "protocol/value_json.h"
#include "json/names.h"

static cJSON *points_to_json(const Shape *path) {
    cJSON *strokes = cJSON_CreateArray();
    cJSON *stroke = NULL;
    for (const PathPoint *point = path->points; point < path->points + path->point_count; point++) {
        if (point->starts_stroke) {
            stroke = cJSON_CreateArray();
            cJSON_AddItemToArray(strokes, stroke);
        }
        cJSON_AddItemToArray(stroke, value_to_json(point->at, PARAM_VECTOR));
    }
    if (strokes->child != stroke) {
        return strokes;
    }
    cJSON_DetachItemViaPointer(strokes, stroke);
    cJSON_Delete(strokes);
    return stroke;
}

static cJSON *children_to_json(const Shape *shape) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < shape->child_count; i++) {
        cJSON_AddItemToArray(list, shape_to_json(shape->children[i]));
    }
    return list;
}

static cJSON *field_to_json(const Shape *shape, const ShapeField *field) {
    switch (field->kind) {
    case SHAPE_FIELD_TEXT:
        return cJSON_CreateStringReference(shape->text);
    case SHAPE_FIELD_FONT:
        return cJSON_CreateStringReference(shape->font);
    case SHAPE_FIELD_ASSET:
        return shape->asset ? cJSON_CreateStringReference(shape->asset) : NULL;
    case SHAPE_FIELD_SOURCE:
        return shape->source ? cJSON_CreateStringReference(shape->source) : NULL;
    case SHAPE_FIELD_POINTS:
        return points_to_json(shape);
    case SHAPE_FIELD_ONE:
        return shape_to_json(shape->children[0]);
    case SHAPE_FIELD_MANY:
        return children_to_json(shape);
    case SHAPE_FIELD_NUMBER:
        return value_to_json(shape->numbers[field->index], field->param->type);
    case SHAPE_FIELD_PLACING:
        return shape->placed ? value_to_json(shape->placing[field->index], field->param->type)
                             : NULL;
    default:
        return field->choice_count > 0 ? cJSON_CreateStringReference(
                                             field->option->choices[shape->options[field->index]])
                                       : cJSON_CreateBool(shape->options[field->index]);
    }
}

cJSON *shape_to_json(const Shape *shape) {
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "type", shape_types[shape->kind].name);
    ShapeField fields[SHAPE_FIELDS_MAX];
    const size_t count = shape_fields(shape->kind, fields);
    for (size_t i = 0; i < count; i++) {
        json_put(json, fields[i].name, field_to_json(shape, &fields[i]));
    }
    return json;
}

static cJSON *describe_field(ShapeKind kind, const ShapeField *field) {
    static const char *const types[] = {
        [SHAPE_FIELD_TEXT] = "string",    [SHAPE_FIELD_FONT] = "string",
        [SHAPE_FIELD_ASSET] = "asset",    [SHAPE_FIELD_POINTS] = "points",
        [SHAPE_FIELD_ONE] = "shape",      [SHAPE_FIELD_MANY] = "shapes",
        [SHAPE_FIELD_OPTION] = "boolean", [SHAPE_FIELD_SOURCE] = "source"};
    if (field->kind == SHAPE_FIELD_NUMBER || field->kind == SHAPE_FIELD_PLACING) {
        return param_describe(field->param);
    }
    const Shape initial = shape_default(kind);
    const bool stocked = shape_stock(kind) && !field->option;
    cJSON *row = cJSON_CreateObject();
    json_put_text(row, "type", field->choice_count > 0 ? "choice" : types[field->kind]);
    json_put(row, "default",
             stocked ? cJSON_Duplicate(shape_stock(kind), true) : field_to_json(&initial, field));
    if (field->choice_count > 0) {
        json_put(row, "choices", names_to_json(NAMES(field->option->choices, field->choice_count)));
    }
    json_put_text(row, "help", field->help);
    return row;
}

cJSON *shapes_describe(void) {
    cJSON *json = cJSON_CreateObject();
    for (ShapeKind kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        cJSON *shape = cJSON_AddObjectToObject(json, shape_types[kind].name);
        json_put_text(shape, "help", shape_types[kind].help);
        cJSON *rows = cJSON_AddObjectToObject(shape, "fields");
        ShapeField fields[SHAPE_FIELDS_MAX];
        const size_t count = shape_fields(kind, fields);
        for (size_t i = 0; i < count; i++) {
            json_put(rows, fields[i].name, describe_field(kind, &fields[i]));
        }
    }
    return json;
}

static cJSON *list_schema(cJSON *item, int most) {
    cJSON *schema = json_literal("{'type':'array','minItems':1,'maxItems':%d}", most);
    json_put(schema, "items", item);
    return schema;
}

static cJSON *points_schema(void) {
    cJSON *schema = cJSON_CreateObject();
    cJSON *forms = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON *stroke = list_schema(param_schema(&shape_point), LIMIT_PATH_POINTS);
    cJSON_AddItemToArray(forms, stroke);
    cJSON_AddItemToArray(forms, list_schema(cJSON_Duplicate(stroke, true), LIMIT_PATH_POINTS));
    return schema;
}

static cJSON *value_schema(const ShapeField *field) {
    static const char any_shape[] = "{'$ref':'#/$defs/shape'}";
    switch (field->kind) {
    case SHAPE_FIELD_POINTS:
        return points_schema();
    case SHAPE_FIELD_ONE:
        return json_literal(any_shape);
    case SHAPE_FIELD_MANY:
        return list_schema(json_literal(any_shape), LIMIT_SHAPE_NODES - 1);
    case SHAPE_FIELD_OPTION:
        return field->choice_count > 0
                   ? names_schema(NAMES(field->option->choices, field->choice_count))
                   : json_literal("{'type':'boolean'}");
    default:
        return json_literal("{'type':'string','pattern':'\\\\S','maxLength':%d}", field->most);
    }
}

static cJSON *kind_schema(ShapeKind kind) {
    cJSON *properties = json_literal("{'type':{'const':'%s'}}", shape_types[kind].name);
    ShapeField fields[SHAPE_FIELDS_MAX];
    const size_t count = shape_fields(kind, fields);
    for (const ShapeField *field = fields; field < fields + count; field++) {
        cJSON *value = field->param ? param_schema(field->param) : value_schema(field);
        json_put_text(value, "description", field->param ? NULL : field->help);
        json_put(properties, field->name, value);
    }

    cJSON *schema = json_closed_schema(properties, shape_types[kind].help);
    json_put(schema, "required", json_literal("['type']"));
    return schema;
}

cJSON *shapes_schema(void) {
    cJSON *schema = cJSON_CreateObject();
    cJSON *forms = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON_AddItemToArray(forms, names_schema(NAMES(shape_types, SHAPE_KIND_COUNT)));
    for (ShapeKind kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        cJSON_AddItemToArray(forms, kind_schema(kind));
    }
    return schema;
}
