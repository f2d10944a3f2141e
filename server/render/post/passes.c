#include "render/post/passes.h"

#include "render/gl/program.h"

Passes passes_new(const Canvas *canvas, GError **error) {
    Passes passes = {.canvas = canvas};
    passes.clear = program_build(&(ProgramDesc){.path = "post/clear.comp"}, error);
    passes.lay_over = program_build(&(ProgramDesc){.path = "post/pass_lay_over.comp"}, error);
    passes.add = program_build(&(ProgramDesc){.path = "post/pass_add.comp"}, error);
    return passes;
}

static void clear(const Passes *passes, const Texture *texture) {
    program_use(passes->clear);
    gpu_dispatch_over(texture, GL_WRITE_ONLY);
}

void passes_begin(const Passes *passes) {
    clear(passes, &passes->canvas->smoke);
    for (Pass pass = 0; pass < PASS_KINDS; pass++) {
        clear(passes, &passes->canvas->passes[pass].light);
    }
}

void passes_take_smoke(const Passes *passes) {
    program_use(passes->add);
    texture_image(&passes->canvas->light, 1, GL_READ_ONLY);
    gpu_dispatch_over(&passes->canvas->smoke, GL_READ_WRITE);
    clear(passes, &passes->canvas->light);
}

void passes_take(const Passes *passes, Pass pass) {
    const Canvas *canvas = passes->canvas;
    program_use(passes->lay_over);
    texture_image(&canvas->light, 1, GL_READ_ONLY);
    texture_image(&canvas->smoke, 2, GL_READ_ONLY);
    for (Pass each = 0; each < PASS_KINDS; each++) {
        glUniform2f(0, each == pass, each == PASS_SMOKE);
        gpu_dispatch_over(&canvas->passes[each].light, GL_READ_WRITE);
    }
    clear(passes, &canvas->light);
    clear(passes, &canvas->smoke);
}

void passes_end(const Passes *passes) {
    program_use(passes->add);
    for (Pass pass = 0; pass < PASS_KINDS; pass++) {
        texture_image(&passes->canvas->passes[pass].light, 1, GL_READ_ONLY);
        gpu_dispatch_over(&passes->canvas->light, GL_READ_WRITE);
    }
}
