/* What comes along unseen when text is pasted: control characters, and empty lines at its ends.
 * Any thread. */
#pragma once

#include <glib.h>

/* Without them, and with every kind of line break as a plain one. The caller frees it. */
char *pasted_clean(const char *text);

/* The first character that this leaves out and that is no white space; 0 if there is none. */
gunichar pasted_first_stray(const char *text);
