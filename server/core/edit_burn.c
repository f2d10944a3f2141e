/* The commands that light a thing and put it out, and the marks that spreading fire leaves. */
#include "core/edit.h"
#include "core/name.h"
#include "core/scene.h"

static Value value_of(const Object *object, int index, Time now) {
    return fade_value(&object->params[index], now);
}

static float burn_number(const Object *object, int row, Time now) {
    return value_of(object, object->type->burning + row, now).v[0];
}

BurnConditions scene_burn_conditions(const Scene *scene, const Object *object, Time now) {
    BurnConditions conditions = {
        .spread = burn_number(object, BURN_SPREAD, now),
        .climb = burn_number(object, BURN_CLIMB, now),
        .burn_time = burn_number(object, BURN_TIME, now),
        .ember_time = burn_number(object, BURN_EMBER_TIME, now),
        .flame_height = burn_number(object, BURN_FLAME_HEIGHT, now),
        .speed = value_of(object, COMMON_SPEED, now).v[0],
        .scale = value_of(object, COMMON_SCALE, now).v[0],
        .rotation = value_of(object, COMMON_ROTATION, now),
        .wind = fade_value(&scene->globals.stage->params[STAGE_WIND], now),
    };
    for (int axis = 0; axis < 3; axis++) {
        conditions.wind.v[axis] += value_of(object, object->type->wind, now).v[axis];
    }
    return conditions;
}

/* A pause holds a burn that the show touched last, and not one that was touched live. A solid's is
 * as old as the solid, however many laps have touched it. */
static void take_clock(Object *object, Origin writer, Time now) {
    Burn *burn = &object->burn;
    const bool ages =
        object->type->burning && writer != ORIGIN_LIVE && object->origin != ORIGIN_LIVE;
    burn->clock = (Timing){.start = burn->log ? now - timing_elapsed(&burn->clock, now) : now,
                           .origin = ages ? object->origin : writer};
}

/* A solid's burn is not as its show has it once anything live has had a part in it, and no later
 * cue makes it so again. */
static void note_writer(const Scene *scene, Object *object, bool live) {
    const Fade *wind = &scene->globals.stage->params[STAGE_WIND];
    const bool blown =
        wind->timing.origin == ORIGIN_LIVE && (wind->to.v[0] || wind->to.v[1] || wind->to.v[2]);
    live |= object->type->burning && (object->overrides || blown);
    object_note_writer(object, PART_BURN, live ? ORIGIN_LIVE : object->origin);
}

/* `mark.at` counts from `now`. A flame that is snuffed and relit needs only its last. */
static void add_mark(Object *object, BurnMark mark, Time now) {
    Burn *burn = &object->burn;
    mark.at += burn_clock(burn, now);
    if (!object->type->burning) {
        burn_log_unref(g_steal_pointer(&burn->log));
    }
    burn->log = burn_log_add(burn->log, morph_target(&object->morph), mark);
}

void scene_mark_burn(Scene *scene, const SpreadMark *mark) {
    Slot *slot = slots_find(&scene->slots, mark->name);
    if (!slot) {
        return;
    }
    Object *object = object_copy(*slot, (*slot)->edited);
    if (!object->burn.log || (mark->mark.kind == MARK_CATCH && object->burn.clock.held)) {
        take_clock(object, mark->origin, mark->time);
    }
    note_writer(scene, object, mark->improvised);
    add_mark(object, mark->mark, mark->time);
    slots_put(&scene->slots, slot, object);
    scene->version += slots_commit(&scene->slots);
}

static const BurnLog *unmarked(const Burn *burn, Time after, Time until) {
    const BurnLog *log = burn->log;
    for (; log && !burn->clock.held; log = log->earlier) {
        const Time made = burn->clock.start + log->mark.at - BURN_TICK;
        if (log->mark.kind == MARK_IGNITE || log->mark.kind == MARK_DOUSE || made <= after ||
            made > until) {
            break;
        }
    }
    return log;
}

void scene_unmark_burns(Scene *scene, Time after, Time until) {
    Slots *slots = &scene->slots;
    for (Slot *slot = slots->all; slots->fuels > 0 && slot < slots->all + slots->end; slot++) {
        if (!*slot || object_is_dying(*slot)) {
            continue;
        }
        const BurnLog *log = unmarked(&(*slot)->burn, MAX(after, scene->steady), until);
        if (log != (*slot)->burn.log) {
            Object *object = object_copy(*slot, (*slot)->edited);
            burn_log_unref(object->burn.log);
            object->burn.log = burn_log_ref(log);
            slots_put(slots, slot, object);
        }
    }
    scene->version += slots_commit(slots);
}

static void take_history(Object *object, const BurnHistory *history) {
    burn_log_unref(g_steal_pointer(&object->burn.log));
    const Shape *shape = history->shape ? history->shape : morph_target(&object->morph);
    for (size_t i = 0; i < history->count; i++) {
        object->burn.log = burn_log_add(object->burn.log, shape, history->marks[i]);
    }
}

static BurnMark mark_of(const Edit *edit, const Command *command, const Object *object) {
    BurnMark mark = {.kind = command->kind == COMMAND_IGNITE ? MARK_IGNITE : MARK_DOUSE,
                     .placed = command->point.given,
                     .radius = command->radius,
                     .duration = command->duration};
    const Value position = object_position(object, edit->now);
    for (int axis = 0; axis < 3 && mark.placed; axis++) {
        mark.point.v[axis] = command->point.at.v[axis] - position.v[axis];
    }
    if (object->type->burning) {
        mark.conditions = scene_burn_conditions(edit->scene, object, edit->now);
    }
    return mark;
}

static bool heeds(const Object *object, const Command *command) {
    if (command->kind == COMMAND_DOUSE || command->history.marks) {
        return object->type->snuffs || object->type->burning;
    }
    return object->type->snuffs || object_is_flammable(object);
}

static bool is_all_out(const BurnMark *mark) {
    return mark->kind == MARK_DOUSE && !mark->placed;
}

/* Water does nothing to what has never been lit or is out for good, nor a match to a flame. */
static bool changes(const Object *object, const BurnMark *mark) {
    const BurnLog *log = object->burn.log;
    if (!object->type->snuffs) {
        return mark->kind == MARK_IGNITE ||
               (log && !(log->count >= LIMIT_BURN_MARKS && is_all_out(&log->mark)));
    }
    const float *point = mark->point.v;
    if (mark->kind == MARK_IGNITE) {
        return object_is_snuffed(object);
    }
    return !object_is_snuffed(object) &&
           hypotf(hypotf(point[0], point[1]), point[2]) <= mark->radius;
}

static bool refuse_object(const Edit *edit, const Command *command, const Object *object) {
    if (object->type->burning) {
        return error_set(edit->error, ERROR_BAD_VALUE, "name",
                         "'%s' does not burn; set its `flammable` above 0 first", object->name);
    }
    return error_set(edit->error, ERROR_BAD_VALUE, "name",
                     "'%s' is %s, and only a solid or a torch can be %s", object->name,
                     object->type->name, command->kind == COMMAND_IGNITE ? "ignited" : "doused");
}

static bool burn_one(Edit *edit, const Command *command, Slot *slot, Outcome *outcome) {
    const BurnMark mark = mark_of(edit, command, *slot);
    if (!command->history.marks && !changes(*slot, &mark)) {
        return true;
    }
    /* The last place is kept for putting it all out. */
    if (!command->history.marks &&
        burn_mark_count(&(*slot)->burn) + !is_all_out(&mark) >= LIMIT_BURN_MARKS) {
        return error_set(edit->error, ERROR_LIMIT, "name",
                         "'%s' has been lit and doused %d times; spawn it anew", (*slot)->name,
                         LIMIT_BURN_MARKS);
    }
    Object *object = object_copy(*slot, edit->now);
    note_writer(edit->scene, object, edit->origin == ORIGIN_LIVE);
    take_clock(object, edit->origin, edit->now);
    if (command->history.marks) {
        take_history(object, &command->history);
        object->burn.clock.start = edit->now - command->history.time;
    } else {
        add_mark(object, mark, edit->now);
    }
    slots_put(&edit->scene->slots, slot, object);
    outcome->matched++;
    return true;
}

bool edit_burn(Edit *edit, const Command *command, Outcome *outcome) {
    bool fine = edit_pick(edit, command->name);
    for (guint i = 0; fine && i < edit->picked->len; i++) {
        Slot *slot = edit_picked(edit, i);
        if (heeds(*slot, command)) {
            fine = burn_one(edit, command, slot, outcome);
        } else if (!name_is_glob(command->name)) {
            return refuse_object(edit, command, *slot);
        }
    }
    return fine;
}
