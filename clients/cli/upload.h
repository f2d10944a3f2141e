/* Stores a file on the server: a show, a bundle or an asset. Main thread. */
#pragma once

#include "endpoint.h"

#include <cJSON.h>

/* Whether its name is that of a show or a bundle. */
bool upload_is_document(const char *path);

/* Under `name`, or else its own. A show takes along what it names of the files beside it. Prints
 * the reply, and returns it for the caller to free; NULL if it is refused. */
cJSON *upload_file(const Endpoint *endpoint, const char *path, const char *name, GError **error);
