/* Renders contact sheets from a script on standard input, for looking at a change:
 *
 *   size 640x360 high   start a fresh stage
 *   {"cmd": ...}        a command
 *   skip 2.5            move the clock on
 *   play 2.5            the same, drawing every frame, as a simulation needs
 *   run 2.5             the same, only simulating
 *   shot                add the picture to the sheet
 *   strip 6 0.0333      add six pictures, that many seconds apart
 *   sheet out.png 3     write the sheet, three pictures wide
 */
#include "display/display.h"
#include "display/png.h"
#include "offline/offline.h"
#include "registry.h"

#include <stdio.h>
#include <string.h>

enum {
    PLAY_FPS = 30
};

static Offline *offline;
static Size size;
static GByteArray *shots;

static size_t shot_bytes(void) {
    return (size_t)size.width * size.height * 4;
}

static bool start(const char *size_text, const char *quality, GError **error) {
    RendererDesc desc = {.effects = registry_effects(), .fps = PLAY_FPS};
    if (!size_parse(size_text, &size, error) || !quality_from_name(quality, &desc.quality)) {
        return false;
    }
    desc.width = size.width;
    desc.height = size.height;
    g_clear_pointer(&offline, offline_free);
    offline = offline_new(registry_catalog(), &desc, error);
    return offline != NULL;
}

static void draw_frame(double after) {
    offline_step(offline, after);
    g_byte_array_set_size(shots, shots->len + shot_bytes());
    renderer_read(offline->renderer, shots->data + shots->len - shot_bytes());
}

static bool write_sheet(const char *path, int columns, GError **error) {
    const int count = (int)(shots->len / shot_bytes());
    const Size sheet = {size.width * columns, size.height * ((count + columns - 1) / columns)};
    const size_t row = (size_t)size.width * 4;
    g_autofree uint8_t *pixels = g_malloc0((size_t)sheet.width * sheet.height * 4);
    for (int i = 0; i < count; i++) {
        for (int y = 0; y < size.height; y++) {
            const size_t place = (size_t)(i / columns * size.height + y) * columns + i % columns;
            memcpy(pixels + place * row, shots->data + i * shot_bytes() + y * row, row);
        }
    }
    g_byte_array_set_size(shots, 0);
    g_autoptr(GBytes) png = png_encode(pixels, sheet, error);
    return png && g_file_set_contents(path, g_bytes_get_data(png, NULL),
                                      (gssize)g_bytes_get_size(png), error);
}

static bool run(const char *line, GError **error) {
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    const unsigned count = g_strv_length(words);
    if (count == 3 && g_str_equal(words[0], "size")) {
        return start(words[1], words[2], error);
    }
    if (!offline) {
        return false;
    }
    if (line[0] == '{') {
        return offline_send(offline, line, error);
    }
    if (count == 3 && g_str_equal(words[0], "sheet")) {
        return write_sheet(words[1], MAX((int)g_ascii_strtod(words[2], NULL), 1), error);
    }

    const double number = count > 1 ? g_ascii_strtod(words[1], NULL) : 0;
    if (g_str_equal(words[0], "skip")) {
        offline->now += time_from_seconds(number);
    } else if (g_str_equal(words[0], "play")) {
        offline_play(offline, number, PLAY_FPS);
    } else if (g_str_equal(words[0], "run")) {
        offline_run_to(offline, offline->now + time_from_seconds(number),
                       time_from_seconds(number));
    } else if (g_str_equal(words[0], "shot")) {
        draw_frame(0);
    } else if (count == 3 && g_str_equal(words[0], "strip")) {
        for (int i = 0; i < (int)number; i++) {
            draw_frame(g_ascii_strtod(words[2], NULL));
        }
    } else {
        return false;
    }
    return true;
}

int main(void) {
    g_autoptr(GError) error = NULL;
    Surface *surface = display_open(&(DisplayDesc){.mode = DISPLAY_HEADLESS}, &error);
    if (!surface) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    shots = g_byte_array_new();
    g_autofree char *line = NULL;
    size_t capacity = 0;
    bool fine = true;
    while (fine && getline(&line, &capacity, stdin) > 0) {
        fine = !*g_strstrip(line) || line[0] == '#' || run(line, &error);
    }
    if (!fine) {
        g_printerr("%s: %s\n", line, error ? error->message : "not understood");
    }
    g_clear_pointer(&offline, offline_free);
    g_byte_array_unref(shots);
    display_close(surface);
    return !fine;
}
