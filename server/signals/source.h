/* A sound or a camera that is read on a thread of its own, in real time, and opened again for as
 * long as it is missing, stalled or corrupt. */
#pragma once

#include "core/inputs.h"
#include "signals/chunk.h"

/* Where what a source gives goes. One thread at a time. */
typedef struct {
    void *self;
    void (*take)(void *self, const Chunk *chunk);
    void (*lose)(void *self); /* nothing more is coming for now; may be NULL */
} ChunkSink;

/* Its strings must outlive the source. */
typedef struct {
    const char *name;
    const char *address;
    int side; /* as in PipelineDesc */
    ChunkSink sink;
} SourceDesc;

typedef struct Source Source;

Source *source_new(const SourceDesc *desc);

/* The thread takes the caller's priority, and opens nothing until it is told to begin. */
void source_start_thread(Source *source);
void source_begin(Source *source);

/* Any thread. */
SourceStatus source_status(Source *source);

/* Once this returns the sink is not running. A thread that a driver holds on to is left behind. */
void source_free(Source *source);
