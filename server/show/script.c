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

static GBytes *words_of(const Script *script, const ScriptCue *cue) {
    return g_bytes_new_static(script_text(script, cue), cue->length);
}

/* Fills `origins` with the index of each cue in `earlier`, counted from 1, and marks those taken.
 * Cues that are written the same pair off in order. */
static void match_words(const Script *script, const Script *earlier, guint *origins, bool *taken) {
    g_autoptr(GHashTable) first =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree guint *twin = g_new(guint, earlier->cues->len + 1);
    for (guint number = earlier->cues->len; number > 0; number--) {
        GBytes *words = words_of(earlier, script_cue(earlier, number - 1));
        twin[number] = GPOINTER_TO_UINT(g_hash_table_lookup(first, words));
        g_hash_table_insert(first, words, GUINT_TO_POINTER(number));
    }
    twin[0] = 0;
    for (guint i = 0; i < script->cues->len; i++) {
        GBytes *words = words_of(script, script_cue(script, i));
        origins[i] = GPOINTER_TO_UINT(g_hash_table_lookup(first, words));
        taken[origins[i]] = true;
        g_hash_table_insert(first, words, GUINT_TO_POINTER(twin[origins[i]]));
    }
}

void script_inherit_ids(Script *script, const Script *earlier) {
    script->id = earlier->id;
    if (!script->cues || !earlier->cues) {
        return;
    }
    g_autofree guint *origins = g_new(guint, script->cues->len + 1);
    g_autofree bool *taken = g_new0(bool, earlier->cues->len + 1);
    match_words(script, earlier, origins, taken);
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
