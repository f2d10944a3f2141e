#include "core/error.h"

static const struct {
    const char *name;
    int http_status;
    const char *help;
} codes[ERROR_CODE_COUNT] = {
    [ERROR_NONE] = {"none", 200, "Nothing went wrong."},
    [ERROR_BAD_JSON] = {"bad_json", 400,
                        "The text is not one JSON value in UTF-8, or repeats a key."},
    [ERROR_UNKNOWN_COMMAND] = {"unknown_command", 400, "There is no such command."},
    [ERROR_UNKNOWN_FIELD] = {"unknown_field", 400, "The command or shape has no such field."},
    [ERROR_UNKNOWN_EFFECT] = {"unknown_effect", 400, "There is no such effect."},
    [ERROR_UNKNOWN_PARAM] = {"unknown_param", 400,
                             "The effect or the stage has no such parameter."},
    [ERROR_UNKNOWN_SHAPE] = {"unknown_shape", 400, "There is no such type of shape."},
    [ERROR_UNKNOWN_PRESET] = {"unknown_preset", 400, "The effect has no such preset."},
    [ERROR_MISSING_FIELD] = {"missing_field", 400, "A required field was left out."},
    [ERROR_BAD_VALUE] = {"bad_value", 400, "A value has the wrong type or form."},
    [ERROR_OUT_OF_RANGE] = {"out_of_range", 400, "A number is outside its range."},
    [ERROR_NOT_FOUND] = {"not_found", 404, "There is no such object, stored file or route."},
    [ERROR_NAME_IN_USE] = {"name_in_use", 409, "Another object has that name."},
    [ERROR_LIMIT] = {"limit", 422, "The command would pass one of the server's limits."},
    [ERROR_TOO_LARGE] = {"too_large", 413, "The message is too long."},
    [ERROR_BAD_REQUEST] = {"bad_request", 400, "The transport cannot carry this request."},
    [ERROR_METHOD_NOT_ALLOWED] = {"method_not_allowed", 405,
                                  "The route takes another HTTP method."},
    [ERROR_LENGTH_REQUIRED] = {"length_required", 411, "The request needs a Content-Length."},
    [ERROR_UNAUTHORIZED] = {"unauthorized", 401, "The token is missing or wrong."},
    [ERROR_FORBIDDEN] = {"forbidden", 403,
                         "The request comes from a foreign web page, or is closed to this role."},
    [ERROR_UNAVAILABLE] = {"unavailable", 503, "The server cannot do this now."},
    [ERROR_STORAGE_FULL] = {"storage_full", 507, "The disk is full, and nothing was stored."},
    [ERROR_STORAGE_FAILED] = {"storage_failed", 500,
                              "A file in the state directory cannot be read or written."},
    [ERROR_DAMAGED] = {"damaged", 422, "A stored file is damaged, and has been set aside."},
    [ERROR_NEWER_VERSION] = {"newer_version", 409, "The file's format is from a newer hearth."},
    [ERROR_BAD_ASSET] = {"bad_asset", 422, "The file is not a sound PNG, JPEG, WebP, SVG or font."},
    [ERROR_WRONG_STATE] = {"wrong_state", 409,
                           "The show or the recording is not where this could be done."},
    [ERROR_TOO_SOON] = {"too_soon", 429, "This GO came within the guard time of the last."},
    [ERROR_GUESTS_OFF] = {"guests_off", 403, "The operator has not switched guests on."},
    [ERROR_RATE_LIMITED] = {"rate_limited", 429, "A quota is used up; try again shortly."},
    [ERROR_CONFLICT] = {"conflict", 409, "Someone else has changed it since it was read."},
};

/* Quoting a client's text to a fixed length can cut a character in two. */
static void mend_utf8(char *text) {
    const char *fault = text;
    while (!g_utf8_validate(fault, -1, &fault)) {
        text[fault - text] = '?';
    }
}

void text_copy(char *to, size_t room, const char *text) {
    g_strlcpy(to, text, room);
    mend_utf8(to);
}

bool error_set(Error *error, ErrorCode code, const char *path, const char *format, ...) {
    error->code = code;
    text_copy(error->path, sizeof error->path, path ? path : "");

    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    mend_utf8(error->message);
    return false;
}

bool error_within(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *parent = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *path = g_strconcat(parent, error->path[0] ? "." : "", error->path, NULL);
    text_copy(error->path, sizeof error->path, path);
    return false;
}

char *text_for_terminal(const char *bytes) {
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    GString *line = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const gunichar blank = g_unichar_isspace(character) ? ' ' : '?';
        g_string_append_unichar(line, g_unichar_iscntrl(character) ? blank : character);
    }
    return g_string_free(line, FALSE);
}

const char *error_code_name(ErrorCode code) {
    return codes[code].name;
}

const char *error_code_help(ErrorCode code) {
    return codes[code].help;
}

int error_http_status(ErrorCode code) {
    return codes[code].http_status;
}
