#include "control/show/fields.h"

#include "control/playback.h"
#include "control/show_report.h"

const FieldType field_show =
    FIELD_JSON("show", cJSON_Object | cJSON_String, "a JSON object, or a file's text",
               "{'if':{'type':'string'},'else':{'$ref':'#/$defs/show'}}");
const FieldType field_playlist = FIELD_JSON("strings", cJSON_Array, "an array of names",
                                            "{'type':'array','items':{'type':'string'}}");
const FieldType field_override =
    FIELD_JSON("boolean", cJSON_True | cJSON_False, "true or false", "{'type':'boolean'}");
const FieldType field_show_place =
    FIELD_JSON("time_or_label", cJSON_Number | cJSON_String, "a time or a label",
               "{'type':['number','string'],'minimum':0}");

static void print(const cJSON *json, GString *out) {
    char *text = cJSON_PrintUnformatted(json);
    g_string_append(out, text);
    cJSON_free(text);
}

/* An object is laid out with a cue to a line, for whoever edits the file later. */
GBytes *show_field_text(const cJSON *field) {
    if (cJSON_IsString(field)) {
        return show_text(g_strdup(field->valuestring));
    }
    GString *text = g_string_new("{");
    if (!json_at(field, "version")) {
        g_string_append_printf(text, "\"version\": %d%s", show_collection.version,
                               field->child ? ", " : "");
    }
    for (const cJSON *member = field->child; member; member = member->next) {
        json_flush(cJSON_CreateStringReference(member->string), text);
        g_string_append(text, cJSON_IsArray(member) ? ": [" : ": ");
        if (cJSON_IsArray(member)) {
            for (const cJSON *item = member->child; item; item = item->next) {
                print(item, g_string_append(text, item == member->child ? "\n  " : ",\n  "));
            }
            g_string_append(text, "\n]");
        } else {
            print(member, text);
        }
        g_string_append(text, member->next ? ", " : "");
    }
    return show_text(g_string_free(g_string_append(text, "}\n"), FALSE));
}

Show *show_read_for(Call *call, const ShowSource *source, const cJSON *field, Error *error) {
    g_autoptr(Show) show = show_read(source, call->control->vocabulary, LIMIT_SHOW_FAULTS);
    /* The client has never seen the lines of a text that was made here. */
    show_file(show, 0)->unseen = cJSON_IsObject(field) || (!field && !source->name);
    if (show_report(show, NULL, call->reply, error)) {
        return g_steal_pointer(&show);
    }
    if (field) {
        error_within(error, "show");
    }
    return NULL;
}

bool call_check_show(const Call *call) {
    return call->control->playback->show || error_set(call->error, ERROR_WRONG_STATE, "",
                                                      "no show is loaded; use `show.load` first");
}
