/* Where a run of a show goes on once the show has been edited. Any thread. */
#pragma once

#include "show/file.h"

/* At the same time since the latest GO that is still there, whatever was added or deleted before
 * it; but never past a wait that was still to come. */
Position show_carry_over(const Show *from, Position position, const Show *to);
