#include "control/record/recording.h"

#include "core/name.h"
#include "core/stage.h"
#include "protocol/held_assets.h"
#include "protocol/request.h"
#include "protocol/scene_json.h"
#include "protocol/time_json.h"

enum {
    FRAME_BYTES = 256 /* kept free for what comes before and after the cues */
};

struct Recording {
    int references;
    Workers *workers;
    Store *store;
    Time start;
    uint64_t changes;
    GHashTable *held; /* the assets of the part that is being written; may be NULL */
    GString *cues;
    _Atomic size_t count;
    _Atomic bool full;
    bool dark; /* as its cues so far would leave the stage */
};

/* One command, or else every object. */
typedef struct {
    Recording *recording;
    char *command; /* as text, since a tree would borrow strings that are gone by then */
    GHashTable *held;
    FrozenScene scene;
    bool flammable; /* whether anything in that is */
} RecordingPart;

Recording *recording_ref(Recording *recording) {
    recording->references++;
    return recording;
}

void recording_unref(Recording *recording) {
    if (--recording->references == 0) {
        g_string_free(recording->cues, TRUE);
        g_free(recording);
    }
}

/* For the cue that has just been written, from `before` on. */
static void keep_if_room(Recording *recording, size_t before) {
    GString *cues = recording->cues;
    recording->full = recording->full || recording->count + 1 >= LIMIT_SHOW_CUES ||
                      cues->len + FRAME_BYTES > LIMIT_SHOW_BYTES;
    if (recording->full) {
        g_string_truncate(cues, before);
    } else {
        recording->count++;
    }
}

/* With the names that its assets have in the store. NULL if it needs no other. */
static GBytes *with_stored_assets(const Recording *recording, const char *command) {
    if (!recording->held || !recording->store) {
        return NULL;
    }
    Error error;
    g_autoptr(GBytes) text = g_bytes_new_take(g_strdup(command), strlen(command));
    GBytes *renamed = held_store(recording->held, text, recording->store, &error);
    if (!renamed) {
        store_report(recording->store, "the recording lacks an asset: %s", error.message);
    }
    return renamed;
}

/* `command` is the text of a JSON object. */
static void add_cue(Recording *recording, const char *command, Time now) {
    const size_t before = recording->cues->len;
    g_autoptr(GBytes) renamed = with_stored_assets(recording, command);
    g_autoptr(cJSON) at = json_seconds(MAX(now - recording->start, 0));
    g_string_append_printf(recording->cues, "  {\"at\":%s,%s,\n", at->valuestring,
                           (renamed ? (const char *)g_bytes_get_data(renamed, NULL) : command) + 1);
    keep_if_room(recording, before);
}

/* Moves the members of `fields` into a cue, all but those that are further commands. */
static cJSON *command_of(const char *cmd, const char *name, cJSON *fields) {
    cJSON *command = cJSON_CreateObject();
    json_put_text(command, "cmd", cmd);
    json_put_text(command, "name", name);
    for (cJSON *member = fields->child, *next = NULL; member; member = next) {
        next = member->next;
        if (!g_strv_contains(scene_followers, member->string)) {
            cJSON_AddItemToArray(command, cJSON_DetachItemViaPointer(fields, member));
        }
    }
    return command;
}

/* Takes over `command`. */
static void add_json(Recording *recording, cJSON *command, Time now) {
    g_autofree char *text = json_to_text(command);
    add_cue(recording, text, now);
}

/* Takes over one part of a scene, as the scene's writer gives it. */
static void add_followers(Recording *recording, const char *name, cJSON *json, Time now) {
    for (const char *const *follower = scene_followers; *follower; follower++) {
        cJSON *step = NULL;
        cJSON_ArrayForEach(step, json_at(json, *follower)) {
            if (cJSON_IsObject(step)) {
                add_json(recording, command_of(*follower, name, step), now);
            }
        }
    }
    cJSON_Delete(json);
}

static bool is_taken(const Object *object, bool flammable) {
    return !object->stand_in || (object->origin == ORIGIN_LIVE && !(object->harmless && flammable));
}

bool recording_takes(const Object *object, const Scene *scene) {
    return is_taken(object, scene_fuel_count(scene) > 0);
}

static void write_scene(Recording *recording, const FrozenScene *scene, bool flammable) {
    cJSON *set = scene_write_stage_from(scene->stage, scene->now);
    json_put(set, "params", cJSON_DetachItemFromObject(set, "stage"));
    cJSON *opening = json_literal("{'cmd':'batch','commands':[{'cmd':'clear'}]}");
    cJSON_AddItemToArray(json_at(opening, "commands"), command_of("set", NAME_STAGE, set));
    cJSON_AddItemToArray(json_at(opening, "commands"),
                         json_literal("{'cmd':'modulate','name':'stage','signal':null}"));
    add_json(recording, opening, scene->now);
    add_followers(recording, NAME_STAGE, set, scene->now);
    for (guint i = 0; i < scene->objects->len && !recording->full; i++) {
        const Object *object = g_ptr_array_index(scene->objects, i);
        if (is_taken(object, flammable)) {
            cJSON *json = scene_write_object_from(object, scene->now);
            add_json(recording, command_of("spawn", object->name, json), scene->now);
            add_followers(recording, object->name, json, scene->now);
        }
    }
}

static bool write_part(void *data, Error *error G_GNUC_UNUSED) {
    RecordingPart *part = data;
    Recording *recording = part->recording;
    recording->held = part->held = part->command ? part->held : held_by_scene(&part->scene);
    if (part->command) {
        add_cue(recording, part->command, part->scene.now);
    } else {
        write_scene(recording, &part->scene, part->flammable);
    }
    recording->held = NULL;
    return true;
}

static void free_part(void *data, const Error *error G_GNUC_UNUSED, Time now G_GNUC_UNUSED) {
    g_autofree RecordingPart *part = data;
    if (part->scene.objects) {
        frozen_scene_clear(&part->scene);
    }
    g_clear_pointer(&part->held, g_hash_table_unref);
    g_free(part->command);
    recording_unref(part->recording);
}

static void queue_part(Recording *recording, RecordingPart part) {
    part.recording = recording_ref(recording);
    workers_run(recording->workers, LANE_RECORDING, write_part, free_part,
                g_memdup2(&part, sizeof part), part.scene.now);
}

static void add_command(Recording *recording, const Command *command, Time now) {
    g_autofree char *text = json_to_text(command_to_json(command));
    GHashTable *held = held_by_command(command);
    recording->changes++;
    if (held || recording->references > 1) {
        queue_part(
            recording,
            (RecordingPart){.command = g_steal_pointer(&text), .held = held, .scene.now = now});
    } else {
        add_cue(recording, text, now);
    }
}

static bool is_needless_lift(Recording *recording, const Command *step) {
    if (step->kind != COMMAND_BLACKOUT) {
        return false;
    }
    const bool needless = !step->on && !recording->dark;
    recording->dark = step->on;
    return needless;
}

void recording_add(Recording *recording, const Command *command, Time now) {
    const Batch given = command_steps(command);
    g_autofree Command *steps = g_new(Command, given.count);
    Command batch = {.kind = COMMAND_BATCH, .batch.items = steps};
    for (size_t i = 0; i < given.count; i++) {
        if (!is_needless_lift(recording, &given.items[i])) {
            steps[batch.batch.count++] = given.items[i];
        }
    }
    if (batch.batch.count > 0) {
        add_command(recording, command->kind == COMMAND_BATCH ? &batch : steps, now);
    }
}

void recording_add_scene(Recording *recording, const Scene *scene, Time now) {
    recording->changes++;
    const Stage *stage = scene_stage(scene);
    const Timing *fade = &stage->blackout.timing;
    const Time left = fade->held ? 0 : MAX(fade->duration - timing_elapsed(fade, now), 0);
    recording_add(recording,
                  &(Command){.kind = COMMAND_BLACKOUT,
                             .on = stage_is_dark(stage),
                             .duration = left,
                             .ease = fade->ease},
                  now);
    queue_part(recording, (RecordingPart){.scene = frozen_scene_take(scene, now),
                                          .flammable = scene_fuel_count(scene) > 0});
}

/* The last cue says how long it is. The time that the server was off is left out. */
static void go_on_from(Recording *recording, const cJSON *earlier, Time now) {
    const cJSON *cue = NULL;
    cJSON_ArrayForEach(cue, json_at(earlier, "cues")) {
        Time at = 0;
        if (time_json_read(json_at(cue, "at"), "at", &at, &(Error){0})) {
            recording->start = now - at;
        }
        if (cue->next) {
            const size_t before = recording->cues->len;
            json_flush(cJSON_Duplicate(cue, true), g_string_append(recording->cues, "  "));
            g_string_append(recording->cues, ",\n");
            keep_if_room(recording, before);
        }
    }
    recording->dark = recording->count > 0; /* for all that it knows */
}

Recording *recording_new(Workers *workers, Store *store, const cJSON *earlier, const Scene *scene,
                         Time now) {
    Recording *recording = g_new(Recording, 1);
    *recording = (Recording){.references = 1,
                             .workers = workers,
                             .store = store,
                             .start = now,
                             .cues = g_string_new(NULL)};
    go_on_from(recording, earlier, now);
    recording_add_scene(recording, scene, now);
    return recording;
}

uint64_t recording_changes(const Recording *recording) {
    return recording->changes;
}

size_t recording_count(const Recording *recording) {
    return recording->count;
}

cJSON *recording_status(const Recording *recording, Time now) {
    cJSON *json = cJSON_CreateObject();
    json_put(json, "time", json_seconds(now - recording->start));
    json_put(json, "cues", json_integer((int64_t)recording->count));
    json_put(json, "full", recording->full ? cJSON_CreateTrue() : NULL);
    return json;
}

char *recording_text(const Recording *recording, Time now) {
    g_autoptr(cJSON) end = json_seconds(now - recording->start);
    return g_strdup_printf("{\"version\": %d, \"keep_blackout\": true, \"cues\": [\n"
                           "%s  {\"at\":%s,\"label\":\"end\"}\n]}\n",
                           show_collection.version, recording->cues->str, end->valuestring);
}
