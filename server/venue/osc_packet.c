#include "venue/osc_packet.h"

#include "venue/osc_message.h"

#include <stdlib.h>
#include <string.h>

enum {
    ADDRESS_BYTES = 256
};

/* What other programs send to every target, asked or not: Eos's state, QLab's replies and updates,
 * and the signs of life and the accelerometer of TouchOSC. */
static const char *const CHATTER[] = {"/eos/", "/reply/", "/update/", "/ping", "/accxyz"};

typedef struct {
    const Vocabulary *vocabulary;
    GPtrArray *messages;
    size_t commands; /* with those that came to nothing */
    bool stray;      /* an address that is not ours has been refused */
    Error fault;     /* of the whole packet */
    OscNotes *notes;
} PacketReader;

typedef struct {
    const char *address;
    const OscArguments *arguments;
    Time when; /* 0 for at once */
} OscMessage;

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
        reader->notes->latest = MAX(reader->notes->latest, osc->when);
    }
    if (g_str_equal(path, "go") && osc->arguments->count == 1) {
        const double number = osc_as_number(osc->arguments->items[0]).numbers[0];
        /* The last two are a pressed button of MIDI and of DMX. */
        if (number > 1 && number != 127 && number != 255) {
            reader->notes->cue_number = number;
        }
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

static bool is_chatter(const char *address) {
    for (size_t i = 0; i < G_N_ELEMENTS(CHATTER); i++) {
        if (g_str_has_suffix(CHATTER[i], "/") ? g_str_has_prefix(address, CHATTER[i])
                                              : g_str_equal(address, CHATTER[i])) {
            return true;
        }
    }
    return g_str_equal(address, OSC_REPLY); /* to answer it could start a loop */
}

static bool read_message(void *user, const OscElement *element) {
    PacketReader *reader = user;
    const char *address = element->address;
    const bool ours = g_str_has_prefix(address, OSC_ROOT);
    /* However many of a bundle's messages are for another program, ours have the same room. */
    if (is_chatter(address) || (!ours && reader->stray)) {
        reader->notes->ignored++;
        return true;
    }
    Error error = {0};
    OscArguments arguments = {0};
    reader->stray |= !ours;
    if (!ours || strlen(address) > ADDRESS_BYTES || !g_utf8_validate(address, -1, NULL)) {
        error_set(&error, ERROR_UNKNOWN_COMMAND, "address",
                  "an address starts with " OSC_ROOT " and is at most %d bytes of UTF-8",
                  ADDRESS_BYTES);
    } else if (osc_arguments_read(element, &arguments, &error)) {
        return expand(reader, &(OscMessage){address, &arguments, element->when},
                      address + strlen(OSC_ROOT));
    }
    messages_add(reader->messages, address, message_refusal(&error));
    return count_command(reader);
}

GPtrArray *osc_packet_read(const uint8_t *bytes, size_t length, const Vocabulary *vocabulary,
                           Time unix_now, OscNotes *notes) {
    *notes = (OscNotes){0};
    PacketReader reader = {.vocabulary = vocabulary, .messages = messages_new(), .notes = notes};
    if (!osc_walk(&(OscWalk){read_message, &reader, unix_now, &reader.fault}, bytes, length)) {
        *notes = (OscNotes){0};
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
