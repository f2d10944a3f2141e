/* Nodes by the time at which fire is due at them, soonest first: a binary heap whose keys can be
 * lowered. One thread at a time. */
#pragma once

#include <stdint.h>

/* It repeats its node's time, so that sifting stays within the heap's own memory. */
typedef struct {
    double due;
    int node;
} DueEntry;

typedef struct {
    double *due; /* of every node, in the queue or not */
    DueEntry *heap;
    uint16_t *place; /* of each node in the heap, from 1; 0 if it is not there */
    int length;
} DueQueue;

/* With every node due never. */
DueQueue due_queue_new(int nodes);
void due_queue_free(DueQueue *queue);

/* Takes the node in, or moves it up, unless it is due sooner already. */
void due_queue_offer(DueQueue *queue, int node, double due);

/* INFINITY if it is empty. */
double due_queue_soonest(const DueQueue *queue);
int due_queue_pop(DueQueue *queue);

/* Those that were in it become due never. */
void due_queue_empty(DueQueue *queue);
