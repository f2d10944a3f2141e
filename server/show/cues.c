/* Reads a file's cues, and plays them dry. Neither stops at a fault, so that all can be listed. */
#include "core/name.h"
#include "core/spelling.h"
#include "protocol/request.h"
#include "protocol/time_json.h"
#include "show/reading.h"

#include <stdlib.h>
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

enum {
    BATCH_RETRIES = 64, /* in a whole show; each copies a batch, and runs it again */
    FAULTS_IN_CUE = 64  /* after each, the whole cue is read again */
};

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
                                               "'disabled' must be true or false%s",
                                               spelling_quotes_hint(cJSON_GetStringValue(json)));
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
    if (error->code == ERROR_MISSING_FIELD && strcmp(error->path, "cmd") == 0) {
        refuse_misspelt_key(json->child->string, error);
    }
}

/* Takes out the member that `path` is in, so that the rest can be read. */
static bool set_aside(cJSON *json, const char *path, ErrorCode code, cJSON *spent) {
    g_autofree char *key = g_strndup(path, strcspn(path, ".["));
    if (strcmp(key, "cmd") == 0 ||
        !cJSON_AddItemToArray(spent, cJSON_DetachItemFromObjectCaseSensitive(json, key))) {
        return false;
    }
    if (strcmp(key, "shape") == 0 && code != ERROR_UNKNOWN_FIELD &&
        !cJSON_HasObjectItem(json, key)) {
        cJSON_AddStringToObject(json, "shape", "sphere"); /* a morph cannot do without one */
    }
    return true;
}

static void note_unlit(ShowReading *reading, const cJSON *json) {
    const cJSON *name = json_at(json, "name");
    if (cJSON_IsString(name)) {
        g_hash_table_insert(reading->unlit, name->valuestring, NULL);
    }
}

/* The step of a batch that a path leads into, or -1. `rest` is left at what follows. */
static long step_in(const char *path, const char **rest) {
    char *end = NULL;
    const long step =
        g_str_has_prefix(path, "commands[") ? strtol(path + strlen("commands["), &end, 10) : -1;
    *rest = end ? end + strspn(end, "].") : path;
    return step;
}

/* One that does nothing takes its place, so that the others keep their numbers. Debian 12's cJSON
 * cannot insert into the middle of an array. */
static void set_step_aside(ShowReading *reading, cJSON *steps, long index, cJSON *spent) {
    cJSON *step = cJSON_Duplicate(cJSON_GetArrayItem(steps, (int)index), true);
    cJSON_AddItemToArray(spent, step);
    cJSON_ReplaceItemInArray(steps, (int)index,
                             json_literal("{'cmd':'set','name':'" NAME_STAGE "','params':{}}"));
    note_unlit(reading, step);
}

/* A field that is missing only because it was set aside is no second fault. */
static bool read_command(CueReading *self, cJSON *json, cJSON *spent) {
    Reader *reader = &self->file->cache->own->reader;
    const Error *error = &self->error;
    Request request;
    long last = G_MINLONG;
    for (int count = 0;
         !request_read_change(reader, json, NAMES(keys, KEY_COUNT), &request, &self->error);
         count++) {
        const char *path = NULL;
        const long step = step_in(error->path, &path);
        const bool echo =
            (step < 0 ? count > 0 : step == last) && error->code == ERROR_MISSING_FIELD;
        cJSON *steps = json_at(json, "commands");
        last = step;
        if (!echo) {
            reword(json, &self->error);
            blame(self);
        }
        if (count == FAULTS_IN_CUE) {
            return false;
        }
        if (step >= 0 && cJSON_GetArrayItem(steps, (int)step)) {
            if (echo ||
                !set_aside(cJSON_GetArrayItem(steps, (int)step), path, error->code, spent)) {
                set_step_aside(self->reading, steps, step, spent);
            }
        } else if (echo || !set_aside(json, error->path, error->code, spent) || !json->child) {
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
    self.file->cache->own->reader.timecode = timecode;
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

/* The one at `index` of a batch, from a copy for the same reason; or a command that is no batch. */
static Command *own_step(Reader *reader, Command *command, long index) {
    if (command->kind != COMMAND_BATCH || index < 0) {
        return command;
    }
    Command *steps = reader_alloc(reader, command->batch.count, sizeof *steps);
    command->batch.items =
        memcpy(steps, command->batch.items, command->batch.count * sizeof *steps);
    return &steps[index];
}

/* A cue for an object whose spawn is at fault is not to blame for that, but may have its own. */
static bool check_unlit(ShowReading *reading, const Cue *cue, const Command *step, Error *error) {
    Command alone = *step;
    alone.effect = g_hash_table_lookup(reading->unlit, step->name);
    if (command_check_ahead(&alone, error)) {
        return true;
    }
    return step != cue->command &&
           error_within(error, "commands[%td]", step - cue->command->batch.items);
}

/* Changes the cue so that the rest of it can run, if there is a way; else its spawns are unlit. */
static bool go_round(ShowReading *reading, const Cue *cue, const char *path) {
    Reader *reader = &show_file(reading->show, cue->file)->cache->own->reader;
    const long index = step_in(path, &path);
    reading->batch_retries += index >= 0;
    Command *step = reading->batch_retries <= BATCH_RETRIES ? own_step(reader, cue->command, index)
                                                            : cue->command;
    if (drop_setting(reader, step, path)) {
        return true;
    }
    const bool in_batch = step != cue->command;
    Batch lost = command_steps(step);
    for (const Command *each = lost.items; lost.count-- > 0; each++) {
        if (each->kind == COMMAND_SPAWN) {
            g_hash_table_insert(reading->unlit, (char *)each->name, (void *)each->effect);
        }
    }
    if (in_batch) {
        *step = (Command){.kind = COMMAND_SET, .name = NAME_STAGE, .catalog = step->catalog};
    }
    return in_batch;
}

static bool cue_failed(const Cue *cue, int64_t lap, const Error *error, bool *again, void *user) {
    ShowReading *reading = user;
    const ShowFile *file = show_file(reading->show, cue->file);
    const bool known = !g_hash_table_add(reading->blamed, (Cue *)cue) && lap > 0;
    if (known) {
        return true;
    }
    const char *path = error->path;
    const long index = step_in(path, &path);
    const Batch steps = cue->command ? command_steps(cue->command) : (Batch){0};
    const Command *step = (size_t)MAX(index, 0) < steps.count ? &steps.items[MAX(index, 0)] : NULL;
    const bool unlit = error->code == ERROR_NOT_FOUND && step && step->name &&
                       g_hash_table_contains(reading->unlit, step->name);
    Error own;
    const bool excused = unlit && check_unlit(reading, cue, step, &own);
    error = unlit && !excused ? &own : error;

    const bool missing = error->code == ERROR_NOT_FOUND;
    const bool may_pass = missing || error->code == ERROR_NAME_IN_USE;
    /* A show with such a fault is never played, so its commands may be changed. */
    if (cue->command && (unlit || !may_pass)) {
        *again = go_round(reading, cue, error->path);
    }
    if (excused) {
        return true;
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
