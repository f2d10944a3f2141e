#include "control/access/files.h"

#include "control/access/join.h"
#include "store/document.h"
#include "store/token.h"

#include <string.h>

#define GUESTS_FILE "guests"

void access_load_guests(Access *access) {
    Store *store = access->control->desc.store;
    Error error;
    g_autoptr(cJSON) json = document_load(store, &guest_collection, GUESTS_FILE, &error);
    const char *token = cJSON_GetStringValue(cJSON_GetObjectItem(json, "token"));
    if (!json && store && error.code != ERROR_NOT_FOUND && error.code != ERROR_DAMAGED) {
        store_report(store, "guests are off: %s", error.message);
    }
    bool known = token && *token;
    access->tokens[ROLE_GUEST] = known ? g_strdup(token) : token_new();
    const char *viewers = json_text_at(json, "viewer_token");
    access->tokens[ROLE_VIEWER] = viewers && *viewers ? g_strdup(viewers) : token_new();
    access->guests = known && cJSON_IsTrue(cJSON_GetObjectItem(json, "on"));
    access->control->guests_have_tools = json_true_at(json, "tools");
    join_follow_order(access, cJSON_GetObjectItem(json, "sign"));
}

/* Access is changed first and stored after, since a full disk must not keep a token alive. */
typedef struct {
    Call *call;
    char *text;
} Saving;

static void free_saving(void *data) {
    g_autofree Saving *saving = data;
    g_free(saving->text);
}

static bool report_stored(const Saving *saving, const char *problem) {
    json_put(saving->call->reply, "stored", cJSON_CreateBool(!problem));
    if (problem) {
        cJSON_AddStringToObject(saving->call->reply, "problem", problem);
    }
    return true;
}

static bool save_guests(void *data, Error *error) {
    const Saving *saving = data;
    bool stored = document_save(saving->call->control->desc.store, &guest_collection, GUESTS_FILE,
                                saving->text, strlen(saving->text), error);
    return report_stored(saving, stored ? NULL : error->message);
}

static bool save_token(void *data, Error *unused G_GNUC_UNUSED) {
    const Saving *saving = data;
    const char *directory = saving->call->control->desc.token_dir;
    if (!directory) {
        return report_stored(saving, "the next start takes the token from --token again");
    }
    g_autoptr(GError) error = NULL;
    return report_stored(saving,
                         token_save(directory, saving->text, &error) ? NULL : error->message);
}

bool access_store_guests(Call *call) {
    static const JobType job = {LANE_TOKENS, save_guests, NULL, free_saving};
    const Access *access = access_of(call->control);
    if (!control_asks_token(call->control)) {
        return true;
    }
    cJSON *json = document_new(&guest_collection);
    json_put(json, "on", cJSON_CreateBool(access->guests));
    json_put(json, "tools", cJSON_CreateBool(call->control->guests_have_tools));
    json_put_text(json, "token", access->tokens[ROLE_GUEST]);
    json_put_text(json, "viewer_token", access->tokens[ROLE_VIEWER]);
    json_put(json, "sign", join_standing_order(access));
    const Saving saving = {call, json_to_text(json)};
    return call_defer(call, &job, g_memdup2(&saving, sizeof saving));
}

bool access_store_token(Call *call) {
    static const JobType job = {LANE_TOKENS, save_token, NULL, free_saving};
    const Saving saving = {call, g_strdup(access_of(call->control)->tokens[ROLE_OPERATOR])};
    return call_defer(call, &job, g_memdup2(&saving, sizeof saving));
}
