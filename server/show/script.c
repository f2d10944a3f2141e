#include "show/script.h"

#include "json/text.h"

Script script_new(GBytes *text) {
    const char *start = g_bytes_get_data(text, NULL);
    Script script = {g_bytes_ref(text), g_array_new(FALSE, FALSE, sizeof(ScriptCue)), 0};
    const char *cues = json_locate(text_start(start).at, "cues", false);
    for (const char *at = *cues == '[' ? json_first_item(cues) : NULL; at;) {
        const char *end = json_value_end(at);
        const ScriptCue cue = {0, (uint32_t)(at - start), (uint32_t)(end - at), 0};
        g_array_append_val(script.cues, cue);
        at = json_next_item(end);
    }
    return script;
}

Script script_copy(const Script *script) {
    return (Script){script->text ? g_bytes_ref(script->text) : NULL,
                    script->cues ? g_array_ref(script->cues) : NULL, script->id};
}

void script_clear(Script *script) {
    g_clear_pointer(&script->text, g_bytes_unref);
    g_clear_pointer(&script->cues, g_array_unref);
}

/* What two cues must share to be taken for one. NULL for a cue that has no such thing. */
typedef GBytes *(*Likeness)(const char *cue, size_t length);

static GBytes *every_byte(const char *cue, size_t length) {
    return g_bytes_new_static(cue, length);
}

static GBytes *members(const char *cue, size_t length, const char *const *keys) {
    g_autoptr(cJSON) json = cJSON_ParseWithLength(cue, length);
    if (!json_text_at(json, keys[0])) {
        return NULL;
    }
    GString *values = g_string_new(NULL);
    for (; *keys; keys++) {
        const char *value = json_text_at(json, *keys);
        g_string_append_printf(values, "%s\n", value ? value : "");
    }
    return g_string_free_to_bytes(values);
}

static GBytes *its_label(const char *cue, size_t length) {
    return members(cue, length, (const char *[]){"label", NULL});
}

static GBytes *what_it_does(const char *cue, size_t length) {
    return members(cue, length, (const char *[]){"cmd", "name", "wait", NULL});
}

typedef struct {
    const Script *script, *earlier;
    guint *origins; /* of each cue: its place in `earlier`, from 1; 0 until it is found */
    bool *taken;    /* by those places */
} Pairing;

static GBytes *likeness_of(Likeness likeness, const Script *script, size_t index) {
    const ScriptCue *cue = script_cue(script, index);
    return likeness(script_text(script, cue), cue->length);
}

/* Of the cues that are left, those that are alike pair off in order. */
static void pair_off(const Pairing *self, Likeness likeness) {
    g_autoptr(GHashTable) first =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree guint *twin = g_new0(guint, self->earlier->cues->len + 1);
    for (guint place = self->earlier->cues->len; place > 0; place--) {
        GBytes *key = self->taken[place] ? NULL : likeness_of(likeness, self->earlier, place - 1);
        if (key) {
            twin[place] = GPOINTER_TO_UINT(g_hash_table_lookup(first, key));
            g_hash_table_insert(first, key, GUINT_TO_POINTER(place));
        }
    }
    for (guint i = 0; i < self->script->cues->len; i++) {
        GBytes *key = self->origins[i] ? NULL : likeness_of(likeness, self->script, i);
        if (key) {
            const guint place = self->origins[i] =
                GPOINTER_TO_UINT(g_hash_table_lookup(first, key));
            self->taken[place] = true;
            g_hash_table_insert(first, key, GUINT_TO_POINTER(twin[place]));
        }
    }
}

void script_inherit_ids(Script *script, const Script *earlier) {
    script->id = earlier->id;
    if (!script->cues || !earlier->cues) {
        return;
    }
    g_autofree guint *origins = g_new0(guint, script->cues->len + 1);
    g_autofree bool *taken = g_new0(bool, earlier->cues->len + 1);
    const Likeness likenesses[] = {every_byte, its_label, what_it_does};
    for (size_t i = 0; i < G_N_ELEMENTS(likenesses); i++) {
        pair_off(&(Pairing){script, earlier, origins, taken}, likenesses[i]);
    }
    for (guint i = 0, above = 0; i < script->cues->len; i++) {
        if (!origins[i] && above < earlier->cues->len && !taken[above + 1]) {
            origins[i] = above + 1;
            taken[origins[i]] = true;
        }
        if (origins[i]) {
            above = origins[i];
            g_array_index(script->cues, ScriptCue, i).id = script_cue(earlier, above - 1)->id;
        }
    }
}

void script_give_ids(Script *script, int *last) {
    for (guint i = 0; script->cues && i < script->cues->len; i++) {
        *last = MAX(*last, script_cue(script, i)->id);
    }
    for (guint i = 0; script->cues && i < script->cues->len; i++) {
        if (!script_cue(script, i)->id) {
            g_array_index(script->cues, ScriptCue, i).id = ++*last;
        }
    }
}

bool script_refuse_id(int id, const char *field, Error *error) {
    return error_set(error, ERROR_NOT_FOUND, field,
                     "the show has no cue with the id %d; it may have been deleted", id);
}
