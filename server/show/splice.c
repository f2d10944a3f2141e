#include "show/splice.h"

#include "json/equal.h"
#include "json/layout.h"
#include "json/text.h"

#include <string.h>

typedef struct {
    const char *at;
    size_t length;
} Stretch;

typedef struct {
    int id;
    Stretch gap; /* the comma and the space above it */
    Stretch words;
    uint32_t was;
} Piece;

struct Splice {
    Stretch head, tail; /* all that is before the first cue, and after the last */
    GArray *pieces;
    Stretch gap; /* for a new cue: a comma, and then the margin */
    GStringChunk *made;
    int last_id;
    size_t size; /* that the text had */
};

static Stretch made(const Splice *splice, const char *text) {
    return (Stretch){g_string_chunk_insert(splice->made, text), strlen(text)};
}

/* New cues stand as the first one does, if that starts a line. */
static char *gap_like(const char *text, const char *first) {
    const char *line = first;
    while (line > text && (line[-1] == ' ' || line[-1] == '\t')) {
        line--;
    }
    const bool starts_line = line > text && line[-1] == '\n';
    return g_strdup_printf(",%s%.*s", strstr(text, "\r\n") ? "\r\n" : "\n",
                           starts_line ? (int)(first - line) : 2, starts_line ? line : "  ");
}

/* Opens `[]` up, for a cue to a line. */
static void start_list(Splice *splice, const char *text) {
    const char *inside = json_locate(text_start(text).at, "cues", false) + 1;
    g_autofree char *gap = gap_like(text, text);
    g_autofree char *head = g_strdup_printf("%.*s%s", (int)(inside - text), text, gap + 1);
    g_autofree char *tail =
        g_strdup_printf("%.*s%s", (int)strspn(gap + 1, "\r\n"), gap + 1, json_skip_space(inside));
    splice->gap = made(splice, gap);
    splice->head = made(splice, head);
    splice->tail = made(splice, tail);
}

Splice *splice_new(const Script *script, int last_id) {
    const char *text = g_bytes_get_data(script->text, NULL);
    Splice *splice = g_new(Splice, 1);
    *splice =
        (Splice){.pieces = g_array_sized_new(FALSE, FALSE, sizeof(Piece), script->cues->len + 1),
                 .made = g_string_chunk_new(1024),
                 .last_id = last_id,
                 .size = g_bytes_get_size(script->text)};
    if (script->cues->len == 0) {
        start_list(splice, text);
        return splice;
    }
    splice->head = (Stretch){text, script_cue(script, 0)->start};
    g_autofree char *gap = gap_like(text, text + splice->head.length);
    splice->gap = made(splice, gap);
    const char *end = NULL;
    for (guint i = 0; i < script->cues->len; i++) {
        const ScriptCue *cue = script_cue(script, i);
        const char *words = script_text(script, cue);
        const Piece piece = {cue->id, end ? (Stretch){end, (size_t)(words - end)} : splice->gap,
                             (Stretch){words, cue->length}, i + 1};
        g_array_append_val(splice->pieces, piece);
        end = words + cue->length;
    }
    splice->tail = (Stretch){end, g_bytes_get_size(script->text) - (size_t)(end - text)};
    return splice;
}

void splice_free(Splice *splice) {
    g_array_unref(splice->pieces);
    g_string_chunk_free(splice->made);
    g_free(splice);
}

static Piece *piece_at(const Splice *splice, guint index) {
    return index < splice->pieces->len ? &g_array_index(splice->pieces, Piece, index) : NULL;
}

/* The count of cues, if none has that id. */
static guint index_of(const Splice *splice, int id) {
    guint index = 0;
    while (index < splice->pieces->len && piece_at(splice, index)->id != id) {
        index++;
    }
    return index;
}

static cJSON *parse_given(const cJSON *given, const char *field, Error *error) {
    const char *text = cJSON_GetStringValue(given);
    g_autoptr(cJSON) json =
        text ? json_parse(text, strlen(text), error) : cJSON_Duplicate(given, true);
    if (json && !cJSON_IsObject(json)) {
        error_set(error, ERROR_BAD_VALUE, "", "a cue is a JSON object");
    } else if (json) {
        return g_steal_pointer(&json);
    }
    error_within(error, "%s", field);
    return NULL;
}

static bool check_unchanged(const Piece *piece, const cJSON *was, Error *error) {
    g_autoptr(cJSON) seen = parse_given(was, "was", error);
    g_autoptr(cJSON) written = cJSON_ParseWithLength(piece->words.at, piece->words.length);
    return seen &&
           (json_equal(seen, written) ||
            error_set(error, ERROR_CONFLICT, "was", "someone else has changed this cue meanwhile"));
}

static bool write_words(const Splice *splice, const cJSON *cue, Stretch *words, Error *error) {
    g_autoptr(cJSON) json = parse_given(cue, "cue", error);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!json) {
        return false;
    }
    if (cJSON_IsString(cue)) {
        g_string_append(text, text_start(cue->valuestring).at);
    } else {
        json_lay_out(json, splice->gap.at + 1, text);
    }
    *words = made(splice, g_strstrip(text->str));
    return true;
}

static cJSON *add_undo(cJSON *undo, const char *cmd, int id, const Piece *before) {
    cJSON *command = json_literal("{'cmd':'%s','cue_id':%d}", cmd, id);
    json_put(command, "before", before ? json_integer(before->id) : NULL);
    cJSON_InsertItemInArray(undo, 0, command);
    return command;
}

static void put_words(cJSON *command, const char *key, Stretch words) {
    g_autofree char *text = g_strndup(words.at, words.length);
    cJSON_AddStringToObject(command, key, text);
}

static int add(Splice *splice, const CueEdit *edit, cJSON *undo, Error *error) {
    Piece piece = {.id = edit->id, .gap = splice->gap};
    if (edit->id && (edit->id > splice->last_id || piece_at(splice, index_of(splice, edit->id)))) {
        return error_set(error, ERROR_CONFLICT, "cue_id",
                         "%d is not the id of a cue that has been deleted", edit->id);
    }
    if (!write_words(splice, edit->cue, &piece.words, error)) {
        return 0;
    }
    piece.id = edit->id ? edit->id : ++splice->last_id;
    g_array_insert_val(splice->pieces, index_of(splice, edit->before), piece);
    put_words(add_undo(undo, "cue.delete", piece.id, NULL), "was", piece.words);
    return piece.id;
}

static bool set(const Splice *splice, Piece *piece, const cJSON *cue, cJSON *undo, Error *error) {
    const Stretch old = piece->words;
    if (!write_words(splice, cue, &piece->words, error)) {
        return false;
    }
    piece->was = 0;
    cJSON *command = add_undo(undo, "cue.set", piece->id, NULL);
    put_words(command, "cue", old);
    put_words(command, "was", piece->words);
    return true;
}

static bool waits(const Piece *piece) {
    g_autoptr(cJSON) json = cJSON_ParseWithLength(piece->words.at, piece->words.length);
    return json_at(json, "wait") != NULL;
}

static bool move(Splice *splice, guint first, const CueEdit *edit, cJSON *undo, Error *error) {
    guint end = first + 1;
    while (edit->followers && piece_at(splice, end) && !waits(piece_at(splice, end))) {
        end++;
    }
    const guint target = index_of(splice, edit->before);
    if (target > first && target < end) {
        return error_set(error, ERROR_BAD_VALUE, "before", "that cue is one of those that move");
    }
    const guint place = target == first ? first : target - (target > first ? end - first : 0);
    const Piece *below = piece_at(splice, end);
    const Piece next = below ? *below : (Piece){0};
    g_autofree Piece *moved = g_memdup2(piece_at(splice, first), (end - first) * sizeof(Piece));
    g_array_remove_range(splice->pieces, first, end - first);
    g_array_insert_vals(splice->pieces, place, moved, end - first);

    /* Where it lands it may gain followers, and then each has to go back by itself. */
    const Piece *gained = piece_at(splice, place + end - first);
    const bool as_one = edit->followers && (!gained || waits(gained));
    for (guint i = as_one ? 1 : end - first; i-- > 0;) {
        json_put(add_undo(undo, "cue.move", moved[i].id, next.id ? &next : NULL), "followers",
                 as_one ? cJSON_CreateTrue() : NULL);
    }
    return true;
}

int splice_apply(Splice *splice, const CueEdit *edit, cJSON *undo, Error *error) {
    if (edit->before && !piece_at(splice, index_of(splice, edit->before))) {
        return script_refuse_id(edit->before, "before", error);
    }
    if (edit->kind == CUE_ADD) {
        return add(splice, edit, undo, error);
    }
    const guint index = index_of(splice, edit->id);
    Piece *piece = piece_at(splice, index);
    if (!piece) {
        return script_refuse_id(edit->id, "cue_id", error);
    }
    if (edit->was && !check_unchanged(piece, edit->was, error)) {
        return 0;
    }
    if (edit->kind == CUE_SET) {
        return set(splice, piece, edit->cue, undo, error) ? edit->id : 0;
    }
    if (edit->kind == CUE_MOVE) {
        return move(splice, index, edit, undo, error) ? edit->id : 0;
    }
    put_words(add_undo(undo, "cue.add", edit->id, piece_at(splice, index + 1)), "cue",
              piece->words);
    g_array_remove_index(splice->pieces, index);
    return edit->id;
}

static void append(GString *text, Stretch stretch) {
    g_string_append_len(text, stretch.at, (gssize)stretch.length);
}

Script splice_result(const Splice *splice) {
    GString *text = g_string_sized_new(splice->size);
    GArray *cues = g_array_sized_new(FALSE, FALSE, sizeof(ScriptCue), splice->pieces->len);
    append(text, splice->head);
    for (guint i = 0; i < splice->pieces->len; i++) {
        const Piece *piece = piece_at(splice, i);
        if (i > 0) {
            append(text, piece->gap);
        }
        const ScriptCue cue = {piece->id, (uint32_t)text->len, (uint32_t)piece->words.length,
                               piece->was};
        g_array_append_val(cues, cue);
        append(text, piece->words);
    }
    append(text, splice->tail);
    return (Script){g_string_free_to_bytes(text), cues, 0};
}
