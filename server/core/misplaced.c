#include "core/misplaced.h"

#include "core/shape.h"

bool misplaced_is_shape_field(const char *word) {
    static const char *const held[] = {"type", "text", "font", "asset", "source", "shapes", NULL};
    bool found = g_strv_contains(held, word) || param_index(&shape_placing, word) >= 0;
    for (const ShapeType *type = shape_types; type < shape_types + SHAPE_KIND_COUNT; type++) {
        found |= param_index(&type->numbers, word) >= 0;
        for (int i = 0; i < SHAPE_OPTIONS_MAX; i++) {
            found |= g_strcmp0(type->options[i].name, word) == 0;
        }
    }
    return found;
}

const char *misplaced_param_hint(Spelling *spelling) {
    static const char *const of_command[] = {"duration", "ease",    "name",     "effect", "preset",
                                             "shape",    "replace", "modulate", NULL};
    const char *word = spelling->word;
    if (spelling->best) {
        return spelling_hint(spelling);
    }
    if (g_strv_contains(of_command, word)) {
        return "; it belongs beside 'params', not in it";
    }
    if (param_index(&common_params, word) >= 0) {
        return "; it is an object's, so give that object's name";
    }
    if (param_index(&stage_params, word) >= 0) {
        return "; it is the stage's, so `set` it with \"name\": \"stage\"";
    }
    if (misplaced_is_shape_field(word)) {
        g_snprintf(spelling->hint, sizeof spelling->hint,
                   "; a shape's %s belongs in the 'shape' of a spawn or a morph, and the "
                   "parameters are %s",
                   word, spelling->choices);
        return spelling->hint;
    }
    return spelling_hint(spelling);
}
