#include "core/video_feed.h"

#include "core/triple_buffer.h"

#include <glib.h>

struct VideoFeed {
    char *name;
    KeyedFrame frames[TRIPLE_COUNT];
    TripleBuffer turns;
    uint64_t posted;
    atomic_bool must_learn;
};

VideoFeed *video_feed_new(const char *name, int side) {
    VideoFeed *feed = g_new0(VideoFeed, 1);
    feed->name = g_strdup(name);
    triple_init(&feed->turns);
    for (int i = 0; i < TRIPLE_COUNT * PLANE_COUNT; i++) {
        feed->frames[i / PLANE_COUNT].planes[i % PLANE_COUNT] = g_malloc_n(side, side);
    }
    return feed;
}

void video_feed_free(VideoFeed *feed) {
    for (int i = 0; i < TRIPLE_COUNT * PLANE_COUNT; i++) {
        g_free(feed->frames[i / PLANE_COUNT].planes[i % PLANE_COUNT]);
    }
    g_free(feed->name);
    g_free(feed);
}

KeyedFrame *video_feed_draft(VideoFeed *feed) {
    return &feed->frames[feed->turns.writing];
}

void video_feed_post(VideoFeed *feed) {
    video_feed_draft(feed)->serial = ++feed->posted;
    triple_post(&feed->turns);
}

const KeyedFrame *video_feed_latest(VideoFeed *feed) {
    return &feed->frames[triple_latest(&feed->turns)];
}

void video_feed_ask_to_learn(VideoFeed *feed) {
    feed->must_learn = true;
}

bool video_feed_must_learn(VideoFeed *feed) {
    return atomic_exchange(&feed->must_learn, false);
}

int video_feeds_find(VideoFeeds feeds, const char *name) {
    for (size_t i = 0; i < feeds.count; i++) {
        if (!name || g_str_equal(feeds.items[i]->name, name)) {
            return (int)i;
        }
    }
    return -1;
}
