/* The named signals, each with its last moments, between those who feed them and those who read.
 * Any thread, and no call waits for more than another's look-up. */
#pragma once

#include "core/error.h"
#include "core/limit.h"
#include "core/wave.h"

#define SOUND_PREFIX "audio."

/* What is heard in a sound. */
enum {
    SOUND_LEVEL,
    SOUND_LOW,
    SOUND_MID,
    SOUND_HIGH,
    SOUND_KICK,
    SOUND_SIGNALS
};
extern const char *const sound_signal_names[SOUND_SIGNALS];

/* `path` is for the error. */
bool signal_check_name(const char *name, const char *path, Error *error);

/* A signal has the value from `at` until the next sample, but is 0 from `until` on. */
typedef struct {
    Time at, until;
    float value;
} SignalSample;

typedef struct SignalBus SignalBus;

SignalBus *signal_bus_new(void);
void signal_bus_free(SignalBus *bus);

/* Past LIMIT_SIGNALS, the one that has been silent longest is forgotten. */
void signal_bus_feed(SignalBus *bus, const char *name, SignalSample sample);

/* A level that follows a signal. All zeros but for `easing` is a new one. */
typedef struct {
    Easing easing;
    uint64_t seen; /* the serial of the last sample that it has taken in, */
    Time at;       /* that sample's moment, */
    double level;  /* and the level then */
} Envelope;

/* The level at `now`, which every sample counts toward however seldom this is called. It is 0 for a
 * signal that was never fed. */
float signal_bus_follow(SignalBus *bus, const char *name, Envelope *envelope, Time now);

static inline float signal_bus_value(SignalBus *bus, const char *name, Time now) {
    return signal_bus_follow(bus, name, &(Envelope){0}, now);
}

GStrv signal_bus_names(SignalBus *bus);
