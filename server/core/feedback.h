/* What the render side tells the control thread: its problems, and what it has baked. Any thread,
 * and no call waits for more than another's look-up. Those that write take NULL, and then only log.
 */
#pragma once

#include "core/framing.h"
#include "core/output.h"

typedef struct Feedback Feedback;

Feedback *feedback_new(void);
void feedback_free(Feedback *feedback);

/* Each `subject`, which is any address, has one problem at most. It is logged unless it is the one
 * that the subject has already. */
void feedback_report(Feedback *feedback, const void *subject, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void feedback_withdraw(Feedback *feedback, const void *subject);

/* Keeps a copy of a note on the shapes with that `bake_key`. A size of 0 forgets it. */
void feedback_note_bake(Feedback *feedback, uint64_t key, const void *note, size_t size);

/* Copies the note out; false if there is none. */
bool feedback_find_bake(Feedback *feedback, uint64_t key, void *note, size_t size);

/* How masks were last laid over the stage; false if none has been. */
void feedback_note_framing(Feedback *feedback, Framing framing);
bool feedback_find_framing(Feedback *feedback, Framing *framing);

/* As the members of Output. */
GStrv feedback_problems(Feedback *feedback);
uint64_t feedback_changes(const Feedback *feedback);
void feedback_listen(Feedback *feedback, OutputChanged changed, void *user);
