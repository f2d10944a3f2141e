/* Preloaded, it stands between hearth and the GL driver. The GPU is reset once the file
 * that RESET_FILE names exists, and frames keep a core busy for as long as BUSY_FILE's does. A
 * HICCUP_FILE is taken away, and resets only the context of that moment. */
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RESET_NOTIFICATION_STRATEGY = 0x8256,
    LOSE_CONTEXT_ON_RESET = 0x8252,
    UNKNOWN_CONTEXT_RESET = 0x8255
};

typedef void (*Procedure)(void);

static const char *loader;

static Procedure real(const char *name) {
    return ((Procedure(*)(const char *))dlsym(RTLD_NEXT, loader))(name);
}

static bool exists(const char *variable) {
    const char *path = getenv(variable);
    return path && access(path, F_OK) == 0;
}

/* The context that a hiccup has reset draws nothing more. */
static bool dead;

static void dispatch(unsigned x, unsigned y, unsigned z) {
    if (!dead) {
        ((void (*)(unsigned, unsigned, unsigned))real("glDispatchCompute"))(x, y, z);
    }
}

/* As a driver does, it tells of RESET_FILE only a context that asked to be told. On the dummy X
 * server no window can ask. */
static unsigned reset_status(void) {
    int strategy = 0;
    ((void (*)(unsigned, int *))real("glGetIntegerv"))(RESET_NOTIFICATION_STRATEGY, &strategy);
    const char *path = getenv("HICCUP_FILE");
    const bool hiccup = path && unlink(path) == 0;
    dead |= hiccup;
    return hiccup || (strategy == LOSE_CONTEXT_ON_RESET && exists("RESET_FILE"))
               ? UNKNOWN_CONTEXT_RESET
               : 0;
}

/* At the lowest priority of all it is always ready to run, yet slows no other test. */
static void *toil(void *unused) {
    while (exists("BUSY_FILE")) {
        sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    }
    return unused;
}

/* As in llvmpipe, another thread does the work. This one could not get its priority back, and on a
 * machine that is never idle it would starve. */
static void finish(void) {
    pthread_t worker;
    if (exists("BUSY_FILE") && pthread_create(&worker, NULL, toil, NULL) == 0) {
        pthread_detach(worker);
        while (exists("BUSY_FILE")) {
            usleep(50000);
        }
    }
    real("glFinish")();
}

static Procedure look_up(const char *name) {
    if (strcmp(name, "glGetGraphicsResetStatusARB") == 0) {
        dead = false; /* it is looked up once for each context */
        return (Procedure)reset_status;
    }
    if (strcmp(name, "glDispatchCompute") == 0) {
        return (Procedure)dispatch;
    }
    return strcmp(name, "glFinish") == 0 ? finish : real(name);
}

Procedure eglGetProcAddress(const char *name) {
    loader = __func__;
    return look_up(name);
}

Procedure glfwGetProcAddress(const char *name) {
    loader = __func__;
    return look_up(name);
}

/* hearth looks EGL's functions up in the library that it opens: this one, and then the real one. */
void *dlopen(const char *file, int mode) {
    void *(*real_open)(const char *, int) = dlsym(RTLD_NEXT, "dlopen");
    return real_open(file && strcmp(file, "libEGL.so.1") == 0 ? getenv("LD_PRELOAD") : file, mode);
}
