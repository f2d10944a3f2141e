#include "core/scene.h"

#include "core/edit.h"

Scene *scene_new(void) {
    Scene *scene = g_new0(Scene, 1);
    slots_init(&scene->slots);
    scene->globals.stage = stage_new();
    scene->steady = INT64_MIN;
    return scene;
}

void scene_free(Scene *scene) {
    if (!scene) {
        return;
    }
    slots_clear(&scene->slots);
    stage_unref(scene->globals.stage);
    g_free(scene);
}

Scene *scene_copy(const Scene *scene) {
    Scene *copy = scene_new();
    stage_unref(copy->globals.stage);
    copy->globals = scene->globals;
    stage_ref(copy->globals.stage);
    for (size_t i = 0; i < scene->slots.end; i++) {
        if (scene->slots.all[i]) {
            slots_put(&copy->slots, &copy->slots.all[i], object_ref(scene->slots.all[i]));
        }
    }
    slots_commit(&copy->slots);
    return copy;
}

void scene_resume(Scene *scene, const Scene *kept, Time now) {
    g_autoptr(GPtrArray) objects = scene_list(kept);
    for (guint i = 0; i < objects->len; i++) {
        const Object *was = g_ptr_array_index(objects, i);
        Object *object = object_copy(was, was->edited);
        object->serial = ++scene->globals.spawns;
        slots_add(&scene->slots, object);
    }
    Stage *stage = stage_copy(kept->globals.stage, now);
    stage->blackout = scene->globals.stage->blackout;
    stage->master = scene->globals.stage->master;
    scene_put_stage(scene, stage);
    scene_commit(scene, true, now);
}

void scene_stop_suggesting(Scene *scene) {
    scene->terse = true;
}

void scene_latch_blackout(Scene *scene, bool latched) {
    scene->blackout_latched = latched;
}

bool scene_blackout_is_latched(const Scene *scene) {
    return scene->blackout_latched;
}

static bool run_steps(Edit *edit, const Command *command, Outcome *outcomes) {
    Batch steps = command_steps(command);
    for (size_t i = 0; i < steps.count; i++) {
        Outcome unwanted;
        if (edit_step(edit, &steps.items[i], outcomes ? &outcomes[i] : &unwanted)) {
            continue;
        }
        if (command->kind == COMMAND_BATCH) {
            error_within(edit->error, "commands[%zu]", i);
        }
        return false;
    }
    if (edit->spawned && !edit->stand_in) {
        edit_dismiss_stand_ins(edit);
    }
    return true;
}

bool scene_apply(Scene *scene, const Command *command, Time now, Outcome *outcomes, Error *error) {
    scene_advance(scene, now, NULL, NULL);

    Globals before = scene->globals;
    stage_ref(before.stage);
    g_autoptr(GPtrArray) picked = g_ptr_array_new();
    Edit edit = {.scene = scene,
                 .now = now - command->ago,
                 .stand_in = command->stand_in,
                 .origin = command->origin,
                 .seed = command->seed,
                 .picked = picked,
                 .error = error};
    if (!run_steps(&edit, command, outcomes)) {
        slots_roll_back(&scene->slots);
        stage_unref(scene->globals.stage);
        scene->globals = before;
        return false;
    }

    scene_commit(scene, scene->globals.stage != before.stage, edit.now);
    stage_unref(before.stage);
    return true;
}

void scene_set_master(Scene *scene, float level, Timing timing) {
    Stage *stage = edit_stage(&(Edit){.scene = scene, .now = timing.start});
    fade_retarget(&stage->master, (Value){{level}}, timing);
    scene->version++;
}

static Time next_due(GTree *queue) {
    Slot *slot = slots_soonest(queue);
    return slot ? object_due(*slot) : TIME_NEVER;
}

static void expire(Scene *scene, Slot *slot, Expired expired, void *user) {
    const Object *named = object_ref(*slot);
    Object *dying = object_copy(named, object_due(named));
    dying->name[0] = '\0';
    slots_put(&scene->slots, slot, dying);
    scene->rev++;
    scene->steady = MAX(scene->steady, object_due(named));

    Command removal = {
        .kind = COMMAND_REMOVE, .name = named->name, .duration = named->alive.timing.duration};
    if (expired) {
        expired(&removal, user);
    }
    object_unref(named);
}

Time scene_advance(Scene *scene, Time now, Expired expired, void *user) {
    Slots *slots = &scene->slots;
    while (next_due(slots->mortal) <= now) {
        expire(scene, slots_soonest(slots->mortal), expired, user);
    }
    while (next_due(slots->dying) <= now) {
        slots_put(slots, slots_soonest(slots->dying), NULL);
    }
    if (slots_commit(slots)) {
        scene->version++;
    }

    Time expiry = next_due(slots->mortal);
    Time death = next_due(slots->dying);
    return MIN(expiry, death);
}

uint64_t scene_rev(const Scene *scene) {
    return scene->rev;
}

uint64_t scene_version(const Scene *scene) {
    return scene->version;
}

size_t scene_fuel_count(const Scene *scene) {
    return scene->slots.fuels;
}

const Stage *scene_stage(const Scene *scene) {
    return scene->globals.stage;
}

const Object *scene_find(const Scene *scene, const char *name) {
    Slot *slot = slots_find(&scene->slots, name);
    return slot ? *slot : NULL;
}

size_t scene_count(const Scene *scene) {
    return slots_named_count(&scene->slots);
}

GPtrArray *scene_list(const Scene *scene) {
    GPtrArray *list = g_ptr_array_new();
    for (size_t i = 0; i < scene->slots.end; i++) {
        const Object *object = scene->slots.all[i];
        if (object && !object_is_dying(object)) {
            g_ptr_array_add(list, (Object *)object);
        }
    }
    g_ptr_array_sort(list, object_compare_serials);
    return list;
}
