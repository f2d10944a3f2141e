#include "protocol/unknown_field.h"

#include "core/misplaced.h"

static void offer_params(Spelling *spelling, const ParamTable *table) {
    for (size_t i = 0; i < table->count; i++) {
        spelling_offer(spelling, table->rows[i].name);
    }
}

/* The likeliest of the parameters that the command could set. */
static Spelling spell_as_param(const Catalog *catalog, const cJSON *command, const char *word) {
    Spelling spelling = {.word = word, .by_parts = true};
    const char *effect = json_text_at(command, "effect");
    if (g_strcmp0(json_text_at(command, "name"), "stage") == 0) {
        offer_params(&spelling, &stage_params);
        return spelling;
    }
    offer_params(&spelling, &common_params);
    for (size_t i = 0; i < catalog->count; i++) {
        if (!effect || g_str_equal(effect, catalog->types[i]->name)) {
            offer_params(&spelling, &catalog->types[i]->own);
        }
    }
    return spelling;
}

static void offer_names(Spelling *spelling, Names names) {
    for (size_t i = 0; i < names.count; i++) {
        spelling_offer(spelling, names_at(names, i));
    }
}

/* NULL if it belongs nowhere else. */
static char *find_home(const Catalog *catalog, const cJSON *command, Names own,
                       const Spelling *field) {
    const char *word = field->word;
    const bool has_params = names_find(own, "params") >= 0;
    const bool has_shape = names_find(own, "shape") >= 0;
    const Spelling param = spell_as_param(catalog, command, word);
    if (has_params && g_strcmp0(param.best, word) == 0) {
        return g_strdup_printf("; it belongs in 'params', as in \"params\": {\"%s\": ...}", word);
    }
    if (has_shape && misplaced_is_shape_field(word)) {
        const char *type = g_str_equal(word, "text") || g_str_equal(word, "font") ? "\"text\""
                           : g_str_equal(word, "asset")                           ? "\"image\""
                                                                                  : "...";
        return g_str_equal(word, "type")
                   ? g_strdup("; a shape's type belongs in 'shape', and a fire's is its 'effect'")
                   : g_strdup_printf("; it belongs in 'shape', as in \"shape\": {\"type\": %s, "
                                     "\"%s\": ...}",
                                     type, word);
    }
    if (!has_params || field->best) {
        return NULL;
    }
    if (g_str_equal(word, "shape") || misplaced_is_shape_field(word)) {
        return g_strdup("; to change a shape, send `morph` with a 'shape'");
    }
    return param.best ? g_strdup_printf("; did you mean '%s'? That belongs in 'params'", param.best)
                      : NULL;
}

void unknown_field_explain(const Catalog *catalog, const cJSON *command, Names own, Names beside,
                           Error *error) {
    const cJSON *member = json_at(command, error->path);
    if (!member) {
        return;
    }
    Spelling field = {.word = member->string};
    offer_names(&field, own);
    offer_names(&field, beside);
    g_autofree char *home = find_home(catalog, command, own, &field);
    const bool of_cue =
        field.best && !home && names_find(beside, "at") >= 0 && names_find(beside, field.best) >= 0;
    error_set(error, ERROR_UNKNOWN_FIELD, member->string, "%s has no field '%.64s'%s",
              of_cue ? "a cue" : cJSON_GetStringValue(cJSON_GetObjectItem(command, "cmd")),
              member->string, home ? home : spelling_hint(&field));
}
