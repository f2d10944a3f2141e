#include "protocol/message.h"

#include "core/object.h"
#include "protocol/value_json.h"

#include <string.h>

Message *message_of_json(cJSON *json) {
    Message *message = g_new(Message, 1);
    *message = (Message){.json = json};
    return message;
}

Message *message_refusal(const Error *fault) {
    Message *message = message_of_json(NULL);
    message->fault = g_memdup2(fault, sizeof *fault);
    message->bytes += sizeof *fault;
    return message;
}

Message *message_parse(const char *text, size_t length) {
    Error fault;
    cJSON *json = NULL;
    if (length > LIMIT_MESSAGE_BYTES) {
        error_set(&fault, ERROR_TOO_LARGE, "", "a message may be at most %d bytes long",
                  LIMIT_MESSAGE_BYTES);
    } else {
        json = json_parse(text, length, &fault);
    }
    if (!json) {
        return message_refusal(&fault);
    }
    Message *message = message_of_json(json);
    message->bytes += length;
    return message;
}

Message *message_new(const Vocabulary *vocabulary, const char *command) {
    Message *message = message_of_json(NULL);
    message->typed = g_new(Request, 1);
    *message->typed = command_defaults(command_set_find(vocabulary->commands, command));
    message->typed->command.catalog = vocabulary->catalog;
    message->reader = reader_new(vocabulary);
    message->bytes += sizeof(Request);
    return message;
}

void message_add_rival(Message *message, const char *object, Message *rival) {
    message->rival = rival;
    message->rival_object = object;
    message->bytes += rival->bytes;
}

void message_resolve(Message *message, const Scene *scene) {
    g_autoptr(Message) rival = g_steal_pointer(&message->rival);
    const Object *object = rival ? scene_find(scene, message->rival_object) : NULL;
    if (!object) {
        return;
    }
    const Settings params = rival->typed ? rival->typed->command.params : (Settings){0};
    if (params.count > 0 && effect_param_index(object->type, params.items[0].name) < 0) {
        return;
    }
    const Message loser = {
        .typed = message->typed, .reader = message->reader, .fault = message->fault};
    message->typed = rival->typed;
    message->reader = rival->reader;
    message->fault = rival->fault;
    message->unanswered = rival->unanswered;
    *rival = loser;
}

Message *message_steal(Message *message) {
    Message *taken = g_memdup2(message, sizeof *message);
    *message = (Message){.origin = g_steal_pointer(&taken->origin)};
    taken->joined = false;
    return taken;
}

void message_free(void *data) {
    g_autofree Message *message = data;
    if (message->typed) {
        reader_clear(&message->reader);
    }
    if (message->reply) {
        g_string_free(message->reply, TRUE);
    }
    g_clear_pointer(&message->rival, message_free);
    cJSON_Delete(message->json);
    g_free(message->typed);
    g_free(message->fault);
    g_free(message->origin);
}

GPtrArray *messages_new(void) {
    return g_ptr_array_new_with_free_func(message_free);
}

Message *messages_add(GPtrArray *messages, const char *origin, Message *message) {
    message->origin = g_strdup(origin);
    g_ptr_array_add(messages, message);
    return message;
}

/* By the field's own reader, so that a value is checked as it would be in JSON. */
static void set_field(Message *message, const char *name, cJSON *value) {
    const Field *field = message->typed->type->fields;
    while (strcmp(field->name, name) != 0) {
        field++;
    }
    Error fault;
    const Reading reading = {&message->reader, field, reader_keep(&message->reader, value), &fault};
    if (!message->fault && !field->type->read(&reading, (char *)message->typed + field->offset)) {
        message->fault = g_memdup2(&fault, sizeof fault);
    }
}

void message_set(Message *message, const char *field, Literal value) {
    message->bytes += value.text ? strlen(value.text) : 0;
    switch (value.kind) {
    case LITERAL_TEXT:
        set_field(message, field, cJSON_CreateString(value.text));
        break;
    case LITERAL_NUMBER:
        set_field(message, field, cJSON_CreateNumber(value.numbers[0]));
        break;
    default:
        set_field(message, field,
                  cJSON_CreateDoubleArray(value.numbers, value.kind == LITERAL_PAIR ? 2 : 3));
    }
}

void message_set_flag(Message *message, const char *field, bool value) {
    set_field(message, field, cJSON_CreateBool(value));
}

static const char *keep_text(Message *message, const char *text) {
    const size_t size = strlen(text) + 1;
    message->bytes += size;
    return memcpy(reader_alloc(&message->reader, size, 1), text, size);
}

void message_set_param(Message *message, const char *param, Literal value) {
    Setting *setting = reader_alloc(&message->reader, 1, sizeof *setting);
    value.text = value.text ? keep_text(message, value.text) : NULL;
    *setting = (Setting){keep_text(message, param), value};
    message->typed->command.params = (Settings){setting, 1};
}

bool message_starts_blackout(const Message *message) {
    const CommandType *blackout = &command_types[COMMAND_BLACKOUT];
    if (message->typed) {
        return message->typed->type == blackout && message->typed->command.on;
    }
    return g_strcmp0(json_text_at(message->json, "cmd"), blackout->name) == 0 &&
           json_true_at(message->json, "on");
}

static bool check_type(const CommandType *type, Role role, Error *error) {
    return !type || command_allows(type, role) ||
           error_set(error, ERROR_FORBIDDEN, "cmd",
                     "'%s' is closed to a %s; send it with the operator's token", type->name,
                     role_names[role]);
}

static const CommandType *type_of(const CommandSet *commands, const cJSON *json) {
    return command_set_find(commands, cJSON_GetStringValue(cJSON_GetObjectItem(json, "cmd")));
}

static bool check_role(const CommandSet *commands, const cJSON *json, Role role, Error *error) {
    if (role == ROLE_OPERATOR) {
        return true;
    }
    if (!check_type(type_of(commands, json), role, error)) {
        return false;
    }
    const cJSON *steps = cJSON_GetObjectItem(json, "commands");
    int index = 0;
    for (const cJSON *step = steps ? steps->child : NULL; step; step = step->next, index++) {
        if (!check_type(type_of(commands, step), role, error)) {
            return error_within(error, "commands[%d]", index);
        }
    }
    return true;
}

/* Moves any `when` out of the JSON, before the rest is read. */
static bool take_when(Message *message, Error *error) {
    g_autoptr(cJSON) when = cJSON_DetachItemFromObjectCaseSensitive(message->json, field_when.name);
    if (!when) {
        return true;
    }
    if (message->timed || json_at(message->json, field_when.name)) {
        return names_refuse_repeat(field_when.name, error);
    }
    message->timed = true;
    message->when = cJSON_GetNumberValue(when);
    return true;
}

static bool check_when(const Message *message, const Reader *reader, Error *error) {
    const double seconds = message->when;
    return !message->timed || (seconds >= field_when.min && seconds <= field_when.max) ||
           error_set(error, isnan(seconds) ? ERROR_BAD_VALUE : ERROR_OUT_OF_RANGE, "when",
                     "'when' must be a number of seconds since 1970, not milliseconds or a delay; "
                     "here it is now %.3f",
                     time_to_seconds(reader->unix_now));
}

static bool read_typed(const Message *message, Reader *reader, Request *request, Error *error) {
    *request = *message->typed;
    Settings *params = &request->command.params;
    if (params->count == 0) {
        return true;
    }
    Setting *setting = reader_alloc(reader, 1, sizeof *setting);
    *setting = params->items[0];
    params->items = setting;
    return setting_find_image(reader, setting, error) || error_within(error, "params");
}

bool message_read(Message *message, Role role, Reader *reader, Request *request, Error *error) {
    if (message->fault) {
        *error = *message->fault;
        return false;
    }
    if (message->typed) {
        return check_type(message->typed->type, role, error) &&
               check_when(message, reader, error) && read_typed(message, reader, request, error);
    }
    return check_role(reader->vocabulary->commands, message->json, role, error) &&
           take_when(message, error) && check_when(message, reader, error) &&
           request_read_sent(reader, message->json, request, error);
}

bool message_check(const Vocabulary *vocabulary, const cJSON *json, Role role, Error *error) {
    g_auto(Reader) reader = reader_new(vocabulary);
    Request request;
    return check_role(vocabulary->commands, json, role, error) &&
           request_read(&reader, json, &request, error) &&
           (!(request.type->traits & TRAIT_CUE) || command_check_ahead(&request.command, error));
}
