/* Listens to a sound, and feeds the bus with its level, its three bands and its kick drum. One
 * thread at a time. */
#pragma once

#include "core/signal_bus.h"
#include "signals/chunk.h"

typedef struct Sound Sound;

/* `spared` is a channel that is not listened to unless it is the only one, from 0; or -1. */
Sound *sound_new(SignalBus *bus, int spared);
void sound_free(Sound *sound);

void sound_hear(Sound *sound, const Chunk *chunk);
