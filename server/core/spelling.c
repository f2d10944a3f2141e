#include "core/spelling.h"

#include "core/limit.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD_MAX = LIMIT_NAME_BYTES,
    EDITS_MAX = 3,
    LETTERS_PER_EDIT = 3,
    FAR = EDITS_MAX + 1
};

static bool same(char a, char b) {
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Counts insertions, deletions, changes and swaps of neighbours; case is free. Gives FAR as soon
 * as the count must pass `most`. */
static int edit_distance(const char *a, const char *b, int most) {
    int a_length = (int)strnlen(a, WORD_MAX + 1);
    int b_length = (int)strnlen(b, WORD_MAX + 1);
    if (a_length > WORD_MAX || b_length > WORD_MAX || abs(a_length - b_length) > most) {
        return FAR;
    }

    int rows[3][WORD_MAX + 1] = {{0}};
    for (int j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (int i = 1; i <= a_length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3];
        const int *two_above = rows[(i + 1) % 3];
        int least = row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int cost = MIN(above[j], row[j - 1]) + 1;
            int changed = above[j - 1] + !same(a[i - 1], b[j - 1]);
            cost = MIN(cost, changed);
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                cost = MIN(cost, two_above[j - 2] + 1);
            }
            row[j] = cost;
            least = MIN(least, cost);
        }
        if (least > most) {
            return FAR;
        }
    }
    return rows[a_length % 3][b_length];
}

static void list_choice(Spelling *spelling, const char *candidate) {
    const char *comma = spelling->choices[0] ? ", " : "";
    if (strlen(spelling->choices) + strlen(comma) + strlen(candidate) >= sizeof spelling->choices) {
        spelling->choices_cut = true;
        return;
    }
    g_strlcat(spelling->choices, comma, sizeof spelling->choices);
    g_strlcat(spelling->choices, candidate, sizeof spelling->choices);
}

/* As "color" is in "core_color". */
static bool is_part(const char *part, const char *whole) {
    const size_t length = strlen(part);
    for (const char *at = whole; at && length > 2; at = strchr(at, '_')) {
        at += *at == '_';
        if (g_ascii_strncasecmp(at, part, length) == 0 && (!at[length] || at[length] == '_')) {
            return true;
        }
    }
    return false;
}

static bool is_kin(const char *word, const char *candidate) {
    word = g_ascii_strcasecmp(word, "colour") == 0 ? "color" : word;
    return is_part(word, candidate) || is_part(candidate, word);
}

void spelling_offer(Spelling *spelling, const char *candidate) {
    if (!spelling->choices_cut) {
        list_choice(spelling, candidate);
    }

    int length = (int)strnlen(spelling->word, WORD_MAX);
    int most = spelling->best && spelling->distance < FAR
                   ? spelling->distance - 1
                   : CLAMP(length / LETTERS_PER_EDIT, 1, EDITS_MAX);
    int distance = edit_distance(spelling->word, candidate, most);
    if (distance <= most) {
        spelling->best = candidate;
        spelling->distance = distance;
    } else if (spelling->by_parts && is_kin(spelling->word, candidate) &&
               (!spelling->best || (spelling->distance == FAR && is_part("core", candidate)))) {
        /* Of a fire's several colours, its core's is the one that people mean. */
        spelling->best = candidate;
        spelling->distance = FAR;
    }
}

const char *spelling_hint(Spelling *spelling) {
    if (spelling->best) {
        g_snprintf(spelling->hint, sizeof spelling->hint, "; did you mean '%s'?", spelling->best);
    } else if (spelling->choices[0]) {
        g_snprintf(spelling->hint, sizeof spelling->hint, "; choose from %s%s", spelling->choices,
                   spelling->choices_cut ? " and more" : "");
    }
    return spelling->hint;
}

const char *spelling_quotes_hint(const char *text) {
    const bool bare =
        text &&
        g_regex_match_simple("^\\s*(-?[0-9.]+|true|false|\\[[-0-9.,\\s]*\\])\\s*$", text, 0, 0);
    return bare ? "; take away the quotes" : "";
}
