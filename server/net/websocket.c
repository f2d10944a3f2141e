#include "net/websocket.h"

#include "core/limit.h"
#include "net/auth.h"
#include "net/frame.h"

enum {
    REPLY_BACKLOG_BYTES = 64 << 10, /* past which its commands wait until the replies are sent */
    EVENT_BACKLOG_BYTES = 4 << 20,
    CLOSE_REFUSED = 4000, /* plus the HTTP status that a new connection would get */
    FAREWELL_SECONDS = 5,
    CLOSE_STALE = 4408,
};

struct Clients {
    Control *control;
    Viewers *viewers;
    GQueue all;
    int by_role[ROLE_COUNT];
    unsigned topics; /* of all clients together */
};

static void drop_buffer(GString **buffer) {
    if (*buffer) {
        g_string_free(g_steal_pointer(buffer), TRUE);
    }
}

static GString *open_outbox(Client *client) {
    if (!client->outbox) {
        client->outbox = g_string_set_size(g_string_new(NULL), LWS_PRE);
        lws_callback_on_writable(client->wsi);
    }
    return client->outbox;
}

static void send_reply(Client *client, const GString *reply) {
    frame_append(open_outbox(client), FRAME_TEXT, reply->str, reply->len);
    if (client->held) {
        g_string_append_len(client->outbox, client->held->str, (gssize)client->held->len);
        drop_buffer(&client->held);
    }
}

static void renew_timeout(Client *client) {
    if (client->session.timeout) {
        client->due = g_get_monotonic_time() + client->session.timeout;
    }
}

static void gather_topics(Clients *clients) {
    clients->topics = 0;
    for (GList *link = clients->all.head; link; link = link->next) {
        clients->topics |= ((Client *)link->data)->session.topics;
    }
}

static void follow_topics(Client *client) {
    Clients *clients = client->clients;
    if (client->session.topics == client->topics_followed || client->farewell) {
        return;
    }
    client->topics_followed = client->session.topics;
    gather_topics(clients);
    static const Topic topics[PREVIEW_KINDS] = {TOPIC_PREVIEW, TOPIC_PICTURE, TOPIC_KEY_FILL};
    PreviewKind kind = 0;
    while (kind < PREVIEW_KINDS && !(client->session.topics & topics[kind])) {
        kind++;
    }
    if (kind < PREVIEW_KINDS) {
        viewer_start(clients->viewers, &client->viewer, kind, client->wsi,
                     client->session.role == ROLE_GUEST);
    } else {
        viewer_stop(clients->viewers, &client->viewer);
    }
}

/* An operator's messages are read ahead of those that wait, since one may be a blackout. */
static bool has_room(const Client *client) {
    return role_is_rationed(client->session.role) ? !caller_is_busy(client->caller)
                                                  : !caller_is_full(client->caller);
}

static void on_reply(void *user, const Message *message G_GNUC_UNUSED,
                     const Error *error G_GNUC_UNUSED, const GString *reply) {
    Client *client = user;
    renew_timeout(client);
    follow_topics(client);
    send_reply(client, reply);
    if (client->outbox->len > REPLY_BACKLOG_BYTES) {
        client->choked = lws_partial_buffered(client->wsi);
        caller_pause(client->caller, true);
    }
}

/* No command causes `stats`, so it goes on as a sign of life while a slow one runs. */
static GString *queue_for_events(Client *client, Topic topic) {
    if (topic == TOPIC_STATS || !caller_is_running(client->caller)) {
        return open_outbox(client);
    }
    if (!client->held) {
        client->held = g_string_new(NULL);
    }
    return client->held;
}

static void dismiss(Client *client, int farewell, const char *reason) {
    client->farewell = farewell;
    client->farewell_reason = reason;
    lws_callback_on_writable(client->wsi);
}

static void broadcast(void *self, Topic topic, const char *json, size_t length) {
    Clients *clients = self;
    for (GList *link = clients->all.head; link; link = link->next) {
        Client *client = link->data;
        if (!(client->session.topics & topic) || client->farewell) {
            continue;
        }
        frame_append(queue_for_events(client, topic), FRAME_TEXT, json, length);
        client->event_bytes += length;
        /* Skipping events would leave it with a wrong picture of the scene, and none the wiser. */
        if (client->event_bytes > EVENT_BACKLOG_BYTES) {
            dismiss(client, LWS_CLOSE_STATUS_POLICY_VIOLATION,
                    "too slow: over 4 MiB of events were waiting to be read");
        }
    }
}

static unsigned topics_wanted(void *self) {
    return ((const Clients *)self)->topics;
}

static int count_clients(void *self) {
    return clients_count(self);
}

static void review(void *self) {
    Clients *clients = self;
    for (GList *link = clients->all.head; link; link = link->next) {
        Client *client = link->data;
        Error error;
        if (client->farewell || control_admits(clients->control, &client->session, &error)) {
            continue;
        }
        control_notify(clients->control,
                       &(Notice){.kind = NOTICE_LEAVE, .session = &client->session});
        viewer_stop(clients->viewers, &client->viewer);
        dismiss(client, CLOSE_REFUSED + error_http_status(error.code), error_code_help(error.code));
        lws_set_timeout(client->wsi, PENDING_TIMEOUT_USER_OK, FAREWELL_SECONDS);
    }
}

Clients *clients_new(Control *control, Viewers *viewers) {
    Clients *clients = g_new(Clients, 1);
    *clients = (Clients){.control = control, .viewers = viewers};
    control->subscribers = (Subscribers){clients, topics_wanted, broadcast, count_clients, review};
    return clients;
}

void clients_free(Clients *clients) {
    clients->control->subscribers = (Subscribers){0};
    g_free(clients);
}

int clients_count(const Clients *clients) {
    return (int)clients->all.length;
}

int clients_count_role(const Clients *clients, Role role) {
    return clients->by_role[role];
}

bool clients_have_room(const Clients *clients, Role role, Error *error) {
    static const int limits[ROLE_COUNT] = {[ROLE_OPERATOR] = LIMIT_CLIENTS,
                                           [ROLE_GUEST] = LIMIT_GUESTS,
                                           [ROLE_VIEWER] = LIMIT_VIEWERS};
    bool full = clients_count(clients) >= LIMIT_CLIENTS;
    if (!full && clients->by_role[role] < limits[role]) {
        return true;
    }
    return error_set(error, ERROR_UNAVAILABLE, "",
                     "the server is at its limit of %d %ss; try again when one has left",
                     full ? LIMIT_CLIENTS : limits[role], full ? "client" : role_names[role]);
}

void clients_dismiss(Clients *clients) {
    for (GList *link = clients->all.head; link; link = link->next) {
        dismiss(link->data, LWS_CLOSE_STATUS_GOINGAWAY, "the server is stopping");
    }
}

void client_join(Clients *clients, Client *client, struct lws *wsi) {
    *client =
        (Client){.clients = clients, .wsi = wsi, .link.data = client, .session = client->session};
    clients->by_role[client->session.role]++;
    g_queue_push_tail_link(&clients->all, &client->link);
    client->caller =
        caller_new(clients->control, &(CallerDesc){&client->session, on_reply, .user = client});
    g_autoptr(GString) hello = g_string_new(NULL);
    control_write_hello(client->session.role, hello);
    send_reply(client, hello);
}

void client_leave(Client *client) {
    Clients *clients = client->clients;
    if (!client->wsi) {
        return; /* its handshake failed */
    }
    g_queue_unlink(&clients->all, &client->link);
    clients->by_role[client->session.role]--;
    viewer_stop(clients->viewers, &client->viewer);
    caller_pause(client->caller, client->choked);
    caller_leave(client->caller);
    drop_buffer(&client->held);
    drop_buffer(&client->inbox);
    drop_buffer(&client->outbox);
    if (client->session.topics) {
        gather_topics(clients);
    }
}

static bool check_piece(const Client *client, size_t length, Error *error) {
    if (lws_frame_is_binary(client->wsi)) {
        return error_set(error, ERROR_BAD_REQUEST, "", "send commands as text, not binary, frames");
    }
    size_t room =
        session_message_bytes(&client->session) - (client->inbox ? client->inbox->len : 0);
    if (length > room || lws_remaining_packet_payload(client->wsi) > room - length) {
        return session_refuse_length(&client->session, error);
    }
    return true;
}

/* libwebsockets takes only pongs for signs of life, and a busy client's pong waits behind all its
 * commands. Telling it walks a list of every connection, so that is done once a second. */
static void note_life(Client *client, Time now) {
    if (now - client->heard < TIME_SECOND) {
        return;
    }
    client->heard = now;
    lws_validity_confirmed(client->wsi);
}

/* Reading goes on in client_flush(), which every reply brings on. */
static void submit(Client *client, Message *message, Time now) {
    drop_buffer(&client->inbox);
    caller_submit(client->caller, message, now);
    if (!has_room(client)) {
        lws_rx_flow_control(client->wsi, 0);
    }
}

void client_receive(Client *client, const char *piece, size_t length) {
    bool last = lws_is_final_fragment(client->wsi) && !lws_remaining_packet_payload(client->wsi);
    if (client->skipping || client->farewell) {
        client->skipping = !last;
        return;
    }
    Time now = g_get_monotonic_time();
    if (client->due && now > client->due && !caller_is_busy(client->caller)) {
        dismiss(client, CLOSE_STALE, "stale: the message came after the timeout, and was not run");
        return;
    }
    renew_timeout(client);
    note_life(client, now);

    Error error;
    if (!check_piece(client, length, &error)) {
        client->skipping = !last;
        submit(client, message_refusal(&error), now);
        return;
    }
    if (!client->inbox) {
        client->inbox = g_string_sized_new(length);
    }
    g_string_append_len(client->inbox, piece, (gssize)length);
    if (last) {
        submit(client, message_parse(client->inbox->str, client->inbox->len), now);
    }
}

static void say_farewell(const Client *client) {
    const char *reason = client->farewell_reason;
    lws_close_reason(client->wsi, client->farewell, (unsigned char *)reason, strlen(reason));
}

bool client_flush(Client *client) {
    if (viewer_is_ready(&client->viewer) && !client->farewell) {
        viewer_write(client->clients->viewers, &client->viewer, open_outbox(client));
    }
    g_autoptr(GString) frames = g_steal_pointer(&client->outbox);
    client->event_bytes = client->held ? client->held->len : 0;
    client->choked = false;
    caller_pause(client->caller, false);
    lws_rx_flow_control(client->wsi, has_room(client));

    if (client->farewell && !frames) {
        say_farewell(client);
        return false;
    }
    if (client->farewell) {
        lws_callback_on_writable(client->wsi);
    }
    /* libwebsockets keeps what the socket does not take, and calls again once that has gone. */
    return !frames || lws_write(client->wsi, (unsigned char *)frames->str + LWS_PRE,
                                frames->len - LWS_PRE, LWS_WRITE_RAW) >= 0;
}
