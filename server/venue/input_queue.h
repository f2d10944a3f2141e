/* Carries one transport's messages to the control thread, where each sender is a caller. */
#pragma once

#include "control/caller.h"
#include "venue/diagnostics.h"

#include <gio/gio.h>

/* Wakes the control thread, from any other. */
typedef struct {
    Wake wake;
    void *self;
} Waker;

typedef struct {
    Control *control;
    Role role;
    const Waker *waker;
    Diagnostics *diagnostics; /* is told of each refusal */
    /* On the control thread, once for each message that is not `unanswered`. */
    void (*answered)(void *user, GInetAddress *sender, const GString *reply);
    void *user;
} InputQueueDesc;

typedef struct InputQueue InputQueue;

InputQueue *input_queue_new(const InputQueueDesc *desc);

/* The transport's thread. Takes over `messages`, which will run with no frame between them. Where
 * senders cannot be told apart, `sender` is NULL, and one that is far ahead is made to wait.
 * Otherwise it is refused, so that the others can go on. */
void input_queue_post(InputQueue *queue, GInetAddress *sender, GPtrArray *messages);

/* Control thread, in each round. Returns when it is next due. */
Time input_queue_run(InputQueue *queue, Time now);

/* Any thread. From now on input_queue_post() never waits, and drops what it is given. */
void input_queue_close(InputQueue *queue);

/* Once both threads have stopped. */
void input_queue_free(InputQueue *queue);
