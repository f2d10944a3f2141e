#include "render/frame/shutter.h"

#include "render/gl/program.h"

enum {
    GROUP_SIDE = 16
};

ShutterPrograms shutter_programs_new(GError **error) {
    ShutterPrograms programs;
    programs.clear = program_build(&(ProgramDesc){.path = "shutter/clear.comp"}, error);
    programs.smear = program_build(&(ProgramDesc){.path = "shutter/smear.comp"}, error);
    return programs;
}

static void run_over(Rect rect) {
    glUniform4i(0, rect.x0, rect.y0, rect.x1, rect.y1);
    if (!rect_is_empty(rect)) {
        gpu_dispatch(groups_of(rect.x1 - rect.x0, GROUP_SIDE),
                     groups_of(rect.y1 - rect.y0, GROUP_SIDE), 1);
    }
}

void shutter_open(const Shutter *shutter, Rect rect) {
    glUseProgram(shutter->programs->clear);
    texture_image(shutter->sheet, 0, GL_READ_WRITE);
    texture_image(shutter->motion, 1, GL_WRITE_ONLY);
    run_over(rect);
}

void shutter_close(const Shutter *shutter, Rect rect) {
    glUseProgram(shutter->programs->smear);
    texture_image(shutter->canvas, 0, GL_READ_WRITE);
    texture_sample(shutter->sheet, UNIT_OWN);
    texture_sample(shutter->motion, UNIT_OWN + 1);
    glUniform1f(1, shutter->seconds);
    run_over(rect);
}
