#include "venue/sacn_identity.h"

#include "store/document.h"

#define IDENTITY_FILE "sacn"

static char *make_identity(Store *store) {
    char *uuid = g_uuid_string_random();
    g_autoptr(cJSON) json = document_new(&sacn_collection);
    json_put_text(json, "cid", uuid);
    Error error;
    if (!document_save_json(store, &sacn_collection, IDENTITY_FILE, json, &error)) {
        store_report(store, "sACN will have another CID at the next start: %s", error.message);
    }
    return uuid;
}

void sacn_identity_load(Store *store, uint8_t cid[SACN_CID_BYTES]) {
    g_autoptr(cJSON) json =
        document_load_or_report(store, &sacn_collection, IDENTITY_FILE, &(Error){0});
    const char *stored = json_text_at(json, "cid");
    g_autofree char *uuid =
        stored && g_uuid_string_is_valid(stored) ? g_strdup(stored) : make_identity(store);
    const char *digit = uuid;
    for (int i = 0; i < SACN_CID_BYTES; i++, digit += 2) {
        digit += *digit == '-';
        cid[i] = (uint8_t)(g_ascii_xdigit_value(digit[0]) << 4 | g_ascii_xdigit_value(digit[1]));
    }
}
