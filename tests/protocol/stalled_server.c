/* The real port and Control in front of an output that never finishes a frame, which the real
 * program cannot be made to be. SIGUSR1 fails every waiting capture; SIGTERM ends it. Ignores
 * arguments. */
#include "net/server.h"

#include <signal.h>
#include <stdio.h>

typedef struct {
    CaptureDone done;
    void *user;
} HeldCapture;

static void report(void *self G_GNUC_UNUSED, OutputStats *stats) {
    *stats = (OutputStats){.mode = "headless", .quality = "low", .renderer = "stalled"};
}

static void hold_capture(void *requests, CaptureKind kind G_GNUC_UNUSED, CaptureDone done,
                         void *user) {
    g_async_queue_push(requests, g_memdup2(&(HeldCapture){done, user}, sizeof(HeldCapture)));
}

static void never_preview(void *self G_GNUC_UNUSED, PreviewKind kind G_GNUC_UNUSED,
                          PreviewReady ready G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
}

static void never_show(void *self G_GNUC_UNUSED, const QrCode *qr_code G_GNUC_UNUSED) {
}

static void fail_captures(GAsyncQueue *requests) {
    for (HeldCapture *request; (request = g_async_queue_try_pop(requests)); g_free(request)) {
        request->done(NULL, request->user);
    }
}

int main(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGUSR1);
    sigprocmask(SIG_BLOCK, &signals, NULL);

    g_autoptr(GAsyncQueue) requests = g_async_queue_new();
    const Output output = {.self = requests,
                           .stats = report,
                           .capture = hold_capture,
                           .watch = never_preview,
                           .post = never_show};
    const Catalog no_effects = {0};
    Scene *scene = scene_new();
    Mailbox *mailbox = mailbox_new();
    Control *control = control_new(&(ControlDesc){
        .scene = scene, .catalog = &no_effects, .mailbox = mailbox, .output = &output});
    Server *server = server_open(&(ServerDesc){.bind = "127.0.0.1", .control = control}, NULL);
    ControlLoop *loop = control_loop_start(control, server_poller(server), (InputFeed){0});
    printf("http://127.0.0.1:%d/\n", server_port(server));
    fflush(stdout);

    for (int received = 0; received != SIGTERM;) {
        sigwait(&signals, &received);
        fail_captures(requests);
    }
    control_loop_stop(loop);
    server_free(server);
    control_free(control);
    mailbox_free(mailbox);
    scene_free(scene);
    return 0;
}
