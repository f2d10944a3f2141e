/* The assets that commands and objects hold, as they were read: the store may have another under
 * the same name, or none. Any thread. */
#pragma once

#include "bundle/carry.h"
#include "core/command.h"
#include "protocol/frozen_scene.h"

/* From names to GBytes. NULL if there are none. */
GHashTable *held_by_command(const Command *command);
GHashTable *held_by_scene(const FrozenScene *frozen);

/* A Carrier's `find`, for such a table. */
bool held_find(void *held, const Reference *reference, const char *place, FoundFile *found,
               Error *error);

/* Makes sure that the store has each that the document names, and returns it with their names
 * there. It waits for the disk. */
GBytes *held_store(GHashTable *held, GBytes *document, Store *store, Error *error);
