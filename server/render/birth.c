#include "render/birth.h"

Cradle cradle_of(const Figure *figure) {
    const vec3s size = box_size(figure->local);
    const mat3s rows = glms_mat3_transpose(figure->to_stage);
    Cradle cradle;
    for (int axis = 0; axis < 3; axis++) {
        const float corner =
            figure->centre.raw[axis] + glms_vec3_dot(rows.col[axis], figure->local.low);
        cradle.rows[axis] = glms_vec4(glms_vec3_mul(rows.col[axis], size), corner);
    }
    return cradle;
}

Cradle cradle_at(vec3s point) {
    return (Cradle){{{{0, 0, 0, point.x}}, {{0, 0, 0, point.y}}, {{0, 0, 0, point.z}}}};
}

BirthProgram birth_program_build(const char *path, const EffectType *type, GError **error) {
    BirthProgram program;
    program.simple = program_build(&(ProgramDesc){path, "#define FIGURE_PARTS 1", type}, error);
    program.general = program_build(&(ProgramDesc){path, NULL, type}, error);
    return program;
}

void birth_program_free(BirthProgram *program) {
    glDeleteProgram(program->simple);
    glDeleteProgram(program->general);
}

GLuint birth_program_for(const BirthProgram *program, int price) {
    return price > 1 ? program->general : program->simple;
}
