#include "render/stamp.h"

#include "render/program.h"

#include <math.h>

/* Of the shorter side. Projectors and screens often lose their outermost pixels. */
static const float INSET = 0.03f;

Stamp stamp_new(GError **error) {
    return (Stamp){program_build(&(ProgramDesc){.path = "output/stamp.comp"}, error),
                   buffer_new(BUFFER_OWN, sizeof((Placard *)NULL)->dark)};
}

void stamp_free(Stamp *stamp) {
    glDeleteProgram(stamp->program);
    buffer_free(&stamp->modules);
}

static int place(int room, int inset, float anchor) {
    inset = MIN(inset, room / 2);
    return inset + (int)lroundf(anchor * (float)(room - 2 * inset));
}

void stamp_print(const Stamp *stamp, const Placard *placard, float opacity,
                 const Texture *picture) {
    const float shorter = (float)MIN(picture->width, picture->height);
    const int module_pixels = MAX((int)(placard->size * shorter) / placard->modules, 1);
    const int side = module_pixels * placard->modules;
    const int inset = (int)(INSET * shorter);

    glUseProgram(stamp->program);
    buffer_write(&stamp->modules, 0, placard->dark, sizeof placard->dark);
    texture_image(picture, 0, GL_READ_WRITE);
    glUniform2i(0, place(picture->width - side, inset, placard->anchor[0]),
                place(picture->height - side, inset, placard->anchor[1]));
    glUniform1i(1, placard->modules);
    glUniform1i(2, module_pixels);
    glUniform1f(3, opacity);
    gpu_dispatch(groups_of(side, 8), groups_of(side, 8), 1);
}
