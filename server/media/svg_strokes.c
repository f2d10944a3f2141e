#include "media/svg_tree.h"

#include <math.h>
#include <string.h>

/* Of the page's longer side. It leaves a faint line, which hairlines.c then finds. */
static const double FINEST_STROKE = 1.0 / 4000;

/* A length in user units; 0 if it is relative, or is none. `end` is left after it. */
static double read_length(const char *text, const char **end) {
    static const struct {
        const char *name;
        double pixels;
    } units[] = {{"", 1},    {"px", 1},         {"pt", 96.0 / 72},
                 {"in", 96}, {"mm", 96 / 25.4}, {"cm", 96 / 2.54}};
    char *unit = NULL;
    const double number = g_ascii_strtod(text, &unit);
    const size_t length = strspn(unit, G_CSET_a_2_z "%");
    *end = unit + length;
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (length == strlen(units[i].name) && strncmp(unit, units[i].name, length) == 0) {
            return number * units[i].pixels;
        }
    }
    return 0;
}

/* The greatest of the numbers in a list from `first` up to `end`, without their signs. */
static double greatest_of(const char *list, int first, int end) {
    double greatest = 0;
    for (int i = 0; i < end; i++) {
        const double number = fabs(read_length(list + strspn(list, " ,\t\r\n"), &list));
        greatest = i >= first ? MAX(greatest, number) : 0;
    }
    return greatest;
}

static double greatest_in(const xmlNode *element, const char *attribute, int first, int end) {
    g_autofree char *list = svg_text(xmlHasProp(element, BAD_CAST attribute));
    return greatest_of(list, first, end);
}

/* About the most that anything within it is enlarged by. A viewBox of its own could be anything. */
static double enlargement(xmlNode *element) {
    g_autofree char *transform = svg_text(xmlHasProp(element, BAD_CAST "transform"));
    g_auto(GStrv) steps = g_strsplit(transform, ")", -1);
    double own = 1;
    for (char **step = steps; *step; step++) {
        const char *numbers = strchr(*step, '(');
        if (numbers && (strstr(*step, "scale") || strstr(*step, "matrix"))) {
            own *= greatest_of(numbers + 1, 0, 4);
        }
    }
    double within = 1;
    for (xmlNode *child = xmlFirstElementChild(element); child;
         child = xmlNextElementSibling(child)) {
        within =
            fmax(within, xmlHasProp(child, BAD_CAST "viewBox") ? INFINITY : enlargement(child));
    }
    return own * within;
}

/* In the text after each `mark`; "" is its start alone. */
static void widen(void *node, const char *mark, double finest) {
    g_autofree char *text = svg_text(node);
    g_autoptr(GString) wider = g_string_new(NULL);
    const char *copied = text;
    for (const char *at = strstr(text, mark); at; at = *mark ? strstr(at, mark) : NULL) {
        at += strlen(mark);
        at += strspn(at, ": ");
        const char *end = NULL;
        const double width = read_length(at, &end);
        if (width > 0 && width < finest) {
            char number[G_ASCII_DTOSTR_BUF_SIZE];
            g_string_append_len(wider, copied, at - copied);
            g_string_append(wider, g_ascii_dtostr(number, sizeof number, finest));
            copied = end;
        }
    }
    if (copied != text) {
        svg_set_text(node, g_string_append(wider, copied)->str);
    }
}

void svg_widen_strokes(xmlNode *root) {
    const double side =
        xmlHasProp(root, BAD_CAST "viewBox")
            ? greatest_in(root, "viewBox", 2, 4)
            : fmax(greatest_in(root, "width", 0, 1), greatest_in(root, "height", 0, 1));
    const double finest = FINEST_STROKE * side / enlargement(root);
    for (xmlNode *element = root; element && isfinite(finest); element = svg_next(element)) {
        widen(xmlHasProp(element, BAD_CAST "stroke-width"), "", finest);
        widen(xmlHasProp(element, BAD_CAST "style"), "stroke-width", finest);
        widen(svg_is(element, "style") ? element : NULL, "stroke-width", finest);
    }
}
