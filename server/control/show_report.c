#include "control/show_report.h"

enum {
    FAULTS_TOLD = 20
};

bool show_report(Show *show, GHashTable *ids, cJSON *reply, Error *error) {
    const bool playable = show_is_playable(show, error);
    if (playable) {
        g_autoptr(GArray) texts = show_review_texts(show, SHOW_TEXTS_AT_LOAD, ids);
        g_array_append_vals(show->faults, texts->data, texts->len);
    }
    cJSON *told = cJSON_AddArrayToObject(reply, playable ? "warnings" : "faults");
    for (guint i = 0; i < MIN(show->faults->len, FAULTS_TOLD); i++) {
        cJSON_AddItemToArray(told, show_fault_json(&g_array_index(show->faults, ShowFault, i)));
    }
    return playable;
}
