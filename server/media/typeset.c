#include "media/typeset.h"

#include "media/font_name.h"
#include "media/pasted.h"

enum {
    LAYOUT_EM = 100 /* pixels; small enough that the longest line fits Pango's integers */
};

static PangoLayout *new_layout(PangoFontMap *fonts) {
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    return layout;
}

/* Of the asset that `font` names, or NULL. */
static const PangoFontDescription *named_face(const Shape *text, const FontCase *fonts) {
    for (size_t i = 0; i < text->file_count; i++) {
        if (text->files[i].named && font_case_face(fonts, i)) {
            return font_case_face(fonts, i);
        }
    }
    return NULL;
}

static PangoFontDescription *font_of(const Shape *text, const FontCase *fonts) {
    const PangoFontDescription *face = named_face(text, fonts);
    PangoFontDescription *font =
        face ? pango_font_description_copy(face) : font_name_describe(fonts, text->font);
    const int weight = (int)shape_number(text, TEXT_WEIGHT);
    if (weight > 0) {
        pango_font_description_set_weight(font, MAX(weight, PANGO_WEIGHT_THIN));
    }
    pango_font_description_set_absolute_size(font, LAYOUT_EM * PANGO_SCALE);
    return font;
}

/* Pango swaps left and right in a paragraph that is written from right to left. */
static PangoAlignment alignment_of(const Shape *text, PangoLayout *layout) {
    if (text->options[TEXT_ALIGN] == TEXT_ALIGN_CENTER) {
        return PANGO_ALIGN_CENTER;
    }
    const bool leftward =
        pango_layout_get_line_readonly(layout, 0)->resolved_dir == PANGO_DIRECTION_RTL;
    return (text->options[TEXT_ALIGN] == TEXT_ALIGN_LEFT) == leftward ? PANGO_ALIGN_RIGHT
                                                                      : PANGO_ALIGN_LEFT;
}

PangoLayout *typeset(const Shape *text, double *capital) {
    const FontCase *fonts = font_case_open(text->files, text->file_count);
    PangoLayout *layout = new_layout(font_case_map(fonts));
    g_autoptr(PangoFontDescription) font = font_of(text, fonts);
    pango_layout_set_font_description(layout, font);

    PangoRectangle ink;
    pango_layout_set_text(layout, "H", -1);
    pango_layout_get_extents(layout, &ink, NULL);
    *capital = ink.height > PANGO_SCALE ? ink.height : 0.7 * LAYOUT_EM * PANGO_SCALE;

    g_autofree char *clean = pasted_clean(text->text);
    pango_layout_set_text(layout, clean, -1);
    const double widest = shape_number(text, TEXT_WIDTH) / shape_number(text, TEXT_SIZE) * *capital;
    if (widest > 0 && text->options[TEXT_FIT] == TEXT_FIT_WRAP) {
        pango_layout_set_width(layout, (int)MIN(widest, 1 << 29));
    }
    if (shape_number(text, TEXT_LINE_SPACING) != 1) {
        pango_layout_set_line_spacing(layout, shape_number(text, TEXT_LINE_SPACING));
    }
    pango_layout_set_alignment(layout, alignment_of(text, layout));
    return layout;
}

void typeset_find_missing(const Shape *text, GString *missing) {
    double capital = 0;
    g_autoptr(PangoLayout) layout = typeset(text, &capital);
    for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next) {
        for (const GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next) {
            const PangoGlyphString *glyphs = ((PangoGlyphItem *)run->data)->glyphs;
            for (int i = 0; i < glyphs->num_glyphs; i++) {
                const PangoGlyph glyph = glyphs->glyphs[i].glyph;
                const gunichar character = glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
                if (glyph & PANGO_GLYPH_UNKNOWN_FLAG && g_unichar_validate(character) &&
                    !g_utf8_strchr(missing->str, -1, character)) {
                    g_string_append_unichar(missing, character);
                }
            }
        }
    }
}

bool typeset_has_font(const Shape *text) {
    const FontCase *fonts = font_case_open(text->files, text->file_count);
    return named_face(text, fonts) || font_name_is_installed(fonts, text->font);
}
