/* A show file. Each fault can be told, and a show with none can be sought in. */
#include "bundle/references.h"
#include "show/file.h"
#include "target.h"

static const char *rename_all(void *user G_GNUC_UNUSED, const Reference *reference G_GNUC_UNUSED,
                              Error *error G_GNUC_UNUSED) {
    return "an\"other";
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    g_auto(ShowSource) source = {.text = g_bytes_new_take(text_of(bytes, length), length)};
    g_autoptr(Show) show = show_read(&source, vocabulary(), 100);
    for (guint i = 0; i < show->faults->len; i++) {
        const ShowFault *fault = &g_array_index(show->faults, ShowFault, i);
        assert_explained(&fault->error);
        g_free(show_fault_line(fault));
    }

    Error error;
    if (show_is_playable(show, &error)) {
        Scene *scene = scene_new();
        dry_run_recall(show->dry_run, timeline_at_time(&show->timeline, show->timeline.length / 2),
                       false, scene, TIME_SECOND);
        scene_free(scene);
    }
    if (show_file(show, 0)->json) {
        g_autoptr(GBytes) renamed =
            references_rename(show_file(show, 0)->text, rename_all, NULL, &error);
        g_autoptr(cJSON) json =
            json_parse(g_bytes_get_data(renamed, NULL), g_bytes_get_size(renamed), &error);
        g_assert(json);
    }
    return 0;
}
