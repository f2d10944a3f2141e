/* Finds what texts lack, which only loading their fonts can tell. */
#pragma once

#include "api/call.h"

/* Ends a command that has been applied. If it has texts that may lack glyphs or fonts, its reply
 * waits for a worker to add `missing_glyphs` and `missing_fonts`. Control thread. */
bool call_review_texts(Call *call, const Command *command);
