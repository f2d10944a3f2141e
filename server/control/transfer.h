/* Whole files on their way into and out of the store, for a transport that can stream them.
 * Control thread. */
#pragma once

#include "control/caller.h"

/* The kind that "/FOLDER/NAME" is of, or NULL. `name` is left pointing into the path. */
const FileKind *file_kind_of(const char *path, const char **name);

typedef struct Transfer Transfer;

/* `caller` gets the reply. `drained` says that transfer_is_full() may have become false. */
Transfer *transfer_upload(Control *control, const FileKind *kind, const char *name, Caller *caller,
                          void (*drained)(void *user), void *user);
void transfer_feed(Transfer *transfer, const char *piece, size_t length, bool last, Time now);

/* While it is, the transport should read no more. */
bool transfer_is_full(const Transfer *transfer);

/* `bytes` is only lent, and is NULL if there is an `error`. */
typedef void (*Fetched)(void *user, GBytes *bytes, const char *media_type, const Error *error);
Transfer *transfer_download(Control *control, const FileKind *kind, const char *name,
                            Fetched fetched, void *user, Time now);

/* At any time; nothing is called back afterwards. An upload that has not had its last piece leaves
 * no trace. */
void transfer_release(Transfer *transfer);
