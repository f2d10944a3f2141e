#include "media/svg_mend.h"

#include "media/decoders.h"
#include "media/font_name.h"
#include "media/media.h"
#include "media/svg_tree.h"

#include <libxml/parser.h>
#include <png.h>
#include <string.h>

enum {
    EMBEDDED_SIDE = 4096
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Only the first of each kind, which its `mark` tells. */
G_GNUC_PRINTF(3, 4)
static void add_flaw(GString *flaws, const char *mark, const char *format, ...) {
    if (strstr(flaws->str, mark)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append(flaws, flaws->len > 0 ? "; and it " : "");
    g_string_append_vprintf(flaws, format, arguments);
    va_end(arguments);
}

static GBytes *png_of_webp(GBytes *webp) {
    g_autoptr(Bitmap) bitmap = decode_webp(webp, EMBEDDED_SIDE, &(Error){0});
    if (!bitmap) {
        return NULL;
    }
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = bitmap->width,
                     .height = bitmap->height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *data = g_malloc(size);
    png_image_write_to_memory(&png, data, &size, false, bitmap->rgba, 0, NULL);
    return g_bytes_new_take(data, size);
}

/* A browser goes by the bytes, so programs get away with any label: Photoshop's is "img/png". */
static void relabel_picture(xmlAttr *link, const char *address, GString *flaws) {
    const char *data = strstr(address, "base64,");
    if (!data || strchr(data, '#')) { /* a part of another SVG */
        return;
    }
    g_autofree char *plain = g_uri_unescape_string(data + strlen("base64,"), NULL);
    size_t size = 0;
    uint8_t *decoded = g_base64_decode(plain ? plain : "", &size);
    g_autoptr(GBytes) bytes = g_bytes_new_take(decoded, size);
    MediaKind kind = MEDIA_FONT;
    const bool known = media_sniff(bytes, &kind) && kind != MEDIA_FONT;
    g_autoptr(GBytes) picture = !known               ? NULL
                                : kind == MEDIA_WEBP ? png_of_webp(bytes)
                                                     : g_bytes_ref(bytes);
    if (picture) {
        g_autofree char *base64 =
            g_base64_encode(g_bytes_get_data(picture, NULL), g_bytes_get_size(picture));
        g_autofree char *labelled = g_strconcat(
            "data:", media_type(kind == MEDIA_WEBP ? MEDIA_PNG : kind), ";base64,", base64, NULL);
        svg_set_text(link, labelled);
    } else if (!g_str_has_prefix(address, "data:image/gif")) {
        add_flaw(flaws, "holds a picture",
                 "holds a picture that is not a " MEDIA_PICTURES "; embed it as a PNG");
    }
}

static void mend_link(xmlNode *element, GString *flaws) {
    xmlAttr *link = xmlHasProp(element, BAD_CAST "href");
    g_autofree char *address = g_strstrip(svg_text(link));
    if (g_ascii_strncasecmp(address, "data:", strlen("data:")) == 0) {
        relabel_picture(link, address, flaws);
    } else if (*address && *address != '#') {
        g_autofree char *name = g_path_get_basename(g_strdelimit(address, "\\", '/'));
        add_flaw(flaws, "links to",
                 "links to '%.64s', and an SVG may read no other file; embed that when you export",
                 name);
    }
}

static bool has_words(const xmlNode *element) {
    g_autofree char *text = svg_text(element);
    return *g_strstrip(text) != '\0';
}

static void check_font(const char *families, GString *flaws) {
    g_autofree char *list = g_strdelimit(g_strdup(families), "'\"", ' ');
    if (!strstr(flaws->str, "has text in") && !font_name_is_installed(NULL, list)) {
        list[strcspn(list, ",")] = '\0';
        add_flaw(flaws, "has text in",
                 "has text in '%.64s', which is not installed, so another font stands in; "
                 "convert the text to outlines",
                 g_strstrip(list));
    }
}

static void check_sheet_fonts(xmlNode *root, GString *flaws) {
    g_autoptr(GRegex) family = g_regex_new("font-family\\s*:([^;}]+)", 0, 0, NULL);
    for (xmlNode *element = root; element; element = svg_next(element)) {
        g_autofree char *sheet = svg_text(svg_is(element, "style") ? element : NULL);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(family, sheet, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *families = g_match_info_fetch(match, 1);
            check_font(families, flaws);
        }
    }
}

/* librsvg drops a colour in CSS's newer spaces, which leaves no paint where the root's is "none".
 */
static void mend_paint(xmlNode *element, const char *attribute) {
    static const char *const recent[] = {"oklch(", "oklab(",     "lch(",       "lab(",
                                         "color(", "color-mix(", "light-dark("};
    xmlAttr *paint = xmlHasProp(element, BAD_CAST attribute);
    g_autofree char *color = svg_text(paint);
    for (size_t i = 0; i < G_N_ELEMENTS(recent); i++) {
        if (g_str_has_prefix(color, recent[i])) {
            svg_set_text(paint, "currentColor");
        }
    }
}

static void mend_elements(xmlNode *root, GString *flaws) {
    bool lettered = false;
    for (xmlNode *element = root; element; element = svg_next(element)) {
        mend_paint(element, "fill");
        mend_paint(element, "stroke");
        if (svg_is(element, "image") || svg_is(element, "use") || svg_is(element, "feImage")) {
            mend_link(element, flaws);
        } else if (svg_is(element, "flowRoot")) {
            svg_unflow(element);
        } else if (svg_is(element, "foreignObject") && !svg_is(element->parent, "switch") &&
                   has_words(element)) {
            add_flaw(flaws, "has text as HTML",
                     "has text as HTML, which only a browser draws; convert that to outlines");
        } else if (svg_is(element, "textPath") && has_words(element)) {
            add_flaw(flaws, "has text on a path",
                     "has text on a path, which is not drawn; convert that to outlines");
        } else if (svg_is(element, "text") && has_words(element)) {
            g_autofree char *families = svg_inherited(element, "font-family");
            check_font(families ? families : "serif", flaws);
            lettered = true;
        }
    }
    if (lettered) {
        check_sheet_fonts(root, flaws);
    }
}

static xmlParserInput *load_nothing(const char *address G_GNUC_UNUSED, const char *id G_GNUC_UNUSED,
                                    xmlParserCtxt *parser G_GNUC_UNUSED) {
    return NULL;
}

/* Later errors only follow from the first. */
static void note_error(void *error, const xmlError *cause) {
    if (cause->level == XML_ERR_FATAL && ((Error *)error)->code == ERROR_NONE) {
        g_autofree char *words = g_strdup(cause->message);
        error_set(error, ERROR_BAD_VALUE, "", "the SVG cannot be drawn: line %d: %s", cause->line,
                  g_strstrip(g_strdelimit(words, "\n", ' ')));
    }
}

GBytes *svg_mend(const char *text, size_t size, GString *flaws, Error *error) {
    Error cause = {0};
    xmlSetExternalEntityLoader(load_nothing);
    xmlSetStructuredErrorFunc(&cause, (xmlStructuredErrorFunc)note_error);
    /* Illustrator writes its namespaces and styles as entities. */
    g_autoptr(xmlDoc) document = xmlReadMemory(text, (int)size, NULL, NULL,
                                               XML_PARSE_HUGE | XML_PARSE_NOENT | XML_PARSE_NONET);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlNode *root = xmlDocGetRootElement(document);
    if (!root) {
        error_set(error, ERROR_BAD_VALUE, "", "%s",
                  cause.code ? cause.message : "the SVG cannot be drawn: it is empty");
        return NULL;
    }
    svg_resolve_variables(root);
    svg_widen_strokes(root);
    mend_elements(root, flaws);

    xmlChar *mended = NULL;
    int length = 0;
    xmlDocDumpMemoryEnc(document, &mended, &length, "UTF-8");
    return g_bytes_new_with_free_func(mended, length, xmlFree, mended);
}
