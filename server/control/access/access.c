#include "control/access/access.h"

char *address_with_token(const char *page, const char *token) {
    g_autofree char *escaped = token ? g_uri_escape_string(token, NULL, FALSE) : NULL;
    return token ? g_strconcat(page, "?token=", escaped, NULL) : g_strdup(page);
}

void control_set_page_address(Control *control, PageAddress address, void *user) {
    access_of(control)->page_address = address;
    access_of(control)->page_address_user = user;
}

bool control_asks_token(const Control *control) {
    return access_of(control)->tokens[ROLE_OPERATOR] != NULL;
}

/* Digests are compared, so the time taken tells nothing of the token. */
static bool tokens_match(const char *offered, const char *token) {
    g_autofree char *a = g_compute_checksum_for_string(G_CHECKSUM_SHA256, offered, -1);
    g_autofree char *b = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
    int difference = 0;
    for (size_t i = 0; a[i]; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

bool control_sign_in(const Control *control, const char *token, Session *session, Error *error) {
    /* The operator last, lest someone has made two tokens the same. */
    for (int role = TOKEN_ROLES - 1; role >= 0; role--) {
        if (tokens_match(token, access_of(control)->tokens[role])) {
            *session = (Session){.role = role, .key = access_of(control)->keys[role]};
            return control_admits(control, session, error);
        }
    }
    return error_set(error, ERROR_UNAUTHORIZED, "",
                     "the token is wrong; hearth prints the right one at start-up");
}

bool access_admits(void *self, const Session *session, Error *error) {
    const Access *access = self;
    if (!session->key) {
        return true;
    }
    if (session->key != access->keys[session->role]) {
        return error_set(error, ERROR_UNAUTHORIZED, "", "the token has been changed");
    }
    return session->role != ROLE_GUEST || access->guests ||
           error_set(error, ERROR_GUESTS_OFF, "", "guests are switched off");
}
