#include "net/exchange.h"

#include "net/header.h"

enum {
    PATIENCE_SECONDS = 30 /* for a snapshot's frame, and for the client to take a response */
};

void wire_transmit(struct lws *wsi, const char *bytes, size_t length) {
    g_autoptr(GString) wire = g_string_set_size(g_string_new(NULL), LWS_PRE);
    g_string_append_len(wire, bytes, (gssize)length);
    /* After a failed write libwebsockets neither reads nor closes, but polls without rest. */
    if (lws_write(wsi, (unsigned char *)wire->str + LWS_PRE, length, LWS_WRITE_RAW) < 0) {
        lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, LWS_TO_KILL_ASYNC);
    }
}

void exchange_start_timer(const Exchange *exchange) {
    lws_set_timeout(exchange->wsi, NO_PENDING_TIMEOUT, 0);
    lws_set_timer_usecs(exchange->wsi, PATIENCE_SECONDS * LWS_US_PER_SEC);
}

static bool check_length(struct lws *wsi, size_t most_bytes, const Error *too_large, Error *error) {
    g_autofree char *text = header_get(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    if (!text || lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING)) {
        return error_set(error, ERROR_LENGTH_REQUIRED, "",
                         "send the body with a Content-Length header, and not in chunks");
    }
    g_autoptr(GError) cause = NULL;
    if (g_ascii_string_to_unsigned(text, 10, 0, most_bytes, NULL, &cause)) {
        return true;
    }
    if (cause->code == G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS) {
        *error = *too_large;
        return false;
    }
    return error_set(error, ERROR_BAD_REQUEST, "", "Content-Length must be a number of bytes");
}

bool exchange_expect_body(Exchange *exchange, size_t most_bytes, const Error *too_large) {
    Error error;
    if (!check_length(exchange->wsi, most_bytes, too_large, &error)) {
        exchange_refuse(exchange, &error, NULL);
        return false;
    }
    g_autofree char *expect = header_get(exchange->wsi, WSI_TOKEN_HTTP_EXPECT);
    if (expect && g_ascii_strcasecmp(expect, "100-continue") == 0) {
        static const char go_on[] = "HTTP/1.1 100 Continue\r\n\r\n";
        wire_transmit(exchange->wsi, go_on, strlen(go_on));
    }
    return true;
}

void exchange_send(Exchange *exchange, const char *bytes, size_t length) {
    exchange->answered = true;
    exchange_start_timer(exchange); /* first, or it would undo the hanging up after a failure */
    wire_transmit(exchange->wsi, bytes, length);
    lws_callback_on_writable(exchange->wsi);
}

void exchange_answer(Exchange *exchange, Response response) {
    g_autoptr(GString) text = g_string_new(NULL);
    response.head_only |= exchange->head_only;
    response_write(&response, text);
    exchange_send(exchange, text->str, text->len);
}

void exchange_answer_json(Exchange *exchange, int status, const GString *json) {
    exchange_answer(exchange,
                    (Response){status, MEDIA_JSON, .body = json->str, .length = json->len});
}

void exchange_refuse(Exchange *exchange, const Error *error, const char *allow) {
    g_autoptr(GString) json = g_string_new(NULL);
    Response response = response_refusal(error, json);
    response.allow = allow;
    exchange_answer(exchange, response);
}

static void on_reply(void *exchange, const Message *message G_GNUC_UNUSED, const Error *error,
                     const GString *reply) {
    lws_rx_flow_control(((Exchange *)exchange)->wsi, 1);
    exchange_answer_json(exchange, error_http_status(error ? error->code : ERROR_NONE), reply);
}

Caller *exchange_open_caller(Exchange *exchange, Control *control) {
    exchange->session.eventless = true;
    return exchange->caller =
               caller_new(control, &(CallerDesc){&exchange->session, on_reply, .user = exchange});
}
