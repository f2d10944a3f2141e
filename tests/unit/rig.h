/* A scene behind its Control, with a clock that tests wind by hand. In every JSON text given to
 * these functions, ' stands for ". */
#pragma once

#include "control/control.h"
#include "json/json.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    Scene *scene;
    Control *control;
    Mailbox *mailbox;
    Session session;
    Time now;
    GString *text; /* of the last reply */
    cJSON *reply;
    cJSON *events; /* an array of all that were broadcast */
} Rig;

Rig *rig_new(const Catalog *catalog, const Output *output);
Rig *rig_new_from(ControlDesc desc); /* which need give no scene and no start */
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* Gathers the events of its topics. rig_new() does this; one with another Control does not. */
void rig_listen(Rig *rig);

/* Runs a test whose state is a new rig with the fake catalog. */
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
int rig_setup(void **state);
int rig_teardown(void **state);

/* Sends the bytes as they are. */
ErrorCode send_raw(Rig *rig, const char *text, size_t length);
ErrorCode send_json(Rig *rig, const char *text);

/* Fails unless the command is accepted. The reply lasts until the next command. */
const cJSON *accepted(Rig *rig, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails unless the command is refused with this code and path, and `words` in its message. */
void refused(Rig *rig, const char *text, ErrorCode code, const char *path, const char *words);

const cJSON *state_of(Rig *rig);

/* The caller frees it. */
char *state_text(Rig *rig);

/* Winds the clock on, and returns what control_advance() does. */
Time pass(Rig *rig, double seconds);

/* As the renderer would see them. Objects are told apart by serial, since the dying have no name.
 */
const Snapshot *snapshot_of(Rig *rig);
Pose pose_at(Rig *rig, uint64_t serial, Time now);
Pose pose_of(Rig *rig, uint64_t serial);

/* By a path such as "objects.a.params.position.0". NULL if there is no such member. */
const cJSON *member(const cJSON *json, const char *path);

void assert_json(const cJSON *json, const char *path, const char *expected);

/* Unlike cmocka's own, this works in doubles and fails on NaN. */
#define assert_near(actual, expected, slack)                                                       \
    do {                                                                                           \
        double actual_ = (actual);                                                                 \
        double expected_ = (expected);                                                             \
        if (!(fabs(actual_ - expected_) <= (slack)))                                               \
            fail_msg("%s is %.9g, not %.9g", #actual, actual_, expected_);                         \
    } while (0)
