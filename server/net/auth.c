#include "net/auth.h"

#include "control/access/access.h"
#include "net/header.h"

#include <gio/gio.h>

#define BEARER "Bearer "

/* A browser names the page that made the request, and no script can change that. The page is our
 * own if it came from the host that is being asked; https is for a TLS proxy in front. */
static bool is_own_origin(const char *origin, const char *host) {
    const char *scheme = g_uri_peek_scheme(origin);
    if (!host || (g_strcmp0(scheme, "http") != 0 && g_strcmp0(scheme, "https") != 0)) {
        return false;
    }
    g_autofree char *own = g_strconcat(scheme, "://", host, NULL);
    return g_ascii_strcasecmp(origin, own) == 0;
}

/* Any site can point a DNS name of its own at this machine, and so pass for our own origin. These
 * are the names that no site controls. */
static bool is_own_host(const char *host) {
    g_autoptr(GSocketConnectable) address = g_network_address_parse(host, 0, NULL);
    if (!address) {
        return false;
    }
    const char *name = g_network_address_get_hostname(G_NETWORK_ADDRESS(address));
    g_autofree char *mdns_name = g_strconcat(g_get_host_name(), ".local", NULL);
    return g_hostname_is_ip_address(name) || g_ascii_strcasecmp(name, "localhost") == 0 ||
           g_ascii_strcasecmp(name, g_get_host_name()) == 0 ||
           g_ascii_strcasecmp(name, mdns_name) == 0;
}

static char *offered_token(struct lws *wsi) {
    g_autofree char *header = header_get(wsi, WSI_TOKEN_HTTP_AUTHORIZATION);
    if (header && g_ascii_strncasecmp(header, BEARER, strlen(BEARER)) == 0) {
        return g_strchug(g_strdup(header + strlen(BEARER)));
    }
    return header_get_query(wsi, "token");
}

static bool sign_in(const Control *control, struct lws *wsi, Session *session, Error *error) {
    g_autofree char *offered = offered_token(wsi);
    if (!offered) {
        return error_set(error, ERROR_UNAUTHORIZED, "",
                         "a token is needed: send 'Authorization: Bearer TOKEN' or add "
                         "'?token=TOKEN'; hearth prints it at start-up");
    }
    return control_sign_in(control, offered, session, error);
}

static bool identify(const Control *control, struct lws *wsi, Session *session, Error *error) {
    *session = (Session){0};
    g_autofree char *origin = header_get(wsi, WSI_TOKEN_ORIGIN);
    g_autofree char *host = header_get(wsi, WSI_TOKEN_HOST);
    if (origin && !is_own_origin(origin, host)) {
        return error_set(error, ERROR_FORBIDDEN, "",
                         "pages from other sites may not use this server; send no Origin header, "
                         "or one that matches Host");
    }
    if (control_asks_token(control)) {
        return sign_in(control, wsi, session, error);
    }
    if (host && !is_own_host(host)) {
        return error_set(error, ERROR_FORBIDDEN, "",
                         "under --no-auth the Host must be an IP address, localhost or this "
                         "machine's name; to use another name, run with a token");
    }
    return true;
}

bool auth_admit(Auth *auth, struct lws *wsi, bool guests, Session *session, Error *error) {
    bool admitted = identify(auth->control, wsi, session, error) &&
                    (guests || session->role == ROLE_OPERATOR ||
                     error_set(error, ERROR_FORBIDDEN, "",
                               "this route is closed to a %s; send the operator's token",
                               role_names[session->role]));
    if (!admitted) {
        auth->refused[error->code]++;
    } else if (session->role == ROLE_OPERATOR) {
        unauthenticated_leave(auth->unauthenticated, wsi);
    }
    return admitted;
}

size_t session_message_bytes(const Session *session) {
    return role_is_rationed(session->role) ? LIMIT_GUEST_MESSAGE_BYTES : LIMIT_MESSAGE_BYTES;
}

bool session_refuse_length(const Session *session, Error *error) {
    if (role_is_rationed(session->role)) {
        return error_set(error, ERROR_TOO_LARGE, "", "a %s's message may be at most %d bytes",
                         role_names[session->role], LIMIT_GUEST_MESSAGE_BYTES);
    }
    return error_set(error, ERROR_TOO_LARGE, "",
                     "a message may be at most %d MiB (%d bytes); split it into several",
                     LIMIT_MESSAGE_BYTES >> 20, LIMIT_MESSAGE_BYTES);
}
