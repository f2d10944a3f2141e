/* An OpenGL 4.3 core context and where its pictures go: a monitor, a window or nowhere.
 * Main thread only. */
#pragma once

#include "display/size.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
    DISPLAY_ANY,
    DISPLAY_FULLSCREEN,
    DISPLAY_WINDOW,
    DISPLAY_HEADLESS
} DisplayMode;

typedef struct {
    DisplayMode mode;    /* DISPLAY_ANY is fullscreen, or headless where there is no display */
    const char *monitor; /* NULL for the primary one */
    int width, height;   /* 0 for the mode's own size */
    bool spare_gpu;      /* when headless, the CPU draws if it can */
} DisplayDesc;

typedef struct {
    DisplayMode mode;    /* never DISPLAY_ANY */
    const char *gpu;     /* the GL driver's name for it */
    bool software;       /* whether the CPU stands in for a GPU */
    const char *monitor; /* interned; NULL when headless, or waiting for it */
    double refresh_rate; /* in hertz; 0 if unknown */
} DisplayInfo;

/* Named so as not to clash with Xlib's Display. */
typedef struct Surface Surface;

/* Sets the environment that drivers read. Call it before there is a second thread. */
void display_prepare(void);

/* Leaves the context current and GL loaded. NULL comes with a message that says what to do.
 * With HEARTH_GL_DEBUG=1 in the environment, a GL error prints its cause and aborts. */
Surface *display_open(const DisplayDesc *desc, GError **error);
void display_close(Surface *surface);

/* Replaces a lost context, and with it any window, which starts hidden again. After an error the
 * surface can only be closed. */
bool display_reopen(Surface *surface, GError **error);

/* A window stays hidden until this call, so that a start that fails shows nothing. */
void display_show(Surface *surface);

const DisplayInfo *display_info(const Surface *surface);

/* "fullscreen", "window" or "headless". */
const char *display_mode_name(DisplayMode mode);

/* Handles the window's events, and follows its monitor. Returns false once the user has closed it
 * or pressed Esc. */
bool display_poll(Surface *surface);

/* The size to draw at, which follows the window unless a fullscreen size was given. */
Size display_picture_size(const Surface *surface);

/* The size of the window's framebuffer, which the picture is fitted into. Not when headless. */
Size display_framebuffer_size(const Surface *surface);

/* Shows the framebuffer, at the next refresh where the driver honours that. Not when headless. */
void display_swap(Surface *surface);
