/* Turns a universe's levels into commands, by a patch. Only a channel that moves sends one, so a
 * console at rest leaves the scene to whoever else is driving it. One thread at a time. */
#pragma once

#include "protocol/message.h"
#include "venue/dmx_merge.h"
#include "venue/patch.h"

typedef struct Faders Faders;

/* Both must outlive them. */
Faders *faders_new(const Patch *patch, const Vocabulary *vocabulary);
void faders_free(Faders *faders);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Faders, faders_free)

/* Each returns a list of messages, which may be empty. */
GPtrArray *faders_follow(Faders *faders, const DmxFrame *frame);

/* Takes to 0 the dimmers and the named signals that have no owner in `frame`, or all if it is NULL.
 * They come back with the next frame that has them. */
GPtrArray *faders_fade_out(Faders *faders, const DmxFrame *frame, Time duration);
