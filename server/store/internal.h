/* What the store's own files share. Private to store. */
#pragma once

#include "core/error.h"
#include "store/lifeline.h"

#define STORE_DRAFTS "drafts"

typedef struct Store Store;
typedef struct Collection Collection;

struct Store {
    char *directory;
    Lifeline *lifeline; /* NULL for a store that is only read */
    GMutex problems_lock;
    GQueue problems;
    GMutex changes_lock;
    GSList *changed; /* of Collection */
};

/* As error_set(), from errno. `verb` is what could not be done to `path`. */
bool store_fail(Error *error, const char *verb, const char *path);

/* Makes the directory again first, if it has been deleted. */
bool store_check_writable(Store *store, Error *error);

/* Makes a folder in the state directory, durably, and returns its path. */
char *store_make_folder(const Store *store, const char *folder, Error *error);

/* Makes a change to the folder that holds `path` durable. */
bool store_sync_parent(const char *path, Error *error);

void store_note_change(Store *store, const Collection *collection);
