/* Hands a camera's keys from its thread to the render thread. The latest wins, and neither waits.
 * The camera's own picture never comes this far. */
#pragma once

#include "core/moment.h"

#include <stdbool.h>
#include <stddef.h>

/* How strongly each pixel is keyed. */
enum {
    PLANE_LIGHT,
    PLANE_ALPHA,
    PLANE_MOTION,
    PLANE_DIFFERENCE,
    PLANE_COUNT
};

typedef struct {
    uint64_t serial; /* counts from 1 */
    Time at;
    int width, height;            /* 0 while there is no picture */
    uint8_t *planes[PLANE_COUNT]; /* top row first, with no gap between rows */
} KeyedFrame;

typedef struct VideoFeed VideoFeed;

/* For pictures of at most `side` pixels either way. */
VideoFeed *video_feed_new(const char *name, int side);
void video_feed_free(VideoFeed *feed);

/* The source's thread: fill in the first, all but its serial, and then post it. */
KeyedFrame *video_feed_draft(VideoFeed *feed);
void video_feed_post(VideoFeed *feed);

/* Render thread. Valid until the next call. */
const KeyedFrame *video_feed_latest(VideoFeed *feed);

/* Any thread asks that the next picture be taken for the empty room. The source's is told once. */
void video_feed_ask_to_learn(VideoFeed *feed);
bool video_feed_must_learn(VideoFeed *feed);

typedef struct {
    VideoFeed *const *items;
    size_t count;
    int side;
} VideoFeeds;

/* Its index, or -1. A NULL name is the first. */
int video_feeds_find(VideoFeeds feeds, const char *name);
