/* JSON as people wrote it: where in the text something is, and what is wrong with text that does
 * not parse. Every text ends in a NUL. Any thread. */
#pragma once

#include <cJSON.h>
#include <stdbool.h>
#include <stddef.h>

/* A place in a text. Columns count characters. */
typedef struct {
    const char *at;
    long line, column;
} TextPlace;

/* The start, after any byte-order mark. */
TextPlace text_start(const char *text);

/* Moves on to `target`, so that places taken in order cost one pass in all. */
void text_advance(TextPlace *place, const char *target);

const char *json_skip_space(const char *text);

/* For valid JSON: the first item of the array at `value`, and the one after `item`; else NULL. */
const char *json_first_item(const char *value);
const char *json_next_item(const char *item);

/* For valid JSON: just past the value. */
const char *json_value_end(const char *value);

/* For valid JSON: the value of the member whose name is at `key`. */
const char *json_member_value(const char *key);

/* For valid JSON: as far along a path such as "commands[2].params.height" as the value goes. With
 * `key`, it ends at the last member of that name and not at the first one's value. */
const char *json_locate(const char *value, const char *path, bool key);

/* As json_parse(), with the place and the cause apart. */
cJSON *json_parse_placed(const char *text, size_t length, const char **fault, const char **cause);

/* The first fault in the syntax of UTF-8 text, in words, or NULL. */
const char *json_diagnose(const char *text, const char **fault);
