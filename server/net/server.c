#include "net/server.h"

#include "control/access/access.h"
#include "net/address.h"
#include "net/http.h"
#include "net/port.h"
#include "net/service.h"

#include <gio/gio.h>
#include <unistd.h>

enum {
    HEADER_BYTES = 32 << 10, /* browsers send along the cookies of every other site on this host */
    READ_BYTES = 4096,       /* at a time from one client, and the most that an idle one costs */
    WRITE_BYTES = 1 << 20,
    REQUEST_SECONDS = 10, /* for the headers, and for each piece of a body */
    FAREWELL_MICROSECONDS = 250000,
};

static const lws_retry_bo_t keepalive = {.secs_since_valid_ping = 20,
                                         .secs_since_valid_hangup = 40};

struct Server {
    ServerDesc desc;
    Site site;
    Auth auth;
    Port port;
    Sleepers *sleepers;
    struct lws_context *context;
    struct lws_vhost *vhost;
    lws_sorted_usec_list_t alarm;
    Time alarm_at;
};

/* libwebsockets allocates one for each connection, and afresh when it becomes a WebSocket. */
typedef struct {
    Exchange exchange;
    Client client;
} Connection;

static void accept_connection(Server *server) {
    if (port_is_full(&server->port) && unauthenticated_make_room(server->auth.unauthenticated)) {
        return;
    }
    int fd = port_accept(&server->port);
    if (fd < 0) {
        return;
    }
    sleepers_admit(server->sleepers, fd);
    /* lws_adopt_socket_vhost() in 4.0 leaves a plain socket waiting for TLS. */
    const int type = LWS_ADOPT_SOCKET | LWS_ADOPT_HTTP |
                     (server->desc.tls.certificate ? LWS_ADOPT_ALLOW_SSL : 0);
    const lws_sock_file_fd_type socket = {.sockfd = fd}; /* which is closed on failure */
    struct lws *wsi = lws_adopt_descriptor_vhost(server->vhost, type, socket, NULL, NULL);
    if (wsi) {
        unauthenticated_enter(server->auth.unauthenticated, wsi);
    }
}

/* Returns whether the connection stays open. */
static bool dispatch(Server *server, struct lws *wsi, enum lws_callback_reasons reason,
                     Connection *connection, void *in, size_t length) {
    const Site *site = &server->site;
    switch (reason) {
    case LWS_CALLBACK_RAW_RX_FILE:
        accept_connection(server);
        return true;
    case LWS_CALLBACK_RAW_ADOPT: /* libwebsockets makes a raw socket of a CONNECT request */
        return false;
    case LWS_CALLBACK_WSI_DESTROY:
        unauthenticated_leave(server->auth.unauthenticated, wsi);
        return true;

    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return http_confirm_upgrade(site, wsi, in);
    case LWS_CALLBACK_HTTP:
        http_begin(site, &connection->exchange, wsi);
        return true;
    case LWS_CALLBACK_HTTP_BODY:
        http_take_body(site, &connection->exchange, in, length);
        return true;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return !connection || http_writable(&connection->exchange);
    case LWS_CALLBACK_TIMER:
        return http_overdue(&connection->exchange);
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
        if (connection) {
            http_end(&connection->exchange);
        }
        return true;

    /* The last callback that has the headers, and the first that has the client. */
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        return auth_admit(site->auth, wsi, true, &connection->client.session, &(Error){0});
    case LWS_CALLBACK_ESTABLISHED:
        unauthenticated_leave(server->auth.unauthenticated, wsi);
        client_join(site->clients, &connection->client, wsi);
        return true;
    case LWS_CALLBACK_RECEIVE:
        client_receive(&connection->client, in, length);
        return true;
    case LWS_CALLBACK_RECEIVE_PONG:
        viewer_hear_pong(&connection->client.viewer, in, length);
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return client_flush(&connection->client);
    case LWS_CALLBACK_CLOSED:
        if (connection) {
            client_leave(&connection->client);
        }
        return true;
    default:
        return true;
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t length) {
    Server *server = wsi ? lws_context_user(lws_get_context(wsi)) : NULL;
    return !server || dispatch(server, wsi, reason, user, in, length) ? 0 : -1;
}

static const struct lws_protocols protocols[] = {
    {.name = "hearth",
     .callback = on_event,
     .per_session_data_size = sizeof(Connection),
     .rx_buffer_size = READ_BYTES,
     .tx_packet_size = WRITE_BYTES},
    {0},
};

/* Timers run just before lws_service() sleeps, so it has to be woken as well. */
static void on_alarm(lws_sorted_usec_list_t *alarm) {
    Server *server = lws_container_of(alarm, Server, alarm);
    server->alarm_at = TIME_NEVER;
    lws_cancel_service(server->context);
}

/* One round of service, which ends by `deadline`. */
static void serve_until(void *self, Time deadline) {
    Server *server = self;
    if (deadline < server->alarm_at) {
        server->alarm_at = deadline;
        lws_sul_schedule(server->context, 0, &server->alarm, on_alarm,
                         MAX(deadline - g_get_monotonic_time(), 0));
    }
    service_once(server->context, server->sleepers);
    captures_deliver(server->site.captures);
    viewers_deliver(server->site.viewers);
}

static void wake(void *server) {
    lws_cancel_service(((Server *)server)->context);
}

static void say_goodbye(void *self) {
    Server *server = self;
    const Output *output = server->site.output;
    clients_dismiss(server->site.clients);
    Time deadline = g_get_monotonic_time() + FAREWELL_MICROSECONDS;
    while (clients_count(server->site.clients) > 0 && g_get_monotonic_time() < deadline) {
        serve_until(server, deadline);
    }
    for (PreviewKind kind = 0; kind < PREVIEW_KINDS; kind++) {
        output->watch(output->self, kind, NULL, NULL);
    } /* or it could wake a context that is gone */
    lws_sul_schedule(server->context, 0, &server->alarm, on_alarm, LWS_SET_TIMER_USEC_CANCEL);
}

Poller server_poller(Server *server) {
    return (Poller){server, serve_until, wake, say_goodbye};
}

/* Takes over the port's descriptor. */
static bool start_context(Server *server, const Tls *tls) {
    lws_set_log_level(0, NULL); /* clients could fill the log, with their tokens too */
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .max_http_header_data = HEADER_BYTES,
        .timeout_secs = REQUEST_SECONDS,
        .timeout_secs_ah_idle = REQUEST_SECONDS,
        .retry_and_idle_policy = &keepalive,
        .uid = -1,
        .gid = -1,
        .user = server,
    };
    tls_configure(tls, &info);
    server->context = lws_create_context(&info);
    server->vhost = server->context ? lws_create_vhost(server->context, &info) : NULL;
    if (!server->vhost) {
        close(server->port.fd);
        return false;
    }
    lws_sock_file_fd_type listener = {.filefd = server->port.fd};
    return lws_adopt_descriptor_vhost(server->vhost, LWS_ADOPT_RAW_FILE_DESC, listener,
                                      protocols[0].name, NULL) != NULL;
}

char *server_page_address(const Server *server) {
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        interfaces = NULL;
    }
    const ServerDesc *desc = &server->desc;
    char *address =
        address_of_page(desc->bind, interfaces, server->port.number, desc->tls.certificate != NULL);
    g_clear_pointer(&interfaces, freeifaddrs);
    return address;
}

static char *page_address(void *server) {
    return server_page_address(server);
}

Server *server_open(const ServerDesc *desc, GError **error) {
    g_autofree Server *server = g_new0(Server, 1);
    if (!tls_check(&desc->tls, error) || !port_open(&server->port, desc->bind, desc->port, error)) {
        return NULL;
    }
    server->desc = *desc;
    server->auth = (Auth){.control = desc->control, .unauthenticated = unauthenticated_new()};
    if (!start_context(server, &desc->tls)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                    "libwebsockets could not start; check the limits on memory and open files");
        g_clear_pointer(&server->context, lws_context_destroy);
        unauthenticated_free(server->auth.unauthenticated);
        return NULL;
    }

    Viewers *viewers = viewers_new(desc->control->desc.output, server->context);
    server->site = (Site){.control = desc->control,
                          .output = desc->control->desc.output,
                          .auth = &server->auth,
                          .clients = clients_new(desc->control, viewers),
                          .viewers = viewers,
                          .captures = captures_new(desc->control->desc.output, server->context),
                          .started = g_get_monotonic_time()};
    control_set_page_address(desc->control, page_address, server);
    server->sleepers = sleepers_new();
    server->alarm_at = TIME_NEVER;
    return g_steal_pointer(&server);
}

int server_port(const Server *server) {
    return server->port.number;
}

void server_free(Server *server) {
    lws_context_destroy(server->context);
    sleepers_free(server->sleepers);
    captures_free(server->site.captures);
    clients_free(server->site.clients);
    viewers_free(server->site.viewers);
    unauthenticated_free(server->auth.unauthenticated);
    control_set_page_address(server->site.control, NULL, NULL);
    g_free(server);
}
