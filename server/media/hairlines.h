/* Thickens lines that are too fine to burn, such as a cutting file's. Any thread. */
#pragma once

#include "media/cover.h"

/* `strength` is how much of each pixel is ink before any cut, so it has the lines that are too
 * faint for `cover`; below `noise` it means nothing. Lines get `least_width`, as a share of the
 * longer side of all the ink. Small print and serifs beside broader strokes are left alone. */
void hairlines_thicken(const Cover *strength, int noise, float least_width, Cover *cover);
