/* The tokens, and who holds which. Control thread. */
#pragma once

#include "control/module.h"

/* Gives the page's address, with no token, for the caller to free. */
typedef char *(*PageAddress)(void *user);

enum {
    CODE_ROLES = ROLE_GUEST + 1, /* whose code can be on the output */
    TOKEN_ROLES = ROLE_VIEWER + 1
};

/* A join code that was asked to be on the output. */
typedef struct {
    Time until; /* 0 when it is not */
    char *base; /* NULL for the server's own address */
    int corner;
    float size;
} JoinCode;

typedef struct {
    Control *control;
    char *tokens[TOKEN_ROLES]; /* by Role; all NULL where none is asked for */
    unsigned keys[TOKEN_ROLES];
    bool guests;
    JoinCode codes[CODE_ROLES];
    Time codes_due;
    PageAddress page_address;
    void *page_address_user;
} Access;

extern const Module access_module;

static inline Access *access_of(const Control *control) {
    return control_module(control, &access_module);
}

void control_set_page_address(Control *control, PageAddress address, void *user);

/* Any thread. `token` may be NULL. The caller frees the result. */
char *address_with_token(const char *page, const char *token);

/* Where a token is asked for, one starts a session. It holds until control_admits() says otherwise.
 */
bool control_asks_token(const Control *control);
bool control_sign_in(const Control *control, const char *token, Session *session, Error *error);

/* The module's `admits`. */
bool access_admits(void *self, const Session *session, Error *error);
