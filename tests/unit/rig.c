#include "rig.h"

#include "fake_catalog.h"

#include <string.h>

/* Three months in, where a float could no longer tell two frames apart. */
static const Time START = TIME_SECOND * 60 * 60 * 24 * 90;

static unsigned topics_wanted(void *self) {
    return ((Rig *)self)->session.topics;
}

static void broadcast(void *self, Topic topic, const char *json, size_t length) {
    Rig *rig = self;
    assert_true(rig->session.topics & topic);
    assert_int_equal(strlen(json), length);
    assert_true(cJSON_AddItemToArray(rig->events, cJSON_Parse(json)));
}

static int client_count(void *self G_GNUC_UNUSED) {
    return 1;
}

void rig_listen(Rig *rig) {
    rig->control->subscribers =
        (Subscribers){rig, topics_wanted, broadcast, .client_count = client_count};
}

Rig *rig_new_from(ControlDesc desc) {
    Rig *rig = g_new(Rig, 1);
    *rig = (Rig){.scene = scene_new(),
                 .mailbox = mailbox_new(),
                 .now = START,
                 .text = g_string_new(""),
                 .events = cJSON_CreateArray()};
    desc.scene = rig->scene;
    desc.started = START;
    rig->control = control_new(&desc);
    rig_listen(rig);
    return rig;
}

Rig *rig_new(const Catalog *catalog, const Output *output) {
    return rig_new_from((ControlDesc){.catalog = catalog, .output = output});
}

void rig_free(Rig *rig) {
    control_free(rig->control);
    scene_free(rig->scene);
    mailbox_free(rig->mailbox);
    g_string_free(rig->text, TRUE);
    cJSON_Delete(rig->reply);
    cJSON_Delete(rig->events);
    g_free(rig);
}

int rig_setup(void **state) {
    *state = rig_new(&fake_catalog, NULL);
    return 0;
}

int rig_teardown(void **state) {
    rig_free(*state);
    return 0;
}

ErrorCode send_raw(Rig *rig, const char *text, size_t length) {
    g_string_truncate(rig->text, 0);
    ErrorCode code = control_handle(rig->control, &rig->session, text, length, rig->now, rig->text);
    cJSON_Delete(rig->reply);
    Error error;
    rig->reply = json_parse(rig->text->str, rig->text->len, &error);
    if (!rig->reply) {
        fail_msg("the reply is not JSON: %s: %s", error.message, rig->text->str);
    }
    assert_json(rig->reply, "ok", code == ERROR_NONE ? "true" : "false");
    return code;
}

ErrorCode send_json(Rig *rig, const char *text) {
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    return send_raw(rig, json, strlen(json));
}

const cJSON *accepted(Rig *rig, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (send_json(rig, text) != ERROR_NONE) {
        fail_msg("%.300s gave %s", text, rig->text->str);
    }
    return rig->reply;
}

void refused(Rig *rig, const char *text, ErrorCode code, const char *path, const char *words) {
    if (send_json(rig, text) != code ||
        strcmp(member(rig->reply, "error.code")->valuestring, error_code_name(code)) != 0 ||
        strcmp(member(rig->reply, "error.path")->valuestring, path) != 0 ||
        !strstr(member(rig->reply, "error.message")->valuestring, words)) {
        fail_msg("%.300s should give %s at '%s' with '%s', but gave %.700s", text,
                 error_code_name(code), path, words, rig->text->str);
    }
}

const cJSON *state_of(Rig *rig) {
    return accepted(rig, "{'cmd':'state'}");
}

char *state_text(Rig *rig) {
    state_of(rig);
    return g_strdup(rig->text->str);
}

Time pass(Rig *rig, double seconds) {
    rig->now += time_from_seconds(seconds);
    return control_advance(rig->control, rig->now);
}

const Snapshot *snapshot_of(Rig *rig) {
    mailbox_publish(rig->mailbox, rig->scene);
    return mailbox_latest(rig->mailbox);
}

Pose pose_at(Rig *rig, uint64_t serial, Time now) {
    const Snapshot *snapshot = snapshot_of(rig);
    Pose pose = {0};
    for (size_t i = 0; i < snapshot->count && pose.serial != serial; i++) {
        object_pose(snapshot->objects[i], now, &pose);
    }
    assert_int_equal(pose.serial, serial);
    return pose;
}

Pose pose_of(Rig *rig, uint64_t serial) {
    return pose_at(rig, serial, rig->now);
}

const cJSON *member(const cJSON *json, const char *path) {
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++) {
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)g_ascii_strtoll(*key, NULL, 10))
                                   : cJSON_GetObjectItemCaseSensitive(json, *key);
    }
    return json;
}

void assert_json(const cJSON *json, const char *path, const char *expected) {
    g_autoptr(cJSON) wanted = json_literal("%s", expected);
    const cJSON *actual = member(json, path);
    if (!cJSON_Compare(actual, wanted, true)) {
        fail_msg("'%s' is %.900s, not %s", path, actual ? cJSON_PrintUnformatted(actual) : "absent",
                 expected);
    }
}
