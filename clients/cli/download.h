/* Gets a file from the server, and writes it to `path`; "-" is standard output. Main thread. */
#pragma once

#include "endpoint.h"

bool download_snapshot(const Endpoint *endpoint, const char *path, GError **error);

/* `kind` is "show", "scene" or "preset". */
bool download_bundle(const Endpoint *endpoint, const char *kind, const char *name, const char *path,
                     GError **error);
