#include "burn/queue.h"

#include <glib.h>
#include <math.h>

DueQueue due_queue_new(int nodes) {
    DueQueue queue = {g_new(double, nodes), g_new(DueEntry, nodes + 1), g_new0(uint16_t, nodes), 0};
    for (int i = 0; i < nodes; i++) {
        queue.due[i] = INFINITY;
    }
    return queue;
}

void due_queue_free(DueQueue *queue) {
    g_free(queue->due);
    g_free(queue->heap);
    g_free(queue->place);
}

/* Ties go by number, so that the order does not hang on how the heap was filled. */
static gboolean precedes(DueEntry a, DueEntry b) {
    return a.due < b.due || (a.due == b.due && a.node < b.node);
}

static void put(DueQueue *queue, DueEntry entry, int place) {
    queue->heap[place] = entry;
    queue->place[entry.node] = (uint16_t)place;
}

void due_queue_offer(DueQueue *queue, int node, double due) {
    if (queue->place[node] && due >= queue->due[node]) {
        return;
    }
    queue->due[node] = due;
    const DueEntry entry = {due, node};
    int place = queue->place[node] ? queue->place[node] : ++queue->length;
    for (; place > 1 && precedes(entry, queue->heap[place / 2]); place /= 2) {
        put(queue, queue->heap[place / 2], place);
    }
    put(queue, entry, place);
}

double due_queue_soonest(const DueQueue *queue) {
    return queue->length > 0 ? queue->heap[1].due : INFINITY;
}

int due_queue_pop(DueQueue *queue) {
    const int first = queue->heap[1].node;
    const DueEntry last = queue->heap[queue->length--];
    int place = 1;
    for (int child = 2; child <= queue->length; child = 2 * place) {
        child += child < queue->length && precedes(queue->heap[child + 1], queue->heap[child]);
        if (!precedes(queue->heap[child], last)) {
            break;
        }
        put(queue, queue->heap[child], place);
        place = child;
    }
    put(queue, last, place);
    queue->place[first] = 0;
    return first;
}

void due_queue_empty(DueQueue *queue) {
    for (; queue->length > 0; queue->length--) {
        const int node = queue->heap[queue->length].node;
        queue->due[node] = INFINITY;
        queue->place[node] = 0;
    }
}
