/* The sound and the cameras that flags ask for, joined to what makes sense of them. Main thread. */
#pragma once

#include "core/inputs.h"
#include "signals/flags.h"

typedef struct InputCapture InputCapture;

/* Opens nothing yet. `options` must outlive it. Pictures are keyed at a size that suits the GPU,
 * or the lack of one. */
InputCapture *capture_new(const SignalOptions *options, bool software);
void capture_free(InputCapture *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputCapture, capture_free)

const Inputs *capture_inputs(const InputCapture *capture);

/* Live, each source has a thread, at the caller's priority, that reads it from the beginning on. */
void capture_start_threads(InputCapture *capture);
void capture_begin(InputCapture *capture);

/* For a render, each is a file that is read up to any time from its start. */
bool capture_open_files(InputCapture *capture, GError **error);
bool capture_run_to(InputCapture *capture, Time time, GError **error);
