#include "core/effect_type.h"

size_t effect_param_count(const EffectType *type) {
    return COMMON_COUNT + type->own.count;
}

int effect_param_index(const EffectType *type, const char *name) {
    int own = param_index(&type->own, name);
    return own >= 0 ? COMMON_COUNT + own : param_index(&common_params, name);
}

bool effect_param_paces(const EffectType *type, int index) {
    bool paces = index == COMMON_SPEED;
    for (int i = 0; i < type->tempo_count; i++) {
        paces |= index == COMMON_COUNT + type->tempos[i].row;
    }
    return paces;
}
