/* Builds compute programs from the files in shaders/. Render thread only. */
#pragma once

#include "core/effect_type.h"
#include "core/feedback.h"
#include "render/gl/gpu.h"

typedef struct {
    const char *path;       /* within shaders/ */
    const char *defines;    /* GLSL to put first; may be NULL */
    const EffectType *type; /* declares `Params params[]` from this effect's table; may be NULL */
} ProgramDesc;

/* `#include "lib/NAME.glsl"` takes each file once. Every shader has lib/shared.h, and a SHAPE_ for
 * each ShapeKind. A program is compiled once, and lasts as long as the context. The files are the
 * embedded ones, or those in the folder that HEARTH_SHADER_DIR names. Does nothing if `error` is
 * already set, so that a caller can build several programs and check once; `error` must not be
 * NULL. */
GLuint program_build(const ProgramDesc *desc, GError **error);

/* Makes it the current program. */
void program_use(GLuint program);

/* From now on a built-in program is compiled when it is first used, which many never are. One that
 * fails then does nothing. */
void programs_defer(void);

/* Where the latest such failure is reported; with NULL it is only logged. */
void programs_report_to(Feedback *feedback);

/* Call when the context has gone, and its programs with it. */
void programs_forget(void);
