/* Each line is a command. Every reply is JSON, a refusal changes nothing, and poses stay finite. */
#include "control/playback.h"
#include "core/stage.h"
#include "target.h"

/* All that `state` is written from. Writing that round each line would take most of the time. */
static GString *dump_state(Rig *rig) {
    const Snapshot *snapshot = snapshot_of(rig);
    GString *dump = g_string_new_len((const char *)&snapshot->rev, sizeof snapshot->rev);
    g_string_append_len(dump, (const char *)snapshot->stage, sizeof(Stage));
    for (size_t i = 0; i < snapshot->count; i++) {
        const Object *object = snapshot->objects[i];
        const size_t size = sizeof(Object) + effect_param_count(object->type) * sizeof(Fade);
        g_string_append_len(dump, (const char *)object, (gssize)size);
    }
    cJSON *rest = cJSON_CreateObject();
    playback_put_status(rig->control->playback, rig->now, rest);
    control_report(rig->control, REPORT_STATE, rig->now, rest);
    json_flush(rest, dump);
    return dump;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    g_autoptr(Rig) rig =
        rig_new_from((ControlDesc){.catalog = registry_catalog(), .vocabulary = vocabulary()});
    for (FuzzInput input = {bytes, length}; input.length > 0;) {
        g_autoptr(GBytes) line = take_until(&input, '\n');
        g_autoptr(GString) before = dump_state(rig);
        if (send_raw(rig, text_in(line), g_bytes_get_size(line)) != ERROR_NONE) {
            g_autoptr(GString) after = dump_state(rig);
            assert_true(g_string_equal(before, after));
        }
        pass(rig, 0.4);
        assert_finite_poses(rig);
    }
    if (rig->control->counts.refusals == 0) {
        state_of(rig);
    }
    return 0;
}
