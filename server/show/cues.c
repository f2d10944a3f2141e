/* Reads a file's cues, and plays them dry. Neither stops at a fault, so that all can be listed. */
#include "core/spelling.h"
#include "protocol/request.h"
#include "protocol/time_json.h"
#include "show/reading.h"

#include <string.h>

enum {
    AT,
    AFTER,
    WAIT,
    LABEL,
    COMMENT,
    DISABLED,
    KEY_COUNT
};
static const char *const keys[KEY_COUNT] = {"at", "after", "wait", "label", "comment", "disabled"};

typedef struct {
    ShowReading *reading;
    ShowFile *file;
    GHashTable *labels;
    TimecodeBase timecode;
    CachedCue *read; /* the one that is being read */
    unsigned item;
    Error error;
} CueReading;

static void blame(CueReading *self) {
    show_blame(self->reading, self->file, self->item, &self->error);
}

static bool claim_label(CueReading *self) {
    const char *label = self->read->cue.label;
    unsigned other = GPOINTER_TO_UINT(g_hash_table_lookup(self->labels, label));
    if (other) {
        self->read->cue.label = NULL;
        return error_set(&self->error, ERROR_NAME_IN_USE, "label",
                         "cue %u has the label '%.64s' already", other, label);
    }
    return g_hash_table_insert(self->labels, (char *)label, GUINT_TO_POINTER(self->item));
}

static bool read_label(CueReading *self, const cJSON *json) {
    const char *label = cJSON_GetStringValue(json);
    if (!label || !*label || strlen(label) > LIMIT_ID_BYTES) {
        return error_set(&self->error, ERROR_BAD_VALUE, "label",
                         "'label' must be a string of 1 to %d bytes, such as \"12\"",
                         LIMIT_ID_BYTES);
    }
    self->read->cue.label = label;
    return claim_label(self);
}

static bool read_key(CueReading *self, int key, const cJSON *json) {
    Cue *cue = &self->read->cue;
    self->read->anchored |= key == AT || key == WAIT;
    switch (key) {
    case AT:
        return moment_json_read(json, "at", self->timecode, &cue->offset, &self->error);
    case AFTER:
        return span_json_read(json, "after", self->timecode, &self->read->after, &self->error);
    case WAIT:
        cue->wait = true;
        return g_strcmp0(cJSON_GetStringValue(json), "go") == 0 ||
               error_set(&self->error, ERROR_BAD_VALUE, "wait",
                         "'wait' must be \"go\"; for a delay, use \"after\"");
    case LABEL:
        return read_label(self, json);
    case DISABLED:
        cue->disabled = cJSON_IsTrue(json);
        return cJSON_IsBool(json) || error_set(&self->error, ERROR_BAD_VALUE, "disabled",
                                               "'disabled' must be true or false");
    default:
        cue->comment = cJSON_GetStringValue(json);
        return cue->comment ||
               error_set(&self->error, ERROR_BAD_VALUE, "comment", "'comment' must be a string");
    }
}

/* Moves the cue's own members to `spent`, which leaves its command. */
static void read_keys(CueReading *self, cJSON *json, cJSON *spent) {
    unsigned seen = 0;
    for (cJSON *member = json->child, *next = NULL; member; member = next) {
        next = member->next;
        int key = 0;
        while (key < KEY_COUNT && strcmp(keys[key], member->string) != 0) {
            key++;
        }
        if (key == KEY_COUNT) {
            continue;
        }
        if (seen & 1u << key) {
            names_refuse_repeat(keys[key], &self->error);
            blame(self);
        } else if (key <= WAIT && (seen & (key == AT ? 1u << AFTER | 1u << WAIT : 1u << AT))) {
            error_set(&self->error, ERROR_BAD_VALUE, keys[key],
                      "a cue with 'at' takes neither 'after' nor 'wait'");
            blame(self);
        } else if (!read_key(self, key, member)) {
            blame(self);
        }
        seen |= 1u << key;
        cJSON_AddItemToArray(spent, cJSON_DetachItemViaPointer(json, member));
    }
}

static bool refuse_misspelt_key(const char *word, Error *error) {
    Spelling spelling = {.word = word};
    for (int key = 0; key < KEY_COUNT; key++) {
        spelling_offer(&spelling, keys[key]);
    }
    return spelling.best &&
           !error_set(error, ERROR_UNKNOWN_FIELD, word, "a cue has no field '%.64s'%s", word,
                      spelling_hint(&spelling));
}

static void reword(const cJSON *json, Error *error) {
    if (error->code == ERROR_UNKNOWN_FIELD && !strstr(error->message, "did you mean") &&
        json_at(json, error->path)) {
        refuse_misspelt_key(json_at(json, error->path)->string, error);
    } else if (error->code == ERROR_MISSING_FIELD && strcmp(error->path, "cmd") == 0) {
        refuse_misspelt_key(json->child->string, error);
    }
}

/* Takes out the member that `path` is in, so that the rest can be read. */
static bool set_aside(cJSON *json, const Error *error, cJSON *spent) {
    g_autofree char *key = g_strndup(error->path, strcspn(error->path, ".["));
    if (strcmp(key, "cmd") == 0 ||
        !cJSON_AddItemToArray(spent, cJSON_DetachItemFromObjectCaseSensitive(json, key))) {
        return false;
    }
    if (strcmp(key, "shape") == 0 && error->code != ERROR_UNKNOWN_FIELD &&
        !cJSON_HasObjectItem(json, key)) {
        cJSON_AddStringToObject(json, "shape", "sphere"); /* a morph cannot do without one */
    }
    return true;
}

static void note_unlit(ShowReading *reading, const cJSON *json) {
    const cJSON *name = json_at(json, "name");
    if (cJSON_IsString(name)) {
        g_hash_table_add(reading->unlit, name->valuestring);
    }
}

static bool read_command(CueReading *self, cJSON *json, cJSON *spent) {
    Reader *reader = &self->file->cache->own->reader;
    Request request;
    for (bool first = true; !request_read_change(reader, json, &request, &self->error);
         first = false) {
        if (!first && self->error.code == ERROR_MISSING_FIELD) {
            return false;
        }
        reword(json, &self->error);
        blame(self);
        if (!set_aside(json, &self->error, spent) || !json->child) {
            return false;
        }
    }
    self->read->commands = true;
    self->read->command = request.command;
    Batch steps = command_steps(&request.command);
    for (const Command *step = steps.items; steps.count-- > 0; step++) {
        self->read->nameless |= step->kind == COMMAND_SPAWN && !step->name;
    }
    return true;
}

/* Text that was pasted on a Mac may have its accents apart from their letters, and looks alike. */
static void compose(const cJSON *object, const char *key) {
    cJSON *json = json_at(object, key);
    if (cJSON_IsString(json) && !g_str_is_ascii(json->valuestring)) {
        g_autofree char *composed = g_utf8_normalize(json->valuestring, -1, G_NORMALIZE_NFC);
        cJSON_SetValuestring(json, composed);
    }
}

static void read_cue(CueReading *self, cJSON *json, cJSON *spent) {
    if (!cJSON_IsObject(json) || !json->child) {
        error_set(&self->error, ERROR_BAD_VALUE, "",
                  "a cue is a JSON object, such as {\"at\": 5, \"cmd\": \"clear\"}");
        blame(self);
        return;
    }
    const cJSON *steps = json_at(json, "commands");
    const cJSON *step = NULL;
    cJSON_ArrayForEach(step, steps) {
        compose(step, "name");
    }
    compose(json, "name");
    compose(json, "label");
    read_keys(self, json, spent);
    if (!json->child || read_command(self, json, spent)) {
        return;
    }
    cJSON_ArrayForEach(step, steps) {
        note_unlit(self->reading, step);
    }
    if (cJSON_HasObjectItem(json, "effect") || self->error.code == ERROR_MISSING_FIELD) {
        note_unlit(self->reading, json);
    }
}

/* A name decides how an object burns, so it must not depend on what the server did before. */
static void name_spawns(Reader *reader, const Timeline *timeline, size_t first) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) nameless = g_ptr_array_new();
    for (const Cue *cue; (cue = timeline_cue(timeline, first)); first++) {
        Batch steps = cue->written && !cue->delayed ? command_steps(cue->written) : (Batch){0};
        for (const Command *step = steps.items; steps.count-- > 0; step++) {
            if (step->kind == COMMAND_SPAWN && step->name) {
                g_hash_table_add(taken, (char *)step->name);
            } else if (step->kind == COMMAND_SPAWN) {
                g_ptr_array_add(nameless, (Command *)step);
            }
        }
    }
    for (guint i = 0, number = 0; i < nameless->len; i++) {
        Command *spawn = g_ptr_array_index(nameless, i);
        char *name = reader_alloc(reader, LIMIT_NAME_BYTES + 1, 1);
        do {
            g_snprintf(name, LIMIT_NAME_BYTES + 1, "%s-%u", spawn->effect->name, ++number);
        } while (g_hash_table_contains(taken, name));
        spawn->name = name;
    }
}

/* A wait with an `after` is two steps of the timeline: its GO, and then its command. */
static void append_cue(GArray *read, Cue cue) {
    if (cue.wait && cue.offset > 0) {
        g_array_append_val(read, cue);
        cue.wait = false;
        cue.delayed = true;
    }
    cue.time = cue.offset;
    cue.command = cue.disabled ? NULL : cue.written;
    g_array_append_val(read, cue);
}

void show_read_cues(ShowReading *reading, const cJSON *cues, uint32_t seed, TimecodeBase timecode,
                    const Cue *opening) {
    Show *show = reading->show;
    unsigned file = show->files->len - 1;
    g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
    CueReading self = {.reading = reading,
                       .file = g_ptr_array_index(show->files, file),
                       .labels = labels,
                       .timecode = timecode};
    cJSON *spent = cJSON_AddArrayToObject(self.file->json, "");

    g_autoptr(GArray) read = g_array_new(FALSE, FALSE, sizeof(Cue));
    g_array_append_vals(read, opening, opening != NULL);
    const Script *script = &self.file->script;
    const size_t count = reading->edited ? script->cues->len : (size_t)cJSON_GetArraySize(cues);
    CueCache *cache = self.file->cache;
    cache->cues = g_new0(CachedCue, count);
    cJSON *json = cues->child;
    Time offset = 0;
    for (size_t i = 0; i < count && show->faults->len < reading->most_faults; i++) {
        const CachedCue *known = cue_cache_find(reading->earlier, script_cue(script, i));
        self.read = &cache->cues[i];
        self.item++;
        if (known) {
            cue_cache_take(cache, i, known);
        } else {
            self.read->memory = cache->own;
            read_cue(&self, json, spent);
            json = json->next;
        }
        if (known && known->cue.label && !claim_label(&self)) {
            blame(&self);
        }
        Cue cue = self.read->cue;
        cue.offset = offset = (self.read->anchored ? cue.offset : offset) + self.read->after;
        cue.file = file;
        cue.item = self.item;
        cue.written = self.read->commands ? &self.read->command : NULL;
        self.read->command.seed = seed;
        self.read->command.stand_in = show->source.demo;
        append_cue(read, cue);
    }
    size_t first = show->timeline.cues->len;
    timeline_append(&show->timeline, (const Cue *)(void *)read->data, read->len);
    name_spawns(&cache->own->reader, &show->timeline, first);
}

/* From a copy, since the show that this is an edit of may have the same settings. */
static bool drop_setting(Reader *reader, Command *command, const char *path) {
    Settings *params = &command->params;
    for (size_t i = 0; g_str_has_prefix(path, "params.") && i < params->count; i++) {
        if (strcmp(params->items[i].name, path + strlen("params.")) == 0) {
            Setting *items = reader_alloc(reader, params->count, sizeof *items);
            params->items = memcpy(items, params->items, params->count * sizeof *items);
            items[i] = items[--params->count];
            return true;
        }
    }
    return false;
}

static bool cue_failed(const Cue *cue, int64_t lap, const Error *error, bool *again, void *user) {
    ShowReading *reading = user;
    Command *command = cue->command;
    bool missing = error->code == ERROR_NOT_FOUND;
    bool known = !g_hash_table_add(reading->blamed, (Cue *)cue) && lap > 0;
    if (known ||
        (missing && command->name && g_hash_table_contains(reading->unlit, command->name))) {
        return true;
    }

    bool may_pass = missing || error->code == ERROR_NAME_IN_USE;
    const ShowFile *file = show_file(reading->show, cue->file);
    *again = command && !may_pass && drop_setting(&file->cache->own->reader, command, error->path);
    Batch steps = command && !may_pass && !*again ? command_steps(command) : (Batch){0};
    for (const Command *step = steps.items; steps.count-- > 0; step++) {
        if (step->kind == COMMAND_SPAWN) {
            g_hash_table_add(reading->unlit, (char *)step->name);
        }
    }

    Error told = *error;
    if (missing && !strstr(error->message, "did you mean")) {
        int length = (int)(g_strrstr(error->message, "'") - error->message) + 1;
        error_set(&told, error->code, error->path, "%.*s at this moment", length, error->message);
    }
    if (lap > 0) {
        g_strlcat(told.message, " (when the loop comes round again)", sizeof told.message);
    }
    GArray *faults = reading->show->faults;
    bool room = show_blame(reading, file, cue->item, &told);
    g_array_index(faults, ShowFault, faults->len - 1).may_pass = may_pass;
    return room;
}

void show_play_dry(ShowReading *reading) {
    if (reading->show->faults->len < reading->most_faults) {
        reading->show->dry_run = dry_run_new(&reading->show->timeline, cue_failed, reading);
    }
}
