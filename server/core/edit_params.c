#include "core/edit.h"
#include "core/misplaced.h"

/* A command's settings, checked once for all the objects of one effect. */
typedef struct {
    const EffectType *type;
    int indexes[LIMIT_SETTINGS]; /* of each setting's parameter; -1 where the effect has none */
    Value values[LIMIT_SETTINGS];
} CheckedSettings;

static bool check_settings(CheckedSettings *checked, const EffectType *type,
                           const Settings *settings, Error *error) {
    checked->type = type;
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        int index = checked->indexes[i] = effect_param_index(type, setting->name);
        if (index >= 0 && !literal_to_value(&setting->value, effect_param(type, (size_t)index),
                                            &checked->values[i], error)) {
            return error_within(error, "params");
        }
    }
    return true;
}

static void apply_settings(const CheckedSettings *checked, size_t count, Object *object,
                           Timing timing) {
    for (size_t i = 0; i < count; i++) {
        if (checked->indexes[i] >= 0) {
            object_set(object, (size_t)checked->indexes[i], checked->values[i], timing);
        }
    }
}

void edit_offer_params(Spelling *spelling, const ParamTable *table) {
    for (size_t i = 0; i < table->count; i++) {
        spelling_offer(spelling, table->rows[i].name);
    }
}

static bool refuse_param(const char *owner, Spelling *spelling, Error *error) {
    error_set(error, ERROR_UNKNOWN_PARAM, spelling->word, "%s has no parameter '%.64s'%s", owner,
              spelling->word, misplaced_param_hint(spelling));
    return error_within(error, "params");
}

/* Each setting must mean something to at least one of the effects. */
static bool check_all_used(const CheckedSettings *by_effect, size_t count, const Settings *settings,
                           Error *error) {
    for (size_t i = 0; i < settings->count; i++) {
        bool used = false;
        for (size_t p = 0; p < count; p++) {
            used = used || by_effect[p].indexes[i] >= 0;
        }
        if (used) {
            continue;
        }

        Spelling spelling = {.word = settings->items[i].name, .by_parts = true};
        for (size_t p = 0; p < count; p++) {
            edit_offer_params(&spelling, &by_effect[p].type->own);
        }
        edit_offer_params(&spelling, &common_params);
        return refuse_param(count == 1 ? by_effect->type->name : "what the glob matched", &spelling,
                            error);
    }
    return true;
}

bool edit_set_new(Edit *edit, const Command *command, Object *object) {
    CheckedSettings checked;
    if (!check_settings(&checked, object->type, &command->params, edit->error) ||
        !check_all_used(&checked, 1, &command->params, edit->error)) {
        return false;
    }
    apply_settings(&checked, command->params.count, object, (Timing){.start = edit->now});
    return true;
}

/* NULL if a setting does not suit the effect. */
static const CheckedSettings *settings_for(GArray *by_effect, const EffectType *type,
                                           const Settings *settings, Error *error) {
    for (guint i = 0; i < by_effect->len; i++) {
        if (g_array_index(by_effect, CheckedSettings, i).type == type) {
            return &g_array_index(by_effect, CheckedSettings, i);
        }
    }
    g_array_set_size(by_effect, by_effect->len + 1);
    CheckedSettings *checked = &g_array_index(by_effect, CheckedSettings, by_effect->len - 1);
    return check_settings(checked, type, settings, error) ? checked : NULL;
}

bool edit_set_picked(Edit *edit, const Command *command) {
    g_autoptr(GArray) by_effect = g_array_new(FALSE, FALSE, sizeof(CheckedSettings));
    for (guint i = 0; i < edit->picked->len; i++) {
        Slot *slot = edit_picked(edit, i);
        const CheckedSettings *checked =
            settings_for(by_effect, (*slot)->type, &command->params, edit->error);
        if (!checked) {
            return false;
        }
        Object *object = object_copy(*slot, edit->now);
        apply_settings(checked, command->params.count, object, edit_timing(edit, command));
        slots_put(&edit->scene->slots, slot, object);
    }
    return by_effect->len == 0 || check_all_used(&g_array_index(by_effect, CheckedSettings, 0),
                                                 by_effect->len, &command->params, edit->error);
}

bool edit_set_stage(Edit *edit, const Command *command) {
    Stage *stage = edit_stage(edit);
    for (size_t i = 0; i < command->params.count; i++) {
        const Setting *setting = &command->params.items[i];
        int index = param_index(&stage_params, setting->name);
        if (index < 0) {
            Spelling spelling = {.word = setting->name, .by_parts = true};
            edit_offer_params(&spelling, &stage_params);
            return refuse_param("the stage", &spelling, edit->error);
        }
        Value value;
        if (!literal_to_value(&setting->value, &stage_params.rows[index], &value, edit->error)) {
            return error_within(edit->error, "params");
        }
        stage_set(stage, index, value, setting->value.image, edit_timing(edit, command));
    }
    return true;
}
