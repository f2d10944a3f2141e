#include "display/display.h"

#include "display/context.h"
#include "display/headless.h"
#include "display/window.h"

static const Size DEFAULT_SIZE = {1280, 720};

/* How long a driver is given to finish a reset. Some report it for as long as the context lives. */
static const gint64 RESET_PATIENCE = 2 * G_TIME_SPAN_SECOND;

struct Surface {
    Pane *pane; /* one of these two is set, unless reopening has failed */
    Headless *headless;
    DisplayDesc desc;
    DisplayInfo info;
    Size size;
    bool size_follows_window;
};

void display_prepare(void) {
    /* llvmpipe gives each thread one share of a dispatch, however long that takes. With a thread to
     * a core, the cores would idle for a quarter of a frame. */
    enum {
        THREADS_TO_A_CORE = 4,
        THREADS_MAX = 16
    };
    const unsigned cores = g_get_num_processors();
    if (cores > 1 && cores < THREADS_MAX) {
        g_autofree char *count = g_strdup_printf("%u", MIN(THREADS_TO_A_CORE * cores, THREADS_MAX));
        g_setenv("LP_NUM_THREADS", count, FALSE);
    }
}

static bool open_headless(Surface *surface, GError **error) {
    surface->info.mode = DISPLAY_HEADLESS;
    surface->headless = headless_open(surface->desc.spare_gpu, error);
    return surface->headless != NULL;
}

static void note_monitor(Surface *surface) {
    const Monitor *monitor = window_monitor(surface->pane);
    surface->info.monitor = monitor->name;
    surface->info.refresh_rate = monitor->refresh_rate;
}

static bool open_window(Surface *surface, const DisplayDesc *desc, GError **error) {
    bool fullscreen = desc->mode != DISPLAY_WINDOW;
    surface->pane = window_open(&(WindowDesc){fullscreen, desc->monitor, surface->size}, error);
    if (!surface->pane) {
        return false;
    }
    surface->info.mode = fullscreen ? DISPLAY_FULLSCREEN : DISPLAY_WINDOW;
    note_monitor(surface);
    surface->size_follows_window = !fullscreen || desc->width == 0;
    return true;
}

static bool open_context(Surface *surface, const DisplayDesc *desc, GError **error) {
    if (desc->mode == DISPLAY_HEADLESS) {
        return open_headless(surface, error);
    }
    g_autoptr(GError) failure = NULL;
    if (open_window(surface, desc, &failure)) {
        return true;
    }
    bool wants_screen = desc->mode != DISPLAY_ANY || desc->monitor;
    if (!wants_screen && g_error_matches(failure, DISPLAY_ERROR, DISPLAY_ERROR_NO_DISPLAY)) {
        return open_headless(surface, error);
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

static bool open_surface(Surface *surface, GError **error) {
    if (!open_context(surface, &surface->desc, error)) {
        return false;
    }
    surface->desc.mode = surface->info.mode;
    surface->info.gpu = g_intern_string((const char *)glGetString(GL_RENDERER));
    surface->info.software = context_is_software();
    return true;
}

Surface *display_open(const DisplayDesc *desc, GError **error) {
    Surface *surface = g_new0(Surface, 1);
    surface->desc = *desc;
    surface->size = desc->width > 0 ? (Size){desc->width, desc->height} : DEFAULT_SIZE;
    if (!open_surface(surface, error)) {
        g_clear_pointer(&surface, g_free);
    }
    return surface;
}

static void close_context(Surface *surface) {
    g_clear_pointer(&surface->pane, window_close);
    g_clear_pointer(&surface->headless, headless_close);
}

bool display_reopen(Surface *surface, GError **error) {
    const gint64 end = g_get_monotonic_time() + RESET_PATIENCE;
    while (context_is_lost() && g_get_monotonic_time() < end) {
        g_usleep(10 * G_TIME_SPAN_MILLISECOND);
    }
    surface->size = display_picture_size(surface);
    close_context(surface);
    return open_surface(surface, error);
}

void display_close(Surface *surface) {
    close_context(surface);
    g_free(surface);
}

void display_show(Surface *surface) {
    if (surface->pane) {
        window_show(surface->pane);
    }
}

const DisplayInfo *display_info(const Surface *surface) {
    return &surface->info;
}

const char *display_mode_name(DisplayMode mode) {
    static const char *const NAMES[] = {
        [DISPLAY_FULLSCREEN] = "fullscreen",
        [DISPLAY_WINDOW] = "window",
        [DISPLAY_HEADLESS] = "headless",
    };
    return NAMES[mode];
}

bool display_poll(Surface *surface) {
    if (!surface->pane) {
        return true;
    }
    const bool open = window_poll(surface->pane);
    note_monitor(surface);
    return open;
}

Size display_picture_size(const Surface *surface) {
    return surface->size_follows_window ? window_size(surface->pane) : surface->size;
}

Size display_framebuffer_size(const Surface *surface) {
    return window_size(surface->pane);
}

void display_swap(Surface *surface) {
    window_swap(surface->pane);
}
