#include "protocol/difference.h"

#include "core/name.h"
#include "core/stage.h"
#include "protocol/modulator_json.h"
#include "protocol/move_json.h"
#include "protocol/presets.h"
#include "protocol/scene_json.h"
#include "protocol/shape_json.h"
#include "protocol/value_json.h"

enum {
    MARKS_TAKEN = 64 /* of a burn, since a finger leaves 12 a second */
};

/* Takes over both, and gives the first without what the second has too. */
static cJSON *without(cJSON *wanted, cJSON *had) {
    cJSON *json = json_reread(wanted);
    g_autoptr(cJSON) known = json_reread(had);
    for (const cJSON *member = known->child; member; member = member->next) {
        if (cJSON_Compare(json_at(json, member->string), member, true)) {
            cJSON_DeleteItemFromObjectCaseSensitive(json, member->string);
        }
    }
    return json;
}

static cJSON *brief_shape(const Shape *shape) {
    const Shape plain = shape_default(shape->kind);
    cJSON *defaults = shape_to_json(&plain);
    cJSON_DeleteItemFromObject(defaults, "type");
    cJSON_DeleteItemFromObject(defaults, "text");
    return without(shape_to_json(shape), defaults);
}

static cJSON *add_command(cJSON *commands, const char *cmd, const char *name) {
    cJSON *command = json_literal("{'cmd':'%s'}", cmd);
    cJSON_AddStringToObject(command, "name", name);
    cJSON_AddItemToArray(commands, command);
    return command;
}

/* Each takes over `params`. */
static void put_params(cJSON *command, cJSON *params) {
    if (params->child) {
        json_put(command, "params", params);
    } else {
        cJSON_Delete(params);
    }
}

static void add_set(cJSON *commands, const char *name, cJSON *params) {
    put_params(params->child ? add_command(commands, "set", name) : NULL, params);
}

static void add_spawn(Reader *reader, const Object *object, bool replaces, Time now,
                      cJSON *commands) {
    Command bare = {.kind = COMMAND_SPAWN, .name = "bare", .effect = object->type};
    Scene *trial = scene_new();
    Error none;
    presets_apply(reader, NULL, &bare, &none);
    scene_apply(trial, &bare, 0, NULL, &none);
    cJSON *spawn = add_command(commands, "spawn", object->name);
    json_put_text(spawn, "effect", object->type->name);
    json_put(spawn, "shape", brief_shape(morph_target(&object->morph)));
    put_params(spawn,
               without(settled_params(object, now), settled_params(scene_find(trial, "bare"), 0)));
    json_put(spawn, "replace", replaces ? cJSON_CreateTrue() : NULL);
    scene_free(trial);
}

/* Takes over `fields`. */
static void add_with(cJSON *commands, const char *cmd, const char *name, cJSON *fields) {
    g_autoptr(cJSON) own = json_reread(fields);
    cJSON *command = add_command(commands, cmd, name);
    while (own->child) {
        cJSON_AddItemToArray(command, cJSON_DetachItemViaPointer(own, own->child));
    }
}

static bool is_live(const Object *object, size_t part) {
    return object->origin == ORIGIN_LIVE || parts_have(object->overrides, part);
}

static void add_motion(const Object *before, const Object *object, Time now, cJSON *commands) {
    Pull pull;
    if (is_live(object, PART_STEER) && steer_commanded(&object->steer, now, &pull)) {
        add_with(commands, "steer", object->name, steer_to_json(&object->steer, now));
    } else if (before && is_live(object, PART_STEER) &&
               steer_commanded(&before->steer, now, &pull)) {
        add_with(commands, "steer", object->name, json_literal("{'point':null}"));
    }
    const Spline *spline = object->travel.spline;
    if (is_live(object, COMMON_POSITION) && spline && spline_is_closed(spline)) {
        add_with(commands, "move", object->name, move_to_json(object, now));
    }
}

/* Where it was lit and doused by hand, so that the cue starts the burn from its beginning. */
static void add_marks(const Object *before, const Object *object, Time now, cJSON *commands) {
    if (!object->burn.log || !is_live(object, PART_BURN)) {
        return;
    }
    const size_t known = before ? burn_mark_count(&before->burn) : 0;
    g_autoptr(GPtrArray) logs =
        burn_log_list(object->burn.log, MIN(known, burn_mark_count(&object->burn)));
    const Value position = object_position(object, now);
    for (guint i = 0; i < MIN(logs->len, MARKS_TAKEN); i++) {
        const BurnMark *mark = &((const BurnLog *)logs->pdata[i])->mark;
        if (mark->kind != MARK_IGNITE && mark->kind != MARK_DOUSE) {
            continue;
        }
        Value point = mark->point;
        for (int axis = 0; axis < 3; axis++) {
            point.v[axis] += position.v[axis];
        }
        cJSON *command =
            add_command(commands, mark->kind == MARK_IGNITE ? "ignite" : "douse", object->name);
        json_put(command, "point", mark->placed ? value_to_json(point, PARAM_VECTOR) : NULL);
        json_put(command, "radius", mark->radius > 0 ? json_float(mark->radius) : NULL);
    }
}

/* `type` is NULL for the stage. */
static void add_modulators(const char *name, const EffectType *type, const Modulators *before,
                           const Modulators *after, cJSON *commands) {
    for (int i = 0; i < PARAMS_MAX; i++) {
        const Modulator *was = modulators_find(before, i);
        const Modulator *is = modulators_find(after, i);
        const Modulator ended = {.param = i};
        if (modulator_is_on(is) ? !modulators_alike(was, is) : modulator_is_on(was)) {
            is = is ? is : &ended;
            add_with(commands, "modulate", name, modulator_to_json(is, type, is->timing.start));
        }
    }
}

static void add_object(Reader *reader, const Object *before, Time then, const Object *object,
                       Time now, cJSON *commands) {
    if (!before || before->type != object->type) {
        add_spawn(reader, object, before != NULL, now, commands);
        before = NULL;
    } else {
        const Shape *shape = morph_target(&object->morph);
        if (!shape_equal(shape, morph_target(&before->morph))) {
            json_put(add_command(commands, "morph", object->name), "shape", brief_shape(shape));
        }
        add_set(commands, object->name,
                without(settled_params(object, now), settled_params(before, then)));
    }
    add_motion(before, object, now, commands);
    add_modulators(object->name, object->type, before ? before->modulators : NULL,
                   object->modulators, commands);
    add_marks(before, object, now, commands);
}

static cJSON *settled_stage(const FrozenScene *scene) {
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(cJSON) json = cJSON_CreateObject();
    scene_write_design(&(FrozenScene){scene->now, scene->stage, none}, json, &(Error){0});
    return cJSON_DetachItemFromObject(json, "stage");
}

cJSON *scene_difference(Reader *reader, const FrozenScene *from, const FrozenScene *to) {
    cJSON *commands = cJSON_CreateArray();
    g_autoptr(GHashTable) left = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < from->objects->len; i++) {
        Object *object = from->objects->pdata[i];
        g_hash_table_insert(left, object->name, object);
    }
    for (guint i = 0; i < to->objects->len; i++) {
        const Object *object = to->objects->pdata[i];
        if (!object->stand_in || object->origin != ORIGIN_LIVE) {
            add_object(reader, g_hash_table_lookup(left, object->name), from->now, object, to->now,
                       commands);
            g_hash_table_remove(left, object->name);
        }
    }
    for (guint i = 0; i < from->objects->len; i++) {
        const Object *object = from->objects->pdata[i];
        if (g_hash_table_contains(left, object->name)) {
            add_command(commands, "remove", object->name);
        }
    }
    add_set(commands, NAME_STAGE, without(settled_stage(to), settled_stage(from)));
    add_modulators(NAME_STAGE, NULL, from->stage->modulators, to->stage->modulators, commands);
    return commands;
}
