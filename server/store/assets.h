/* The bytes of pictures and fonts. Any thread. */
#pragma once

#include "store/formats.h"

typedef struct {
    GBytes *bytes; /* stay as they are even if the asset is replaced or deleted */
    guint64 stamp; /* differs between files, and between versions of one */
} Asset;

/* Looks in `folder`, unless that is NULL, and then in the store. In the folder a name may be a
 * path, but not one that leads out of it. The caller unrefs the bytes. */
bool asset_open(Store *store, const char *folder, const char *name, Asset *asset, Error *error);

/* Stores it without replacing another, and returns its name: the first of "logo.png", "logo-2.png"
 * and so on that is free or holds these very bytes. `made` says which, and may be NULL. */
char *asset_add(Store *store, const char *name, GBytes *bytes, bool *made, Error *error);
