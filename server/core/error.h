/* Why a command was refused. Any thread. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Clients match on these codes' names, so a name never changes. */
typedef enum {
    ERROR_NONE,
    ERROR_BAD_JSON,
    ERROR_UNKNOWN_COMMAND,
    ERROR_UNKNOWN_FIELD,
    ERROR_UNKNOWN_EFFECT,
    ERROR_UNKNOWN_PARAM,
    ERROR_UNKNOWN_SHAPE,
    ERROR_UNKNOWN_PRESET,
    ERROR_MISSING_FIELD,
    ERROR_BAD_VALUE,
    ERROR_OUT_OF_RANGE,
    ERROR_NOT_FOUND,
    ERROR_NAME_IN_USE,
    ERROR_LIMIT,
    ERROR_TOO_LARGE,
    ERROR_BAD_REQUEST,
    ERROR_METHOD_NOT_ALLOWED,
    ERROR_LENGTH_REQUIRED,
    ERROR_UNAUTHORIZED,
    ERROR_FORBIDDEN,
    ERROR_UNAVAILABLE,
    ERROR_STORAGE_FULL,
    ERROR_STORAGE_FAILED,
    ERROR_DAMAGED,
    ERROR_NEWER_VERSION,
    ERROR_BAD_ASSET,
    ERROR_WRONG_STATE,
    ERROR_TOO_SOON,
    ERROR_GUESTS_OFF,
    ERROR_RATE_LIMITED,
    ERROR_CONFLICT,
    ERROR_CODE_COUNT
} ErrorCode;

typedef struct {
    ErrorCode code;
    char path[192];    /* the field at fault, as in "commands[2].params.height"; may be empty */
    char message[512]; /* the cause and how to mend it; valid UTF-8 */
} Error;

/* Fills `error` and returns false, so that a check can end in `return error_set(...)`. */
bool error_set(Error *error, ErrorCode code, const char *path, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Puts a parent in front of the path: "radius" becomes "shape.radius". Returns false. */
bool error_within(Error *error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* As much as fits in `room` bytes with its NUL, as valid UTF-8. */
void text_copy(char *to, size_t room, const char *text);

/* One line of UTF-8, with nothing in it that a terminal would obey. The caller frees it. */
char *text_for_terminal(const char *bytes);

/* "unknown_param" for ERROR_UNKNOWN_PARAM. */
const char *error_code_name(ErrorCode code);
const char *error_code_help(ErrorCode code);
int error_http_status(ErrorCode code);
