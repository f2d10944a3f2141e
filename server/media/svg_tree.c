#include "media/svg_tree.h"

xmlNode *svg_next(xmlNode *element) {
    xmlNode *next = xmlFirstElementChild(element);
    for (; !next && element && element->type == XML_ELEMENT_NODE; element = element->parent) {
        next = xmlNextElementSibling(element);
    }
    return next;
}

char *svg_text(const void *node) {
    xmlChar *content = xmlNodeGetContent(node);
    char *text = g_strdup(content ? (const char *)content : "");
    xmlFree(content);
    return text;
}

void svg_set_text(void *node, const char *text) {
    xmlChar *escaped = xmlEncodeSpecialChars(NULL, BAD_CAST text);
    xmlNodeSetContent(node, escaped);
    xmlFree(escaped);
}

static char *declared(const xmlNode *element, const char *property) {
    g_autofree char *style = svg_text(xmlHasProp(element, BAD_CAST "style"));
    g_auto(GStrv) declarations = g_strsplit(style, ";", -1);
    for (char **each = declarations; *each; each++) {
        g_auto(GStrv) parts = g_strsplit(*each, ":", 2);
        if (parts[0] && parts[1] && g_str_equal(g_strstrip(parts[0]), property)) {
            return g_strdup(g_strstrip(parts[1]));
        }
    }
    const xmlAttr *attribute = xmlHasProp(element, BAD_CAST property);
    return attribute ? svg_text(attribute) : NULL;
}

char *svg_inherited(const xmlNode *element, const char *property) {
    char *value = NULL;
    for (; !value && element && element->type == XML_ELEMENT_NODE; element = element->parent) {
        value = declared(element, property);
    }
    return value;
}
