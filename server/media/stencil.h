/* Keeps a colour logo's markings, as someone would who cut a stencil of it: what lies within
 * another colour is cut out, and colours that lie side by side are parted by a seam. Any thread. */
#pragma once

#include "media/bitmap.h"
#include "media/cover.h"

/* `cover` is the picture's silhouette. If it is a `badge`, its holes are markings already, and may
 * have markings of their own. */
void stencil_cut(const Bitmap *bitmap, bool badge, Cover *cover);
