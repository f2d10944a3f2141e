#include "venue/osc_message.h"

#include "core/spelling.h"
#include "venue/osc_param.h"

#include <string.h>

/* One way to call an address: `types` has n for a number and s for a string, and each is put in
 * the field at the same place in `fields`. A string may spell a number, so forms with s come first.
 */
typedef struct {
    const char *types;
    const char *fields[3];
} Form;

typedef struct {
    const char *word;
    bool named; /* whether it follows the name of an object */
    const char *cmd;
    const char *usage;
    Form forms[4];
    const char *flag; /* a field that is true unless an argument says otherwise */
} Verb;

/* Stands for no field: the number is 1 as a button is pressed and 0 as it is let go. */
static const char BUTTON[] = "button";

/* clang-format off */
#define PRESS "nothing, or a button's 1 and 0"
#define PRESS_FORMS {"", {0}}, {"n", {BUTTON}}
static const Verb VERBS[] = {
    {"go", false, "show.go", PRESS, .forms = {PRESS_FORMS}},
    {"play", false, "show.play", PRESS, .forms = {PRESS_FORMS}},
    {"pause", false, "show.pause", PRESS, .forms = {PRESS_FORMS}},
    {"stop", false, "show.stop", PRESS, .forms = {PRESS_FORMS}},
    {"clear", false, "clear", PRESS, .forms = {PRESS_FORMS}},
    {"seek", false, "show.seek", "seconds or a label", .forms = {{"s", {"to"}}, {"n", {"to"}}}},
    {"standby", false, "show.seek", "a label", .forms = {{"s", {"label"}}, {"n", {"label"}}}},
    {"back", false, "show.seek", PRESS, .forms = {PRESS_FORMS}, .flag = "back"},
    {"blackout", false, "blackout", "nothing, or 1 or 0 and perhaps a duration",
     .forms = {{"", {0}}, {"n", {"on"}}, {"nn", {"on", "duration"}}}, .flag = "on"},
    {"master", false, "master", "a level and perhaps a duration",
     .forms = {{"n", {"level"}}, {"nn", {"level", "duration"}}}},
    {"match", false, "match", "x and y", .forms = {{"nn", {"point", "point"}}}},
    {"water", false, "water", "x and y", .forms = {{"nn", {"point", "point"}}}},
    {"steer", true, "steer", "x, y and perhaps a strength, or nothing to let go",
     .forms = {{"", {0}}, {"nn", {"point", "point"}}, {"nnn", {"point", "point", "strength"}}}},
    {"release", true, "steer", PRESS, .forms = {PRESS_FORMS}},
    {"burst", true, "burst", "x and y, " PRESS, .forms = {PRESS_FORMS, {"nn", {"point", "point"}}}},
    {"ignite", true, "ignite", "x and y, " PRESS, .forms = {PRESS_FORMS, {"nn", {"point", "point"}}}},
    {"douse", true, "douse", "x, y and perhaps a radius, " PRESS,
     .forms = {PRESS_FORMS, {"nn", {"point", "point"}}, {"nnn", {"point", "point", "radius"}}}},
    {"morph", true, "morph", "a shape's type and perhaps a duration",
     .forms = {{"s", {"shape"}}, {"sn", {"shape", "duration"}}}},
    {"remove", true, "remove", PRESS, .forms = {PRESS_FORMS}},
};
static const Verb GO_TO_LABEL = {"go", true, "show.go", PRESS, .forms = {PRESS_FORMS}};
static const Verb SIGNAL = {"signal", true, "signal", "a value from 0 to 1, and perhaps a hold",
                            .forms = {{"n", {"value"}}, {"nn", {"value", "hold"}}}};
/* clang-format on */

static Literal argument_for(const Form *form, const OscArguments *arguments, int index) {
    return form->types[index] == 'n' ? osc_as_number(arguments->items[index])
                                     : arguments->items[index];
}

static bool fits(const Form *form, const OscArguments *arguments) {
    bool fitting = form->types && (int)strlen(form->types) == arguments->count;
    for (int i = 0; fitting && i < arguments->count; i++) {
        /* The field itself knows the ways to write a time. */
        fitting =
            g_str_equal(form->fields[i], "duration") ||
            (form->types[i] == 's') == (argument_for(form, arguments, i).kind == LITERAL_TEXT);
    }
    return fitting;
}

static void fill_form(Message *message, const Verb *verb, const Form *form,
                      const OscArguments *arguments) {
    for (int i = 0; i < arguments->count && form->fields[i] != BUTTON; i++) {
        const char *field = form->fields[i];
        Literal value = argument_for(form, arguments, i);
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        if (g_strcmp0(field, verb->flag) == 0) {
            message_set_flag(message, field, value.numbers[0] != 0);
            continue;
        }
        if (g_str_equal(field, "point")) {
            value = osc_as_vector(arguments, 2);
        } else if (g_str_equal(field, "label") && value.kind == LITERAL_NUMBER) {
            /* Desks send a cue's number, such as 12.5, as a number. */
            value = (Literal){LITERAL_TEXT, .text = g_ascii_formatd(number, sizeof number, "%.7g",
                                                                    value.numbers[0])};
        }
        message_set(message, field, value);
    }
}

G_GNUC_PRINTF(2, 3) static Message *refuse(ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Error error;
    error_set(&error, code, "", "%s", words);
    return message_refusal(&error);
}

static Message *new_message(const Vocabulary *vocabulary, const char *cmd, const char *field,
                            const char *name) {
    Message *message = message_new(vocabulary, cmd);
    if (name) {
        message_set(message, field, (Literal){LITERAL_TEXT, .text = name});
    }
    return message;
}

/* `name` goes in that field, unless it is NULL. */
static Message *read_verb(const Verb *verb, const char *field, const char *name,
                          const OscArguments *arguments, const Vocabulary *vocabulary) {
    for (const Form *form = verb->forms; form < verb->forms + G_N_ELEMENTS(verb->forms); form++) {
        if (!fits(form, arguments)) {
            continue;
        }
        if (form->fields[0] == BUTTON && argument_for(form, arguments, 0).numbers[0] == 0) {
            return NULL;
        }
        Message *message = new_message(vocabulary, verb->cmd, field, name);
        if (verb->flag) {
            message_set_flag(message, verb->flag, true);
        }
        fill_form(message, verb, form, arguments);
        return message;
    }
    return refuse(ERROR_BAD_VALUE, "%s takes %s", verb->word, verb->usage);
}

/* "cue/LABEL/go"; else NULL. */
static char *label_in(const char *path) {
    const size_t around = strlen("cue/") + strlen("/go");
    return g_str_has_prefix(path, "cue/") && g_str_has_suffix(path, "/go") && strlen(path) > around
               ? g_strndup(path + strlen("cue/"), strlen(path) - around)
               : NULL;
}

static Message *read_path(const char *path, const OscArguments *arguments,
                          const Vocabulary *vocabulary) {
    g_autofree char *label = label_in(path);
    if (label) {
        return read_verb(&GO_TO_LABEL, "label", label, arguments, vocabulary);
    }
    const char *slash = strchr(path, '/');
    g_autofree char *name = slash ? g_strndup(path, (size_t)(slash - path)) : NULL;
    const char *word = slash ? slash + 1 : path;
    Spelling spelling = {.word = word};
    bool misplaced = false; /* it is a verb, but with a name too many or too few */
    for (size_t i = 0; i < G_N_ELEMENTS(VERBS); i++) {
        if (VERBS[i].named != (name != NULL)) {
            misplaced |= g_str_equal(VERBS[i].word, word);
            continue;
        }
        if (g_str_equal(VERBS[i].word, word)) {
            return read_verb(&VERBS[i], "name", name, arguments, vocabulary);
        }
        spelling_offer(&spelling, VERBS[i].word);
    }
    if (misplaced && (!name || arguments->count == 0)) {
        return refuse(name ? ERROR_MISSING_FIELD : ERROR_UNKNOWN_COMMAND,
                      "the address of %s is " OSC_ROOT "%s%s", word, name ? "" : "NAME/", word);
    }
    if (!name && g_str_equal(word, SIGNAL.word)) {
        return refuse(ERROR_UNKNOWN_COMMAND, "the address of a signal is " OSC_ROOT "signal/NAME");
    }
    if (!name) {
        spelling_offer(&spelling, "cmd");
        return refuse(ERROR_UNKNOWN_COMMAND,
                      "there is no such address; a parameter's is " OSC_ROOT "NAME/PARAM%s",
                      spelling_hint(&spelling));
    }
    return arguments->count > 0 ? osc_param_read(name, word, arguments, vocabulary)
                                : refuse(ERROR_MISSING_FIELD, "a parameter needs a value");
}

/* An object may be called "signal" too, and only the control thread knows whether one is. */
static Message *read_signal(const char *path, const OscArguments *arguments,
                            const Vocabulary *vocabulary) {
    Message *message = read_verb(&SIGNAL, "name", strchr(path, '/') + 1, arguments, vocabulary);
    Message *for_object = read_path(path, arguments, vocabulary);
    if (!for_object) { /* a button that was let go, which does nothing and gets no reply */
        for_object = message_new(vocabulary, "ping");
        for_object->unanswered = true;
    }
    message_add_rival(message, SIGNAL.word, for_object);
    return message;
}

Message *osc_message_read(const char *path, const OscArguments *arguments,
                          const Vocabulary *vocabulary) {
    return g_str_has_prefix(path, "signal/") ? read_signal(path, arguments, vocabulary)
                                             : read_path(path, arguments, vocabulary);
}
