/* Linked into sanitized programs that draw or set text, so that LeakSanitizer reports only real
 * leaks. */
#include <dlfcn.h>

void __lsan_disable(void) __attribute__((weak));
void __lsan_enable(void) __attribute__((weak));

/* What libraries allocate as they are loaded is theirs for good. GLib abandons its first table of
 * quarks when GStreamer outgrows it. */
static void before_libraries(void) {
    if (__lsan_disable) {
        __lsan_disable();
    }
}

static void (*const early)(void)
    __attribute__((used, section(".preinit_array"))) = before_libraries;

__attribute__((constructor)) static void after_libraries(void) {
    if (__lsan_enable) {
        __lsan_enable();
    }
}

/* GLFW and EGL unload the GL driver before the check, which would turn all that the driver's
 * globals hold into leaks, with no name to suppress them by. */
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

/* Fontconfig keeps offsets in place of pointers, which the check cannot follow. Mesa 25's GLX
 * leaks a little, once for each display. */
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig.so\nleak:libGLX_mesa.so";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

/* What is held back from reuse counts as resident, which some tests measure. Up to LLVM 16 the
 * watch on thread-local blocks misreads one that lies 16 bytes into a page, and the leak check
 * then crashes (google/sanitizers#1322). The blocks are scanned without it. */
const char *__asan_default_options(void) {
    return "quarantine_size_mb=24:intercept_tls_get_addr=0";
}
