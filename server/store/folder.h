/* Finds a file in a folder by the name that someone typed for it. Any thread. */
#pragma once

/* The path of the file called `name` there, however each spells its accents: a Mac keeps them apart
 * from their letters. `name` may lead through folders. NULL if there is none. The caller frees it.
 */
char *folder_find(const char *folder, const char *name);

/* What `name` was likely meant to be, with another case, ending, slash or letter; or NULL. The
 * caller frees it. */
char *folder_suggest(const char *folder, const char *name);
