/* Turns a camera's pictures into keys: how light and opaque each pixel is, how much it has just
 * changed, and how far it is from the empty room. One thread at a time. */
#pragma once

#include "core/video_feed.h"
#include "signals/chunk.h"

typedef struct Keyer Keyer;

Keyer *keyer_new(VideoFeed *feed);
void keyer_free(Keyer *keyer);

/* Each posts a frame to the feed: that picture's keys, or an empty one. */
void keyer_see(Keyer *keyer, const Chunk *chunk);
void keyer_lose(Keyer *keyer);
