/* sleepers_poll() answers as the kernel does, while it asks about few. */
#include "net/sleepers.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cmocka.h>

enum {
    PAIRS = 150,
    LONG_QUIET = 40, /* polls */
    PATIENCE_MS = 60000
};

static Sleepers *sleepers;
static struct pollfd fds[PAIRS];
static int peers[PAIRS];

static void connect_pair(int i) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    fds[i] = (struct pollfd){.fd = ends[0], POLLIN};
    peers[i] = ends[1];
    sleepers_admit(sleepers, ends[0]);
}

static void close_pair(int i) {
    close(fds[i].fd);
    close(peers[i]);
}

static int agreed_poll(int milliseconds) {
    const int ready = sleepers_poll(sleepers, fds, PAIRS, milliseconds);
    struct pollfd truth[PAIRS];
    memcpy(truth, fds, sizeof fds);
    assert_int_equal(ready, plain_poll(truth, PAIRS, 0));
    assert_memory_equal(fds, truth, sizeof fds);
    return ready;
}

static int put_all_to_sleep(void **state G_GNUC_UNUSED) {
    sleepers = sleepers_new();
    for (int i = 0; i < PAIRS; i++) {
        connect_pair(i);
    }
    for (int i = 0; i < LONG_QUIET; i++) {
        agreed_poll(0);
    }
    return (int)sleepers_awake(sleepers);
}

static int close_all(void **state G_GNUC_UNUSED) {
    for (int i = 0; i < PAIRS; i++) {
        close_pair(i);
    }
    sleepers_free(sleepers);
    return 0;
}

static void *speak(void *peer) {
    g_usleep(G_USEC_PER_SEC / 100);
    send(*(int *)peer, "x", 1, 0);
    return NULL;
}

static void a_sleeper_ends_a_wait_and_wakes_no_other(void **state G_GNUC_UNUSED) {
    GThread *speaker = g_thread_new("speaker", speak, &peers[7]);
    assert_int_equal(agreed_poll(PATIENCE_MS), 1);
    assert_int_equal(sleepers_awake(sleepers), 1);
    g_thread_join(speaker);
}

static void all_can_wake_at_once(void **state G_GNUC_UNUSED) {
    for (int i = 0; i < PAIRS; i++) {
        send(peers[i], "x", 1, 0);
    }
    assert_int_equal(agreed_poll(0), PAIRS);
}

/* As it is while a child process lies between fork() and exec(). */
static void a_copy_of_a_closed_sleeper_does_no_harm(void **state G_GNUC_UNUSED) {
    const int number = fds[0].fd;
    const int copy = dup(number);
    close_pair(0);
    connect_pair(0);
    assert_int_equal(fds[0].fd, number);
    for (int i = 0; i < LONG_QUIET; i++) {
        assert_int_equal(agreed_poll(0), 0);
    }
    assert_int_equal(sleepers_awake(sleepers), 0);
    send(peers[0], "x", 1, 0);
    assert_int_equal(agreed_poll(0), 1);
    close(copy);
}

static void it_agrees_through_random_traffic(void **state G_GNUC_UNUSED) {
    static const short wishes[] = {0, POLLIN, POLLIN, POLLIN, POLLOUT, POLLIN | POLLOUT};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int step = 0; step < 3000; step++) {
        const int i = g_rand_int_range(random, 0, PAIRS);
        char bytes[64];
        switch (g_rand_int_range(random, 0, 8)) {
        case 0:
            send(peers[i], "x", 1, MSG_NOSIGNAL);
            break;
        case 1:
            fds[i].events = wishes[g_rand_int_range(random, 0, G_N_ELEMENTS(wishes))];
            break;
        case 2:
            shutdown(peers[i], SHUT_RDWR);
            break;
        case 3:
        case 4:
            recv(fds[i].fd, bytes, sizeof bytes, 0);
            break;
        default:
            close_pair(i);
            connect_pair(i);
        }
        agreed_poll(0);
    }
    assert_in_range(sleepers_awake(sleepers), 1, PAIRS * 2 / 3);
}

#define AMONG_SLEEPERS(test) cmocka_unit_test_setup_teardown(test, put_all_to_sleep, close_all)

int main(void) {
    const struct CMUnitTest tests[] = {
        AMONG_SLEEPERS(a_sleeper_ends_a_wait_and_wakes_no_other),
        AMONG_SLEEPERS(all_can_wake_at_once),
        AMONG_SLEEPERS(a_copy_of_a_closed_sleeper_does_no_harm),
        AMONG_SLEEPERS(it_agrees_through_random_traffic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
