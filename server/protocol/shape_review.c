#include "protocol/shape_review.h"

#include "media/media.h"
#include "media/pasted.h"
#include "media/picture_review.h"
#include "media/typeset.h"
#include "protocol/shape_files.h"

bool shape_needs_review(const Shape *shape) {
    bool needs = shape->kind == SHAPE_TEXT
                     ? !shape_text_is_plain(shape) || pasted_first_stray(shape->text)
                     : shape->kind == SHAPE_IMAGE && shape->asset;
    for (size_t i = 0; i < shape->child_count && !needs; i++) {
        needs = shape_needs_review(shape->children[i]);
    }
    return needs;
}

void shape_review_texts(const Shape *shape, GString *glyphs, GPtrArray *fonts) {
    if (shape->kind == SHAPE_TEXT && !shape_text_is_plain(shape)) {
        typeset_find_missing(shape, glyphs);
        if (!typeset_has_font(shape) &&
            !g_ptr_array_find_with_equal_func(fonts, shape->font, g_str_equal, NULL)) {
            g_ptr_array_add(fonts, shape->font);
        }
    }
    for (size_t i = 0; i < shape->child_count; i++) {
        shape_review_texts(shape->children[i], glyphs, fonts);
    }
}

static bool review_picture(const Image *image, const InkChoice *choice, Error *warning) {
    g_autofree char *words = picture_review_file(image->bytes, image->stamp, choice);
    return !words || error_set(warning, ERROR_BAD_ASSET, "", "'%s' %s", image->name, words);
}

bool shape_review_node(const Shape *node, Error *warning) {
    if (node->kind == SHAPE_IMAGE && node->asset) {
        const InkChoice choice = ink_choice_of(node);
        return review_picture(&(Image){node->asset, node->files[0].bytes, node->files[0].stamp},
                              &choice, warning);
    }
    const gunichar stray = node->kind == SHAPE_TEXT ? pasted_first_stray(node->text) : 0;
    return !stray || error_set(warning, ERROR_BAD_VALUE, "",
                               "the text holds the control character U+%04X, which is left out; "
                               "type it again in place of pasting it",
                               stray);
}

bool background_review(const Image *image, Error *warning) {
    MediaKind kind = MEDIA_PNG;
    return !media_sniff(image->bytes, &kind) || kind != MEDIA_SVG ||
           review_picture(image, NULL, warning);
}

void warning_put(cJSON *reply, const Error *warning) {
    cJSON *warnings = json_at(reply, "warnings");
    warnings = warnings ? warnings : cJSON_AddArrayToObject(reply, "warnings");
    for (const cJSON *told = warnings->child; told; told = told->next) {
        if (g_strcmp0(json_text_at(told, "message"), warning->message) == 0) {
            return;
        }
    }
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "code", error_code_name(warning->code));
    cJSON_AddStringToObject(json, "path", warning->path);
    cJSON_AddStringToObject(json, "message", warning->message);
    cJSON_AddItemToArray(warnings, json);
}
