/* Zip files in memory. Any thread. */
#pragma once

#include "core/error.h"

typedef struct {
    char *path;
    GBytes *bytes;
} ZipEntry;

/* An array that owns its entries' members. */
GArray *zip_entries_new(void);

GBytes *zip_write(const GArray *entries, Error *error);

/* Its plain files, each with a NUL after its end. It stops at the limits of a bundle, whatever
 * sizes the zip claims, and refuses links and paths that lead out. */
GArray *zip_read(GBytes *zip, Error *error);
