/* Reads linear timecode from one channel of a sound. One thread at a time. */
#pragma once

#include "core/inputs.h"
#include "signals/chunk.h"

typedef struct LtcReader LtcReader;

/* `channel` counts from 0. */
LtcReader *ltc_reader_new(int channel);
void ltc_reader_free(LtcReader *reader);

/* Returns the code as it was last heard. It takes three frames in a row to be believed. */
TimecodeReading ltc_reader_hear(LtcReader *reader, const Chunk *chunk);
