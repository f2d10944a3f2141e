#pragma once

#include <glib.h>

/* Holds the GMutex `owner->lock` until the end of the block. */
#define LOCK(owner)                                                                                \
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&(owner)->lock)
