/* The `modulate` command, and the modulators of a spawn. */
#include "core/edit.h"

#include "core/name.h"
#include "core/spelling.h"

/* One spec on its way to any number of objects, which share its wave. */
typedef struct {
    const Edit *edit;
    const ModulatorSpec *spec;
    const Wave *wave;
} Driving;

static Driving driving_new(const Edit *edit, const ModulatorSpec *spec) {
    const Signal *signal = &spec->signal;
    const bool oscillates = signal->kind == SIGNAL_WAVE;
    return (Driving){edit, spec,
                     oscillates ? wave_new(signal->wave, signal->rate, spec->easing) : NULL};
}

static void driving_clear(Driving *driving) {
    wave_unref(driving->wave);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Driving, driving_clear)

static bool read_amount(const Literal *given, const Param *param, Value *amount, Error *error) {
    if (param->type == PARAM_IMAGE) {
        return error_set(error, ERROR_BAD_VALUE, "param",
                         "'%s' is a picture; modulate a number, a vector or a colour", param->name);
    }
    const Param any = {.name = "amount",
                       .type = param->type == PARAM_INTEGER ? PARAM_NUMBER : param->type,
                       .min = -LIMIT_AMOUNT,
                       .max = LIMIT_AMOUNT};
    Literal literal = *given;
    if (literal.kind == LITERAL_NUMBER && (any.type == PARAM_VECTOR || any.type == PARAM_COLOR)) {
        literal.kind = LITERAL_TRIPLE;
        literal.numbers[1] = literal.numbers[2] = literal.numbers[0];
    }
    return literal_to_value(&literal, &any, amount, error);
}

/* By hand, an oscillator that takes over from its like goes on from where that has got to. */
static float phase_after(const Driving *driving, const Modulator *before) {
    const Signal *signal = &driving->spec->signal;
    if (signal->phase < 0 && driving->edit->origin == ORIGIN_LIVE && before && before->wave &&
        before->signal.wave == signal->wave) {
        return modulator_phase(before, driving->edit->now);
    }
    return MAX(signal->phase, 0);
}

/* Returns whether there was one to end. */
static bool end_one(const Edit *edit, const Modulators **list, int index) {
    const Modulator *before = modulators_find(*list, index);
    const Modulator ended = {index, .timing = {.start = edit->now}};
    const bool was_on = modulator_is_on(before);
    if (was_on || edit->origin != ORIGIN_LIVE) {
        modulators_put(list, index, edit->origin == ORIGIN_LIVE ? &ended : NULL);
    }
    return was_on;
}

/* `index` is -1 to end them all. */
static bool drive(const Driving *driving, const Modulators **list, int index, const Param *param,
                  bool *changed) {
    const Edit *edit = driving->edit;
    const ModulatorSpec *spec = driving->spec;
    *changed = spec->signal.kind != SIGNAL_NONE;
    if (!*changed) {
        for (int i = 0; i < PARAMS_MAX; i++) {
            *changed |= (index < 0 || i == index) && end_one(edit, list, i);
        }
        return true;
    }
    Modulator modulator = {index, spec->signal, .easing = spec->easing,
                           .timing = {.start = edit->now, .origin = edit->origin},
                           .wave = driving->wave};
    modulator.signal.phase =
        modulator.wave ? phase_after(driving, modulators_find(*list, index)) : 0;
    if (!read_amount(&spec->amount, param, &modulator.amount, edit->error)) {
        return false;
    }
    modulators_put(list, index, &modulator);
    return true;
}

static bool refuse_param(const Driving *driving, const char *owner, const ParamTable *own,
                         const ParamTable *more) {
    Spelling spelling = {.word = driving->spec->param, .by_parts = true};
    edit_offer_params(&spelling, own);
    edit_offer_params(&spelling, more);
    return error_set(driving->edit->error, ERROR_UNKNOWN_PARAM, "param",
                     "%s has no parameter '%.64s'%s", owner, spelling.word,
                     spelling_hint(&spelling));
}

static bool drive_object(const Driving *driving, Object *object, bool *changed) {
    const EffectType *type = object->type;
    const char *name = driving->spec->param;
    const int index = name ? effect_param_index(type, name) : -1;
    if (name && index < 0) {
        return refuse_param(driving, type->name, &type->own, &common_params);
    }
    if (type->burning && index >= type->burning && index < type->burning + BURN_PARAM_COUNT &&
        driving->spec->signal.kind != SIGNAL_NONE) {
        return error_set(driving->edit->error, ERROR_BAD_VALUE, "param",
                         "'%s' decides how fire spreads, which no signal can change; use `set`",
                         name);
    }
    const Time now = driving->edit->now;
    const Pacing pacing = object_pacing(object, now);
    if (!drive(driving, &object->modulators, index, name ? effect_param(type, (size_t)index) : NULL,
               changed)) {
        return false;
    }
    object_set_pacing(object, pacing, now);
    if (driving->edit->origin == ORIGIN_LIVE) {
        object_note_writer(object, PART_MODULATORS, ORIGIN_LIVE);
    }
    return true;
}

static bool drive_stage(Edit *edit, const Driving *driving, Outcome *outcome) {
    const char *name = driving->spec->param;
    const int index = name ? param_index(&stage_params, name) : -1;
    if (name && index < 0) {
        return refuse_param(driving, "the stage", &stage_params, &stage_params);
    }
    Stage *stage = stage_copy(edit->scene->globals.stage, edit->now);
    bool changed = false;
    const bool fine = edit_visit(edit, 1) && drive(driving, &stage->modulators, index,
                                                   &stage_params.rows[MAX(index, 0)], &changed);
    if (fine && changed) {
        scene_put_stage(edit->scene, stage);
        outcome->matched = 1;
    } else {
        stage_unref(stage);
    }
    return fine;
}

bool edit_modulate(Edit *edit, const Command *command, Outcome *outcome) {
    const ModulatorSpec *spec = &command->modulator;
    g_auto(Driving) driving = driving_new(edit, spec);
    if (!modulator_spec_check(spec, edit->error)) {
        return false;
    }
    if (name_is_stage(command->name)) {
        return drive_stage(edit, &driving, outcome);
    }
    if (!edit_pick(edit, command->name)) {
        return false;
    }
    const EffectType *lacking = NULL;
    bool known = edit->picked->len == 0;
    for (guint i = 0; i < edit->picked->len; i++) {
        Slot *slot = edit_picked(edit, i);
        if (spec->param && effect_param_index((*slot)->type, spec->param) < 0) {
            lacking = (*slot)->type;
            continue;
        }
        known = true;
        Object *object = object_copy(*slot, edit->now);
        bool changed = false;
        const bool fine = drive_object(&driving, object, &changed);
        if (fine && changed) {
            slots_put(&edit->scene->slots, slot, object);
            outcome->matched++;
            continue;
        }
        object_unref(object);
        if (!fine) {
            return false;
        }
    }
    return known || !lacking ||
           refuse_param(&driving, edit->picked->len == 1 ? lacking->name : "what the glob matched",
                        &lacking->own, &common_params);
}

bool edit_modulate_new(Edit *edit, const Command *command, Object *object) {
    for (size_t i = 0; i < command->modulators.count; i++) {
        const ModulatorSpec *spec = &command->modulators.items[i];
        g_auto(Driving) driving = driving_new(edit, spec);
        if (!modulator_spec_check(spec, edit->error) ||
            !drive_object(&driving, object, &(bool){false})) {
            return error_within(edit->error, "modulate[%zu]", i);
        }
    }
    return true;
}
