#include "core/edit.h"

#include "core/name.h"

#include <inttypes.h>

static const Time STAND_IN_EXIT = TIME_SECOND;

static Time deadline(const Edit *edit, Time span) {
    return span > 0 ? edit->now + span : TIME_NEVER;
}

static void retire_from(Edit *edit, Slot *slot, Time duration, From from) {
    Object *object = NULL;
    if (duration > 0) {
        object = object_copy(*slot, edit->now);
        object->name[0] = '\0';
        object->dies_from = from;
        object_end(object, edit->now, duration, edit->origin);
    }
    slots_put(&edit->scene->slots, slot, object);
}

void edit_retire(Edit *edit, Slot *slot, Time duration) {
    retire_from(edit, slot, duration, (*slot)->dies_from);
}

void edit_dismiss_stand_ins(Edit *edit) {
    Slots *slots = &edit->scene->slots;
    for (size_t i = 0; slots->stand_ins > 0; i++) {
        Slot *slot = &slots->all[i];
        if (!*slot || !(*slot)->stand_in || object_is_dying(*slot)) {
            continue;
        }
        Object *object = object_copy(*slot, edit->now);
        object->stand_in = false;
        object_end(object, edit->now, STAND_IN_EXIT, ORIGIN_LIVE);
        slots_put(slots, slot, object);
    }
}

static void make_name(Scene *scene, const EffectType *effect, Outcome *outcome) {
    do {
        g_snprintf(outcome->name, sizeof outcome->name, "%s-%" PRIu64, effect->name,
                   ++scene->globals.names_made);
    } while (slots_find(&scene->slots, outcome->name));
}

static bool claim_name(Edit *edit, const Command *command, Outcome *outcome) {
    if (!command->name) {
        make_name(edit->scene, command->effect, outcome);
        return true;
    }
    if (!name_check_new(command->name, edit->error)) {
        return false;
    }
    g_strlcpy(outcome->name, command->name, sizeof outcome->name);

    Slot *holder = slots_find(&edit->scene->slots, command->name);
    if (!holder) {
        return true;
    }
    bool yields = edit->origin != ORIGIN_LIVE && (*holder)->origin == ORIGIN_LIVE;
    if (!command->replace && !(*holder)->stand_in && !yields) {
        return error_set(edit->error, ERROR_NAME_IN_USE, "name",
                         "'%s' is in use; choose another name, or add \"replace\": true",
                         command->name);
    }
    edit_retire(edit, holder, (*holder)->stand_in ? STAND_IN_EXIT : command->duration);
    outcome->replaced = true;
    return true;
}

static bool spawn(Edit *edit, const Command *command, Outcome *outcome) {
    Slots *slots = &edit->scene->slots;
    if (!edit_visit(edit, 1) || !claim_name(edit, command, outcome)) {
        return false;
    }
    if (slots_named_count(slots) - slots->stand_ins >= LIMIT_OBJECTS) {
        return error_set(edit->error, ERROR_LIMIT, "",
                         "the scene may hold at most %d objects; remove some first", LIMIT_OBJECTS);
    }

    Timing ignition = {.start = edit->now, .duration = command->duration, .origin = edit->origin};
    Object *object = object_new(command->effect, outcome->name, command->shape, ignition);
    object_vary(object, edit->seed);
    if (!edit_set_new(edit, command, object) || !edit_modulate_new(edit, command, object)) {
        object_unref(object);
        return false;
    }
    object->serial = ++edit->scene->globals.spawns;
    object->stand_in = edit->stand_in;
    object->harmless = command->harmless;
    object->lit_from = command->from;
    object->overrides = 0;
    object_end(object, deadline(edit, command->lifetime), command->duration, edit->origin);
    slots_add(slots, object);
    edit->spawned = true;
    outcome->matched = 1;
    return true;
}

static bool pick(Edit *edit, const char *name, Outcome *outcome) {
    bool found = edit_pick(edit, name);
    outcome->matched = edit->picked->len;
    return found;
}

static bool set(Edit *edit, const Command *command, Outcome *outcome) {
    if (!name_is_stage(command->name)) {
        return pick(edit, command->name, outcome) && edit_set_picked(edit, command);
    }
    outcome->matched = 1;
    return edit_visit(edit, 1) && edit_set_stage(edit, command);
}

static bool morph(Edit *edit, const Command *command, Outcome *outcome) {
    if (!pick(edit, command->name, outcome)) {
        return false;
    }
    for (guint i = 0; i < edit->picked->len; i++) {
        Object *object = object_copy(*edit_picked(edit, i), edit->now);
        object_note_writer(object, PART_SHAPE, edit->origin);
        morph_retarget(&object->morph, command->shape, edit_timing(edit, command));
        slots_put(&edit->scene->slots, edit_picked(edit, i), object);
    }
    return true;
}

static bool steer(Edit *edit, const Command *command, Outcome *outcome) {
    if (!pick(edit, command->name, outcome)) {
        return false;
    }
    Pull pull = {command->point.at, command->strength};
    Timing timing = edit_timing(edit, command);
    for (guint i = 0; i < edit->picked->len; i++) {
        Object *object = object_copy(*edit_picked(edit, i), edit->now);
        object_note_writer(object, PART_STEER, edit->origin);
        if (command->point.given) {
            steer_pull(&object->steer, pull, timing, deadline(edit, command->hold));
        } else {
            steer_let_go(&object->steer, timing);
        }
        slots_put(&edit->scene->slots, edit_picked(edit, i), object);
    }
    return true;
}

static bool move(Edit *edit, const Command *command, Outcome *outcome) {
    if (!pick(edit, command->name, outcome)) {
        return false;
    }
    const Spline *spline = spline_new(command->path, command->loop);
    for (guint i = 0; i < edit->picked->len; i++) {
        Object *object = object_copy(*edit_picked(edit, i), edit->now);
        object_note_writer(object, COMMON_POSITION, edit->origin);
        travel_fly(&object->travel, &object->params[COMMON_POSITION], spline,
                   edit_timing(edit, command), command->progress);
        slots_put(&edit->scene->slots, edit_picked(edit, i), object);
    }
    spline_unref(spline);
    return true;
}

static bool refuse_burst(const Edit *edit, const Command *command, const Object *object) {
    g_autoptr(GString) able = g_string_new("");
    for (size_t i = 0; command->catalog && i < command->catalog->count; i++) {
        if (command->catalog->types[i]->bursts) {
            g_string_append_printf(able, "%s%s", able->len ? ", " : "",
                                   command->catalog->types[i]->name);
        }
    }
    return error_set(edit->error, ERROR_BAD_VALUE, "name",
                     "'%s' is %s, which does not burst; the effects that do: %s", object->name,
                     object->type->name, able->len ? able->str : "none");
}

static bool burst(Edit *edit, const Command *command, Outcome *outcome) {
    if (!edit_pick(edit, command->name)) {
        return false;
    }
    const float *at = command->point.at.v;
    Burst event = {edit->now,
                   command->point.given,
                   {at[0], at[1], at[2]},
                   command->strength,
                   .origin = edit->origin};
    for (guint i = 0; i < edit->picked->len; i++) {
        Slot *slot = edit_picked(edit, i);
        if ((*slot)->type->bursts) {
            Object *object = object_copy(*slot, edit->now);
            object_burst(object, event);
            slots_put(&edit->scene->slots, slot, object);
            outcome->matched++;
        } else if (!name_is_glob(command->name)) {
            return refuse_burst(edit, command, *slot);
        }
    }
    return true;
}

static bool remove_named(Edit *edit, const Command *command, Outcome *outcome) {
    if (!pick(edit, command->name, outcome)) {
        return false;
    }
    for (guint i = 0; i < edit->picked->len; i++) {
        retire_from(edit, edit_picked(edit, i), command->duration, command->from);
    }
    return true;
}

/* The stage is empty when the duration is up, so what is dying more slowly is hurried too. */
static bool clear(Edit *edit, const Command *command, Outcome *outcome) {
    Slots *slots = &edit->scene->slots;
    outcome->matched = slots_named_count(slots);
    if (!edit_visit(edit, slots->end)) {
        return false;
    }
    for (size_t i = 0; i < slots->end; i++) {
        const Object *object = slots->all[i];
        if (object &&
            (!object_is_dying(object) || object_due(object) > edit->now + command->duration)) {
            edit_retire(edit, &slots->all[i], command->duration);
        }
    }
    return true;
}

static bool blackout(Edit *edit, const Command *command, Outcome *outcome) {
    /* Were the operator's blackout to become the show's, a stop or a new lap would lift it. */
    const bool by_cue = command->on && edit->origin != ORIGIN_LIVE;
    const Stage *stage = edit->scene->globals.stage;
    const bool outdated = !command->on && edit->now < stage->blackout.timing.start;
    if ((by_cue || outdated || edit->scene->blackout_latched) && stage_is_held_dark(stage)) {
        return true;
    }
    outcome->matched = 1;
    fade_retarget(&edit_stage(edit)->blackout, (Value){{command->on ? 1 : 0}},
                  edit_timing(edit, command));
    return true;
}

bool edit_step(Edit *edit, const Command *command, Outcome *outcome) {
    static bool (*const steps[COMMAND_BATCH])(Edit *, const Command *, Outcome *) = {
        [COMMAND_SPAWN] = spawn,     [COMMAND_SET] = set,
        [COMMAND_MORPH] = morph,     [COMMAND_STEER] = steer,
        [COMMAND_BURST] = burst,     [COMMAND_REMOVE] = remove_named,
        [COMMAND_CLEAR] = clear,     [COMMAND_BLACKOUT] = blackout,
        [COMMAND_MOVE] = move,       [COMMAND_IGNITE] = edit_burn,
        [COMMAND_DOUSE] = edit_burn, [COMMAND_MODULATE] = edit_modulate,
    };
    g_assert(command->kind < COMMAND_BATCH);
    *outcome = (Outcome){0};
    const Slots *slots = &edit->scene->slots;
    const size_t allowed = MAX(slots->fuels, LIMIT_FLAMMABLE);
    return steps[command->kind](edit, command, outcome) &&
           (slots->fuels <= allowed ||
            error_set(edit->error, ERROR_LIMIT, "",
                      "at most %d solids may be flammable or burnt; remove some first",
                      LIMIT_FLAMMABLE));
}
