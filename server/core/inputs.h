/* What hearth hears and sees, as the control and render threads get it. Any thread, and no call
 * waits for a source. */
#pragma once

#include "core/signal_bus.h"
#include "core/timecode.h"
#include "core/video_feed.h"

enum {
    SOURCES_MOST = 1 + LIMIT_VIDEO_SOURCES
};

typedef enum {
    SOURCE_STARTING,
    SOURCE_LIVE,
    SOURCE_ENDED, /* a file of sound has been played */
    SOURCE_LOST,
} SourceState;

typedef struct {
    const char *name;
    bool video;
    SourceState state;
    char problem[256]; /* why it is lost, in UTF-8 */
} SourceStatus;

/* The code as it was last heard. */
typedef struct {
    TimecodeRate rate; /* TIMECODE_NONE until it has been */
    Time zero;         /* the moment at which it would have read 00:00:00:00 */
    Time heard;
    bool parked; /* it repeats one frame, as a machine that is paused does */
    bool lacks_channel;
} TimecodeReading;

typedef struct {
    SignalBus *bus;
    VideoFeeds videos;
    bool hears; /* whether a sound feeds the bus */
    void *self;
    size_t (*list)(void *self, SourceStatus statuses[SOURCES_MOST]);
    TimecodeReading (*timecode)(void *self); /* NULL unless it is listened for */
} Inputs;
