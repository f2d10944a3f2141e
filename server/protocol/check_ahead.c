/* Checks a command that will run later, when the objects that it names may be others. */
#include "core/misplaced.h"
#include "core/name.h"
#include "core/spelling.h"
#include "protocol/request.h"

/* Those that its parameters may be from. */
static GPtrArray *tables_for(const Command *step) {
    GPtrArray *tables = g_ptr_array_new();
    bool stage = !step->effect && name_is_stage(step->name);
    g_ptr_array_add(tables, (void *)(stage ? &stage_params : &common_params));
    for (size_t i = 0; !stage && i < step->catalog->count; i++) {
        const EffectType *type = step->catalog->types[i];
        if (!step->effect || type == step->effect) {
            g_ptr_array_add(tables, (void *)&type->own);
        }
    }
    return tables;
}

static bool refuse_unknown(const Command *step, const GPtrArray *tables, const char *name,
                           const char *path, Error *error) {
    Spelling spelling = {.word = name, .by_parts = true};
    for (guint i = 0; i < tables->len; i++) {
        const ParamTable *table = g_ptr_array_index(tables, i);
        for (size_t row = 0; row < table->count; row++) {
            spelling_offer(&spelling, table->rows[row].name);
        }
    }
    const char *owner = tables->len == 1 ? "the stage" : "any effect";
    return error_set(error, ERROR_UNKNOWN_PARAM, path, "'%.64s' is no parameter of %s%s", name,
                     step->effect ? step->effect->name : owner, misplaced_param_hint(&spelling));
}

static bool check_modulator(const Command *step, const ModulatorSpec *spec, Error *error) {
    g_autoptr(GPtrArray) tables = tables_for(step);
    bool known = !spec->param;
    for (guint i = 0; i < tables->len && !known; i++) {
        known = param_index(tables->pdata[i], spec->param) >= 0;
    }
    return modulator_spec_check(spec, error) &&
           (known || refuse_unknown(step, tables, spec->param, "param", error));
}

static bool check_setting(const Command *step, const GPtrArray *tables, const Setting *setting,
                          Error *error) {
    bool known = false;
    for (guint i = 0; i < tables->len; i++) {
        const ParamTable *table = g_ptr_array_index(tables, i);
        int index = param_index(table, setting->name);
        Value value;
        if (index >= 0 && literal_to_value(&setting->value, &table->rows[index], &value, error)) {
            return true;
        }
        known = known || index >= 0;
    }
    return !known && refuse_unknown(step, tables, setting->name, setting->name, error);
}

static bool check_name(const Command *step, Error *error) {
    if (step->kind == COMMAND_SPAWN) {
        return name_check_new(step->name, error);
    }
    if (step->kind != COMMAND_SET && step->kind != COMMAND_MODULATE && name_is_stage(step->name)) {
        return error_set(error, ERROR_BAD_VALUE, "name", "'stage' takes only `set` and `modulate`");
    }
    return name_check_target(step->name, error);
}

static bool check_step(const Command *step, Error *error) {
    if (step->name && !check_name(step, error)) {
        return false;
    }
    g_autoptr(GPtrArray) tables = step->params.count > 0 ? tables_for(step) : NULL;
    for (size_t i = 0; i < step->params.count; i++) {
        if (!check_setting(step, tables, &step->params.items[i], error)) {
            return error_within(error, "params");
        }
    }
    for (size_t i = 0; i < step->modulators.count; i++) {
        if (!check_modulator(step, &step->modulators.items[i], error)) {
            return error_within(error, "modulate[%zu]", i);
        }
    }
    return step->kind != COMMAND_MODULATE || check_modulator(step, &step->modulator, error);
}

bool command_check_ahead(const Command *command, Error *error) {
    Batch steps = command_steps(command);
    for (size_t i = 0; i < steps.count; i++) {
        if (!check_step(&steps.items[i], error)) {
            return command->kind == COMMAND_BATCH && error_within(error, "commands[%zu]", i);
        }
    }
    return true;
}
