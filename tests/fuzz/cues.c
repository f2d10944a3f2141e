/* A show's text, a NUL, and an edit on each line. After each the text is JSON, with its cues where
 * they are said to be. A refusal changes nothing, and undoing all brings back every cue's bytes. */
#include "show/splice.h"
#include "target.h"

static int id_at(const cJSON *json, const char *key) {
    const double id = cJSON_GetNumberValue(json_at(json, key));
    return id >= 1 && id <= G_MAXINT ? (int)id : 0;
}

static bool apply(Splice *splice, const cJSON *json, cJSON *undo, Error *error) {
    static const char *const names[] = {[CUE_ADD] = "cue.add",
                                        [CUE_SET] = "cue.set",
                                        [CUE_MOVE] = "cue.move",
                                        [CUE_DELETE] = "cue.delete"};
    CueEdit edit = {CUE_ADD,
                    id_at(json, "cue_id"),
                    id_at(json, "before"),
                    json_at(json, "cue"),
                    json_at(json, "was"),
                    json_true_at(json, "followers")};
    while (edit.kind < CUE_DELETE && g_strcmp0(json_text_at(json, "cmd"), names[edit.kind]) != 0) {
        edit.kind++;
    }
    if (edit.kind <= CUE_SET && !edit.cue) {
        return error_set(error, ERROR_MISSING_FIELD, "cue", "the command's row requires it");
    }
    return splice_apply(splice, &edit, undo, error) != 0;
}

static void assert_same_cues(const Script *one, const Script *other) {
    assert_int_equal(one->cues->len, other->cues->len);
    for (size_t i = 0; i < one->cues->len; i++) {
        const ScriptCue *a = script_cue(one, i);
        const ScriptCue *b = script_cue(other, i);
        assert_int_equal(a->length, b->length);
        assert_memory_equal(script_text(one, a), script_text(other, b), a->length);
    }
}

static void assert_reads_back(const Script *edited, const Script *first) {
    g_autoptr(cJSON) json = json_in(edited->text);
    assert_non_null(json);
    g_auto(Script) read = script_new(edited->text);
    assert_same_cues(edited, &read);

    script_inherit_ids(&read, first);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_int_hash, g_int_equal);
    for (size_t i = 0; i < read.cues->len; i++) {
        const int *id = &script_cue(&read, i)->id;
        assert_true(*id == 0 || g_hash_table_add(ids, (void *)id));
    }
}

/* Only such a show is loaded, and so can be edited. */
static bool has_cues(const cJSON *json) {
    const cJSON *cues = json_at(json, "cues");
    bool objects = cJSON_IsObject(json) && cJSON_IsArray(cues);
    for (const cJSON *cue = objects ? cues->child : NULL; cue; cue = cue->next) {
        objects &= cJSON_IsObject(cue) != 0;
    }
    return objects;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    FuzzInput input = {bytes, length};
    g_autoptr(GBytes) text = take_until(&input, '\0');
    g_autoptr(cJSON) show = text ? json_in(text) : NULL;
    if (!has_cues(show)) {
        return 0;
    }
    g_auto(Script) script = script_new(text);
    assert_int_equal(script.cues->len, cJSON_GetArraySize(json_at(show, "cues")));
    int last_id = 0;
    script_give_ids(&script, &last_id);
    g_autoptr(Splice) splice = splice_new(&script, last_id);
    g_autoptr(cJSON) undo = cJSON_CreateArray();
    Error error = {0};
    while (input.length > 0) {
        g_autoptr(GBytes) line = take_until(&input, '\n');
        g_autoptr(cJSON) edit = json_in(line);
        g_auto(Script) before = splice_result(splice);
        const bool applied = apply(splice, edit, undo, &error);
        g_auto(Script) after = splice_result(splice);
        if (applied) {
            assert_reads_back(&after, &script);
        } else {
            assert_explained(&error);
            assert_true(g_bytes_equal(before.text, after.text));
        }
    }
    g_autoptr(cJSON) redo = cJSON_CreateArray();
    undo = json_reread(undo);
    for (const cJSON *edit = undo->child; edit; edit = edit->next) {
        if (!apply(splice, edit, redo, &error)) {
            fail_msg("an edit cannot be undone: %s", error.message);
        }
    }
    g_auto(Script) undone = splice_result(splice);
    assert_same_cues(&undone, &script);
    return 0;
}
