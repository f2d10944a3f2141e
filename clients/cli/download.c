#include "download.h"

#include "connection.h"
#include "failure.h"
#include "json/json.h"

#include <unistd.h>

enum {
    REPLY_SECONDS = 40 /* longer than the server waits for a frame */
};

typedef struct {
    const char *type; /* that is wanted */
    unsigned status;
    GString *body;
} Download;

/* A refusal of the server's own is read on, for its cause. */
static void check_response(ServerConnection *connection) {
    Download *download = connection->user;
    download->status = lws_http_client_http_response(connection->wsi);
    char type[64] = "";
    lws_hdr_copy(connection->wsi, type, sizeof type, WSI_TOKEN_HTTP_CONTENT_TYPE);
    const bool fine = download->status == HTTP_STATUS_OK;
    if (!g_str_has_prefix(type, fine ? download->type : "application/json") ||
        download->status == HTTP_STATUS_UNAUTHORIZED) {
        connection_refused(connection, download->status);
    }
}

static void conclude(ServerConnection *connection) {
    const Download *download = connection->user;
    if (download->status == HTTP_STATUS_OK) {
        connection_finish(connection, NULL);
        return;
    }
    g_autoptr(cJSON) reply = cJSON_Parse(download->body->str);
    const char *message = json_text_at(json_at(reply, "error"), "message");
    if (message) {
        connection_finish(connection, "%s", message);
    } else {
        connection_refused(connection, download->status);
    }
}

static void on_event(ServerConnection *connection, enum lws_callback_reasons reason, void *in,
                     size_t length) {
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        check_response(connection);
        break;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        conclude(connection);
        break;
    default:
        connection_gather(connection, reason, in, length, ((Download *)connection->user)->body);
    }
}

static bool write_out(const GString *body, const char *path, GError **error) {
    if (strcmp(path, "-") == 0) {
        return (fwrite(body->str, 1, body->len, stdout) == body->len && fflush(stdout) == 0) ||
               FAIL(error, "cannot write to standard output");
    }
    /* The new file is renamed into place, which must not happen to the likes of /dev/null. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return FAIL(error, "%s is not a plain file; name one, or '-' for standard output", path);
    }
    return g_file_set_contents(path, body->str, (gssize)body->len, error);
}

static bool download(const Endpoint *endpoint, const char *route, const char *type,
                     const char *path, GError **error) {
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO)) {
        return FAIL(error, "a terminal would obey the bytes of this; name a file, or a pipe");
    }
    g_autoptr(GString) body = g_string_new(NULL);
    ServerConnection connection = {.endpoint = endpoint,
                                   .route = route,
                                   .method = "GET",
                                   .timeout = REPLY_SECONDS,
                                   .handler = on_event,
                                   .user = &(Download){type, .body = body}};
    return connection_run(&connection, error) && write_out(body, path, error);
}

bool download_snapshot(const Endpoint *endpoint, const char *path, GError **error) {
    return download(endpoint, "/snapshot.png", "image/png", path, error);
}

bool download_bundle(const Endpoint *endpoint, const char *kind, const char *name, const char *path,
                     GError **error) {
    if (!g_strv_contains((const char *[]){"show", "scene", "preset", NULL}, kind)) {
        return FAIL(error, "a bundle is of a 'show', a 'scene' or a 'preset'");
    }
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    g_autofree char *route = g_strdup_printf("/bundles/%ss/%s", kind, escaped);
    return download(endpoint, route, "application/zip", path, error);
}
