/* Runs a client's command that changes the scene. Control thread. */
#pragma once

#include "control/call.h"

/* Applies the request's Command. If it has texts that may lack glyphs or fonts, the reply waits for
 * a worker to add `missing_glyphs` and `missing_fonts`. */
bool call_change_scene(Call *call);

/* Adds those two at once, and so is for a worker. */
void command_review_texts(const Command *command, cJSON *reply);
