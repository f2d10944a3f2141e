#include "bundle/references.h"

#include "json/text.h"

#include <string.h>

static const struct {
    const char *key;
    ReferenceKind kind;
} keys[] = {
    {"asset", REFERENCE_PICTURE}, {"background_image", REFERENCE_PICTURE},
    {"font", REFERENCE_FONT},     {"text", REFERENCE_WORDS},
    {"preset", REFERENCE_PRESET},
};

typedef struct {
    ReferenceVisitor visit;
    void *user;
    const char *copied; /* how far the text is in `out` */
    GString *out;
    Error *error;
} Renaming;

const Collection *reference_collection(ReferenceKind kind) {
    static const Collection *const collections[] = {[REFERENCE_PICTURE] = &asset_collection,
                                                    [REFERENCE_FONT] = &asset_collection,
                                                    [REFERENCE_PRESET] = &preset_collection,
                                                    [REFERENCE_SHOW] = &show_collection};
    return collections[kind];
}

/* The name of a show in a playlist is a label too, which the list may loop from. */
static bool names_show(const cJSON *parent, const cJSON *json) {
    if (!json->string) {
        return g_strcmp0(parent->string, "playlist") == 0;
    }
    const cJSON *listed =
        g_str_equal(json->string, "loop_from") ? json_at(parent, "playlist") : NULL;
    for (listed = listed ? listed->child : NULL; listed; listed = listed->next) {
        if (cJSON_Compare(listed, json, true)) {
            return true;
        }
    }
    return false;
}

static bool read_reference(const cJSON *parent, const cJSON *json, Reference *reference) {
    *reference = (Reference){REFERENCE_SHOW, json->valuestring, json_text_at(parent, "effect")};
    for (size_t i = 0; json->string && i < G_N_ELEMENTS(keys); i++) {
        if (g_str_equal(json->string, keys[i].key)) {
            reference->kind = keys[i].kind;
            return true;
        }
    }
    return names_show(parent, json);
}

static bool rename_string(Renaming *self, const cJSON *parent, const cJSON *json, const char *at) {
    Reference reference;
    if (!*json->valuestring || !read_reference(parent, json, &reference)) {
        return true;
    }
    const char *name = self->visit(self->user, &reference, self->error);
    if (name && !g_str_equal(name, reference.name)) {
        g_string_append_len(self->out, self->copied, at - self->copied);
        json_flush(cJSON_CreateStringReference(name), self->out);
        self->copied = json_value_end(at);
    }
    return name != NULL;
}

/* Goes through the tree and its text side by side. */
static bool walk(Renaming *self, const cJSON *parent, const char *text) {
    const char *item = json_first_item(text);
    for (const cJSON *json = parent->child; json; json = json->next, item = json_next_item(item)) {
        const char *at = cJSON_IsObject(parent) ? json_member_value(item) : item;
        if (cJSON_IsString(json) ? !rename_string(self, parent, json, at) : !walk(self, json, at)) {
            return false;
        }
    }
    return true;
}

GBytes *references_rename(GBytes *text, ReferenceVisitor visit, void *user, Error *error) {
    size_t length = 0;
    const char *start = g_bytes_get_data(text, &length);
    g_autoptr(cJSON) json = json_parse_file(start, length, error);
    g_autoptr(GString) out = g_string_new(NULL);
    Renaming renaming = {visit, user, start, out, error};
    if (!json || !walk(&renaming, json, json_skip_space(text_start(start).at))) {
        return NULL;
    }
    if (renaming.copied == start) {
        return g_bytes_ref(text);
    }
    g_string_append(out, renaming.copied);
    return g_string_free_to_bytes(g_steal_pointer(&out));
}
