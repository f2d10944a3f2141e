/* Finds where in its file each of a show's faults is, and puts it in words. */
#include "show/reading.h"
#include "json/text.h"

#include <stdlib.h>

typedef struct {
    ShowFault fault;
    const char *at;
} Placed;

bool show_blame(ShowReading *reading, const ShowFile *file, long cue, const Error *error) {
    GArray *faults = reading->show->faults;
    ShowFault fault = {.file = file, .cue = cue, .error = *error};
    if (faults->len < reading->most_faults) {
        g_array_append_val(faults, fault);
    }
    return faults->len < reading->most_faults;
}

static bool blames_key(ErrorCode code) {
    return code == ERROR_UNKNOWN_FIELD || code == ERROR_UNKNOWN_PARAM || code == ERROR_BAD_JSON;
}

static int compare_places(const void *left, const void *right) {
    const Placed *a = left;
    const Placed *b = right;
    return (a->at > b->at) - (a->at < b->at);
}

static void place_in_file(const ShowFile *file, const GArray *faults, GArray *sorted) {
    const char *text = file->json ? g_bytes_get_data(file->text, NULL) : "";
    TextPlace place = text_start(text);
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Placed));
    for (guint i = 0; i < faults->len; i++) {
        Placed placed = {.fault = g_array_index(faults, ShowFault, i)};
        const ShowFault *fault = &placed.fault;
        if (fault->file != file) {
            continue;
        }
        const ScriptCue *cue = script_cue(&file->script, (size_t)fault->cue - 1);
        placed.at = json_locate(cue ? script_text(&file->script, cue) : place.at, fault->error.path,
                                blames_key(fault->error.code));
        g_array_append_val(own, placed);
    }

    g_array_sort(own, compare_places);
    for (guint i = 0; i < own->len; i++) {
        Placed *placed = &g_array_index(own, Placed, i);
        if (file->json) {
            text_advance(&place, placed->at);
            placed->fault.line = place.line;
            placed->fault.column = place.column;
        }
        g_array_append_val(sorted, placed->fault);
    }
}

GArray *show_place_faults(const Show *show, const GArray *found) {
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(ShowFault));
    for (guint i = 0; i < show->files->len; i++) {
        place_in_file(g_ptr_array_index(show->files, i), found, placed);
    }
    return placed;
}

static char *whole_path(const ShowFault *fault) {
    const char *path = fault->error.path;
    return fault->cue > 0 ? g_strdup_printf("cues[%ld]%s%s", fault->cue - 1, *path ? "." : "", path)
                          : g_strdup(path);
}

char *show_fault_line(const ShowFault *fault) {
    g_autoptr(GString) line = g_string_new(fault->file->title);
    if (fault->line > 0) {
        g_string_append_printf(line, ":%ld:%ld", fault->line, fault->column);
    }
    if (fault->cue > 0) {
        g_string_append_printf(line, ": cue %ld", fault->cue);
    }
    g_string_append_printf(line, ": %s", fault->error.message);
    return text_for_terminal(line->str); /* a message may quote the file */
}

static long told_line(const ShowFault *fault) {
    return fault->file->unseen ? 0 : fault->line;
}

cJSON *show_fault_json(const ShowFault *fault) {
    g_autofree char *path = whole_path(fault);
    cJSON *json = cJSON_CreateObject();
    json_put_text(json, "code", error_code_name(fault->error.code));
    cJSON_AddStringToObject(json, "path", path);
    cJSON_AddStringToObject(json, "message", fault->error.message);
    json_put(json, "line", json_integer(told_line(fault)));
    json_put(json, "column", json_integer(told_line(fault) ? fault->column : 0));
    json_put(json, "cue", json_integer(fault->cue));
    return json;
}

bool show_is_playable(const Show *show, Error *error) {
    const ShowFault *first = NULL;
    for (guint i = 0; i < show->faults->len && (!first || first->may_pass); i++) {
        const ShowFault *fault = &g_array_index(show->faults, ShowFault, i);
        first = !first || !fault->may_pass ? fault : first;
    }
    if (!first || (first->may_pass && show->dry_run)) {
        return true;
    }

    g_autoptr(GString) words = g_string_new(NULL);
    if (first->file != g_ptr_array_index(show->files, 0)) {
        g_string_append_printf(words, "%s%s", first->file->title, first->line > 0 ? ", " : ": ");
    }
    if (told_line(first) > 0) {
        g_string_append_printf(words, "line %ld, column %ld", first->line, first->column);
        g_string_append(words, first->cue > 0 ? ", " : ": ");
    }
    if (first->cue > 0) {
        g_string_append_printf(words, "cue %ld: ", first->cue);
    }
    g_string_append(words, first->error.message);
    if (show->faults->len > 1) {
        g_string_append_printf(words, " (and %u more, which `hearth check` lists)",
                               show->faults->len - 1);
    }
    g_autofree char *path = whole_path(first);
    return error_set(error, first->error.code, path, "%s", words->str);
}
