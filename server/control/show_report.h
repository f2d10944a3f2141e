/* Tells a client what is wrong with a show that has been read. It is slow, so it is for a worker.
 */
#pragma once

#include "show/file.h"

/* Adds `warnings` to the reply; or, if the show cannot be played, fails and adds `faults`. `ids` is
 * as for show_review(). */
bool show_report(Show *show, GHashTable *ids, cJSON *reply, Error *error);
