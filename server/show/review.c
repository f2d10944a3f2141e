/* Finds the cues whose text or picture will not look as it was meant to. */
#include "protocol/shape_review.h"
#include "show/reading.h"

enum {
    GLYPHS_NAMED = 12,
    PICTURE_COST = 10, /* in texts */
};

typedef struct {
    GArray *warnings;
    const ShowFile *file;
    const Cue *cue;
    GHashTable *seen; /* each text and picture that has been looked at */
    size_t texts_left;
} ShowReview;

static void warn(const ShowReview *review, const char *path, const Error *cause) {
    ShowFault warning = {review->file, review->cue->item, .may_pass = true, .error = *cause};
    error_within(&warning.error, "%s", path);
    g_array_append_val(review->warnings, warning);
}

/* Takes over `key`. */
static bool is_worth_a_look(ShowReview *review, char *key, size_t cost) {
    const bool worth = g_hash_table_add(review->seen, key) && review->texts_left >= cost;
    review->texts_left -= worth ? cost : 0;
    return worth;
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

static void review_text(const ShowReview *review, const Shape *text, const char *path) {
    g_autoptr(GString) glyphs = g_string_new(NULL);
    g_autoptr(GPtrArray) fonts = g_ptr_array_new();
    Error warning;
    shape_review_texts(text, glyphs, fonts);
    if (glyphs->len > 0) {
        g_autofree char *message = describe_glyphs(glyphs->str);
        error_set(&warning, ERROR_NOT_FOUND, "", "%s", message);
        warn(review, path, &warning);
    }
    if (fonts->len > 0) {
        error_set(&warning, ERROR_NOT_FOUND, "", "there is no font '%s', so another stands in",
                  text->font);
        warn(review, path, &warning);
    }
}

static void review_shape(ShowReview *review, const Shape *shape, const char *path) {
    for (size_t i = 0; i < shape->child_count; i++) {
        review_shape(review, shape->children[i], path);
    }
    if (shape->child_count > 0 || !shape_needs_review(shape)) {
        return;
    }
    const bool text = shape->kind == SHAPE_TEXT;
    char *key = text ? g_strconcat(shape->font, "\n", shape->text, NULL)
                     : g_strdup_printf("%" G_GUINT64_FORMAT, shape->bake_key);
    if (!is_worth_a_look(review, key, text ? 1 : PICTURE_COST)) {
        return;
    }
    Error warning;
    if (!shape_review_node(shape, &warning)) {
        warn(review, path, &warning);
    }
    if (text) {
        review_text(review, shape, path);
    }
}

static void review_step(ShowReview *review, size_t index) {
    const Command *command = review->cue->command;
    const Command *step = &command_steps(command).items[index];
    if (step->shape) {
        g_autofree char *path = command_step_path(command, index, "shape");
        review_shape(review, step->shape, path);
    }
    for (size_t i = 0; i < step->params.count; i++) {
        const Image *image = step->params.items[i].value.image;
        Error warning;
        if (image && is_worth_a_look(review, g_strconcat("/", image->name, NULL), PICTURE_COST) &&
            !background_review(image, &warning)) {
            g_autofree char *path = command_step_path(command, index, "params.background_image");
            warn(review, path, &warning);
        }
    }
}

GArray *show_review(const Show *show, size_t most_texts, GHashTable *ids) {
    g_autoptr(GArray) warnings = g_array_new(FALSE, FALSE, sizeof(ShowFault));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ShowReview review = {warnings, .seen = seen, .texts_left = most_texts};
    for (size_t i = 0; (review.cue = timeline_cue(&show->timeline, i)); i++) {
        const Cue *cue = review.cue;
        const bool wanted =
            !ids || g_hash_table_contains(ids, GINT_TO_POINTER(show_cue_id(show, cue)));
        const size_t count = wanted && cue->command ? command_steps(cue->command).count : 0;
        review.file = show_file(show, cue->file);
        for (size_t step = 0; step < count; step++) {
            review_step(&review, step);
        }
    }
    return show_place_faults(show, warnings);
}
