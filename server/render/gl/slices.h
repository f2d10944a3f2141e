/* Cuts long work into slices. A driver resets a GPU that spends seconds on one submission, and a
 * frame can be abandoned only between two of them. Render thread only. */
#pragma once

#include <stdbool.h>

/* Says whether to abandon the frame. */
typedef bool (*Interrupt)(void *user);

/* `last_ms` is what the frame before took, or 0 if that is not known. `interrupt` may be NULL. */
void slices_begin_frame(double last_ms, Interrupt interrupt, void *user);
void slices_end_frame(void);

/* Once it is true, it stays so until the frame ends. */
bool slices_abandoned(void);

/* Submits the work so far, and in a frame that may be long waits until the GPU is no more than two
 * such slices behind. False if the frame is abandoned. */
bool slices_continue(void);

/* The same once a program has been started for `done` slices, and has more. A frame that is likely
 * to be quick submits a few together. */
bool slices_after(int done);

/* The size of a slice here, from what a weak GPU does in some tens of milliseconds. At least 1. */
int slices_size(int on_a_gpu);

/* Starts the current program, which includes lib/slices.glsl, slices_size(`slice`) groups at a
 * time. What it writes is visible after the next gpu_barrier() or gpu_dispatch(). */
void slices_start(int groups, int slice);
