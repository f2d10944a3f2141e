/* The commands for tokens, guests and join codes, and the module that holds them. */
#include "control/access/files.h"
#include "control/access/join.h"
#include "store/token.h"

static bool check_tokens_in_use(const Call *call) {
    return control_asks_token(call->control) ||
           error_set(call->error, ERROR_BAD_REQUEST, "cmd",
                     "under --no-auth everyone is an operator; start hearth without it");
}

static void enforce(const Call *call) {
    const Subscribers *subscribers = &call->control->subscribers;
    if (subscribers->review) {
        subscribers->review(subscribers->self);
    }
    join_refresh(access_of(call->control), call->now);
}

static bool run_guests(Call *call) {
    if (!check_tokens_in_use(call)) {
        return false;
    }
    const AccessFields *fields = request_own(&call->request);
    access_of(call->control)->guests = fields->on;
    if (fields->tools) {
        call->control->guests_have_tools = cJSON_IsTrue(fields->tools);
    }
    enforce(call);
    join_put_status(access_of(call->control), call->reply);
    return access_store_guests(call);
}

static bool run_token_change(Call *call) {
    if (!check_tokens_in_use(call)) {
        return false;
    }
    Access *access = access_of(call->control);
    Role role = ((const AccessFields *)request_own(&call->request))->role;
    g_free(access->tokens[role]);
    access->tokens[role] = token_new();
    access->keys[role]++;
    cJSON_AddStringToObject(call->reply, "token", access->tokens[role]);
    if (role != ROLE_OPERATOR) {
        enforce(call);
        return access_store_guests(call);
    }

    if (call->session && call->session->key) {
        call->session->key = access->keys[role];
    }
    access->codes[role].until = 0; /* or whoever saw the old code would get the new one */
    enforce(call);
    return access_store_token(call);
}

static Names token_roles(const Presets *presets G_GNUC_UNUSED) {
    return NAMES(role_names, TOKEN_ROLES);
}

static Names code_roles(const Presets *presets G_GNUC_UNUSED) {
    return NAMES(role_names, CODE_ROLES);
}

static const FieldType field_token_role = FIELD_CHOICE(token_roles);
static const FieldType field_role = FIELD_CHOICE(code_roles);
static const FieldType field_any_flag =
    FIELD_JSON("boolean", cJSON_True | cJSON_False, "true or false", "{'type':'boolean'}");

static bool check_served(const Call *call) {
    return access_of(call->control)->page_address ||
           error_set(call->error, ERROR_UNAVAILABLE, "cmd", "only a running server can be joined");
}

static bool run_get(Call *call) {
    const Access *access = access_of(call->control);
    const char *base = ((const AccessFields *)request_own(&call->request))->base;
    if (!check_served(call)) {
        return false;
    }
    join_put_status(access, call->reply);
    json_put(call->reply, "operator", join_invitation(access, ROLE_OPERATOR, base));
    json_put(call->reply, "guest",
             access->guests ? join_invitation(access, ROLE_GUEST, base) : cJSON_CreateNull());
    return true;
}

/* The token is stored before it is told, since whoever gets it keeps it. */
static bool run_watch(Call *call) {
    const char *base = ((const AccessFields *)request_own(&call->request))->base;
    if (!check_served(call)) {
        return false;
    }
    json_put(call->reply, "viewer", join_invitation(access_of(call->control), ROLE_VIEWER, base));
    return access_store_guests(call);
}

static bool conclude(Call *call) {
    join_refresh(access_of(call->control), call->now);
    join_put_status(access_of(call->control), call->reply);
    return access_store_guests(call);
}

static bool run_show(Call *call) {
    const AccessFields *fields = request_own(&call->request);
    if (!check_served(call)) {
        return false;
    }
    if (fields->role == ROLE_GUEST && !access_of(call->control)->guests) {
        return error_set(call->error, ERROR_GUESTS_OFF, "role",
                         "guests are off; first send {\"cmd\": \"guests\", \"on\": true}");
    }
    join_put_up(access_of(call->control), fields, call->now);
    return conclude(call);
}

static bool run_hide(Call *call) {
    const AccessFields *fields = request_own(&call->request);
    for (int role = 0; role < CODE_ROLES; role++) {
        if (fields->role < 0 || fields->role == role) {
            access_of(call->control)->codes[role].until = 0;
        }
    }
    return conclude(call);
}

/* clang-format off */
#define STORED "`stored`, which is `false`, with a `problem`, if it will not outlast a restart."

#define BASE \
    {.name = "base", .type = &field_base, .offset = OWN(AccessFields, base), \
     .help = "The page's address, as behind a proxy. Left out, it is this machine's on its network."}
#define STATUS "`guests`, `tools`, `showing`: the role whose code is on the output, or `null`; and " \
               "`guest_code`: `null`, or its `corner`, even while the operator's covers it"

static const CommandType rows[] = {
    {
        .name = "guests", .help = "Lets guests in, or turns them all out. They are off at first.",
        .reply = "`guests`, `tools` and `showing`, as for `join.get`; and " STORED, .run = run_guests,
        .fields = {
            {.name = "on", .type = &field_flag, .offset = OWN(AccessFields, on), .required = true,
             .help = "Whether the guests' token is accepted."},
            {.name = "tools", .type = &field_any_flag, .offset = OWN(AccessFields, tools),
             .help = "Whether they may use `match` and `water`, and the flames that they throw set "
                     "things alight. Left out, it stays as it is; at first they may not."},
        },
    },
    {
        .name = "token.change",
        .help = "Replaces a token with a random one, and turns out all others who used it.",
        .reply = "`token`, and " STORED, .run = run_token_change,
        .fields = {
            {.name = "role", .type = &field_token_role, .offset = OWN(AccessFields, role),
             .required = true, .help = "Whose token it is."},
        },
    },
    {
        .name = "join.get", .help = "Reads the addresses that sign a phone in.",
        .reply = STATUS "; `operator` and `guest` (`null` while guests are off), each with `url` and "
                 "`qr`, the rows of its QR code with `1` for dark.",
        .run = run_get, .fields = {BASE},
    },
    {
        .name = "join.watch",
        .help = "Reads the address of the page that shows only the fire. Its token can only watch.",
        .reply = "`viewer`, with `url` and `qr` as for `join.get`; and " STORED,
        .run = run_watch, .fields = {BASE},
    },
    {
        .name = "join.show",
        .help = "Shows a QR code on the output, except in a blackout. The operator's covers the "
                "guests', and is left out of previews and snapshots.",
        .reply = STATUS "; and `stored`.", .run = run_show, OWN_DEFAULTS(AccessFields, .size = 0.35f),
        .fields = {
            {.name = "role", .type = &field_role, .offset = OWN(AccessFields, role), .required = true,
             .help = "Whose code it is."},
            BASE,
            {.name = "lifetime", .type = &field_seconds, .offset = OWN(AccessFields, lifetime),
             .min = 0.001f, .max = 24 * 60 * 60, .unit = "seconds",
             .help = "Left out, the operator's lasts 30 seconds and the guests' until it is hidden."},
            {.name = "corner", .type = &field_corner, .offset = OWN(AccessFields, corner),
             .help = "Where it goes."},
            {.name = "size", .type = &field_number, .offset = OWN(AccessFields, size),
             .min = 0.1f, .max = 1, .help = "Its side, as a share of the picture's shorter one."},
        },
    },
    {
        .name = "join.hide", .help = "Takes a QR code off the output.",
        .reply = STATUS "; and `stored`.", .run = run_hide, OWN_DEFAULTS(AccessFields, .role = -1),
        .fields = {
            {.name = "role", .type = &field_role, .offset = OWN(AccessFields, role),
             .help = "Whose code it is. Left out, it is both."},
        },
    },
};
/* clang-format on */

static void *open_access(Control *control) {
    Access *access = g_new(Access, 1);
    *access =
        (Access){.control = control, .tokens = {g_strdup(control->desc.token)}, .keys = {1, 1, 1}};
    if (control->desc.token) {
        access_load_guests(access);
    }
    return access;
}

static void close_access(void *self) {
    g_autofree Access *access = self;
    for (int role = 0; role < TOKEN_ROLES; role++) {
        g_free(access->tokens[role]);
    }
    for (int role = 0; role < CODE_ROLES; role++) {
        g_free(access->codes[role].base);
    }
}

static const CommandTable commands = COMMAND_TABLE(rows);
const Module access_module = {{&commands},
                              .open = open_access,
                              .close = close_access,
                              .advance = join_advance,
                              .admits = access_admits};
