/* A connection's one HTTP request, and the sending of its response. Control thread. */
#pragma once

#include "control/transfer.h"
#include "net/capture.h"
#include "net/response.h"

/* Starts as all zeros. */
typedef struct {
    struct lws *wsi;
    GString *command; /* the body so far, while one is wanted */
    Session session;  /* on a guarded route */
    Caller *caller;   /* once it has a command or an upload */
    Capture *capture;
    Transfer *transfer;
    GBytes *unsent;   /* of a download */
    size_t body_left; /* bytes still to read, wanted or not */
    bool uploads;
    bool head_only;
    bool answered;
} Exchange;

/* libwebsockets keeps what the socket does not take. A connection that broke is closed soon. */
void wire_transmit(struct lws *wsi, const char *bytes, size_t length);

/* In place of libwebsockets' own timeouts, which it sets and clears as a body comes in. */
void exchange_start_timer(const Exchange *exchange);

/* Accepts a body of at most `most_bytes`, or else refuses the request. */
bool exchange_expect_body(Exchange *exchange, size_t most_bytes, const Error *too_large);

/* Part of the response. */
void exchange_send(Exchange *exchange, const char *bytes, size_t length);

void exchange_answer(Exchange *exchange, Response response);
void exchange_answer_json(Exchange *exchange, int status, const GString *json);
void exchange_refuse(Exchange *exchange, const Error *error, const char *allow);

/* Makes its caller, whose one reply is the response. */
Caller *exchange_open_caller(Exchange *exchange, Control *control);
