/* The files that lie beside a show's, which the server cannot see. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Leaves in `zip` a bundle of the show and those of them that it names. That is NULL if there are
 * none, or if the text is no JSON, which the server will explain. */
bool beside_pack(const char *path, GBytes *show, GBytes **zip, GError **error);
