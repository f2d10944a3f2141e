#include "net/page.h"

#include <gio/gio.h>
#include <libwebsockets.h>

#define HOST_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-:"

static const char *media_type(const char *path) {
    static const struct {
        const char *suffix, *type;
    } types[] = {
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".mjs", "text/javascript; charset=utf-8"},
        {".webmanifest", "application/manifest+json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".jpg", "image/jpeg"},
        {".webp", "image/webp"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_str_has_suffix(path, types[i].suffix)) {
            return types[i].type;
        }
    }
    return "text/html; charset=utf-8";
}

static GBytes *look_up(const char *path) {
    const char *file = g_str_equal(path, "/")        ? "/index.html"
                       : g_str_equal(path, "/watch") ? "/watch.html"
                                                     : path;
    g_autofree char *name = g_strconcat("/hearth/clients/web", file, NULL);
    return g_resources_lookup_data(name, 0, NULL);
}

bool page_has(const char *path) {
    g_autoptr(GBytes) file = path && !strstr(path, "..") ? look_up(path) : NULL;
    return file != NULL;
}

static void write_policy(const char *host, GString *headers) {
    g_string_append(headers, "Referrer-Policy: no-referrer\r\n"
                             "Content-Security-Policy: default-src 'none'; script-src 'self'; "
                             "style-src 'self'; img-src 'self' blob: data:; manifest-src 'self'; "
                             "base-uri 'none'; form-action 'none'; frame-ancestors 'self'; "
                             "connect-src 'self'");
    /* Older Safaris do not count a WebSocket as 'self'. */
    if (host && strspn(host, HOST_CHARACTERS) == strlen(host)) {
        g_string_append_printf(headers, " ws://%s wss://%s", host, host);
    }
    g_string_append(headers, "\r\n");
}

Response page_response(const char *path, const char *host, const char *known_tags,
                       GString *headers) {
    g_autoptr(GBytes) file = look_up(path);
    g_autofree char *tag = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, file);
    g_string_append_printf(headers, "ETag: \"%s\"\r\n", tag);
    write_policy(host, headers);

    bool known = known_tags && strstr(known_tags, tag);
    /* The bytes are the program's own, so they outlive `file`. */
    return (Response){.status = known ? HTTP_STATUS_NOT_MODIFIED : HTTP_STATUS_OK,
                      .type = media_type(path),
                      .body = g_bytes_get_data(file, NULL),
                      .length = g_bytes_get_size(file),
                      .headers = headers->str,
                      .cached = true};
}
