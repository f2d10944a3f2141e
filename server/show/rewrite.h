/* Puts an edited show in its file. It waits for the disk, so it is for a worker. */
#pragma once

#include "show/file.h"

/* A built-in show is stored when it is first edited, and then needs its assets in the store. This
 * puts them there, and gives the script their names. Any other show's is left as it is. */
bool show_adopt_assets(const ShowSource *source, Store *store, Script *script, Error *error);

/* Writes the show's first file, unless it came as a text. It is a conflict if the file no longer
 * holds `before`. */
bool show_rewrite(Show *show, GBytes *before, Store *store, Error *error);
