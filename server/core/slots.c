#include "core/slots.h"

typedef struct {
    Slot *slot;
    const Object *before;
} JournalEntry;

static int compare_due(const void *left, const void *right) {
    const Object *a = left;
    const Object *b = right;
    if (object_due(a) != object_due(b)) {
        return object_due(a) < object_due(b) ? -1 : 1;
    }
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void slots_init(Slots *slots) {
    slots->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    slots->mortal = g_tree_new(compare_due);
    slots->dying = g_tree_new(compare_due);
    slots->journal = g_array_new(FALSE, FALSE, sizeof(JournalEntry));
}

void slots_clear(Slots *slots) {
    g_hash_table_unref(slots->by_name);
    g_tree_unref(slots->mortal);
    g_tree_unref(slots->dying);
    g_array_unref(slots->journal);
    for (size_t i = 0; i < slots->end; i++) {
        object_unref(slots->all[i]);
    }
}

static GTree *queue_of(const Slots *slots, const Object *object) {
    return object_is_dying(object) ? slots->dying : slots->mortal;
}

/* One whose death a pause holds must still be able to make way. */
static bool is_queued(const Object *object) {
    return object_is_dying(object) || object_due(object) != TIME_NEVER;
}

static void vacate(Slots *slots, Slot *slot) {
    const Object *object = *slot;
    if (!object) {
        return;
    }
    if (!object_is_dying(object)) {
        g_hash_table_remove(slots->by_name, object->name);
        slots->stand_ins -= object->stand_in;
        slots->fuels -= object_is_fuel(object);
    }
    if (is_queued(object)) {
        g_tree_remove(queue_of(slots, object), object);
    }
    object_unref(object);
    *slot = NULL;
}

static void occupy(Slots *slots, Slot *slot, const Object *object) {
    size_t index = (size_t)(slot - slots->all);
    *slot = object;
    if (!object) {
        slots->first_free = MIN(slots->first_free, index);
        return;
    }
    if (!object_is_dying(object)) {
        g_hash_table_insert(slots->by_name, (char *)object->name, (void *)slot);
        slots->stand_ins += object->stand_in;
        slots->fuels += object_is_fuel(object);
    }
    if (is_queued(object)) {
        g_tree_insert(queue_of(slots, object), (Object *)object, (void *)slot);
    }
    slots->end = MAX(slots->end, index + 1);
}

void slots_put(Slots *slots, Slot *slot, const Object *object) {
    bool *journaled = &slots->journaled[slot - slots->all];
    if (!*journaled) {
        JournalEntry entry = {slot, object_ref(*slot)};
        g_array_append_val(slots->journal, entry);
        *journaled = true;
    }
    vacate(slots, slot);
    occupy(slots, slot, object);
}

void slots_add(Slots *slots, const Object *object) {
    while (slots->first_free < SCENE_SLOTS && slots->all[slots->first_free]) {
        slots->first_free++;
    }
    bool full = slots->first_free == SCENE_SLOTS;
    slots_put(slots, full ? slots_soonest(slots->dying) : &slots->all[slots->first_free], object);
}

bool slots_commit(Slots *slots) {
    bool changed = slots->journal->len > 0;
    for (guint i = 0; i < slots->journal->len; i++) {
        const JournalEntry *entry = &g_array_index(slots->journal, JournalEntry, i);
        slots->journaled[entry->slot - slots->all] = false;
        object_unref(entry->before);
    }
    g_array_set_size(slots->journal, 0);
    while (slots->end > 0 && !slots->all[slots->end - 1]) {
        slots->end--;
    }
    return changed;
}

void slots_roll_back(Slots *slots) {
    /* All leave before any returns, because a name may have moved from one slot to another. */
    for (guint i = 0; i < slots->journal->len; i++) {
        vacate(slots, g_array_index(slots->journal, JournalEntry, i).slot);
    }
    for (guint i = 0; i < slots->journal->len; i++) {
        const JournalEntry *entry = &g_array_index(slots->journal, JournalEntry, i);
        occupy(slots, entry->slot, object_ref(entry->before));
    }
    slots_commit(slots);
}

Slot *slots_find(const Slots *slots, const char *name) {
    return (Slot *)g_hash_table_lookup(slots->by_name, name);
}

Slot *slots_soonest(GTree *queue) {
    GTreeNode *first = g_tree_node_first(queue);
    return first ? (Slot *)g_tree_node_value(first) : NULL;
}

size_t slots_named_count(const Slots *slots) {
    return g_hash_table_size(slots->by_name);
}
