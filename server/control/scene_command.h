/* Runs a client's command that changes the scene. Control thread. */
#pragma once

#include "control/call.h"

/* Applies the request's Command. If it has texts or pictures that may lack anything, the reply
 * waits for a worker to add `missing_glyphs`, `missing_fonts` and `warnings`. */
bool call_change_scene(Call *call);

/* Adds those at once, and so is for a worker. */
void command_review(const Command *command, cJSON *reply);
