#include "render/gl/slices.h"

#include "render/gl/gpu.h"

enum {
    SLICES_AHEAD = 2,
    SLICES_TOGETHER = 4,  /* in a quick frame, since a GPU runs dry between submissions */
    CORES_TO_A_GPU = 512, /* that a software renderer would need */
    GROUPS_TO_A_CORE = 4, /* in the smallest slice, so that none stands idle for long */
};

/* After a frame this quick, the next waits for the GPU only once it has more slices. */
static const double QUICK_MS = 1000 / 30.0;

static struct {
    Interrupt interrupt;
    void *user;
    bool abandoned;
    int cores; /* of a software renderer; else 0 */
    GLsync fences[SLICES_AHEAD];
    unsigned count;   /* of slices so far */
    unsigned trusted; /* so many are submitted without a wait */
} frame;

void slices_begin_frame(double last_ms, Interrupt interrupt, void *user) {
    frame.trusted = last_ms > 0 && last_ms < QUICK_MS ? frame.count : 0;
    frame.count = 0;
    frame.interrupt = interrupt;
    frame.user = user;
    frame.cores = gpu_is_software() ? (int)MIN(g_get_num_processors(), CORES_TO_A_GPU) : 0;
}

void slices_end_frame(void) {
    for (int i = 0; i < SLICES_AHEAD; i++) {
        glDeleteSync(g_steal_pointer(&frame.fences[i]));
    }
    frame.interrupt = NULL;
    frame.abandoned = false;
}

bool slices_abandoned(void) {
    frame.abandoned = frame.abandoned || (frame.interrupt && frame.interrupt(frame.user));
    return frame.abandoned;
}

bool slices_continue(void) {
    GLsync *fence = &frame.fences[frame.count++ % SLICES_AHEAD];
    GLsync oldest = *fence;
    *fence = frame.count > frame.trusted ? glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0) : NULL;
    glFlush();
    if (oldest) {
        glClientWaitSync(oldest, 0, GL_TIMEOUT_IGNORED);
        glDeleteSync(oldest);
    }
    return !slices_abandoned();
}

bool slices_after(int done) {
    if (frame.count >= frame.trusted || done % SLICES_TOGETHER == 0) {
        return slices_continue();
    }
    frame.count++;
    return !slices_abandoned();
}

int slices_size(int on_a_gpu) {
    const int size = frame.cores ? on_a_gpu / CORES_TO_A_GPU * frame.cores : on_a_gpu;
    return MAX(size, MAX(GROUPS_TO_A_CORE * frame.cores, 1));
}

void slices_start(int groups, int slice) {
    slice = slices_size(slice);
    for (int first = 0; first < groups && (first == 0 || slices_after(first / slice));
         first += slice) {
        glUniform1ui(GPU_SLICE_LOCATION, first);
        glDispatchCompute(MIN(groups - first, slice), 1, 1);
    }
}
