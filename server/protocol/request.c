#include "protocol/request.h"

#include "protocol/unknown_field.h"

#include <inttypes.h>
#include <string.h>

/* 2^53 - 1. Past this a double, and so most JSON readers, would change the number. */
static const int64_t ID_MAX = INT64_C(9007199254740991);

size_t command_field_count(const CommandType *type) {
    size_t count = 0;
    while (count < FIELDS_MAX && type->fields[count].name) {
        count++;
    }
    return count;
}

const Field field_when = {
    .name = "when",
    .type = &field_unix_time,
    .min = 1e9f,
    .max = 1e10f,
    .unit = "Unix seconds",
    .help = "The moment to start at, by the system clock. If it has passed, the command takes "
            "effect as if it had come in time."};

CommandSet *command_set_new(void) {
    CommandSet *set = g_new(CommandSet, 1);
    *set = (CommandSet){g_ptr_array_new(), g_ptr_array_new()};
    command_set_add(set, (CommandTable)COMMAND_TABLE(command_types));
    return set;
}

void command_set_add(CommandSet *set, CommandTable table) {
    for (size_t i = 0; i < table.count; i++) {
        g_ptr_array_add(set->types, (void *)&table.rows[i]);
        g_ptr_array_add(set->names, (void *)table.rows[i].name);
    }
}

const CommandType *command_set_find(const CommandSet *set, const char *name) {
    guint index = 0;
    return name && g_ptr_array_find_with_equal_func(set->names, name, g_str_equal, &index)
               ? set->types->pdata[index]
               : NULL;
}

Request command_defaults(const CommandType *type) {
    Request request = type->defaults;
    request.type = type;
    if (type->own_defaults) {
        memcpy(request.own, type->own_defaults, type->own_size);
    }
    return request;
}

static bool is_valid_id(const cJSON *id) {
    if (cJSON_IsString(id)) {
        return strlen(id->valuestring) <= LIMIT_ID_BYTES;
    }
    return cJSON_IsNumber(id) && fabs(id->valuedouble) <= (double)ID_MAX &&
           id->valuedouble == trunc(id->valuedouble);
}

cJSON *request_echo_id(const cJSON *json) {
    const cJSON *id = cJSON_IsObject(json) ? json_at(json, "id") : NULL;
    if (!id || !is_valid_id(id)) {
        return NULL;
    }
    return cJSON_IsString(id) ? cJSON_CreateStringReference(id->valuestring)
                              : json_integer((int64_t)id->valuedouble);
}

cJSON *request_id_schema(void) {
    cJSON *schema = json_literal("{'type':['string','integer'],'maxLength':%d}", LIMIT_ID_BYTES);
    json_put(schema, "minimum", json_integer(-ID_MAX));
    json_put(schema, "maximum", json_integer(ID_MAX));
    return schema;
}

/* Only those that would do are offered. */
static void refuse_command(const CommandSet *set, const cJSON *name, unsigned traits,
                           Error *error) {
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    for (guint i = 0; i < set->types->len; i++) {
        const CommandType *type = set->types->pdata[i];
        if ((type->traits & traits) == traits) {
            g_ptr_array_add(fitting, (void *)type->name);
        }
    }
    names_choose(NAMES(fitting->pdata, fitting->len), name, "command", ERROR_UNKNOWN_COMMAND,
                 error);
    error_within(error, "cmd");
}

/* What it finds may lack the `traits`. */
static const CommandType *read_type(const Reader *reader, const cJSON *json, unsigned traits,
                                    Error *error) {
    if (!cJSON_IsObject(json)) {
        error_set(error, ERROR_BAD_VALUE, "",
                  "a command is a JSON object, such as {\"cmd\": \"clear\"}%s",
                  cJSON_IsArray(json) ? "; to send several at once, use `batch`" : "");
        return NULL;
    }
    /* In any case, so that "CMD" is later refused as a misspelling. */
    const cJSON *name = cJSON_GetObjectItem(json, "cmd");
    if (!name) {
        error_set(error, ERROR_MISSING_FIELD, "cmd",
                  "a command needs 'cmd', as in {\"cmd\": \"clear\"}");
        return NULL;
    }
    const CommandSet *set = reader->vocabulary->commands;
    const CommandType *type = command_set_find(set, cJSON_GetStringValue(name));
    if (!type) {
        refuse_command(set, name, traits, error);
    }
    return type;
}

static bool read_fields(Reader *reader, const cJSON *json, Names beside, Request *request,
                        Error *error) {
    const CommandType *type = request->type;
    size_t count = command_field_count(type);
    const char *keys[FIELDS_MAX + 2];
    for (size_t i = 0; i < count; i++) {
        keys[i] = type->fields[i].name;
    }
    keys[count] = "id";
    keys[count + 1] = "cmd";

    const cJSON *members[FIELDS_MAX + 2] = {0};
    if (!names_sort_members(NAMES(keys, count + 2), json, type->name, members, error)) {
        if (error->code == ERROR_UNKNOWN_FIELD) {
            unknown_field_explain(reader->vocabulary->catalog, json, NAMES(keys, count + 2), beside,
                                  error);
        }
        return false;
    }
    if (members[count] && !is_valid_id(members[count])) {
        return error_set(error, ERROR_BAD_VALUE, "id",
                         "'id' must be a string of at most %d bytes, or a whole number within "
                         "%" PRId64 " of zero",
                         LIMIT_ID_BYTES, ID_MAX);
    }

    for (size_t i = 0; i < count; i++) {
        const Field *field = &type->fields[i];
        if (!members[i] && field->required) {
            return error_set(error, ERROR_MISSING_FIELD, field->name, "%s needs '%s'. %s",
                             type->name, field->name, field->help);
        }
        Reading reading = {reader, field, members[i], error};
        if (members[i] && !field->type->read(&reading, (char *)request + field->offset)) {
            return false;
        }
    }
    return true;
}

static bool read_as(const CommandType *type, Reader *reader, const cJSON *json, Names beside,
                    Request *request, Error *error) {
    *request = command_defaults(type);
    request->command.catalog = reader->vocabulary->catalog;
    if (!read_fields(reader, json, beside, request, error)) {
        return false;
    }
    return !request->command.effect ||
           presets_apply(reader, request->preset, &request->command, error);
}

bool request_read(Reader *reader, const cJSON *json, Request *request, Error *error) {
    const CommandType *type = read_type(reader, json, 0, error);
    return type && read_as(type, reader, json, (Names){0}, request, error);
}

bool request_read_sent(Reader *reader, const cJSON *json, Request *request, Error *error) {
    const CommandType *type = read_type(reader, json, 0, error);
    return type && read_as(type, reader, json,
                           NAMES(&field_when, (type->traits & TRAIT_TIMED) != 0), request, error);
}

bool request_read_change(Reader *reader, const cJSON *json, Names cue_keys, Request *request,
                         Error *error) {
    const CommandType *type = read_type(reader, json, TRAIT_CUE, error);
    if (type && !(type->traits & TRAIT_CUE)) {
        return error_set(error, ERROR_BAD_VALUE, "cmd",
                         "'%s' cannot be a cue, since it does not change the scene", type->name);
    }
    return type && read_as(type, reader, json, cue_keys, request, error);
}

bool request_read_fields(Reader *reader, const char *cmd, const char *name, const cJSON *fields,
                         const char *const *skipped, Request *request, Error *error) {
    if (!cJSON_IsObject(fields)) {
        return error_set(error, ERROR_BAD_VALUE, "",
                         "this must be an object with the fields of `%s`", cmd);
    }
    g_autoptr(cJSON) message = cJSON_CreateObject();
    json_put_text(message, "cmd", cmd);
    json_put_text(message, "name", name);
    for (cJSON *member = fields->child; member; member = member->next) {
        if (!skipped || !g_strv_contains(skipped, member->string)) {
            cJSON_AddItemReferenceToObject(message, member->string, member);
        }
    }
    return request_read(reader, message, request, error);
}

cJSON *command_to_json(const Command *command) {
    const CommandType *type = &command_types[command->kind];
    const Request request = {.command = *command};
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "cmd", type->name);
    for (size_t i = 0; i < command_field_count(type); i++) {
        const Field *field = &type->fields[i];
        json_put(json, field->name,
                 field->type->write(field, (const char *)&request + field->offset));
    }
    return json;
}

static bool read_step(Reader *reader, const cJSON *json, Command *step, Error *error) {
    const CommandType *type = read_type(reader, json, TRAIT_STEP, error);
    if (!type) {
        return false;
    }
    if (!(type->traits & TRAIT_STEP)) {
        return error_set(error, ERROR_BAD_VALUE, "cmd",
                         "'%s' cannot be part of a batch; send it by itself", type->name);
    }
    Request request;
    if (!read_as(type, reader, json, (Names){0}, &request, error)) {
        return false;
    }
    *step = request.command;
    return true;
}

static bool read_commands(const Reading *reading, void *value) {
    const char *name = reading->field->name;
    if (!cJSON_IsArray(reading->json)) {
        return error_set(reading->error, ERROR_BAD_VALUE, name, "'%s' must be an array of commands",
                         name);
    }
    size_t length = (size_t)cJSON_GetArraySize(reading->json);
    if (length > LIMIT_BATCH_VISITS) {
        return error_set(reading->error, ERROR_LIMIT, name, "a batch may hold at most %d commands",
                         LIMIT_BATCH_VISITS);
    }

    Command *steps = reader_alloc(reading->reader, length, sizeof *steps);
    size_t count = 0;
    for (const cJSON *item = reading->json->child; item; item = item->next, count++) {
        if (!read_step(reading->reader, item, &steps[count], reading->error)) {
            return error_within(reading->error, "%s[%zu]", name, count);
        }
    }
    *(Batch *)value = (Batch){steps, count};
    return true;
}

static cJSON *write_commands(const Field *field G_GNUC_UNUSED, const void *value) {
    const Batch *batch = value;
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < batch->count; i++) {
        cJSON_AddItemToArray(array, command_to_json(&batch->items[i]));
    }
    return array;
}

const FieldType field_commands = {"commands", read_commands, write_commands,
                                  .fixed_schema =
                                      "{'type':'array','items':{'$ref':'#/$defs/step'}}"};
