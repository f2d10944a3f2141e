#include "control/storage/autosave.h"

#include "control/burning.h"
#include "control/saver.h"
#include "control/storage/restore.h"
#include "core/stage.h"
#include "protocol/scene_json.h"
#include "store/document.h"

static const Time PERIOD = TIME_SECOND * 6 / 10;
static const Time LONGEST_LOOK_PERIOD = 3600 * TIME_SECOND;
static const Time WATCH_PERIOD = TIME_SECOND;

/* The two clocks are read one after the other, so their difference jitters by less than this. */
static const Time CLOCK_SLACK = TIME_SECOND / 100;

extern const Module storage_module;

typedef struct {
    Control *control;
    Saver saver;
    bool started;
    Time watch_due; /* of the state directory */

    bool cued;            /* since the last look at what cues have done */
    uint64_t fingerprint; /* at the last save */
    Time look_period, next_look;

    /* While it is saving, these are the worker's. */
    FrozenScene frozen;
    Time unix_offset;
    bool burns;
    char *checksum; /* of what was last written; NULL until something has been */
} Autosave;

/* Differs whenever an object that would be saved has come, gone or been edited, or a cue has
 * lifted the operator's blackout. */
static uint64_t fingerprint(const Scene *scene) {
    g_autoptr(GPtrArray) objects = scene_list(scene);
    uint64_t sum = stage_is_held_dark(scene_stage(scene));
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = g_ptr_array_index(objects, i);
        if (object_is_saved(object) || parts_have(object->overrides, PART_BURN)) {
            sum = sum * 31 + object->serial + (uint64_t)object->edited;
        }
    }
    return sum;
}

/* A console that sends the same values over and over causes no writes. Only the first write has to
 * look at the file that it replaces. */
static bool write_if_changed(Autosave *autosave, GString *text, Error *error) {
    g_autofree char *checksum =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, (gssize)text->len);
    if (g_strcmp0(checksum, autosave->checksum) == 0) {
        return true;
    }
    g_string_append(g_string_truncate(text, text->len - 1), ",\"saved\":");
    json_flush(json_unix_time(autosave->frozen.now + autosave->unix_offset), text);
    g_string_append(text, "}\n");

    Store *store = autosave->control->desc.store;
    bool written =
        autosave->checksum
            ? store_write(store, &state_collection, SAVED_NAME, text->str, text->len, error)
            : document_save(store, &state_collection, SAVED_NAME, text->str, text->len, error);
    if (!written) {
        return false;
    }
    g_free(autosave->checksum);
    autosave->checksum = g_steal_pointer(&checksum);
    return true;
}

static bool write_scene(void *self, cJSON *json, Error *error) {
    Autosave *autosave = self;
    const bool whole =
        scene_write_dated(&autosave->frozen, autosave->unix_offset, autosave->burns, json, error);
    g_autoptr(GString) text = g_string_new(NULL);
    json_flush(json, text);
    return whole && write_if_changed(autosave, text, error);
}

static cJSON *prepare(void *self, Time now) {
    Autosave *autosave = self;
    Control *control = autosave->control;
    const Time offset = control_unix_time(control, 0);
    if (ABS(offset - autosave->unix_offset) > CLOCK_SLACK) {
        autosave->unix_offset = offset;
    }
    autosave->frozen = frozen_scene_take(control->desc.scene, now);
    autosave->burns = burning_outruns_show(control);
    autosave->fingerprint = fingerprint(control->desc.scene);
    cJSON *json = document_new(&state_collection);
    control_report(control, REPORT_SAVE, now, json);
    return json;
}

static void finish(void *self) {
    frozen_scene_clear(&((Autosave *)self)->frozen);
}

/* Only what cues did to objects that are not the show's needs saving. Cues that go on changing
 * those, lap after lap, are saved ever more rarely. */
static Time look(void *self, Time now, bool at_once) {
    Autosave *autosave = self;
    if (autosave->cued && (at_once || autosave->next_look <= now)) {
        const bool changed = fingerprint(autosave->control->desc.scene) != autosave->fingerprint;
        autosave->saver.wanted |= changed;
        autosave->cued = false;
        autosave->next_look = now + (changed ? autosave->look_period : PERIOD);
        if (changed) {
            autosave->look_period = MIN(2 * autosave->look_period, LONGEST_LOOK_PERIOD);
        }
    }
    return autosave->cued ? autosave->next_look : TIME_NEVER;
}

static void *open_autosave(Control *control) {
    Autosave *autosave = g_new(Autosave, 1);
    *autosave = (Autosave){.control = control,
                           .saver = {autosave, "the scene", PERIOD, look, prepare,
                                     .write = write_scene, .finish = finish},
                           .look_period = PERIOD,
                           .watch_due = TIME_NEVER};
    return autosave;
}

static void close_autosave(void *self) {
    g_autofree Autosave *autosave = self;
    g_free(autosave->checksum);
}

void control_restore(Control *control, Restore restore, Time now) {
    Autosave *autosave = control_module(control, &storage_module);
    const Restored restored = restore_state(control, restore, now);
    autosave->started = true;
    autosave->saver.wanted = restored.mended;
    autosave->saver.blocked = restored.in_peril;
    autosave->saver.next = autosave->next_look = autosave->watch_due = now;
    autosave->fingerprint = fingerprint(control->desc.scene);
    autosave->unix_offset = control_unix_time(control, 0);
    saver_start(&autosave->saver, control);
}

static void notify(void *self, const Notice *notice) {
    Autosave *autosave = self;
    const Command *change = notice->kind == NOTICE_CHANGE ? notice->command : NULL;
    if (!autosave->started || (autosave->saver.suspended && notice->kind != NOTICE_RESUME)) {
        return;
    }
    if (notice->kind == NOTICE_SUSPEND) {
        saver_advance(&autosave->saver, notice->now, true);
        autosave->saver.suspended = true;
    } else if (change && change->origin != ORIGIN_LIVE) {
        autosave->cued = true;
    } else if (change ? !change->stand_in
                      : notice->kind == NOTICE_UNSAVED || notice->kind == NOTICE_RESUME) {
        autosave->saver.suspended = false;
        autosave->saver.wanted = true;
        autosave->look_period = PERIOD;
        autosave->next_look = 0;
    }
}

static bool watch(void *self, Error *error G_GNUC_UNUSED) {
    store_watch(((Autosave *)self)->control->desc.store);
    return true;
}

static void on_watched(void *self, const Error *error G_GNUC_UNUSED, Time now) {
    ((Autosave *)self)->watch_due = now + WATCH_PERIOD;
}

static Time advance(void *self, Time now) {
    Autosave *autosave = self;
    Workers *workers = autosave->control->workers;
    if (!workers_threaded(workers)) {
        return TIME_NEVER;
    }
    if (autosave->watch_due <= now) {
        autosave->watch_due = TIME_NEVER;
        workers_start(workers, LANE_SAVES, watch, on_watched, autosave);
    }
    return autosave->watch_due;
}

/* Frees `texts`. */
static void add_problems(cJSON *array, GStrv texts) {
    for (char **text = texts; *text; text++) {
        cJSON_AddItemToArray(array, cJSON_CreateString(*text));
    }
    g_strfreev(texts);
}

static void report(void *self, Report which, Time now, cJSON *json) {
    const Autosave *autosave = self;
    if (which == REPORT_STATS && autosave->started) {
        cJSON *storage = cJSON_AddObjectToObject(json, "storage");
        const Output *output = autosave->control->desc.output;
        json_put(storage, "saved", cJSON_CreateBool(savers_are_done(autosave->control, now)));
        cJSON *problems = cJSON_AddArrayToObject(storage, "problems");
        add_problems(problems, store_problems(autosave->control->desc.store));
        if (output && output->problems) {
            add_problems(problems, output->problems(output->self));
        }
    }
}

extern const CommandTable preset_commands, scene_commands, asset_commands;
extern const FileKind asset_files;

const Module storage_module = {{&preset_commands, &scene_commands, &asset_commands},
                               &asset_files,
                               open_autosave,
                               close_autosave,
                               .advance = advance,
                               .notify = notify,
                               .report = report};
