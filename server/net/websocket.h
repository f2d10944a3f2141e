/* WebSocket clients: their messages in, and replies and events out. Control thread. */
#pragma once

#include "control/control.h"
#include "net/viewers.h"

#include <libwebsockets.h>

typedef struct Clients Clients;

/* Starts as all zeros, but for its session. */
typedef struct {
    Clients *clients;
    struct lws *wsi;
    GList link;
    Session session;
    Caller *caller;
    Viewer viewer;
    unsigned topics_followed;
    GString *held;      /* frames of events that must follow the reply that it waits for */
    GString *inbox;     /* the message so far; NULL between messages */
    GString *outbox;    /* LWS_PRE bytes of room, then whole frames; NULL when there are none */
    size_t event_bytes; /* how much of the outbox is events */
    Time heard;         /* when libwebsockets was last told that the client lives */
    Time due;           /* under a `ping`'s timeout, when its next message is stale; else 0 */
    bool choked;        /* its socket took no more, when its replies last piled up */
    bool skipping;      /* the rest of a refused message is still to come */
    int farewell;       /* once set, the client is closed with this code when its outbox is empty */
    const char *farewell_reason;
} Client;

/* Becomes the Control's subscribers. */
Clients *clients_new(Control *control, Viewers *viewers);
void clients_free(Clients *clients);

int clients_count(const Clients *clients);
int clients_count_role(const Clients *clients, Role role);
bool clients_have_room(const Clients *clients, Role role, Error *error);

/* Tells every client that the server is going away. */
void clients_dismiss(Clients *clients);

/* One for each of libwebsockets' callbacks. */
void client_join(Clients *clients, Client *client, struct lws *wsi);
void client_receive(Client *client, const char *piece, size_t length);
bool client_flush(Client *client); /* false: close the connection */
void client_leave(Client *client);
