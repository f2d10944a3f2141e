/* The command line, and the config under it. Any thread. */
#pragma once

#include "control/schedule/timetable.h"
#include "core/wall.h"
#include "display/display.h"
#include "render/frame/quality.h"
#include "signals/flags.h"
#include "venue/flags.h"
#include "video/target.h"

typedef struct {
    const char *name;
    const char *help;
    int (*run)(int argc, char **argv); /* argv[0] is the name; returns the exit status */
} Subcommand;

/* Strings hold the bytes that were typed, whatever the locale, or NULL for a flag not given. */
typedef struct {
    char *answer; /* to --help or --version; if set, there is nothing else to do */
    DisplayMode mode;
    char *monitor;
    Size size;  /* 0 for the mode's own */
    double fps; /* 0 for the display's rate */
    Wall wall;
    Quality quality;
    char *bind;
    int port;
    char *token;
    gboolean no_auth;
    char *tls_cert, *tls_key;
    char *state_dir;
    gboolean empty;
    char *show;
    VenueOptions venue;
    SignalOptions signals;
    VideoOutOptions video;
    Timetable timetable;
    GArray *flags; /* of GOptionEntry; what each points to is freed by it */
    struct Typed *typed;
} Options;

/* `subcommands`, which --help lists, ends with a NULL name. Clear `options` even after an error. */
bool options_parse(Options *options, int argc, char **argv, const Subcommand *subcommands,
                   GError **error);
void options_clear(Options *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
