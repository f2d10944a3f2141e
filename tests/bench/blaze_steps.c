/* Times each step of a burning word's simulation, with nothing drawn, for mantaflow.py. It prints
 * JSON: the grid, the steps, and how high the flames stand in a picture taken after the last. */
#include "blaze/grid.h"
#include "display/display.h"
#include "offline/offline.h"
#include "registry.h"
#include "times.h"

#include <stdio.h>
#include <time.h>

enum {
    WIDTH = 160,
    HEIGHT = 90,
    FLAME_RED = 128
};

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Returns its steps a second. */
static int print_grid(Quality quality) {
    Grid grid = grid_new(quality, (float)WIDTH / HEIGHT);
    const int rate = grid.steps_per_second;
    printf("\"cells\":[%d,%d,%d],\"fine\":[%d,%d,%d],\"cell\":%f,\"rate\":%d,", grid.cells[0],
           grid.cells[1], grid.cells[2], grid.gas.width, grid.gas.height, grid.gas.depth, grid.cell,
           rate);
    grid_free(&grid);
    return rate;
}

static void print_steps(Offline *offline, int rate, double seconds) {
    printf("\"steps\":[");
    for (int step = 1; step <= lround(seconds * rate); step++) {
        const Time due = time_from_seconds((double)step / rate);
        const Snapshot *snapshot = offline_advance(offline, time_to_seconds(due - offline->now));
        const double start = seconds_now();
        const double cpu = cpu_seconds();
        renderer_simulate(offline->renderer, snapshot, offline->now);
        glFinish();
        printf("%s[%f,%f]", step > 1 ? "," : "", seconds_now() - start, cpu_seconds() - cpu);
    }
    printf("],");
}

/* In stage units; -1 if nothing burns. */
static double flame_top(Offline *offline) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    offline_step(offline, 0);
    renderer_read(offline->renderer, rgba);
    int pixel = 0;
    while (pixel < WIDTH * HEIGHT && rgba[4 * (size_t)pixel] < FLAME_RED) {
        pixel++;
    }
    return 1 - 2.0 * div(pixel, WIDTH).quot / HEIGHT;
}

int main(int argc, char **argv) {
    RendererDesc desc = {registry_effects(), WIDTH, HEIGHT, .fps = 60};
    if (argc != 4 || !quality_from_name(argv[1], &desc.quality) || desc.quality == QUALITY_AUTO) {
        fputs("Usage: bench-blaze-steps QUALITY SECONDS SPAWN_COMMAND\n", stderr);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    display_prepare();
    Surface *surface = display_open(&(DisplayDesc){.mode = DISPLAY_HEADLESS}, &error);
    Offline *offline = surface ? offline_new(registry_catalog(), &desc, &error) : NULL;
    if (!offline || !offline_send(offline, argv[3], &error)) {
        g_error("%s", error->message);
    }
    printf("{\"gpu\":\"%s\",", display_info(surface)->gpu);
    print_steps(offline, print_grid(desc.quality), g_ascii_strtod(argv[2], NULL));
    printf("\"flame_top\":%f}\n", flame_top(offline));
    offline_free(offline);
    display_close(surface);
    return 0;
}
