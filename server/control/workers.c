#include "control/workers.h"

#include <malloc.h>

/* A job that takes this long may have used tens of megabytes. */
static const Time LONG_JOB = TIME_SECOND / 20;

static const int THREADS[LANE_COUNT] = {
    [LANE_GENERAL] = 16, [LANE_UPLOADS] = 8, [LANE_SAVES] = 4,     [LANE_PROBES] = 32,
    [LANE_PRESETS] = 1,  [LANE_TOKENS] = 1,  [LANE_RECORDING] = 1, [LANE_CUES] = 1};

struct Workers {
    Wake wake;
    void *user;
    GThreadPool *lanes[LANE_COUNT];
    GAsyncQueue *finished;
    size_t under_way;
};

typedef struct {
    Lane lane;
    Work work;
    WorkDone done;
    void *data;
    bool succeeded;
    Error error;
} Job;

Workers *workers_new(void) {
    Workers *workers = g_new0(Workers, 1);
    workers->finished = g_async_queue_new();
    return workers;
}

void workers_free(Workers *workers) {
    g_assert(workers->under_way == 0);
    workers_set_wake(workers, NULL, NULL);
    g_async_queue_unref(workers->finished);
    g_free(workers);
}

void workers_wake(const Workers *workers) {
    if (workers->wake) {
        workers->wake(workers->user);
    }
}

static void run(void *data, void *user) {
    Job *job = data;
    const Workers *workers = user;
    const Time began = g_get_monotonic_time();
    job->succeeded = job->work(job->data, &job->error);
    /* Or else each thread's arena would keep the most that it ever needed. Saves come too often,
     * and probes only wait. */
    if (job->lane != LANE_SAVES && job->lane != LANE_PROBES &&
        g_get_monotonic_time() - began > LONG_JOB) {
        malloc_trim(0);
    }
    if (!job->done) {
        g_free(job);
        return;
    }
    g_async_queue_push(workers->finished, job);
    workers_wake(workers);
}

void workers_set_wake(Workers *workers, Wake wake, void *user) {
    for (Lane lane = 0; workers->wake && lane < LANE_COUNT; lane++) {
        g_thread_pool_free(workers->lanes[lane], FALSE, TRUE);
    }
    workers->wake = wake;
    workers->user = user;
    for (Lane lane = 0; wake && lane < LANE_COUNT; lane++) {
        workers->lanes[lane] = g_thread_pool_new(run, workers, THREADS[lane], FALSE, NULL);
    }
}

bool workers_threaded(const Workers *workers) {
    return workers->wake != NULL;
}

void workers_start(Workers *workers, Lane lane, Work work, WorkDone done, void *data) {
    Job *job = g_new(Job, 1);
    *job = (Job){.lane = lane, .work = work, .done = done, .data = data};
    workers->under_way += done != NULL;
    if (workers->wake) {
        g_thread_pool_push(workers->lanes[lane], job, NULL);
    } else {
        run(job, workers);
    }
}

static void conclude(Workers *workers, Job *job, Time now) {
    workers->under_way--;
    job->done(job->data, job->succeeded ? NULL : &job->error, now);
    g_free(job);
}

void workers_collect(Workers *workers, Time now) {
    for (Job *job; workers->under_way > 0 && (job = g_async_queue_try_pop(workers->finished));) {
        conclude(workers, job, now);
    }
}

void workers_run(Workers *workers, Lane lane, Work work, WorkDone done, void *data, Time now) {
    workers_start(workers, lane, work, done, data);
    if (!workers->wake) {
        workers_collect(workers, now);
    }
}

void workers_finish(Workers *workers, Time now) {
    while (workers->under_way > 0) {
        conclude(workers, g_async_queue_pop(workers->finished), now);
    }
}
