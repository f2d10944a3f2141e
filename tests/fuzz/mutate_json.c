/* A mutator for the targets that read JSON. Few changes of a byte get past the parser, so half of
 * its changes put one whole value in the place of another. */
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);

/* clang-format off */
static const char *const VALUES[] = {
    "0", "-0", "1", "-1", "2", "3", "0.001", "0.5", "10", "100", "600", "1e-45", "1e38", "1e999",
    "86400", "31536000", "2147483647", "4294967296", "1800000000", "null", "true", "false", "[]",
    "{}", "[0,0]", "[100,-100,100]", "\"\"", "\"*\"", "\"a\"", "\"stage\"", "\"1:30\"",
    "\"23:59:59;29\"", "\"\\u00e9\\n\"",
};
/* clang-format on */

typedef struct {
    size_t start, end;
} Token;

static size_t string_end(const uint8_t *bytes, size_t length, size_t at) {
    while (++at < length && bytes[at] != '"') {
        at += bytes[at] == '\\';
    }
    return MIN(at + 1, length);
}

static bool is_in_word(uint8_t byte) {
    return g_ascii_isalnum(byte) || byte == '+' || byte == '-' || byte == '.';
}

/* The first string that is no key, or number or word, that ends past `place`. It may be empty. */
static Token value_past(const uint8_t *bytes, size_t length, size_t place) {
    for (size_t start = 0, end = 0; start < length; start = MAX(end, start + 1)) {
        end = bytes[start] == '"' ? string_end(bytes, length, start) : start;
        while (end < length && is_in_word(bytes[end])) {
            end++;
        }
        if (end > MAX(start, place) && (end == length || bytes[end] != ':')) {
            return (Token){start, end};
        }
    }
    return (Token){0};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
    const Token old = value_past(bytes, length, (seed >> 2) % (length + 1));
    const Token other = value_past(bytes, length, (seed >> 16) % (length + 1));
    const char *odd = VALUES[(seed >> 16) % G_N_ELEMENTS(VALUES)];
    const size_t size = seed & 2 ? strlen(odd) : other.end - other.start;
    g_autofree void *value = g_memdup2(seed & 2 ? (const void *)odd : bytes + other.start, size);
    const size_t rest = length - old.end;
    if (seed & 1 || old.end == 0 || size == 0 || old.start + size + rest > room) {
        return LLVMFuzzerMutate(bytes, length, room);
    }
    memmove(bytes + old.start + size, bytes + old.end, rest);
    memcpy(bytes + old.start, value, size);
    return old.start + size + rest;
}
