/* Takes all that a document needs from one place to another, where the files may get other names.
 * Packing a bundle, unpacking one and copying a built-in show are each such a move. Any thread. */
#pragma once

#include "bundle/references.h"

typedef struct {
    GBytes *bytes; /* NULL leaves the reference as it is; a document has a NUL after its end */
    char *place;   /* for finding what it needs in turn; may be NULL */
} FoundFile;

typedef struct {
    void *self;
    /* `place` is that of the document with the reference. */
    bool (*find)(void *self, const Reference *reference, const char *place, FoundFile *found,
                 Error *error);
    /* Gives the name that the file has there. Each comes after those that it needs. */
    char *(*put)(void *self, const Collection *collection, const char *name, GBytes *bytes,
                 Error *error);
} Carrier;

/* Returns the document, with the names that its files got. */
GBytes *carry_needs(const Carrier *carrier, GBytes *document, const char *place, Error *error);
