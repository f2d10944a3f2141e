/* An SVG as a tree, and the passes over it. Private to svg_mend(). */
#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <stdbool.h>

static inline bool svg_is(const xmlNode *node, const char *name) {
    return node && node->type == XML_ELEMENT_NODE && xmlStrEqual(node->name, BAD_CAST name);
}

/* The element after it in the file, or NULL. */
xmlNode *svg_next(xmlNode *element);

/* The text of an element or an attribute; "" for NULL. The caller frees it. */
char *svg_text(const void *node);
void svg_set_text(void *node, const char *text);

/* As the element or the nearest one round it sets it, by its `style` or an attribute; else NULL.
 * The caller frees it. */
char *svg_inherited(const xmlNode *element, const char *property);

/* Puts each CSS variable's value in the place of its var(). */
void svg_resolve_variables(xmlNode *root);

/* Widens strokes that are too fine to leave a trace in any pixel, as a laser cutter's are. */
void svg_widen_strokes(xmlNode *root);

/* Turns a flowRoot, which is Inkscape's text in a frame, into lines of plain text. */
void svg_unflow(xmlNode *flow);
