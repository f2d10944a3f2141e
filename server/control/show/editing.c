/* The commands that edit the loaded show's cues. */
#include "control/playback.h"
#include "control/show/fields.h"
#include "control/show/turn.h"
#include "control/show_report.h"
#include "show/rewrite.h"
#include "show/splice.h"

#include <string.h>

typedef struct {
    CueEdit edit;
    const cJSON *edits;
    const cJSON *revision;
    bool reached;
} EditFields;

typedef struct {
    Call *call;
    GArray *edits;

    /* Of the show as it was when its turn came. */
    uint64_t revision;
    ShowSource source;
    Script script;
    CueCache *cache;
    int last_id;

    int id; /* of the last cue that was edited */
    Show *show;
} EditJob;

static const EditFields *fields_of(const Call *call) {
    return request_own(&call->request);
}

static bool clear_job(void *data, Error *error G_GNUC_UNUSED) {
    g_autofree EditJob *job = data;
    g_clear_pointer(&job->show, show_free);
    g_clear_pointer(&job->cache, cue_cache_unref);
    script_clear(&job->script);
    show_source_clear(&job->source);
    g_array_unref(job->edits);
    return true;
}

/* It may have the last of a long show, so a worker frees it. */
static void free_job(void *data) {
    const EditJob *job = data;
    workers_start(job->call->control->workers, LANE_GENERAL, clear_job, NULL, data);
}

static bool blame_edit(const EditJob *job, guint index, Error *error) {
    return fields_of(job->call)->edits && error_within(error, "edits[%u]", index);
}

/* A fault in a cue that came with the command is told by its place in that. */
static bool blame_cue(const EditJob *job, Error *error) {
    const GArray *faults = job->show->faults;
    for (const ShowFault *fault = (ShowFault *)(void *)faults->data;
         fault < (ShowFault *)(void *)faults->data + faults->len; fault++) {
        const ScriptCue *cue = script_cue(&fault->file->script, (size_t)fault->cue - 1);
        for (guint i = job->edits->len; cue && !fault->may_pass && i-- > 0;) {
            const CueEdit *edit = &g_array_index(job->edits, CueEdit, i);
            if (edit->cue && edit->id == cue->id) {
                *error = fault->error;
                return error_within(error, "cue") || blame_edit(job, i, error);
            }
        }
    }
    return false;
}

/* Leaves each edit with the id of its cue, and those of the cues that are new in `written`. */
static bool splice_edits(EditJob *job, Script *script, GHashTable *written, Error *error) {
    g_autoptr(Splice) splice = splice_new(&job->script, job->last_id);
    cJSON *undo = cJSON_AddArrayToObject(job->call->reply, "undo");
    for (guint i = 0; i < job->edits->len; i++) {
        CueEdit *edit = &g_array_index(job->edits, CueEdit, i);
        job->id = edit->id = splice_apply(splice, edit, undo, error);
        if (!edit->id) {
            return blame_edit(job, i, error);
        }
        g_hash_table_add(written, GINT_TO_POINTER(edit->cue ? edit->id : 0));
    }
    *script = splice_result(splice);
    return true;
}

static bool edit_show(void *data, Error *error) {
    EditJob *job = data;
    const Vocabulary *vocabulary = job->call->control->vocabulary;
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    g_autoptr(GBytes) before = g_bytes_ref(job->script.text);
    g_auto(Script) script = {0};
    if (!show_adopt_assets(&job->source, vocabulary->store, &job->script, error) ||
        !splice_edits(job, &script, written, error)) {
        return false;
    }
    const CueCache *earlier = job->script.text == before ? job->cache : NULL;
    job->show = show_read_edited(&job->source, &script, earlier, vocabulary);
    show_file(job->show, 0)->unseen = true;
    if (!show_report(job->show, written, job->call->reply, error)) {
        return blame_cue(job, error);
    }
    return show_rewrite(job->show, before, vocabulary->store, error);
}

/* If another show has been loaded meanwhile, the edit is in its file all the same. */
static bool install(Call *call, void *data) {
    EditJob *job = data;
    Playback *playback = call->control->playback;
    if (playback->revision == job->revision) {
        playback_swap(playback, g_steal_pointer(&job->show), fields_of(call)->reached ? job->id : 0,
                      call->now);
        playback_advance(playback, call->now);
    }
    json_put(call->reply, "cue_id", json_integer(job->id));
    json_put(call->reply, "revision", json_integer((int64_t)playback->revision));
    playback_put_status(playback, call->now, call->reply);
    return true;
}

static bool begin(Call *call, void *data) {
    static const JobType editing = {LANE_CUES, edit_show, install, NULL};
    EditJob *job = data;
    Playback *playback = call->control->playback;
    if (!call_check_show(call) ||
        !revision_check(fields_of(call)->revision, playback->revision, "the show", call->error)) {
        return false;
    }
    const ShowFile *file = show_file(playback->show, 0);
    if (json_at(file->json, "playlist")) {
        return error_set(call->error, ERROR_WRONG_STATE, "",
                         "a playlist has no cues of its own; load one of its shows to edit that");
    }
    job->revision = playback->revision;
    job->source = playback_is_demo(playback) ? (ShowSource){.name = g_strdup(playback->show->name)}
                                             : show_source_copy(&playback->show->source);
    job->script = script_copy(&file->script);
    job->cache = cue_cache_ref(file->cache);
    job->last_id = playback->last_cue_id;
    return call_defer(call, &editing, job);
}

static bool await_turn(Call *call, void *job) {
    return call_in_turn(call, begin, job);
}

static bool run_edit(Call *call);

static bool read_edits(void *data, Error *error) {
    const EditJob *job = data;
    const cJSON *edits = fields_of(job->call)->edits;
    if (!edits) {
        g_array_append_val(job->edits, fields_of(job->call)->edit);
        return true;
    }
    if (!edits->child || cJSON_GetArraySize(edits) > LIMIT_CUE_EDITS) {
        return error_set(error, edits->child ? ERROR_LIMIT : ERROR_BAD_VALUE, "edits",
                         "'edits' must hold from 1 to %d commands", LIMIT_CUE_EDITS);
    }
    for (const cJSON *json = edits->child; json; json = json->next) {
        Request request;
        if (!request_read(&job->call->reader, json, &request, error)) {
            return blame_edit(job, job->edits->len, error);
        }
        const EditFields *fields = request_own(&request);
        if (request.type->run != run_edit || fields->edits || fields->revision || fields->reached) {
            error_set(error, ERROR_BAD_VALUE, "",
                      "an edit is a cue.add, cue.set, cue.move or cue.delete, without 'revision' "
                      "or 'reached'");
            return blame_edit(job, job->edits->len, error);
        }
        g_array_append_val(job->edits, fields->edit);
    }
    return true;
}

static bool run_edit(Call *call) {
    static const JobType reading = {LANE_GENERAL, read_edits, await_turn, free_job};
    const EditJob job = {call, .edits = g_array_new(FALSE, FALSE, sizeof(CueEdit))};
    return call_defer(call, &reading, g_memdup2(&job, sizeof job));
}

static const FieldType field_cue =
    FIELD_JSON("cue", cJSON_Object | cJSON_String, "a JSON object, or the text of one",
               "{'if':{'type':'string'},'else':{'$ref':'#/$defs/cue'}}");
static const FieldType field_edits = FIELD_JSON("commands", cJSON_Array, "an array of commands",
                                                "{'type':'array','items':{'type':'object'}}");

/* clang-format off */
#define FIELD(key, kind, member, ...) \
    {.name = #key, .type = &field_##kind, .offset = OWN(EditFields, member), .help = __VA_ARGS__}
#define ID(key, member, ...) FIELD(key, integer, edit.member, __VA_ARGS__, .min = 1, .max = 2e9f)
#define CUE_ID ID(cue_id, id, "The cue's `id`, from `show.cues`.", .required = true)
#define BEFORE ID(before, before, "The `id` of the cue that it goes above in the file. Left out, it goes last.")
#define CUE FIELD(cue, cue, edit.cue, "The whole cue, as a file has it.", .required = true)
#define WAS FIELD(was, cue, edit.was, "The cue as it was read. If it has changed since, that is a `conflict`.")
#define REVISION FIELD(revision, revision, revision, \
    "The show's, as it was read. If it has changed since, that is a `conflict`.")
#define EDIT(what) .run = run_edit, .traits = TRAIT_ACTIVE, OWN_DEFAULTS(EditFields, .edit.kind = (what)), \
    .reply = "`cue_id`, `revision`, `warnings`, `undo`, and `show` and `recording` as in `state`."

static const CommandType rows[] = {
    {
        .name = "cue.add", .help = "Adds a cue to the loaded show, and stores that.", EDIT(CUE_ADD),
        .fields = {
            CUE, BEFORE, REVISION,
            FIELD(reached, flag, reached,
                  "The stage shows it already, so the show goes on from just after it."),
            ID(cue_id, id, "The `id` of a cue that was deleted, to have again."),
        },
    },
    {
        .name = "cue.set", .help = "Replaces a cue of the loaded show, and stores that.", EDIT(CUE_SET),
        .fields = {CUE_ID, CUE, REVISION, WAS},
    },
    {
        .name = "cue.move", .help = "Moves a cue in the loaded show's file, and stores that.", EDIT(CUE_MOVE),
        .fields = {
            CUE_ID, BEFORE, REVISION,
            FIELD(followers, flag, edit.followers, "Takes along the cues below it, down to the next wait."),
        },
    },
    {
        .name = "cue.delete", .help = "Deletes a cue of the loaded show, and stores that.", EDIT(CUE_DELETE),
        .fields = {CUE_ID, REVISION, WAS},
    },
    {
        .name = "cue.batch", .help = "Makes several edits of the loaded show: all of them, or none.",
        EDIT(CUE_ADD),
        .fields = {
            FIELD(edits, edits, edits, "Any of the four other edits, such as a reply's `undo`.", .required = true),
            REVISION,
        },
    },
};
/* clang-format on */

const CommandTable cue_edit_commands = COMMAND_TABLE(rows);
