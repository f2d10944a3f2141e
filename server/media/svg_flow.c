#include "media/svg_tree.h"

#include <pango/pangocairo.h>
#include <string.h>

static const double USUAL_FONT_SIZE = 12;
static const double USUAL_LINE_HEIGHT = 1.25;

enum {
    LAYOUT_EM = 100 /* pixels */
};

typedef struct {
    double x, y, width; /* `y` is the top of the next line */
} TextFrame;

static double number_of(const xmlNode *element, const char *attribute) {
    g_autofree char *text = svg_text(xmlHasProp(element, BAD_CAST attribute));
    return g_ascii_strtod(text, NULL);
}

static void set_number(xmlNode *element, const char *attribute, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    xmlSetProp(element, BAD_CAST attribute, BAD_CAST g_ascii_dtostr(text, sizeof text, number));
}

/* In pixels. A bare number counts in `bare` of them, and a percentage in `em`. */
static double length_of(const xmlNode *element, const char *property, double bare, double em) {
    g_autofree char *text = svg_inherited(element, property);
    char *unit = NULL;
    const double number = g_ascii_strtod(text ? text : "", &unit);
    if (g_str_equal(unit, "%") || g_str_equal(unit, "em")) {
        return number * em / (*unit == '%' ? 100 : 1);
    }
    return number * (g_str_equal(unit, "pt") ? 96.0 / 72 : *unit ? 1 : bare);
}

static bool has_value(const xmlNode *element, const char *property, const char *value) {
    g_autofree char *text = svg_inherited(element, property);
    return g_strcmp0(text, value) == 0;
}

static PangoLayout *lay_out(const xmlNode *paragraph, double width_in_ems) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    g_autofree char *family = svg_inherited(paragraph, "font-family");
    pango_font_description_set_family(font, family ? g_strstrip(g_strdelimit(family, "'\"", ' '))
                                                   : "serif");
    pango_font_description_set_absolute_size(font, LAYOUT_EM * PANGO_SCALE);
    if (has_value(paragraph, "font-weight", "bold")) {
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    }
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    g_autofree char *text = svg_text(paragraph);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, g_strdelimit(text, "\n\r\t", ' '), -1);
    if (width_in_ems > 0) {
        pango_layout_set_width(layout, (int)(MIN(width_in_ems, 1000) * LAYOUT_EM * PANGO_SCALE));
    }
    return layout;
}

/* It becomes a text, which keeps its style, with a tspan for each line. */
static void unflow_paragraph(xmlNode *paragraph, TextFrame *frame) {
    double size = length_of(paragraph, "font-size", 1, USUAL_FONT_SIZE);
    size = size > 0 ? size : USUAL_FONT_SIZE;
    double pitch = length_of(paragraph, "line-height", size, size);
    pitch = pitch > 0 ? pitch : USUAL_LINE_HEIGHT * size;
    const bool centred = has_value(paragraph, "text-align", "center") ||
                         has_value(paragraph, "text-anchor", "middle");
    const bool at_end =
        has_value(paragraph, "text-align", "end") || has_value(paragraph, "text-anchor", "end");

    g_autoptr(PangoLayout) layout = lay_out(paragraph, frame->width / size);
    xmlNodeSetName(paragraph, BAD_CAST "text");
    xmlNodeSetContent(paragraph, NULL);
    xmlSetProp(paragraph, BAD_CAST "text-anchor",
               BAD_CAST(centred  ? "middle"
                        : at_end ? "end"
                                 : "start"));
    for (const GSList *each = pango_layout_get_lines_readonly(layout); each; each = each->next) {
        const PangoLayoutLine *line = each->data;
        g_autofree char *words =
            g_strndup(pango_layout_get_text(layout) + line->start_index, line->length);
        xmlNode *span =
            xmlNewTextChild(paragraph, NULL, BAD_CAST "tspan", BAD_CAST g_strchomp(words));
        set_number(span, "x", frame->x + (centred ? frame->width / 2 : at_end ? frame->width : 0));
        set_number(span, "y", frame->y + pitch / 2 + 0.26 * size); /* a usual font's baseline */
        frame->y += pitch;
    }
}

/* A frame of any other shape than a rectangle only loses the wrapping and the place. */
static TextFrame frame_of(xmlNode *region) {
    const xmlNode *shape = xmlFirstElementChild(region);
    return (TextFrame){number_of(shape, "x"), number_of(shape, "y"), number_of(shape, "width")};
}

static void unflow_children(xmlNode *holder, TextFrame *frame) {
    xmlNodeSetName(holder, BAD_CAST "g");
    for (xmlNode *child = xmlFirstElementChild(holder); child;
         child = xmlNextElementSibling(child)) {
        if (svg_is(child, "flowRegion")) {
            *frame = frame_of(child);
            xmlNodeSetName(child, BAD_CAST "defs");
        } else if (svg_is(child, "flowDiv")) {
            unflow_children(child, frame);
        } else if (svg_is(child, "flowPara")) {
            unflow_paragraph(child, frame);
        }
    }
}

void svg_unflow(xmlNode *flow) {
    unflow_children(flow, &(TextFrame){0});
}
