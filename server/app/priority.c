#include "app/priority.h"

#include <glib.h>
#include <sys/resource.h>
#include <unistd.h>

/* A tenth of the usual share. Less than that, or SCHED_IDLE, makes replies no quicker at p99 and
 * lets any other busy program freeze the picture. */
enum {
    NICER_BY = 10
};

static void lower(pid_t thread) {
    /* Or GLib would lend a pool's spare thread, still lowered, to others, such as GStreamer. */
    g_thread_pool_set_max_unused_threads(0);
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + NICER_BY);
}

void priority_lower_others(void) {
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    const char *name = NULL;
    while (threads && (name = g_dir_read_name(threads))) {
        pid_t thread = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (thread != gettid()) {
            lower(thread);
        }
    }
}

void priority_lower_self(void) {
    lower(gettid());
}
