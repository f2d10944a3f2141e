/* Stored JSON files that carry a `version`. One that is damaged is set aside, and one from a newer
 * hearth is left alone. Whatever takes a store waits for the disk: use it on a worker. */
#pragma once

#include "store/formats.h"
#include "json/json.h"

/* Brings a document of an earlier version, which is 1 if it gives none, up to today's. Anything
 * else is left as it is. */
void document_migrate(cJSON *json, const Collection *collection);

/* The same, but `json` must be an object with a `version` that this hearth reads. */
bool document_upgrade(cJSON *json, const Collection *collection, Error *error);

/* One with nothing but its version. */
cJSON *document_new(const Collection *collection);

/* A copy of what a client sent in a field_document. It may leave out the version. */
cJSON *document_given(const cJSON *field, const Collection *collection, Error *error);

cJSON *document_load(Store *store, const Collection *collection, const char *name, Error *error);

/* For a file that no command asked for: any fault but its absence is reported. */
cJSON *document_load_or_report(Store *store, const Collection *collection, const char *name,
                               Error *error);

bool document_save(Store *store, const Collection *collection, const char *name, const char *text,
                   size_t length, Error *error);

/* Only if the file is absent, or still holds `before`. */
bool document_replace(Store *store, const Collection *collection, const char *name, GBytes *before,
                      GBytes *text, Error *error);

/* Laid out for people to read. */
GBytes *document_print(const cJSON *json);

/* Saves what document_print gives. */
bool document_save_json(Store *store, const Collection *collection, const char *name,
                        const cJSON *json, Error *error);

/* An array with the `name`, `bytes` and `modified` of each. */
cJSON *document_list(Store *store, const Collection *collection, Error *error);
