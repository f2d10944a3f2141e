/* Who is asking. Any thread. */
#pragma once

#include <stdbool.h>

typedef enum {
    ROLE_OPERATOR,
    ROLE_GUEST,
    ROLE_VIEWER, /* it may only watch */
    ROLE_VENUE,  /* a protocol that carries no token: it drives the scene and the show */
    ROLE_COUNT
} Role;

static const char *const role_names[ROLE_COUNT] = {"operator", "guest", "viewer", "venue"};

/* Its token is handed round, so its messages are few and short. */
static inline bool role_is_rationed(Role role) {
    return role == ROLE_GUEST || role == ROLE_VIEWER;
}
