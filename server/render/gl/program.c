#include "render/gl/program.h"

#include "core/shape.h"
#include "render/gl/c_to_glsl.h"
#include "render/gl/loop_inversion.h"
#include "render/gl/param_buffer.h"

#include <gio/gio.h>
#include <string.h>

typedef struct {
    GString *text;
    GPtrArray *files; /* a file's place here is its number in the compiler's messages */
} ShaderSource;

typedef struct {
    char *path, *defines;
    char *preamble; /* all that comes before its text */
    bool failed;    /* to compile, when it was first used */
} ProgramPlan;

static GHashTable *programs; /* by their path and preamble */
static GHashTable *deferred; /* the ProgramPlan of each that is not compiled yet; NULL if all are */
static Feedback *listener;   /* to their failures */

static char *read_shader(const char *path, GError **error) {
    const char *folder = g_getenv("HEARTH_SHADER_DIR");
    g_autoptr(GFile) root =
        folder ? g_file_new_for_path(folder) : g_file_new_for_uri("resource:///hearth/shaders");
    g_autoptr(GFile) file = g_file_resolve_relative_path(root, path);
    g_autofree char *text = NULL;
    if (!g_file_load_contents(file, NULL, &text, NULL, NULL, error)) {
        return NULL;
    }
    if (g_str_has_suffix(path, ".h")) {
        return c_to_glsl(text);
    }
    return gpu_is_software() ? invert_loops(text) : g_steal_pointer(&text);
}

// NOLINTNEXTLINE(misc-no-recursion): each file is entered once
static bool append_file(ShaderSource *source, const char *path, GError **error) {
    static const char directive[] = "#include \"";
    if (g_ptr_array_find_with_equal_func(source->files, path, g_str_equal, NULL)) {
        return true;
    }
    g_autofree char *text = read_shader(path, error);
    if (!text) {
        return false;
    }
    const unsigned number = source->files->len;
    g_ptr_array_add(source->files, g_strdup(path));
    g_string_append_printf(source->text, "#line 1 %u\n", number);

    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i]; i++) {
        if (!g_str_has_prefix(lines[i], directive)) {
            g_string_append_printf(source->text, "%s\n", lines[i]);
            continue;
        }
        if (!append_file(source, g_strdelimit(lines[i] + strlen(directive), "\"", '\0'), error)) {
            return false;
        }
        g_string_append_printf(source->text, "#line %d %u\n", i + 2, number);
    }
    return true;
}

static void explain_failure(const ShaderSource *source, const char *path, const char *log,
                            GError **error) {
    g_autoptr(GString) legend = g_string_new(NULL);
    for (unsigned i = 0; i < source->files->len; i++) {
        g_string_append_printf(legend, " %u=%s", i, (const char *)source->files->pdata[i]);
    }
    g_set_error(error, RENDER_ERROR, RENDER_ERROR_SHADER,
                "the shader %s does not compile on %s\n%s\n(files:%s)\n%s", path, gpu_name(), log,
                legend->str,
                g_getenv("HEARTH_SHADER_DIR")
                    ? "Mend the file, or unset HEARTH_SHADER_DIR to use the built-in shaders."
                    : "Update the graphics driver; if that does not help, report this message.");
}

static void define_shape_kinds(GString *glsl) {
    for (int kind = 0; kind < SHAPE_KIND_COUNT; kind++) {
        g_autofree char *name = g_ascii_strup(shape_types[kind].name, -1);
        g_string_append_printf(glsl, "#define SHAPE_%s %d\n", name, kind);
    }
    g_string_append_printf(glsl, "#define SHAPE_KIND_COUNT %d\n", SHAPE_KIND_COUNT);
}

static bool compile(GLuint program, const ProgramPlan *plan, GError **error) {
    g_autoptr(GString) text = g_string_new(plan->preamble);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    ShaderSource source = {text, files};
    if (!append_file(&source, "lib/shared.h", error) || !append_file(&source, plan->path, error)) {
        return false;
    }
    /* This names what the driver prints next, so it cannot wait in the log's queue. */
    if (g_getenv("HEARTH_SHADER_NAMES")) {
        g_printerr("hearth: compiling %s %s\n", plan->path, plan->defines);
    }
    char log[4096] = "";
    GLint compiled = GL_FALSE;
    GLint linked = GL_FALSE;
    const GLuint shader = glCreateShader(GL_COMPUTE_SHADER);
    glShaderSource(shader, 1, (const char *const *)&text->str, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    }
    if (!linked) {
        explain_failure(&source, plan->path, g_strchomp(log), error);
    }
    return linked;
}

static ProgramPlan *plan_new(const ProgramDesc *desc) {
    GString *text = g_string_new("#version 430 core\n");
    define_shape_kinds(text);
    if (desc->defines) {
        g_string_append_printf(text, "%s\n", desc->defines);
    }
    if (desc->type) {
        param_buffer_declare(desc->type, text);
    }
    ProgramPlan *plan = g_new(ProgramPlan, 1);
    *plan = (ProgramPlan){.path = g_strdup(desc->path),
                          .defines = g_strdup(desc->defines ? desc->defines : ""),
                          .preamble = g_string_free(text, FALSE)};
    return plan;
}

static void plan_free(ProgramPlan *plan) {
    g_free(plan->path);
    g_free(plan->defines);
    g_free(plan->preamble);
    g_free(plan);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramPlan, plan_free)

GLuint program_build(const ProgramDesc *desc, GError **error) {
    if (*error) {
        return 0;
    }
    g_autoptr(ProgramPlan) plan = plan_new(desc);
    g_autofree char *key = g_strconcat(plan->path, plan->preamble, NULL);
    programs = programs ? programs : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GLuint known = GPOINTER_TO_UINT(g_hash_table_lookup(programs, key));
    if (known) {
        return known;
    }
    const GLuint program = glCreateProgram();
    if (deferred) {
        g_hash_table_insert(deferred, GUINT_TO_POINTER(program), g_steal_pointer(&plan));
    } else if (!compile(program, plan, error)) {
        glDeleteProgram(program);
        return 0;
    }
    g_hash_table_insert(programs, g_steal_pointer(&key), GUINT_TO_POINTER(program));
    return program;
}

void program_use(GLuint program) {
    ProgramPlan *plan = deferred ? g_hash_table_lookup(deferred, GUINT_TO_POINTER(program)) : NULL;
    g_autoptr(GError) error = NULL;
    if (plan && !plan->failed && compile(program, plan, &error)) {
        g_hash_table_remove(deferred, GUINT_TO_POINTER(program));
    } else if (plan) {
        plan->failed = true;
        program = 0; /* or the last one would run in its place */
    }
    if (error) {
        feedback_report(listener, &listener, "part of the picture is missing: %s", error->message);
    }
    glUseProgram(program);
}

void programs_defer(void) {
    if (!deferred && !g_getenv("HEARTH_SHADER_DIR")) {
        deferred = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)plan_free);
    }
}

void programs_report_to(Feedback *feedback) {
    feedback_withdraw(listener, &listener);
    listener = feedback;
}

void programs_forget(void) {
    g_clear_pointer(&programs, g_hash_table_unref);
    g_clear_pointer(&deferred, g_hash_table_unref);
}
