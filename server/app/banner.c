#include "app/banner.h"

#include "control/access/access.h"

#include <qrencode.h>
#include <stdio.h>
#include <unistd.h>

/* The light margin that the QR standard asks for, in modules. */
enum {
    QUIET_ZONE = 4
};

/* Scanners expect dark on light, whatever the terminal's own colours are. */
#define BLACK_ON_WHITE "\033[30;107m"
#define PLAIN "\033[0m"

static int is_dark(const QRcode *code, int x, int y) {
    bool inside = x >= 0 && y >= 0 && x < code->width && y < code->width;
    return inside ? code->data[y * code->width + x] & 1 : 0;
}

/* A character is twice as high as wide, so each holds two modules. */
static void print_qr_code(const char *text) {
    static const char *const BLOCKS[2][2] = {{" ", "▄"}, {"▀", "█"}};
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code) {
        return;
    }
    for (int y = -QUIET_ZONE; y < code->width + QUIET_ZONE; y += 2) {
        fputs(BLACK_ON_WHITE, stdout);
        for (int x = -QUIET_ZONE; x < code->width + QUIET_ZONE; x++) {
            fputs(BLOCKS[is_dark(code, x, y)][is_dark(code, x, y + 1)], stdout);
        }
        puts(PLAIN);
    }
    QRcode_free(code);
}

static void print_display(const Options *options, const Surface *surface) {
    const DisplayInfo *display = display_info(surface);
    Size size = display_picture_size(surface);
    printf("hearth %s: %s, %dx%d, on %s\n", HEARTH_VERSION, display_mode_name(display->mode),
           size.width, size.height, display->gpu);
    if (display->software && display->mode != DISPLAY_HEADLESS) {
        puts("There is no GPU, so the picture pauses while each effect is first compiled.");
    }
    if (options->mode == DISPLAY_ANY && display->mode == DISPLAY_HEADLESS) {
        puts("There is no display, so it draws off screen; /snapshot.png shows the picture.");
    }
}

void banner_print(const Options *options, const Surface *surface, const char *page,
                  const char *token) {
    g_autofree char *address = address_with_token(page, token);

    print_display(options, surface);
    printf("Listening at %s\n", address);
    if (isatty(STDOUT_FILENO)) {
        print_qr_code(address);
    }
    fflush(stdout);
}
