#include "media/pasted.h"

#include <stdbool.h>

enum {
    NEXT_LINE = 0x85,
    LINE_SEPARATOR = 0x2028,
    PARAGRAPH_SEPARATOR = 0x2029,
    FIRST_ANNOTATION = 0xfff9,
    OBJECT_REPLACEMENT = 0xfffc, /* stands for a picture in text that was copied on a Mac */
};

/* Word and PowerPoint write a vertical tab for a line break. */
static bool breaks_line(gunichar character) {
    return (character >= '\n' && character <= '\r') || character == NEXT_LINE ||
           character == LINE_SEPARATOR || character == PARAGRAPH_SEPARATOR;
}

static bool is_stray(gunichar character) {
    return (g_unichar_iscntrl(character) && character != '\t' && !breaks_line(character)) ||
           (character >= FIRST_ANNOTATION && character <= OBJECT_REPLACEMENT);
}

char *pasted_clean(const char *text) {
    GString *clean = g_string_new(NULL);
    size_t end = 0; /* of the last line that shows anything */
    bool shows = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (is_stray(character) || (at[0] == '\r' && at[1] == '\n')) {
            continue;
        }
        if (!breaks_line(character)) {
            g_string_append_unichar(clean, character);
            shows |= !g_unichar_isspace(character) && g_unichar_type(character) != G_UNICODE_FORMAT;
            end = shows ? clean->len : end;
        } else if (end > 0) {
            g_string_append_c(clean, '\n');
            shows = false;
        } else {
            g_string_truncate(clean, 0);
        }
    }
    return g_string_free(g_string_truncate(clean, end), FALSE);
}

gunichar pasted_first_stray(const char *text) {
    for (; *text; text = g_utf8_next_char(text)) {
        if (is_stray(g_utf8_get_char(text))) {
            return g_utf8_get_char(text);
        }
    }
    return 0;
}
