/* What the commands for shows share. Any thread, but for call_check_show(). */
#pragma once

#include "control/call.h"
#include "show/file.h"

/* Each fills in a const cJSON *, which stays NULL if the field is left out. */
extern const FieldType field_show;       /* an object, or a string that holds a file */
extern const FieldType field_playlist;   /* an array */
extern const FieldType field_override;   /* true or false */
extern const FieldType field_show_place; /* a number or a string */

/* The file that a field_show stands for. */
GBytes *show_field_text(const cJSON *field);

/* Reads a show for a command, and adds `warnings` to the reply. NULL if it cannot be played.
 * `field` is what the source's text came from, or NULL. */
Show *show_read_for(Call *call, const ShowSource *source, const cJSON *field, Error *error);

/* Refuses the call unless a show is loaded. */
bool call_check_show(const Call *call);
