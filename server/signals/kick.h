/* Finds the beats of a kick drum as they come, at any level. One thread at a time. */
#pragma once

#include <stdbool.h>

typedef struct KickFinder KickFinder;

/* g_free() frees it. */
KickFinder *kick_finder_new(void);

void kick_finder_hear(KickFinder *finder, double sample);

/* Every 2.5 ms of sound: whether a kick has just begun. It has to be stronger than `least`, a
 * share of full scale. */
bool kick_finder_look(KickFinder *finder, double least);
