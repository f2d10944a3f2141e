/* Works out what a misspelt word was meant to be. Any thread. */
#pragma once

#include <stdbool.h>

/* Start with `Spelling spelling = {.word = word}`, then offer every word that would have been
 * right. */
typedef struct {
    const char *word;
    bool by_parts; /* failing a likelier slip, "color" may mean "core_color" */
    const char *best;
    int distance;
    char choices[400];
    bool choices_cut;
    char hint[440];
} Spelling;

/* `candidate` must outlive it. */
void spelling_offer(Spelling *spelling, const char *candidate);

/* The end of a message: "; did you mean 'density'?", else the choices, else "". */
const char *spelling_hint(Spelling *spelling);

/* The end of a message about a string where none may be: to take away its quotes, if it reads
 * as a number, a flag or a list, else "". `text` may be NULL. */
const char *spelling_quotes_hint(const char *text);
