#include "control/show_report.h"

enum {
    FAULTS_TOLD = 20
};

/* Its `cue` counts in the file, and a cue list in playing order. */
static cJSON *fault_json(const Show *show, const ShowFault *fault) {
    cJSON *json = show_fault_json(fault);
    const Cue *cue = NULL;
    for (size_t i = 0; fault->cue > 0 && (cue = timeline_cue(&show->timeline, i)); i++) {
        if (cue->item == fault->cue && show_file(show, cue->file) == fault->file) {
            json_put(json, "number", json_integer(cue->number));
            break;
        }
    }
    return json;
}

bool show_report(Show *show, GHashTable *ids, cJSON *reply, Error *error) {
    const bool playable = show_is_playable(show, error);
    if (playable) {
        g_autoptr(GArray) texts = show_review(show, SHOW_TEXTS_AT_LOAD, ids);
        g_array_append_vals(show->faults, texts->data, texts->len);
    }
    cJSON *told = cJSON_AddArrayToObject(reply, playable ? "warnings" : "faults");
    for (guint i = 0; i < MIN(show->faults->len, FAULTS_TOLD); i++) {
        cJSON_AddItemToArray(told, fault_json(show, &g_array_index(show->faults, ShowFault, i)));
    }
    return playable;
}
