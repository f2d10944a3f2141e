#include "net/files.h"

enum {
    PIECE_BYTES = 64 << 10
};

static void follow_upload(void *user) {
    const Exchange *exchange = user;
    if (!exchange->answered) {
        lws_rx_flow_control(exchange->wsi, !transfer_is_full(exchange->transfer));
    }
}

static void begin_upload(const Site *site, Exchange *exchange, const FileKind *kind,
                         const char *name) {
    Error error;
    error_set(&error, ERROR_TOO_LARGE, "", "'%s' is too large: a stored %s may be at most %zu MiB",
              *name ? name : "the file", kind->collection->noun,
              kind->collection->most_bytes >> 20);
    if (!exchange_expect_body(exchange, kind->collection->most_bytes, &error)) {
        return;
    }
    exchange->uploads = true;
    exchange->transfer =
        transfer_upload(site->control, kind, name, exchange_open_caller(exchange, site->control),
                        follow_upload, exchange);
    if (exchange->body_left == 0) {
        files_take_body(exchange, "", 0);
    }
}

void files_take_body(Exchange *exchange, const char *piece, size_t length) {
    transfer_feed(exchange->transfer, piece, length, exchange->body_left == 0,
                  g_get_monotonic_time());
    follow_upload(exchange);
}

static void on_fetched(void *user, GBytes *bytes, const char *media_type, const Error *error) {
    Exchange *exchange = user;
    lws_rx_flow_control(exchange->wsi, 1);
    if (error) {
        exchange_refuse(exchange, error, NULL);
        return;
    }
    /* An SVG that is opened as a page must not run its scripts beside the token. */
    exchange_answer(exchange,
                    (Response){.status = HTTP_STATUS_OK,
                               .type = media_type,
                               .length = g_bytes_get_size(bytes),
                               .headers = "Content-Security-Policy: sandbox; default-src 'none'; "
                                          "style-src 'unsafe-inline'; img-src data:\r\n"
                                          "Referrer-Policy: no-referrer\r\n",
                               .head_only = true});
    exchange->unsent = exchange->head_only ? NULL : g_bytes_ref(bytes);
}

void files_send_more(Exchange *exchange) {
    g_autoptr(GBytes) unsent = g_steal_pointer(&exchange->unsent);
    size_t left = g_bytes_get_size(unsent);
    size_t length = MIN(left, PIECE_BYTES);
    if (length < left) {
        exchange->unsent = g_bytes_new_from_bytes(unsent, length, left - length);
    }
    exchange_send(exchange, g_bytes_get_data(unsent, NULL), length);
}

/* libwebsockets ends a path at a bare '&' or ';', and the request line at an encoded line break. */
static bool check_whole(struct lws *wsi, const char *path, int length, Error *error) {
    return ((size_t)length == strlen(path) && lws_hdr_total_length(wsi, WSI_TOKEN_HTTP) > 0) ||
           error_set(error, ERROR_BAD_REQUEST, "",
                     "percent-encode the name ('&' is %%26 and ';' is %%3B), and leave out control "
                     "characters");
}

void files_serve(const Site *site, Exchange *exchange) {
    char *path = NULL;
    int length = 0;
    int method = lws_http_get_uri_and_method(exchange->wsi, &path, &length);
    const char *name = NULL;
    const FileKind *kind = file_kind_of(path, &name);
    Error error;
    if (!check_whole(exchange->wsi, path, length, &error) ||
        !(kind->check_name ? kind->check_name(name, method == LWSHUMETH_PUT, &error)
                           : store_check_name(name, &error))) {
        exchange_refuse(exchange, &error, NULL);
    } else if (method == LWSHUMETH_PUT) {
        begin_upload(site, exchange, kind, name);
    } else {
        lws_rx_flow_control(exchange->wsi, 0);
        exchange->transfer = transfer_download(site->control, kind, name, on_fetched, exchange,
                                               g_get_monotonic_time());
    }
}

void files_end(Exchange *exchange) {
    g_clear_pointer(&exchange->transfer, transfer_release);
    g_clear_pointer(&exchange->unsent, g_bytes_unref);
}
