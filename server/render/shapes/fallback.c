#include "render/shapes/fallback.h"

#include "core/snapshot.h"

typedef struct {
    uint64_t serial;    /* 0 until this frame has come to it */
    const Shape *shape; /* NULL if the object has shown nothing yet */
} ShownShape;

typedef struct {
    ShownShape shapes[SCENE_SLOTS];
    size_t count;
} ShownShapes;

struct Fallbacks {
    ShownShapes lists[2];
    ShownShapes *current, *last;
};

Fallbacks *fallbacks_new(void) {
    Fallbacks *self = g_new0(Fallbacks, 1);
    self->current = &self->lists[0];
    self->last = &self->lists[1];
    return self;
}

void fallbacks_free(Fallbacks *fallbacks) {
    fallbacks_forget(fallbacks);
    g_free(fallbacks);
}

static void clear(ShownShapes *list) {
    for (size_t i = 0; i < list->count; i++) {
        shape_unref(list->shapes[i].shape);
        list->shapes[i] = (ShownShape){0};
    }
    list->count = 0;
}

/* A list holds on to its shapes through the frame that fills it again, since most come back to the
 * same place, and counting references is slow. */
void fallbacks_begin_frame(Fallbacks *fallbacks) {
    ShownShapes *filled = fallbacks->current;
    size_t count = 0;
    for (size_t i = 0; i < filled->count; i++) {
        if (filled->shapes[i].serial == 0) {
            shape_unref(g_steal_pointer(&filled->shapes[i].shape));
        } else {
            count = i + 1;
        }
    }
    filled->count = count;
    fallbacks->current = fallbacks->last;
    fallbacks->last = filled;
    for (size_t i = 0; i < fallbacks->current->count; i++) {
        fallbacks->current->shapes[i].serial = 0;
    }
}

void fallbacks_forget(Fallbacks *fallbacks) {
    clear(fallbacks->current);
    clear(fallbacks->last);
}

static const Shape *heaviest_ready(InstanceList *instances, const Pose *pose) {
    ShapeShare best = {0};
    for (const ShapeShare *share = pose->shapes; share < pose->shapes + pose->shape_count;
         share++) {
        if (instances_prepare(instances, share->shape) && share->weight > best.weight) {
            best = *share;
        }
    }
    return best.shape;
}

/* An object seldom changes its place from one snapshot to the next, so the search starts there. */
static const Shape *shown_by(const ShownShapes *list, uint64_t serial, size_t index) {
    for (size_t i = 0; i < list->count; i++) {
        const ShownShape *shown = &list->shapes[(index + i) % list->count];
        if (shown->serial == serial) {
            return shown->shape;
        }
    }
    return NULL;
}

void fallbacks_note(Fallbacks *fallbacks, size_t index, uint64_t serial, const Shape *shape) {
    ShownShapes *list = fallbacks->current;
    ShownShape *shown = &list->shapes[index];
    if (shown->shape != shape) {
        shape_unref(shown->shape);
        shown->shape = shape ? shape_ref(shape) : NULL;
    }
    shown->serial = serial;
    list->count = MAX(list->count, index + 1);
}

void fallbacks_apply(Fallbacks *fallbacks, InstanceList *instances, size_t index, Pose *pose) {
    const Shape *shape = heaviest_ready(instances, pose);
    if (!shape && (shape = shown_by(fallbacks->last, pose->serial, index))) {
        pose->shapes[0] = (ShapeShare){shape, 1};
        pose->shape_count = 1;
    }
    fallbacks_note(fallbacks, index, pose->serial, shape);
}
