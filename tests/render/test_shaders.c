/* Every shader, as it is handed to the driver, is standard GLSL, and is compiled ahead. */
#include "fixture.h"
#include "probe.h"
#include "registry.h"
#include "render/frame/effect.h"

#include <gio/gio.h>

static PFNGLSHADERSOURCEPROC real_shader_source;
static GHashTable *sources;
static int compiles;

/* Listening here also catches the programs that run once at start-up and are deleted. */
static void GLAD_API_PTR overhear(GLuint shader, GLsizei count, const GLchar *const *strings,
                                  const GLint *lengths) {
    g_assert(count == 1 && !lengths);
    g_hash_table_add(sources, g_strdup(strings[0]));
    compiles++;
    real_shader_source(shader, count, strings, lengths);
}

static int start_listening(void **state G_GNUC_UNUSED) {
    sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    real_shader_source = glad_glShaderSource;
    glad_glShaderSource = overhear;
    return 0;
}

static int stop_listening(void **state G_GNUC_UNUSED) {
    glad_glShaderSource = real_shader_source;
    g_hash_table_unref(sources);
    return 0;
}

/* NULL if the reference compiler accepts the source; else what it said. */
static char *complaint_about(const char *source) {
    g_autoptr(GError) error = NULL;
    /* To close descriptors GLib would fork, which is slow with a renderer's memory. */
    const GSubprocessFlags flags = G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                   G_SUBPROCESS_FLAGS_INHERIT_FDS;
    g_autoptr(GSubprocess) validator =
        g_subprocess_new(flags, &error, "glslangValidator", "--stdin", "-S", "comp", NULL);
    g_assert_no_error(error);
    g_autofree char *log = NULL;
    g_subprocess_communicate_utf8(validator, source, NULL, &log, NULL, &error);
    g_assert_no_error(error);
    return g_subprocess_get_successful(validator) ? NULL : g_steal_pointer(&log);
}

static void every_shader_is_valid(void **state G_GNUC_UNUSED) {
    g_autofree char *refusal = complaint_about("#version 430 core\nvoid main() { int i = 0.5; }");
    assert_non_null(refusal);

    for (Quality tier = QUALITY_LOW; tier <= QUALITY_ULTRA; tier++) {
        fixture_stage(36, 20, tier);
    }
    const guint live = g_hash_table_size(sources);
    assert_above(live, 10);
    g_autoptr(GError) error = NULL;
    renderer_free(renderer_new(&(RendererDesc){registry_effects(), 36, 20, QUALITY_LOW, .fps = 30,
                                               .subframes = true, .linear = true, .passes = true,
                                               .volume = VOLUME_LIGHT},
                               &error));
    g_assert_no_error(error);
    assert_above(g_hash_table_size(sources), live + 5);
    GHashTableIter each;
    g_hash_table_iter_init(&each, sources);
    for (gpointer source; g_hash_table_iter_next(&each, &source, NULL);) {
        g_autofree char *complaint = complaint_about(source);
        if (complaint) {
            fail_msg("%s\nin this shader:\n%s", complaint, (const char *)source);
        }
    }
}

static void nothing_compiles_once_it_runs(void **state G_GNUC_UNUSED) {
    fixture_stage(36, 20, QUALITY_AUTO);
    compiles = 0;
    for (size_t i = 0; i < registry_catalog()->count; i++) {
        say("{'cmd':'spawn','effect':'%s','shape':'text'}", registry_catalog()->types[i]->name);
    }
    play_frames(0.2, 30);
    fixture_stage(72, 40, QUALITY_AUTO);
    fixture_stage(50, 50, QUALITY_AUTO);
    assert_int_equal(compiles, 0);
}

/* The two languages would lay this struct out differently, were it not for the vectors' macros. */
static void a_shared_header_means_the_same_in_both_languages(void **state G_GNUC_UNUSED) {
    ProbeResults probes[2] = {[1] = {1, {{2, 3}}, 4, {{5, 6, 7}}, 8, 9, {{10, 11, 12}}, 0}};
    g_autoptr(GError) error = NULL;
    glUseProgram(program_build(&(ProgramDesc){.path = "../tests/render/probe.comp"}, &error));
    g_assert_no_error(error);
    GpuBuffer buffer = buffer_new(BUFFER_OWN, sizeof probes);
    buffer_write(&buffer, 0, probes, sizeof probes);
    gpu_dispatch(1, 1, 1);
    glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof probes, probes);
    buffer_free(&buffer);
    assert_near(probes[1].sum, 78, 0);
    assert_near(probes[0].sum, PROBE_LAST * 100 + PROBE_NEXT + SHAPE_TEXT * 1000, 0);
}

static void a_deferred_program_compiles_once_when_it_is_used(void **state G_GNUC_UNUSED) {
    programs_defer();
    Feedback *feedback = feedback_new();
    programs_report_to(feedback);
    compiles = 0;
    g_autoptr(GError) error = NULL;
    const GLuint sound =
        program_build(&(ProgramDesc){"post/clear.comp", "#define LATE", NULL}, &error);
    const GLuint broken =
        program_build(&(ProgramDesc){"post/clear.comp", "#error late", NULL}, &error);
    g_assert_no_error(error);
    assert_int_equal(compiles, 0);

    g_test_expect_message(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING, "*post/clear.comp*late*");
    for (int i = 0; i < 2; i++) {
        GLint current = 0;
        program_use(sound);
        glGetIntegerv(GL_CURRENT_PROGRAM, &current);
        assert_int_equal(current, sound);
        program_use(broken);
        glGetIntegerv(GL_CURRENT_PROGRAM, &current);
        assert_int_equal(current, 0);
    }
    g_test_assert_expected_messages();
    assert_int_equal(compiles, 2);
    g_auto(GStrv) problems = feedback_problems(feedback);
    assert_int_equal(g_strv_length(problems), 1);
    assert_non_null(strstr(problems[0], "part of the picture is missing: the shader post/clear"));
    programs_report_to(NULL);
    feedback_free(feedback);
    programs_forget();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_shader_is_valid, start_listening, stop_listening),
        cmocka_unit_test_setup_teardown(nothing_compiles_once_it_runs, start_listening,
                                        stop_listening),
        cmocka_unit_test(a_shared_header_means_the_same_in_both_languages),
        cmocka_unit_test_setup_teardown(a_deferred_program_compiles_once_when_it_is_used,
                                        start_listening, stop_listening),
    };
    return fixture_run(tests);
}
