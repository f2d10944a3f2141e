/* A document and the files that it needs, in memory and as a zip. Nothing here touches the disk, so
 * no name in a zip can lead anywhere. One thread at a time. */
#pragma once

#include "store/formats.h"

typedef struct {
    const Collection *collection;
    char *name;
    GBytes *bytes; /* one that came from a zip has a NUL after its end */
} BundleFile;

typedef struct {
    GPtrArray *files;
    const BundleFile *document; /* one of those */
    size_t bytes;
} Bundle;

Bundle *bundle_new(void);
void bundle_free(Bundle *bundle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bundle, bundle_free)

/* The collection of documents with that folder, or NULL. */
const Collection *bundle_documents(const char *folder);

const BundleFile *bundle_find(const Bundle *bundle, const Collection *collection, const char *name);

/* A Carrier's `put`, for a Bundle: a file whose name another has gets a number. */
char *bundle_put(void *bundle, const Collection *collection, const char *name, GBytes *bytes,
                 Error *error);

/* Adds the document, and gives the zip. */
GBytes *bundle_write(Bundle *bundle, const Collection *collection, const char *name,
                     GBytes *document, Error *error);

Bundle *bundle_read(GBytes *zip, Error *error);
