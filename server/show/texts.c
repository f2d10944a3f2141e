/* Finds the cues whose text will not look as it was written. */
#include "protocol/shape_files.h"
#include "protocol/shape_review.h"
#include "show/reading.h"

enum {
    GLYPHS_NAMED = 12
};

typedef struct {
    GArray *warnings;
    const ShowFile *file;
    const Cue *cue;
    GHashTable *seen; /* each font and text that has been laid out */
    size_t most_texts;
} ShowReview;

static void warn(const ShowReview *review, const char *path, const char *message) {
    ShowFault warning = {.file = review->file, .cue = review->cue->item, .may_pass = true};
    error_set(&warning.error, ERROR_NOT_FOUND, path, "%s", message);
    g_array_append_val(review->warnings, warning);
}

static char *describe_glyphs(const char *glyphs) {
    GString *words = g_string_new("no font has");
    const char *at = glyphs;
    for (int i = 0; *at && i < GLYPHS_NAMED; i++, at = g_utf8_next_char(at)) {
        g_string_append_unichar(g_string_append_c(words, ' '), g_utf8_get_char(at));
    }
    g_string_append_printf(words, "%s, so a box burns for each; install or upload a font that does",
                           *at ? " and more" : "");
    return g_string_free(words, FALSE);
}

static void review_shape(const ShowReview *review, const Shape *shape, const char *path) {
    for (size_t i = 0; i < shape->child_count; i++) {
        review_shape(review, shape->children[i], path);
    }
    if (shape->kind != SHAPE_TEXT || shape_text_is_plain(shape) ||
        g_hash_table_size(review->seen) >= review->most_texts ||
        !g_hash_table_add(review->seen, g_strconcat(shape->font, "\n", shape->text, NULL))) {
        return;
    }
    g_autoptr(GString) glyphs = g_string_new(NULL);
    g_autoptr(GPtrArray) fonts = g_ptr_array_new();
    shape_review_texts(shape, glyphs, fonts);
    if (glyphs->len > 0) {
        g_autofree char *message = describe_glyphs(glyphs->str);
        warn(review, path, message);
    }
    if (fonts->len > 0) {
        g_autofree char *message =
            g_strdup_printf("there is no font '%s', so another stands in", shape->font);
        warn(review, path, message);
    }
}

GArray *show_review_texts(const Show *show, size_t most_texts, GHashTable *ids) {
    g_autoptr(GArray) warnings = g_array_new(FALSE, FALSE, sizeof(ShowFault));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Cue *cue = NULL;
    for (size_t i = 0; (cue = timeline_cue(&show->timeline, i)); i++) {
        ShowReview review = {warnings, g_ptr_array_index(show->files, cue->file), cue, seen,
                             most_texts};
        const bool wanted =
            !ids || g_hash_table_contains(ids, GINT_TO_POINTER(show_cue_id(show, cue)));
        Batch steps = wanted && cue->command ? command_steps(cue->command) : (Batch){0};
        for (size_t step = 0; step < steps.count; step++) {
            if (steps.items[step].shape) {
                g_autofree char *path = steps.items == cue->command
                                            ? g_strdup("shape")
                                            : g_strdup_printf("commands[%zu].shape", step);
                review_shape(&review, steps.items[step].shape, path);
            }
        }
    }
    return show_place_faults(show, warnings);
}
