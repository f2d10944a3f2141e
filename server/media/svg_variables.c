#include "media/svg_tree.h"

#include <string.h>

enum {
    NESTING_MAX = 8
};

typedef struct {
    GRegex *use;
    GHashTable *values; /* from the style sheets, by name */
    const xmlNode *element;
} Variables;

/* The first stands, since later ones are for a dark theme or a hover. */
static void gather(const char *sheet, GHashTable *values) {
    g_autoptr(GRegex) definition = g_regex_new("(?<![\\w-])(--[\\w-]+)\\s*:([^;{}]*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(definition, sheet, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (!g_hash_table_contains(values, name)) {
            g_hash_table_insert(values, g_strdup(name), g_strstrip(g_match_info_fetch(match, 2)));
        }
    }
}

/* One that only the web page round the SVG defines is nearly always a colour. */
static gboolean put_value(const GMatchInfo *match, GString *result, void *user) {
    const Variables *self = user;
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *fallback = g_match_info_fetch(match, 2);
    g_autofree char *own = svg_inherited(self->element, name);
    const char *value = own ? own : g_hash_table_lookup(self->values, name);
    g_string_append(result, value ? value : fallback && *fallback ? fallback : "currentColor");
    return FALSE;
}

static void resolve(const Variables *self, void *node) {
    g_autofree char *text = svg_text(node);
    for (int round = 0; round < NESTING_MAX && text && strstr(text, "var("); round++) {
        g_autofree char *before = text;
        text = g_regex_replace_eval(self->use, before, -1, 0, 0, put_value, (void *)self, NULL);
        svg_set_text(node, text ? text : before);
    }
}

void svg_resolve_variables(xmlNode *root) {
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (xmlNode *element = root; element; element = svg_next(element)) {
        if (svg_is(element, "style")) {
            g_autofree char *sheet = svg_text(element);
            gather(sheet, values);
        }
    }
    g_autoptr(GRegex) use =
        g_regex_new("var\\(\\s*(--[\\w-]+)\\s*(?:,\\s*((?:[^()]++|\\((?2)\\))*))?\\)", 0, 0, NULL);
    for (xmlNode *element = root; element; element = svg_next(element)) {
        const Variables self = {use, values, element};
        for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
            resolve(&self, attribute);
        }
        if (svg_is(element, "style")) {
            resolve(&self, element);
        }
    }
}
