/* OSC, TUIO, DMX and MQTT. Each reads on a thread of its own, and turns what it reads into the
 * commands that any client could send, or into touches. The levels of lights go out the same ways.
 */
#pragma once

#include "venue/flags.h"
#include "venue/input_queue.h"

typedef struct Venue Venue;

/* Before the control thread starts. Binds the ports and reads the files of the protocols that are
 * asked for. `options` must outlive the venue. */
Venue *venue_open(const VenueOptions *options, Control *control, GError **error);

/* The waker must work until venue_stop(). */
void venue_start(Venue *venue, Waker waker);

/* Control thread, in each round. Runs what has arrived, and returns when it is next due. */
Time venue_run(void *self);

void venue_stop(Venue *venue);

/* After the control thread has stopped. */
void venue_free(Venue *venue);
