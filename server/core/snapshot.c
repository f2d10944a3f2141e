#include "core/snapshot.h"

#include "core/scene_data.h"
#include "core/triple_buffer.h"

typedef struct {
    Snapshot snapshot;
    /* Mirrors the scene's slots, so that publishing touches only the objects that changed. */
    Slot held[SCENE_SLOTS];
    size_t end;
    const Object *listed[SCENE_SLOTS];
} SnapshotBuffer;

struct Mailbox {
    SnapshotBuffer buffers[TRIPLE_COUNT];
    TripleBuffer turns;
    _Atomic Time black_from;
    uint64_t version; /* of the scene as last published */
};

Mailbox *mailbox_new(void) {
    Mailbox *mailbox = g_new0(Mailbox, 1);
    for (int i = 0; i < TRIPLE_COUNT; i++) {
        SnapshotBuffer *buffer = &mailbox->buffers[i];
        buffer->snapshot = (Snapshot){.stage = stage_new(), .objects = buffer->listed};
    }
    triple_init(&mailbox->turns);
    mailbox->black_from = TIME_NEVER;
    return mailbox;
}

void mailbox_free(Mailbox *mailbox) {
    if (!mailbox) {
        return;
    }
    for (int i = 0; i < TRIPLE_COUNT; i++) {
        const SnapshotBuffer *buffer = &mailbox->buffers[i];
        stage_unref(buffer->snapshot.stage);
        for (size_t slot = 0; slot < buffer->end; slot++) {
            object_unref(buffer->held[slot]);
        }
    }
    g_free(mailbox);
}

static void fill(SnapshotBuffer *buffer, const Scene *scene) {
    const Slots *slots = &scene->slots;
    size_t end = MAX(buffer->end, slots->end);
    size_t count = 0;
    bool burns = false;
    bool modulated = modulators_any(scene->globals.stage->modulators);
    for (size_t i = 0; i < end; i++) {
        const Object *object = slots->all[i];
        if (buffer->held[i] != object) {
            object_unref(buffer->held[i]);
            buffer->held[i] = object_ref(object);
        }
        if (object) {
            buffer->listed[count++] = object;
            burns |= object->burn.log || object_is_flammable(object);
            modulated = modulated || modulators_any(object->modulators);
        }
    }
    buffer->end = slots->end;

    stage_unref(buffer->snapshot.stage);
    buffer->snapshot = (Snapshot){
        scene->rev, stage_ref(scene->globals.stage), buffer->listed, count, scene->jumps, burns,
        modulated};
}

void mailbox_publish(Mailbox *mailbox, const Scene *scene) {
    if (mailbox->version == scene->version) {
        return;
    }
    mailbox->version = scene->version;
    mailbox->black_from = stage_black_from(scene->globals.stage);
    fill(&mailbox->buffers[mailbox->turns.writing], scene);
    triple_post(&mailbox->turns);
}

const Snapshot *mailbox_latest(Mailbox *mailbox) {
    return &mailbox->buffers[triple_latest(&mailbox->turns)].snapshot;
}

bool mailbox_is_black(const Mailbox *mailbox, Time now) {
    return now >= mailbox->black_from;
}
