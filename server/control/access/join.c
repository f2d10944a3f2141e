#include "control/access/join.h"

#include "control/access/qr.h"

#include <string.h>

enum {
    BASE_BYTES = 256
};

static const Time OPERATOR_LIFETIME = 30 * TIME_SECOND;

/* The machine's address can come late after a boot, and can change. */
static const Time ADDRESS_PERIOD = 10 * TIME_SECOND;

static const struct {
    const char *name;
    float x, y;
} corners[] = {{"bottom_right", 1, 1},
               {"bottom_left", 0, 1},
               {"top_left", 0, 0},
               {"top_right", 1, 0},
               {"center", 0.5f, 0.5f}};

static char *join_address(const Access *access, Role role, const char *base) {
    g_autofree char *root = base ? g_strdup(base) : access->page_address(access->page_address_user);
    g_autofree char *page =
        role == ROLE_VIEWER ? g_build_path("/", root, "watch", NULL) : g_strdup(root);
    return address_with_token(page, access->tokens[role]);
}

/* Whose code the output shows, or -1. */
static int join_showing(const Access *access) {
    if (access->codes[ROLE_OPERATOR].until) {
        return ROLE_OPERATOR;
    }
    return access->guests && access->codes[ROLE_GUEST].until ? ROLE_GUEST : -1;
}

void join_put_status(const Access *access, cJSON *json) {
    int showing = join_showing(access);
    json_put(json, "guests", cJSON_CreateBool(access->guests));
    json_put(json, "tools", cJSON_CreateBool(access->control->guests_have_tools));
    json_put(json, "showing",
             showing < 0 ? cJSON_CreateNull() : cJSON_CreateStringReference(role_names[showing]));
    const JoinCode *code = &access->codes[ROLE_GUEST];
    json_put(json, "guest_code",
             code->until ? json_literal("{'corner':'%s'}", corners[code->corner].name)
                         : cJSON_CreateNull());
}

static void announce(const Access *access) {
    cJSON *event = json_literal("{'event':'access'}");
    join_put_status(access, event);
    control_broadcast(access->control, TOPIC_CHANGES, event);
}

static void post_code(const Access *access) {
    const Output *output = access->control->desc.output;
    QrCode qr_code = {0};
    int role = join_showing(access);
    if (role >= 0) {
        const JoinCode *code = &access->codes[role];
        g_autofree char *address = join_address(access, role, code->base);
        qr_code = (QrCode){.size = code->size,
                           .anchor = {corners[code->corner].x, corners[code->corner].y},
                           .secret = role == ROLE_OPERATOR};
        qr_to_modules(address, &qr_code);
    }
    output->post(output->self, &qr_code);
}

Time join_advance(void *self, Time now) {
    Access *access = self;
    if (!access->page_address) {
        return TIME_NEVER;
    }
    if (now < access->codes_due) {
        return access->codes_due;
    }
    int before = join_showing(access);
    access->codes_due = before >= 0 ? now + ADDRESS_PERIOD : TIME_NEVER;
    for (JoinCode *code = access->codes; code < access->codes + CODE_ROLES; code++) {
        if (code->until > now) {
            access->codes_due = MIN(access->codes_due, code->until);
        } else {
            code->until = 0;
        }
    }
    post_code(access);
    if (join_showing(access) != before) {
        announce(access);
    }
    return access->codes_due;
}

void join_refresh(Access *access, Time now) {
    access->codes_due = now;
    join_advance(access, now);
    announce(access);
}

cJSON *join_invitation(const Access *access, Role role, const char *base) {
    g_autofree char *address = join_address(access, role, base);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "url", address);
    json_put(json, "qr", qr_to_json(address));
    return json;
}

void join_put_up(Access *access, const AccessFields *fields, Time now) {
    Time lifetime = fields->lifetime;
    if (!lifetime && fields->role == ROLE_OPERATOR) {
        lifetime = OPERATOR_LIFETIME;
    }
    JoinCode *code = &access->codes[fields->role];
    g_free(code->base);
    *code = (JoinCode){lifetime ? now + lifetime : TIME_NEVER, g_strdup(fields->base),
                       fields->corner, fields->size};
}

cJSON *join_standing_order(const Access *access) {
    const JoinCode *code = &access->codes[ROLE_GUEST];
    if (code->until != TIME_NEVER) {
        return NULL;
    }
    cJSON *order = json_literal("{'cmd':'join.show','role':'guest'}");
    json_put_text(order, "base", code->base);
    json_put_text(order, "corner", corners[code->corner].name);
    json_put(order, "size", json_float(code->size));
    return order;
}

void join_follow_order(Access *access, const cJSON *order) {
    g_auto(Reader) reader = reader_new(access->control->vocabulary);
    Request request;
    Error ignored;
    if (order && request_read(&reader, order, &request, &ignored) &&
        g_str_equal(request.type->name, "join.show")) {
        join_put_up(access, request_own(&request), access->control->desc.started);
    }
}

static bool read_base(const Reading *reading, void *value) {
    const char *base = *(const char **)value = cJSON_GetStringValue(reading->json);
    g_autoptr(GUri) uri = base ? g_uri_parse(base, G_URI_FLAGS_ENCODED, NULL) : NULL;
    const char *const schemes[] = {"http", "https", NULL};
    if (uri && g_strv_contains(schemes, g_uri_get_scheme(uri)) && g_uri_get_host(uri) &&
        *g_uri_get_host(uri) && !strpbrk(base, "?# \t\r\n") && strlen(base) <= BASE_BYTES) {
        return true;
    }
    return error_set(reading->error, ERROR_BAD_VALUE, reading->field->name,
                     "'base' must be an address such as https://example.org/fire/, with no query "
                     "and of at most %d bytes",
                     BASE_BYTES);
}

static cJSON *base_schema(const Field *field G_GNUC_UNUSED, const Presets *presets G_GNUC_UNUSED) {
    return json_literal("{'type':'string','pattern':'^https?://[^?# ]+$','maxLength':%d}",
                        BASE_BYTES);
}

static Names corner_names(const Presets *presets G_GNUC_UNUSED) {
    return NAMES(corners, G_N_ELEMENTS(corners));
}

const FieldType field_base = {
    .name = "string", .read = read_base, .write = field_write_text, .schema = base_schema};
const FieldType field_corner = FIELD_CHOICE(corner_names);
