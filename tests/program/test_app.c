/* The parts of the program that need no GPU: pacing, priority, and the address that it prints. */
#include "app/priority.h"
#include "net/address.h"
#include "output/pacer.h"

#include <arpa/inet.h>
#include <glib.h>
#include <net/if.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <sys/resource.h>

#include <cmocka.h>

static const Time START = 1000 * TIME_SECOND;
static const Time MILLISECOND = TIME_SECOND / 1000;

static void late_wake_ups_do_not_lower_the_rate(void **state G_GNUC_UNUSED) {
    Pacer pacer = pacer_make(50, 0);
    pacer_frame_began(&pacer, START);
    for (int frame = 1; frame < 500; frame++) {
        pacer_frame_began(&pacer, pacer.due + frame % 5 * MILLISECOND);
    }
    assert_int_equal(pacer.due, START + 10 * TIME_SECOND);
}

static void a_stall_is_not_followed_by_a_rush(void **state G_GNUC_UNUSED) {
    Pacer pacer = pacer_make(50, 0);
    pacer_frame_began(&pacer, START);
    pacer_frame_began(&pacer, START + TIME_SECOND);
    assert_int_equal(pacer.due, START + TIME_SECOND + 20 * MILLISECOND);
}

static void an_extra_frame_leaves_the_schedule_alone(void **state G_GNUC_UNUSED) {
    Pacer pacer = pacer_make(1, 0);
    pacer_frame_began(&pacer, START);
    assert_in_range(pacer.soonest, START + 10 * MILLISECOND, START + 20 * MILLISECOND);
    pacer_frame_began(&pacer, pacer.soonest);
    assert_int_equal(pacer.due, START + TIME_SECOND);
}

static void it_never_holds_back_a_frame_that_vsync_has_let_go(void **state G_GNUC_UNUSED) {
    const Time true_period = time_from_seconds(1 / 60.4);
    for (int fps = 0; fps <= 120; fps += 60) {
        Pacer pacer = pacer_make(fps, 60);
        assert_float_equal(pacer.fps, 60, 0);
        for (Time refresh = START; refresh < START + 60 * TIME_SECOND; refresh += true_period) {
            assert_true(pacer.due <= refresh);
            pacer_frame_began(&pacer, refresh);
        }
    }
}

static void the_rate_is_the_one_asked_for_or_else_sixty(void **state G_GNUC_UNUSED) {
    assert_int_equal(pacer_make(25, 60).period, 40 * MILLISECOND);
    assert_float_equal(pacer_make(0, 0).fps, 60, 0);
}

static void assert_address(const char *bind, const struct ifaddrs *interfaces,
                           const char *expected) {
    g_autofree char *address = address_of_page(bind, interfaces, 8451, false);
    assert_string_equal(address, expected);
}

static void the_host_is_the_bound_address_or_one_on_the_lan(void **state G_GNUC_UNUSED) {
    const struct {
        const char *address;
        unsigned flags;
    } kinds[] = {
        {"127.0.0.1", IFF_UP | IFF_RUNNING | IFF_LOOPBACK},
        {"192.0.2.1", IFF_UP},
        {"192.0.2.2", IFF_UP | IFF_RUNNING | IFF_POINTOPOINT},
        {"192.0.2.3", IFF_UP | IFF_RUNNING},
    };
    struct sockaddr_in addresses[G_N_ELEMENTS(kinds)];
    struct ifaddrs list[G_N_ELEMENTS(kinds) + 1] = {{.ifa_flags = IFF_UP | IFF_RUNNING}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        addresses[i] = (struct sockaddr_in){.sin_family = AF_INET,
                                            .sin_addr.s_addr = inet_addr(kinds[i].address)};
        list[i].ifa_next = &list[i + 1];
        list[i + 1].ifa_flags = kinds[i].flags;
        list[i + 1].ifa_addr = (struct sockaddr *)&addresses[i];
    }
    assert_address(NULL, list, "http://192.0.2.3:8451/");
    assert_address("0.0.0.0", list, "http://192.0.2.3:8451/");
    assert_address("::1", list, "http://[::1]:8451/");
    assert_address(NULL, NULL, "http://127.0.0.1:8451/");
}

static void note_niceness(void *niceness, void *user G_GNUC_UNUSED) {
    *(atomic_int *)niceness = getpriority(PRIO_PROCESS, 0);
}

static int niceness_of_a_job(bool exclusive) {
    atomic_int niceness = 0;
    GThreadPool *pool = g_thread_pool_new(note_niceness, NULL, 1, exclusive, NULL);
    g_thread_pool_push(pool, &niceness, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    return niceness;
}

static void *use_a_pool_when_lowered(void *niceness) {
    priority_lower_self();
    *(int *)niceness = niceness_of_a_job(true);
    return NULL;
}

static void a_lowered_thread_is_not_lent_to_another_pool(void **state G_GNUC_UNUSED) {
    const int usual = getpriority(PRIO_PROCESS, 0);
    int lowered = 0;
    g_thread_join(g_thread_new("lowered", use_a_pool_when_lowered, &lowered));
    assert_int_equal(lowered, MIN(usual + 10, 19));
    g_usleep(50 * MILLISECOND); /* for its thread to become spare, if it is going to */
    assert_int_equal(niceness_of_a_job(false), usual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_wake_ups_do_not_lower_the_rate),
        cmocka_unit_test(a_stall_is_not_followed_by_a_rush),
        cmocka_unit_test(an_extra_frame_leaves_the_schedule_alone),
        cmocka_unit_test(it_never_holds_back_a_frame_that_vsync_has_let_go),
        cmocka_unit_test(the_rate_is_the_one_asked_for_or_else_sixty),
        cmocka_unit_test(a_lowered_thread_is_not_lent_to_another_pool),
        cmocka_unit_test(the_host_is_the_bound_address_or_one_on_the_lan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
