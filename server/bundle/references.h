/* The other files that a show, a scene or a preset names. Any thread. */
#pragma once

#include "store/formats.h"
#include "json/json.h"

typedef enum {
    REFERENCE_PICTURE,
    REFERENCE_FONT,  /* an asset, or else a family */
    REFERENCE_WORDS, /* no file, but they may need a font */
    REFERENCE_PRESET,
    REFERENCE_SHOW
} ReferenceKind;

typedef struct {
    ReferenceKind kind;
    const char *name;
    const char *effect; /* that a preset has to be of */
} Reference;

/* Returns the name to write in its place, which it keeps; or NULL, with an error. */
typedef const char *(*ReferenceVisitor)(void *user, const Reference *reference, Error *error);

/* The text with the names that `visit` gives, and every other byte as it was. Both texts have a NUL
 * after their ends. */
GBytes *references_rename(GBytes *text, ReferenceVisitor visit, void *user, Error *error);

/* NULL for REFERENCE_WORDS. */
const Collection *reference_collection(ReferenceKind kind);
