/* A steady frame allocates nothing. This program's malloc() stands in front of the C library's. */
#define _GNU_SOURCE
#include "fixture.h"
#include "registry.h"

#include <dlfcn.h>
#include <execinfo.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);

static _Thread_local bool watching;
static int allocations;

static bool is_go_between(const char *library) {
    return strstr(library, "/libc.so") || strstr(library, "/libglib") ||
           strstr(library, "/libgobject") || strstr(library, "/libgio");
}

/* Counts a call that this program made, itself or through the C library or GLib. The GL driver's
 * own allocations are not ours to prevent. */
static G_GNUC_NO_INLINE void note(void *caller) {
    if (!watching) {
        return;
    }
    watching = false;
    void *stack[32];
    const int depth = backtrace(stack, G_N_ELEMENTS(stack));
    int frame = 0;
    while (frame < depth && stack[frame] != caller) {
        frame++;
    }
    Dl_info program;
    Dl_info found = {0};
    dladdr(&allocations, &program);
    while (frame < depth && dladdr(stack[frame], &found) && is_go_between(found.dli_fname)) {
        frame++;
    }
    allocations += found.dli_fbase == program.dli_fbase;
    watching = true;
}

void *malloc(size_t size) {
    note(__builtin_return_address(0));
    return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    note(__builtin_return_address(0));
    return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    note(__builtin_return_address(0));
    return __libc_realloc(ptr, size);
}

static void the_count_sees_allocations(void **state G_GNUC_UNUSED) {
    allocations = 0;
    watching = true;
    g_free(g_strdup_printf("%d", allocations));
    watching = false;
    assert_above(allocations, 0);
}

static void a_steady_frame_allocates_nothing(void **state G_GNUC_UNUSED) {
    Offline *offline = fixture_stage(96, 54, QUALITY_AUTO);
    for (size_t i = 0; i < registry_catalog()->count; i++) {
        const char *effect = registry_catalog()->types[i]->name;
        spawn(effect, effect, "'text'", "'layer':%zu", i);
        /* Enough that a library's sort would take its scratch from the heap. */
        for (int n = 0; n < 100; n++) {
            say("{'cmd':'spawn','effect':'%s','params':{'scale':0.2,'position':[%f,0,%d]}}", effect,
                n / 50.0 - 1, -n % 3);
        }
    }
    say("{'cmd':'morph','name':'flame','shape':" WORD("ICE", 0.5) ",'duration':10}");
    say("{'cmd':'steer','name':'*','point':[1,1],'duration':10}");
    set("solid", "'blocks':1");
    say("{'cmd':'morph','name':'torch','shape':{'type':'image','frame':true},'duration':10}");
    play_frames(0.2, 30);

    allocations = 0;
    for (int frame = 0; frame < 10; frame++) {
        const Snapshot *snapshot = offline_advance(offline, 1.0 / 30);
        watching = true;
        renderer_draw(offline->renderer, snapshot, offline->now);
        watching = false;
    }
    assert_int_equal(allocations, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_count_sees_allocations),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return fixture_run(tests);
}
