/* A file of sound or video that is read as far as it is asked to be, for a clock that moves only
 * when told to. One thread. */
#pragma once

#include "signals/source.h"

typedef struct Tape Tape;

Tape *tape_open(const SourceDesc *desc, GError **error);
void tape_close(Tape *tape);

/* Hands over all that starts by then. Video repeats, as it does live. */
bool tape_run_to(Tape *tape, Time time, GError **error);
