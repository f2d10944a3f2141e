/* Lets the commands that change the loaded show's file do so one at a time. Control thread. */
#pragma once

#include "control/call.h"

/* Ends a command's `run`, or a job's `finish`. `then` is called as a `finish` is, once no other
 * has the turn, and the call keeps the turn until its reply. */
bool call_in_turn(Call *call, bool (*then)(Call *call, void *data), void *data);
