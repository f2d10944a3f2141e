#include "venue/osc_packet.h"

#include "core/decimal.h"
#include "venue/osc_message.h"
#include "venue/osc_walk.h"

#include <stdlib.h>
#include <string.h>

enum {
    ADDRESS_BYTES = 256
};

typedef struct {
    const Vocabulary *vocabulary;
    GPtrArray *messages;
    size_t commands; /* with those that came to nothing */
    Error fault;     /* of the whole packet */
} PacketReader;

typedef struct {
    const char *address;
    const OscArguments *arguments;
    Time when; /* 0 for at once */
} OscMessage;

static Literal read_argument(lo_type type, lo_arg *argument) {
    if (lo_is_string_type(type)) {
        return (Literal){LITERAL_TEXT, .text = (const char *)argument};
    }
    /* The last is OSC 1.1's impulse. */
    if (type == LO_TRUE || type == LO_FALSE || type == LO_INFINITUM) {
        return (Literal){LITERAL_NUMBER, .numbers = {type != LO_FALSE}};
    }
    double number = lo_is_numerical_type(type) ? (double)lo_hires_val(type, argument) : NAN;
    /* As a float is written, so that 0.1 is not 0.10000000149. */
    number = fabs(number) < 1e6 ? decimal_value((float)number) : number;
    return (Literal){isfinite(number) ? LITERAL_NUMBER : LITERAL_OTHER, .numbers = {number}};
}

static bool read_arguments(lo_message message, OscArguments *arguments, Error *error) {
    const char *types = lo_message_get_types(message);
    lo_arg **values = lo_message_get_argv(message);
    for (int i = 0; types[i]; i++) {
        const Literal value = read_argument((lo_type)types[i], values[i]);
        if (value.kind == LITERAL_OTHER) {
            return error_set(error, ERROR_BAD_VALUE, "",
                             "argument %d, of type %c, is no finite number, string, true or false",
                             i + 1, types[i]);
        }
        if (value.text && !g_utf8_validate(value.text, -1, NULL)) {
            return error_set(error, ERROR_BAD_JSON, "", "argument %d is not UTF-8", i + 1);
        }
        if (arguments->count++ < (int)G_N_ELEMENTS(arguments->items)) {
            arguments->items[i] = value;
        }
    }
    return true;
}

static Message *read_json(const OscArguments *arguments) {
    const char *text = arguments->count == 1 ? arguments->items[0].text : NULL;
    Error error;
    if (!text) {
        error_set(&error, ERROR_BAD_VALUE, "",
                  "cmd takes one string of JSON; quote it, so that spaces do not split it");
    }
    return text ? message_parse(text, strlen(text)) : message_refusal(&error);
}

static void add_command(PacketReader *reader, const OscMessage *osc, const char *path) {
    Message *message = g_str_equal(path, "cmd")
                           ? read_json(osc->arguments)
                           : osc_message_read(path, osc->arguments, reader->vocabulary);
    if (message) {
        message->timed = osc->when != 0;
        message->when = time_to_seconds(osc->when);
        messages_add(reader->messages, osc->address, message);
    }
}

static bool count_command(PacketReader *reader) {
    return ++reader->commands <= OSC_COMMANDS_MAX ||
           error_set(&reader->fault, ERROR_LIMIT, "", "a packet may hold at most %d commands",
                     OSC_COMMANDS_MAX);
}

/* What {a,b} or [a-cx] stands for. `inside` is without the brackets. */
static GStrv choices_of(char bracket, const char *inside) {
    if (bracket == '{') {
        return g_strsplit(inside, ",", -1);
    }
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    for (const unsigned char *at = (const unsigned char *)inside; *at; at++) {
        int first = *at;
        if (at[1] == '-' && at[2]) {
            at += 2;
        }
        for (int letter = first; letter <= *at; letter++) {
            g_strv_builder_add(choices, (char[]){(char)letter, '\0'});
        }
    }
    return g_strv_builder_end(choices);
}

/* Spells out the lists in a pattern. The scene itself knows * and ?. */
static bool expand(PacketReader *reader, const OscMessage *message, const char *path) {
    const char *open = strpbrk(path, "{[");
    const char *close = open ? strchr(open, *open == '{' ? '}' : ']') : NULL;
    g_autofree char *inside = close ? g_strndup(open + 1, (size_t)(close - open - 1)) : NULL;
    g_auto(GStrv) choices = inside && *inside != '!' ? choices_of(*open, inside) : NULL;
    if (!choices || !*choices) {
        add_command(reader, message, path);
        return count_command(reader);
    }
    for (char **choice = choices; *choice; choice++) {
        g_autofree char *one =
            g_strdup_printf("%.*s%s%s", (int)(open - path), path, *choice, close + 1);
        if (!expand(reader, message, one)) {
            return false;
        }
    }
    return true;
}

static bool read_message(void *user, const char *address, lo_message parsed, Time when) {
    PacketReader *reader = user;
    Error error = {0};
    OscArguments arguments = {0};
    if (g_str_equal(address, OSC_REPLY)) {
        return true; /* to answer it could start a loop */
    }
    if (!g_str_has_prefix(address, OSC_ROOT) || strlen(address) > ADDRESS_BYTES ||
        !g_utf8_validate(address, -1, NULL)) {
        error_set(&error, ERROR_UNKNOWN_COMMAND, "",
                  "an address starts with " OSC_ROOT " and is at most %d bytes of UTF-8",
                  ADDRESS_BYTES);
    } else if (read_arguments(parsed, &arguments, &error)) {
        return expand(reader, &(OscMessage){address, &arguments, when}, address + strlen(OSC_ROOT));
    }
    messages_add(reader->messages, address, message_refusal(&error));
    return count_command(reader);
}

GPtrArray *osc_packet_read(const uint8_t *bytes, size_t length, const Vocabulary *vocabulary,
                           Time unix_now) {
    PacketReader reader = {.vocabulary = vocabulary, .messages = messages_new()};
    if (!osc_walk(&(OscWalk){read_message, &reader, unix_now, &reader.fault}, bytes, length)) {
        g_ptr_array_set_size(reader.messages, 0);
        messages_add(reader.messages, "a packet", message_refusal(&reader.fault));
    }
    return reader.messages;
}

GBytes *osc_packet_write(const char *address, const char *text) {
    lo_message message = lo_message_new();
    lo_message_add_string(message, text);
    size_t length = 0;
    void *bytes = lo_message_serialise(message, address, NULL, &length);
    lo_message_free(message);
    return g_bytes_new_with_free_func(bytes, length, free, bytes);
}
