/* The `show.cues` command. */
#include "control/playback.h"
#include "control/show/fields.h"

enum {
    CUES_AT_ONCE = 1000,
    WHOLE_BYTES = 4 << 20 /* a list ends early once its cues are this long */
};

typedef struct {
    int from, count, cue_id;
    bool marked, whole;
} ListFields;

/* Returns how long the cue is. */
static size_t put_whole(const Show *show, const Cue *cue, cJSON *json) {
    const Script *script = &show_file(show, cue->file)->script;
    const ScriptCue *written = script_cue(script, (size_t)cue->item - 1);
    if (!written) {
        return 0;
    }
    const ScriptCue *below = script_cue(script, cue->item);
    json_put(json, "offset", json_seconds(cue->offset));
    json_put(json, "followed_by", below ? json_integer(below->id) : NULL);
    json_put(json, "cue_json",
             cJSON_ParseWithLength(script_text(script, written), written->length));
    return written->length;
}

static bool run_cues(Call *call) {
    if (!call_check_show(call)) {
        return false;
    }
    const Playback *playback = call->control->playback;
    const ListFields *fields = request_own(&call->request);
    const Timeline *timeline = &playback->show->timeline;
    const ptrdiff_t first = show_find_cue(playback->show, fields->cue_id);
    if (fields->cue_id && first < 0) {
        return script_refuse_id(fields->cue_id, "cue_id", call->error);
    }
    const size_t from =
        first < 0 ? (size_t)fields->from : timeline_cue(timeline, (size_t)first)->number;
    cJSON *cues = cJSON_AddArrayToObject(call->reply, "cues");
    int room = fields->count;
    size_t bytes = 0;
    for (size_t number = from; number <= timeline->listed->len && room > 0 && bytes < WHOLE_BYTES;
         number++) {
        const Cue *cue = timeline_cue(timeline, timeline_numbered(timeline, number));
        if (!fields->marked || cue->label || cue->wait) {
            cJSON *json = playback_cue_json(playback, cue);
            bytes += fields->whole ? put_whole(playback->show, cue, json) : 0;
            cJSON_AddItemToArray(cues, json);
            room--;
        }
    }
    json_put(call->reply, "total", json_integer(timeline->listed->len));
    json_put(call->reply, "revision", json_integer((int64_t)playback->revision));
    return true;
}

/* clang-format off */
#define FIELD(key, kind, ...) \
    {.name = #key, .type = &field_##kind, .offset = OWN(ListFields, key), .help = __VA_ARGS__}

static const CommandType rows[] = {
    {
        .name = "show.cues", .help = "Lists the loaded show's cues in playing order.",
        .reply = "`cues`, each with `cue`, `id`, `time` and any `wait`, `after`, `disabled`, `label`, "
                 "`comment`, `cmd` and `name`; `total`; and `revision`.",
        .run = run_cues, OWN_DEFAULTS(ListFields, .from = 1, .count = 200),
        .fields = {
            FIELD(from, integer, "The first to list.", .min = 1, .max = LIMIT_SHOW_CUES),
            FIELD(cue_id, integer, "In place of `from`: the `id` of the first.", .min = 1, .max = 2e9f),
            FIELD(count, integer, "How many at most.", .min = 1, .max = CUES_AT_ONCE),
            FIELD(marked, flag, "Lists only those that wait or have a label."),
            FIELD(whole, flag, "Adds `cue_json`, the cue as its file has it; `offset`, its time from "
                  "its GO or the start; and `followed_by`, the id of the cue below it there. The "
                  "list then ends after 4 MiB."),
        },
    },
};
/* clang-format on */

const CommandTable cue_list_commands = COMMAND_TABLE(rows);
