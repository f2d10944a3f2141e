#include "upload.h"

#include "beside.h"
#include "connection.h"
#include "failure.h"
#include "print.h"

#include "core/limit.h"
#include "json/json.h"

#include <glib/gstdio.h>

enum {
    REPLY_SECONDS = 120, /* the server decodes the whole file first */
    PIECE_BYTES = 32 << 10
};

typedef struct {
    GBytes *file;
    size_t sent;
    unsigned status;
    GString *reply;
} Upload;

static void announce_body(ServerConnection *connection, unsigned char **cursor, size_t room) {
    const Upload *upload = connection->user;
    size_t length = g_bytes_get_size(upload->file);
    if (lws_add_http_header_content_length(connection->wsi, length, cursor, *cursor + room)) {
        connection_finish(connection, "the name is too long");
    }
    lws_client_http_body_pending(connection->wsi, 1);
    lws_callback_on_writable(connection->wsi);
}

static void send_piece(ServerConnection *connection) {
    Upload *upload = connection->user;
    size_t left = g_bytes_get_size(upload->file) - upload->sent;
    size_t length = MIN(left, PIECE_BYTES);
    unsigned char buffer[LWS_PRE + PIECE_BYTES];
    memcpy(buffer + LWS_PRE, (const char *)g_bytes_get_data(upload->file, NULL) + upload->sent,
           length);
    upload->sent += length;
    lws_client_http_body_pending(connection->wsi, length < left);
    if (lws_write(connection->wsi, buffer + LWS_PRE, length,
                  length < left ? LWS_WRITE_HTTP : LWS_WRITE_HTTP_FINAL) < 0) {
        connection_finish(connection, "lost the connection to %s", connection->endpoint->authority);
    } else if (length < left) {
        lws_callback_on_writable(connection->wsi);
    }
}

static void conclude(ServerConnection *connection) {
    const Upload *upload = connection->user;
    cJSON *reply = cJSON_Parse(upload->reply->str);
    const char *message =
        cJSON_GetStringValue(cJSON_GetObjectItem(cJSON_GetObjectItem(reply, "error"), "message"));
    if (!cJSON_HasObjectItem(reply, "ok") || upload->status == HTTP_STATUS_UNAUTHORIZED) {
        connection_refused(connection, upload->status);
    } else {
        print_json(upload->reply->str);
        connection_finish(connection, message ? "%s" : NULL, message);
    }
    cJSON_Delete(reply);
}

static void on_event(ServerConnection *connection, enum lws_callback_reasons reason, void *in,
                     size_t length) {
    Upload *upload = connection->user;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        announce_body(connection, in, length);
        break;
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        send_piece(connection);
        break;
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        upload->status = lws_http_client_http_response(connection->wsi);
        break;
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        conclude(connection);
        break;
    default:
        connection_gather(connection, reason, in, length, upload->reply);
    }
}

static bool ends_in(const char *path, const char *ending) {
    const char *suffix = strrchr(path, '.');
    return suffix && g_ascii_strcasecmp(suffix, ending) == 0;
}

bool upload_is_document(const char *path) {
    return ends_in(path, ".json") || ends_in(path, ".zip");
}

static GBytes *read_file(const char *path, GError **error) {
    GStatBuf status = {0};
    if (g_stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        (void)FAIL(error, "%s is not a plain file", path);
        return NULL;
    }
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (file && g_mapped_file_get_length(file) == 0) {
        (void)FAIL(error, "%s is empty", path);
        return NULL;
    }
    if (file && ends_in(path, ".json") && status.st_size <= LIMIT_SHOW_BYTES) {
        return g_string_free_to_bytes(
            g_string_new_len(g_mapped_file_get_contents(file), status.st_size)); /* for the NUL */
    }
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static char *route_for(const char *path, const char *name, bool bundled) {
    if (ends_in(path, ".zip")) {
        return g_strdup("/bundles");
    }
    g_autofree char *own = g_path_get_basename(path);
    const bool is_show = ends_in(path, ".json");
    *(is_show ? strrchr(own, '.') : strchr(own, '\0')) = '\0';
    g_autofree char *escaped = g_uri_escape_string(name ? name : own, NULL, FALSE);
    return g_strconcat(bundled ? "/bundles" : "", is_show ? "/shows/" : "/assets/", escaped, NULL);
}

cJSON *upload_file(const Endpoint *endpoint, const char *path, const char *name, GError **error) {
    if (name && ends_in(path, ".zip")) {
        (void)FAIL(error, "a bundle has its own name");
        return NULL;
    }
    g_autoptr(GBytes) file = read_file(path, error);
    g_autoptr(GBytes) zip = NULL;
    const bool is_show =
        file && ends_in(path, ".json") && g_bytes_get_size(file) <= LIMIT_SHOW_BYTES;
    if (!file || (is_show && !beside_pack(path, file, &zip, error))) {
        return NULL;
    }
    g_autofree char *route = route_for(path, name, zip != NULL);
    g_autoptr(GString) reply = g_string_new(NULL);
    ServerConnection connection = {.endpoint = endpoint,
                                   .route = route,
                                   .method = "PUT",
                                   .timeout = REPLY_SECONDS,
                                   .handler = on_event,
                                   .user = &(Upload){.file = zip ? zip : file, .reply = reply}};
    return connection_run(&connection, error) ? cJSON_Parse(reply->str) : NULL;
}
