#include "media/font_name.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

/* Fontconfig knows the kind of a few dozen families, and takes any other for a sans. */
static const struct {
    const char *pattern, *generic;
} kinds[] = {
    {"mono(?!type|ton)|courier|code\\b|consol|typewriter|menlo|monaco", "monospace"},
    {"sans|gothic|grotes", "sans-serif"},
    {"serif|roman|slab|antiqua|mincho|song|ming|batang|times|garamond|baskerv|bodoni|didot|caslon|"
     "palatino|georgia|cambria|minion|bookman|schoolbook|century|clarendon|rockwell|trajan|cinzel|"
     "playfair|merriweather|\\blora|crimson|cormorant|hoefler|charter|bembo|sabon|goudy|perpetua|"
     "constantia|cochin|copperplate|new york|old ?style|libertine|gentium|spectral|bitter",
     "serif"},
};

/* Any of a list. */
static bool has_family(const FontCase *fonts, const char *list) {
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_font_map_list_families(font_case_map(fonts), &families, &count);
    g_auto(GStrv) names = g_strsplit(list, ",", -1);
    bool found = false;
    for (char **name = names; *name; name++) {
        g_strstrip(*name);
        found |= g_ascii_strcasecmp(*name, "sans-serif") == 0;
        for (int i = 0; i < count && !found; i++) {
            found = g_ascii_strcasecmp(pango_font_family_get_name(families[i]), *name) == 0;
        }
    }
    return found;
}

static PangoFontDescription *parse(const char *name) {
    PangoFontDescription *font = pango_font_description_from_string(name);
#if PANGO_VERSION_CHECK(1, 56, 0)
    /* It takes a word that starts with # for OpenType features, and hangs on a bad one. */
    pango_font_description_unset_fields(font, PANGO_FONT_MASK_FEATURES);
#endif
    return font;
}

static const char *family_of(const PangoFontDescription *font) {
    const char *family = pango_font_description_get_family(font);
    return family ? family : "Sans";
}

/* Pango takes every word at the end that could be a style for one, and so makes "Times New" of
 * "Times New Roman". Here the longest family that is there wins, and else "Roman" stays in it. */
static PangoFontDescription *split_style(const FontCase *fonts, const char *name) {
    PangoFontDescription *font = parse(name);
    const char *shortest = pango_font_description_get_family(font);
    const size_t least = shortest && g_str_has_prefix(name, shortest) ? strlen(shortest) : 0;
    for (size_t length = strlen(name); length > least; length--) {
        g_autofree char *family =
            name[length] == ' ' || !name[length] ? g_strndup(name, length) : NULL;
        const bool roman = family && least > 0 && g_ascii_strcasecmp(family + least, " Roman") == 0;
        if (family && (has_family(fonts, family) || (roman && !has_family(fonts, shortest)))) {
            g_autofree char *parted = g_strconcat(family, ",", name + length, NULL);
            pango_font_description_free(font);
            return parse(parted);
        }
    }
    return font;
}

/* Then it also knows the best stand-in, such as one with the same metrics. */
static bool fontconfig_knows(const char *family) {
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    bool known = false;
    FcChar8 *name = NULL;
    for (int i = 0; !known && FcPatternGetString(pattern, FC_FAMILY, i, &name) == FcResultMatch;
         i++) {
        known = g_str_equal(name, "serif") || g_str_equal(name, "monospace");
    }
    FcPatternDestroy(pattern);
    return known;
}

PangoFontDescription *font_name_describe(const FontCase *fonts, const char *name) {
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    PangoFontDescription *font = split_style(fonts, trimmed);
    if (has_family(fonts, family_of(font)) || fontconfig_knows(family_of(font))) {
        return font;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_regex_match_simple(kinds[i].pattern, family_of(font), G_REGEX_CASELESS, 0)) {
            g_autofree char *list = g_strconcat(family_of(font), ",", kinds[i].generic, NULL);
            pango_font_description_set_family(font, list);
            break;
        }
    }
    return font;
}

bool font_name_is_installed(const FontCase *fonts, const char *name) {
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    g_autoptr(PangoFontDescription) font = split_style(fonts, trimmed);
    return has_family(fonts, family_of(font));
}
