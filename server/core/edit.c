#include "core/edit.h"

#include "core/name.h"
#include "core/spelling.h"

bool edit_visit(Edit *edit, size_t objects) {
    edit->visits += objects;
    return edit->visits <= LIMIT_BATCH_VISITS ||
           error_set(edit->error, ERROR_LIMIT, "",
                     "a batch may visit at most %d objects, and each glob or clear visits them "
                     "all; split the batch",
                     LIMIT_BATCH_VISITS);
}

static bool pick_glob(Edit *edit, const char *glob) {
    const Slots *slots = &edit->scene->slots;
    if (!edit_visit(edit, slots_named_count(slots))) {
        return false;
    }

    g_autoptr(GPatternSpec) pattern = g_pattern_spec_new(glob);
    GHashTableIter names;
    void *name = NULL;
    void *slot = NULL;
    g_hash_table_iter_init(&names, slots->by_name);
    while (g_hash_table_iter_next(&names, &name, &slot)) {
        if (g_pattern_spec_match_string(pattern, name)) {
            g_ptr_array_add(edit->picked, slot);
        }
    }
    return true;
}

static bool refuse_missing(Edit *edit, const char *name) {
    const Slots *slots = &edit->scene->slots;
    Spelling spelling = {.word = name};
    for (size_t i = 0; !edit->scene->terse && i < slots->end; i++) {
        if (slots->all[i] && !object_is_dying(slots->all[i])) {
            spelling_offer(&spelling, slots->all[i]->name);
        }
    }
    spelling_offer(&spelling, NAME_STAGE);
    return error_set(edit->error, ERROR_NOT_FOUND, "name", "there is no object named '%s'%s", name,
                     spelling.best ? spelling_hint(&spelling)
                                   : "; `state` lists those that there are");
}

bool edit_pick(Edit *edit, const char *name) {
    g_ptr_array_set_size(edit->picked, 0);
    if (!name_check_target(name, edit->error)) {
        return false;
    }
    if (name_is_stage(name)) {
        return error_set(edit->error, ERROR_BAD_VALUE, "name",
                         "'stage' is not an object and takes only `set` and `modulate`; \"*\" "
                         "picks every object");
    }
    if (name_is_glob(name)) {
        return pick_glob(edit, name);
    }

    Slot *slot = slots_find(&edit->scene->slots, name);
    if (!slot) {
        return refuse_missing(edit, name);
    }
    g_ptr_array_add(edit->picked, (void *)slot);
    return edit_visit(edit, 1);
}

void scene_commit(Scene *scene, bool stage_changed, Time now) {
    if (slots_commit(&scene->slots) || stage_changed) {
        scene->rev++;
        scene->version++;
        scene->steady = MAX(scene->steady, now);
    }
}

void scene_put_stage(Scene *scene, const Stage *stage) {
    stage_unref(scene->globals.stage);
    scene->globals.stage = stage;
}

Stage *edit_stage(Edit *edit) {
    Stage *stage = stage_copy(edit->scene->globals.stage, edit->now);
    scene_put_stage(edit->scene, stage);
    return stage;
}
