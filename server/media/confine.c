#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memfd_create() and closefrom */
#include "media/confine.h"

#include "media/decoders.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <locale.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHILD_NAME "hearth-svg"

/* What is added to the caps for each whole MiB of the file, and for each whole megapixel in a
 * square of the longest side. */
static const Caps PER_MEBIBYTE = {.seconds = 1, .mebibytes = 32};
static const Caps PER_MEGAPIXEL = {.seconds = 2, .mebibytes = 64};

/* The memory that both processes share, which is the child's standard input. */
typedef struct {
    int longest;
    Caps caps;
    size_t file_bytes;

    bool answered; /* with the bitmap, or else with the error */
    Error error;
    Bitmap bitmap;

    uint8_t bytes[]; /* the file, and then room for the pixels */
} SvgJob;

static size_t pixel_bytes(int width, int height) {
    return (size_t)4 * width * height;
}

static SvgJob *map_job(int descriptor, size_t size) {
    SvgJob *job = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return job == MAP_FAILED ? NULL : job;
}

/* What RLIMIT_DATA counts so far. A sanitizer starts with terabytes of it. */
static rlim_t data_bytes(void) {
    g_autofree char *status = NULL;
    const char *line = g_file_get_contents("/proc/self/status", &status, NULL, NULL)
                           ? strstr(status, "VmData:")
                           : NULL;
    return line ? g_ascii_strtoull(line + strlen("VmData:"), NULL, 10) << 10 : 0;
}

/* If this fails, a lower cap already holds. */
static void cap(int resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most});
}

static void fill(SvgJob *job) {
    prctl(PR_SET_NAME, CHILD_NAME);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_DUMPABLE, 0); /* librsvg aborts when it runs out of memory */
    setlocale(LC_CTYPE, "");
    g_setenv("RAYON_NUM_THREADS", "2", TRUE); /* or each core's thread takes its share of the cap */
    cap(RLIMIT_CPU, job->caps.seconds);
    cap(RLIMIT_DATA, data_bytes() + ((rlim_t)job->caps.mebibytes << 20));

    g_autoptr(GBytes) file = g_bytes_new_static(job->bytes, job->file_bytes);
    g_autoptr(Bitmap) bitmap = decode_svg(file, job->longest, &job->error);
    if (bitmap) {
        job->bitmap = *bitmap;
        memcpy(job->bytes + job->file_bytes, bitmap->rgba,
               pixel_bytes(bitmap->width, bitmap->height));
    }
    /* Neither librsvg nor libxml2 has a code for what it could not allocate. */
    job->answered =
        !g_regex_match_simple("NoMemory|out of memory|Memory alloc", job->error.message, 0, 0);
}

/* The child is this same program, whichever that is, and ends here before its main(). A bare fork
 * would not do: another thread may hold a lock that librsvg needs. */
__attribute__((constructor)) static void be_the_child(int argc, char **argv) {
    if (argc != 1 || !g_str_equal(argv[0], CHILD_NAME)) {
        return;
    }
    SvgJob *job = map_job(STDIN_FILENO, lseek(STDIN_FILENO, 0, SEEK_END));
    if (job) {
        fill(job);
    }
    _exit(!job);
}

static void end_child(GCancellable *cancellable G_GNUC_UNUSED, void *child) {
    kill(*(pid_t *)child, SIGKILL);
}

/* The child is reaped last, so that its number is no other process's while it may be killed. */
static void await_child(pid_t child) {
    GCancellable *cancellable = g_cancellable_get_current();
    const gulong handler =
        cancellable ? g_cancellable_connect(cancellable, G_CALLBACK(end_child), &child, NULL) : 0;
    TEMP_FAILURE_RETRY(waitid(P_PID, child, &(siginfo_t){0}, WEXITED | WNOWAIT));
    g_cancellable_disconnect(cancellable, handler);
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
}

/* Returns an errno. GLib's spawning would fork, which stalls every thread of a large process. */
static int run_child(int descriptor) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, descriptor, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    pid_t child = 0;
    const int fault = posix_spawn(&child, "/proc/self/exe", &actions, NULL,
                                  (char *[]){CHILD_NAME, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (fault == 0) {
        await_child(child);
    }
    return fault;
}

static Bitmap *take_answer(const SvgJob *job, Error *error) {
    if (!job->answered) {
        error_set(error, ERROR_LIMIT, "",
                  "an SVG may take at most %d seconds and %d MiB to draw; simplify it, or export "
                  "it as a PNG",
                  job->caps.seconds, job->caps.mebibytes);
        return NULL;
    }
    if (job->error.code != ERROR_NONE) {
        *error = job->error;
        return NULL;
    }
    Bitmap *bitmap = g_memdup2(&job->bitmap, sizeof *bitmap);
    bitmap->rgba =
        g_memdup2(job->bytes + job->file_bytes, pixel_bytes(bitmap->width, bitmap->height));
    return bitmap;
}

static Bitmap *cannot_start(int fault, Error *error) {
    error_set(error, ERROR_UNAVAILABLE, "", "no process could be started to draw the SVG: %s",
              g_strerror(fault));
    return NULL;
}

static Caps grow(Caps caps, Caps step, int steps) {
    return (Caps){caps.seconds + steps * step.seconds, caps.mebibytes + steps * step.mebibytes};
}

static Bitmap *run_job(int descriptor, GBytes *bytes, int longest, Caps caps, Error *error) {
    const size_t file_bytes = g_bytes_get_size(bytes);
    const size_t size = sizeof(SvgJob) + file_bytes + pixel_bytes(longest, longest);
    SvgJob *job = ftruncate(descriptor, (off_t)size) == 0 ? map_job(descriptor, size) : NULL;
    if (!job) {
        return cannot_start(errno, error);
    }
    caps = grow(caps, PER_MEBIBYTE, (int)(file_bytes >> 20));
    caps = grow(caps, PER_MEGAPIXEL, longest * longest >> 20);
    *job = (SvgJob){.longest = longest, .caps = caps, .file_bytes = file_bytes};
    memcpy(job->bytes, g_bytes_get_data(bytes, NULL), file_bytes);
    const int fault = run_child(descriptor);
    Bitmap *bitmap = fault ? cannot_start(fault, error) : take_answer(job, error);
    munmap(job, size);
    return bitmap;
}

Bitmap *confine_svg(GBytes *bytes, int longest, Caps caps, Error *error) {
    const int descriptor = memfd_create("svg", MFD_CLOEXEC);
    if (descriptor < 0) {
        return cannot_start(errno, error);
    }
    Bitmap *bitmap = run_job(descriptor, bytes, longest, caps, error);
    close(descriptor);
    return bitmap;
}
