/* Reads what a show file says beside its cues, and joins the shows of a playlist into one. */
#include "core/spelling.h"
#include "protocol/time_json.h"
#include "show/reading.h"
#include "store/document.h"

#include <string.h>

enum {
    VERSION,
    NAME,
    LOOP,
    LOOP_FROM,
    SEED,
    GUARD,
    KEEP_BLACKOUT,
    TIMECODE,
    CUES,
    PLAYLIST,
    COMMENT,
    SCHEMA,
    KEY_COUNT
};
static const char *const keys[KEY_COUNT] = {"version", "name",     "loop",          "loop_from",
                                            "seed",    "guard",    "keep_blackout", "timecode",
                                            "cues",    "playlist", "comment",       "$schema"};

typedef struct {
    const cJSON *members[KEY_COUNT];
    Time guard;
    TimecodeBase timecode;
} Head;

static bool is_whole(const cJSON *json, double least, double most) {
    double number = cJSON_GetNumberValue(json);
    return number >= least && number <= most && number == trunc(number);
}

static bool check_member(Head *head, int key, const cJSON *json, Error *error) {
    const char *form = NULL;
    switch (key) {
    case VERSION:
        form = is_whole(json, show_collection.version, show_collection.version) ? NULL
                                                                                : "the number 1";
        break;
    case LOOP:
    case KEEP_BLACKOUT:
        form = cJSON_IsBool(json) ? NULL : "true or false";
        break;
    case SEED:
        form = is_whole(json, 0, UINT32_MAX) ? NULL : "a whole number from 0 to 4294967295";
        break;
    case GUARD:
        return span_json_read(json, "guard", head->timecode, &head->guard, error);
    case TIMECODE:
        return timecode_json_read(json, &head->timecode, error);
    case CUES:
    case PLAYLIST:
        form = cJSON_IsArray(json) ? NULL : "an array";
        break;
    case COMMENT:
    case SCHEMA:
        form = cJSON_IsString(json) ? NULL : "a string";
        break;
    default:
        form = cJSON_IsString(json) && strlen(json->valuestring) <= LIMIT_ID_BYTES
                   ? NULL
                   : "a string of at most 256 bytes";
    }
    return !form || error_set(error, ERROR_BAD_VALUE, keys[key], "'%s' must be %s%s", keys[key],
                              form, spelling_quotes_hint(cJSON_GetStringValue(json)));
}

static bool read_member(Head *head, const cJSON *member, Error *error) {
    Spelling spelling = {.word = member->string};
    for (int key = 0; key < KEY_COUNT; key++) {
        spelling_offer(&spelling, keys[key]);
        if (strcmp(keys[key], member->string) != 0) {
            continue;
        }
        if (head->members[key]) {
            return names_refuse_repeat(keys[key], error);
        }
        bool fine = check_member(head, key, member, error);
        head->members[key] = fine ? member : NULL;
        return fine;
    }
    return error_set(error, ERROR_UNKNOWN_FIELD, member->string, "a show has no field '%.64s'%s",
                     member->string, spelling_hint(&spelling));
}

static bool check_form(const cJSON *json, Error *error) {
    if (!cJSON_IsObject(json)) {
        return error_set(error, ERROR_BAD_VALUE, "",
                         "a show is a JSON object: {\"version\": 1, \"cues\": [...]}");
    }
    double version = json_number_at(json, "version");
    return !(version > show_collection.version) ||
           error_set(error, ERROR_NEWER_VERSION, "version",
                     "the show has a newer version than %d, the one that this hearth reads; "
                     "update hearth",
                     show_collection.version);
}

/* Returns whether there are cues or a playlist to go on with. */
static bool read_head(ShowReading *reading, const ShowFile *file, Head *head) {
    Error error;
    *head = (Head){.guard = -1};
    document_migrate(file->json, &show_collection);
    if (!check_form(file->json, &error)) {
        show_blame(reading, file, 0, &error);
        return false;
    }
    guint faults = reading->show->faults->len;
    /* Ahead of its turn, since the guard may count frames. */
    timecode_json_read(json_at(file->json, keys[TIMECODE]), &head->timecode, &error);
    for (const cJSON *member = file->json->child; member; member = member->next) {
        if (!read_member(head, member, &error)) {
            show_blame(reading, file, 0, &error);
        }
    }
    if (head->members[CUES] && head->members[PLAYLIST]) {
        error_set(&error, ERROR_BAD_VALUE, "playlist", "give 'cues' or 'playlist', not both");
    } else if (head->members[CUES] || head->members[PLAYLIST]) {
        return true;
    } else if (reading->show->faults->len == faults) {
        error_set(&error, ERROR_MISSING_FIELD, "cues", "a show needs 'cues', or a 'playlist'");
    } else {
        return false;
    }
    show_blame(reading, file, 0, &error);
    return false;
}

static bool read_cues(ShowReading *reading, const ShowFile *file, const Head *head,
                      const Cue *opening) {
    const cJSON *cues = head->members[CUES];
    const guint own = reading->edited ? file->script.cues->len : (guint)cJSON_GetArraySize(cues);
    Error error;
    if (!cues) {
        error_set(&error, ERROR_BAD_VALUE, "playlist", "a playlist cannot hold another playlist");
    } else if (reading->show->timeline.listed->len + own > LIMIT_SHOW_CUES) {
        /* A show that is sound by itself is not to blame. */
        file = own > LIMIT_SHOW_CUES ? file : reading->show->files->pdata[0];
        error_set(&error, ERROR_LIMIT, own > LIMIT_SHOW_CUES ? "cues" : "playlist",
                  "a show or a playlist may have at most %d cues", LIMIT_SHOW_CUES);
    } else {
        const cJSON *seed = head->members[SEED];
        GArray *all = reading->show->timeline.cues;
        const guint first = all->len;
        show_read_cues(reading, cues, seed ? (uint32_t)seed->valuedouble : 0, head->timecode,
                       opening);
        for (guint i = first; i < all->len; i++) {
            g_array_index(all, Cue, i).keeps_blackout = cJSON_IsTrue(head->members[KEEP_BLACKOUT]);
        }
        return true;
    }
    show_blame(reading, file, 0, &error);
    return false;
}

/* Before any of its shows is parsed, since that is what takes the time and the memory. */
static bool check_playlist(const ShowReading *reading, const ShowFile *list, const cJSON *names,
                           Error *error) {
    if (cJSON_GetArraySize(names) > LIMIT_PLAYLIST_SHOWS) {
        return error_set(error, ERROR_LIMIT, "playlist", "a playlist may name at most %d shows",
                         LIMIT_PLAYLIST_SHOWS);
    }
    size_t bytes = g_bytes_get_size(list->text);
    int count = 0;
    for (const cJSON *name = names->child; name && bytes <= LIMIT_SHOW_BYTES;
         name = name->next, count++) {
        bytes += cJSON_IsString(name) ? show_size(reading, name->valuestring, list) : 0;
    }
    return bytes <= LIMIT_SHOW_BYTES ||
           error_set(
               error, ERROR_TOO_LARGE, "playlist",
               "a playlist's shows may be at most %d MiB long in all, and its first %d are more",
               LIMIT_SHOW_BYTES >> 20, count);
}

static void read_playlist(ShowReading *reading, const ShowFile *list, const cJSON *names) {
    Error error;
    if (!check_playlist(reading, list, names, &error)) {
        show_blame(reading, list, 0, &error);
        return;
    }
    int index = 0;
    for (const cJSON *name = names->child; name; name = name->next, index++) {
        if (!cJSON_IsString(name)) {
            error_set(&error, ERROR_BAD_VALUE, "", "a playlist holds the names of shows");
            error_within(&error, "playlist[%d]", index);
            show_blame(reading, list, 0, &error);
            continue;
        }
        const ShowFile *file = show_open(reading, &(ShowSource){.name = name->valuestring}, list);
        const Cue opening = {
            .label = name->valuestring, .opens = true, .file = reading->show->files->len - 1};
        Head head;
        if (file && read_head(reading, file, &head) && !read_cues(reading, file, &head, &opening)) {
            return;
        }
    }
}

static ptrdiff_t find_loop_start(ShowReading *reading, const ShowFile *file, const cJSON *json) {
    const Timeline *timeline = &reading->show->timeline;
    ptrdiff_t index = json ? timeline_find(timeline, json->valuestring) : -1;
    if (json && index < 0) {
        Error error;
        timeline_refuse_label(timeline, json->valuestring, "loop_from", &error);
        show_blame(reading, file, 0, &error);
    }
    return index;
}

static void refuse_waits(ShowReading *reading) {
    const Show *show = reading->show;
    Error error;
    error_set(
        &error, ERROR_BAD_VALUE, "wait",
        "timecode cannot wait for GO; give the cue an 'at', or take out the show's 'timecode'");
    bool room = show->timecode.rate != TIMECODE_NONE;
    for (size_t i = 0; room && i < show->timeline.waits->len; i++) {
        const Cue *cue = timeline_cue(&show->timeline, timeline_wait(&show->timeline, i));
        room = show_blame(reading, show_file(show, cue->file), cue->item, &error);
    }
}

static void read_show(ShowReading *reading) {
    Show *show = reading->show;
    const ShowFile *file = show_open(reading, &show->source, NULL);
    Head head;
    if (!file || !read_head(reading, file, &head)) {
        return;
    }
    if (!show->name) {
        show->name = g_strdup(cJSON_GetStringValue(head.members[NAME]));
    }
    show->guard = head.guard;
    show->timecode = head.timecode;
    if (head.members[PLAYLIST]) {
        read_playlist(reading, file, head.members[PLAYLIST]);
    } else {
        read_cues(reading, file, &head, NULL);
    }

    refuse_waits(reading);

    const cJSON *written = head.members[LOOP];
    bool loop = written ? cJSON_IsTrue(written) : head.members[LOOP_FROM] != NULL;
    ShowRepeat repeat = show->source.repeat;
    timeline_close(&show->timeline, repeat == SHOW_AS_WRITTEN ? loop : repeat == SHOW_LOOPED,
                   find_loop_start(reading, file, head.members[LOOP_FROM]));
    show_play_dry(reading);
}

static void free_file(void *file) {
    show_file_free(file);
}

static Show *read_source(const ShowSource *source, const Script *edited, const CueCache *earlier,
                         const Vocabulary *vocabulary, size_t most_faults) {
    Show *show = g_new(Show, 1);
    *show = (Show){.source = show_source_copy(source),
                   .name = g_strdup(source->name),
                   .files = g_ptr_array_new_with_free_func(free_file),
                   .faults = g_array_new(FALSE, FALSE, sizeof(ShowFault)),
                   .timeline = timeline_new()};
    g_autoptr(GHashTable) unlit = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) blamed = g_hash_table_new(NULL, NULL);
    read_show(&(ShowReading){show, vocabulary, most_faults, unlit, blamed, edited, earlier, 0});
    g_autoptr(GArray) found = show->faults;
    show->faults = show_place_faults(show, found);
    if (!show->name) {
        show->name =
            source->path ? g_filename_display_basename(source->path) : g_strdup("untitled");
    }
    return show;
}

Show *show_read(const ShowSource *source, const Vocabulary *vocabulary, size_t most_faults) {
    return read_source(source, NULL, NULL, vocabulary, most_faults);
}

Show *show_read_edited(const ShowSource *source, const Script *script, const CueCache *earlier,
                       const Vocabulary *vocabulary) {
    return read_source(source, script, earlier, vocabulary, LIMIT_SHOW_FAULTS);
}

int show_cue_id(const Show *show, const Cue *cue) {
    const Script *script = &show_file(show, cue->file)->script;
    const ScriptCue *written = script_cue(script, (size_t)cue->item - 1);
    return written ? written->id : script->id;
}

ptrdiff_t show_find_cue(const Show *show, int id) {
    const Cue *cue = NULL;
    for (size_t i = 0; id && (cue = timeline_cue(&show->timeline, i)); i++) {
        if (show_cue_id(show, cue) == id) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

void show_free(Show *show) {
    g_clear_pointer(&show->dry_run, dry_run_free);
    timeline_clear(&show->timeline);
    g_array_unref(show->faults);
    g_ptr_array_unref(show->files);
    show_source_clear(&show->source);
    g_free(show->name);
    g_free(show);
}
