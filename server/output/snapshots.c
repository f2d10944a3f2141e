#include "output/snapshots.h"

#include "display/png.h"
#include "render/gl/readback.h"

typedef struct {
    CaptureKind kind;
    CaptureDone done;
    void *user;
} SnapshotRequest;

typedef struct {
    uint8_t *rgba; /* NULL to refuse those who ask for it */
    Size size;
} SnapshotPixels;

/* One frame, and everyone who gets it. */
typedef struct {
    GArray *requests;
    SnapshotPixels shots[CAPTURE_KINDS];
} SnapshotJob;

struct Snapshots {
    GThreadPool *encoder;
    guint eligible; /* how many of `waiting` came before this frame began, and may have it */
    bool wanted[CAPTURE_KINDS]; /* by those */
    guint served;               /* by the frame that was last drawn, until it is finished */
    Readback readbacks[CAPTURE_KINDS];
    Size sizes[CAPTURE_KINDS];
    GMutex lock; /* guards the rest */
    GCond arrived;
    GArray *waiting; /* of Request, oldest first */
    bool stopped;
};

static GBytes *encode(const SnapshotPixels *shot, CaptureKind kind) {
    g_autoptr(GError) error = NULL;
    GBytes *png = kind == CAPTURE_ALPHA ? png_encode_alpha(shot->rgba, shot->size, &error)
                                        : png_encode(shot->rgba, shot->size, &error);
    if (!png) {
        g_warning("cannot encode a snapshot: %s", error->message);
    }
    return png;
}

static void answer_with(const SnapshotJob *job, CaptureKind kind) {
    const SnapshotPixels *shot = &job->shots[kind];
    g_autoptr(GBytes) png = shot->rgba ? encode(shot, kind) : NULL;
    for (guint i = 0; i < job->requests->len; i++) {
        const SnapshotRequest *request = &g_array_index(job->requests, SnapshotRequest, i);
        if (request->kind == kind) {
            request->done(png ? g_bytes_ref(png) : NULL, request->user);
        }
    }
    g_free(shot->rgba);
}

static void answer(void *data, void *user G_GNUC_UNUSED) {
    SnapshotJob *job = data;
    for (CaptureKind kind = 0; kind < CAPTURE_KINDS; kind++) {
        answer_with(job, kind);
    }
    g_array_unref(job->requests);
    g_free(job);
}

static SnapshotJob *take_oldest(Snapshots *snapshots, guint count) {
    SnapshotJob *job = g_new0(SnapshotJob, 1);
    job->requests = g_array_new(FALSE, FALSE, sizeof(SnapshotRequest));
    g_mutex_lock(&snapshots->lock);
    g_array_append_vals(job->requests, snapshots->waiting->data, count);
    g_array_remove_range(snapshots->waiting, 0, count);
    g_mutex_unlock(&snapshots->lock);
    return job;
}

Snapshots *snapshots_new(void) {
    Snapshots *snapshots = g_new0(Snapshots, 1);
    g_mutex_init(&snapshots->lock);
    g_cond_init(&snapshots->arrived);
    snapshots->waiting = g_array_new(FALSE, FALSE, sizeof(SnapshotRequest));
    snapshots->encoder = g_thread_pool_new(answer, NULL, 1, TRUE, NULL);
    return snapshots;
}

void snapshots_stop(Snapshots *snapshots) {
    g_mutex_lock(&snapshots->lock);
    snapshots->stopped = true;
    guint count = snapshots->waiting->len;
    g_mutex_unlock(&snapshots->lock);
    g_thread_pool_push(snapshots->encoder, take_oldest(snapshots, count), NULL);
    g_thread_pool_free(g_steal_pointer(&snapshots->encoder), FALSE, TRUE);
}

void snapshots_free(Snapshots *snapshots) {
    g_array_unref(snapshots->waiting);
    g_cond_clear(&snapshots->arrived);
    g_mutex_clear(&snapshots->lock);
    g_free(snapshots);
}

void snapshots_request(Snapshots *snapshots, CaptureKind kind, CaptureDone done, void *user) {
    const SnapshotRequest request = {kind, done, user};
    g_mutex_lock(&snapshots->lock);
    bool stopped = snapshots->stopped;
    if (!stopped) {
        g_array_append_val(snapshots->waiting, request);
    }
    g_mutex_unlock(&snapshots->lock);
    if (stopped) {
        done(NULL, user);
    } else {
        g_cond_signal(&snapshots->arrived);
    }
}

/* While the encoder is behind, requests gather for a later frame; pictures do not pile up. */
static guint count_servable(const Snapshots *self) {
    return self->waiting->len > 0 && g_thread_pool_unprocessed(self->encoder) == 0
               ? self->waiting->len
               : 0;
}

bool snapshots_wait(Snapshots *snapshots, Time soonest, Time deadline) {
    g_mutex_lock(&snapshots->lock);
    bool woken = true;
    while (woken) {
        Time until = count_servable(snapshots) > 0 ? MIN(soonest, deadline) : deadline;
        woken = g_cond_wait_until(&snapshots->arrived, &snapshots->lock, until);
    }
    bool wanted = count_servable(snapshots) > 0;
    g_mutex_unlock(&snapshots->lock);
    return wanted;
}

static void free_readbacks(void *self) {
    for (CaptureKind kind = 0; kind < CAPTURE_KINDS; kind++) {
        readback_free(&((Snapshots *)self)->readbacks[kind]);
    }
}

static void begin(void *self, SinkFrame *frame) {
    Snapshots *snapshots = self;
    memset(snapshots->wanted, 0, sizeof snapshots->wanted);
    g_mutex_lock(&snapshots->lock);
    snapshots->eligible = count_servable(snapshots);
    for (guint i = 0; i < snapshots->eligible; i++) {
        snapshots->wanted[g_array_index(snapshots->waiting, SnapshotRequest, i).kind] = true;
    }
    g_mutex_unlock(&snapshots->lock);
    frame->needs_raster |= snapshots->wanted[CAPTURE_CALIBRATED];
    frame->needs_cutout |= snapshots->wanted[CAPTURE_ALPHA];
}

static void draw(void *self, SinkFrame *frame, GError **error G_GNUC_UNUSED) {
    Snapshots *snapshots = self;
    snapshots->served = frame->complete ? snapshots->eligible : 0;
    frame->overlapped &= snapshots->served == 0;
    const Texture *textures[CAPTURE_KINDS] = {frame->picture, sink_frame_output(frame),
                                              frame->cutout};
    for (CaptureKind kind = 0; kind < CAPTURE_KINDS && snapshots->served > 0; kind++) {
        const Texture *texture = textures[kind];
        if (!snapshots->wanted[kind] || !texture) {
            continue;
        }
        Readback *readback = &snapshots->readbacks[kind];
        snapshots->sizes[kind] = (Size){texture->width, texture->height};
        *readback = readback_new((size_t)4 * texture->width * texture->height);
        if (gpu_allocated("a snapshot", NULL)) {
            readback_texture(readback, texture);
        } else {
            g_warning("the GPU has no memory left for a snapshot");
        }
    }
}

static void finish(void *self) {
    Snapshots *snapshots = self;
    if (snapshots->served == 0) {
        return;
    }
    SnapshotJob *job = take_oldest(snapshots, snapshots->served);
    snapshots->served = 0;
    for (CaptureKind kind = 0; kind < CAPTURE_KINDS; kind++) {
        Readback *readback = &snapshots->readbacks[kind];
        const uint8_t *pixels = readback_collect(readback, 0);
        uint8_t *copy = pixels ? g_try_malloc(readback->buffer.bytes) : NULL;
        job->shots[kind] = (SnapshotPixels){
            copy ? memcpy(copy, pixels, readback->buffer.bytes) : NULL, snapshots->sizes[kind]};
    }
    free_readbacks(snapshots);
    g_thread_pool_push(snapshots->encoder, job, NULL);
}

const SinkType snapshots_sink = {"taking snapshots", NULL, free_readbacks, begin, draw,
                                 .finish = finish};
