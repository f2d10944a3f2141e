/* The `show.record` command, and the recording that is being made. */
#include "control/call.h"
#include "control/playback.h"
#include "control/record/fingers.h"
#include "control/record/journal.h"
#include "store/document.h"

extern const Module record_module;

typedef struct {
    Control *control;
    Recording *recording; /* NULL when none is being made */
    FingerTrack *fingers; /* the same */
    Journal journal;
} Recorder;

typedef struct {
    const char *name;
    bool on, discard;
} RecordFields;

/* A job that comes after all that the recording has queued. */
typedef struct {
    Call *call;
    Recording *recording;
    const Journal *journal;
} RecordingJob;

static const RecordFields *fields_of(const Call *call) {
    return request_own(&call->request);
}

static void *open_recorder(Control *control) {
    Recorder *recorder = g_memdup2(&(Recorder){.control = control}, sizeof(Recorder));
    journal_start(&recorder->journal, control);
    return recorder;
}

/* Takes over `recording`, which may be NULL. */
static void switch_to(Recorder *recorder, Recording *recording) {
    recorder->control->idle_inhibitors += (recording != NULL) - (recorder->recording != NULL);
    g_clear_pointer(&recorder->recording, recording_unref);
    g_clear_pointer(&recorder->fingers, finger_track_free);
    recorder->recording = recording;
    recorder->fingers = recording ? finger_track_new() : NULL;
    journal_follow(&recorder->journal, recording);
}

static void begin(Recorder *recorder, const cJSON *earlier, Time now) {
    const Control *control = recorder->control;
    switch_to(recorder, recording_new(control->workers, control->desc.store, earlier,
                                      control->desc.scene, now));
}

static void close_recorder(void *self) {
    switch_to(self, NULL);
    g_free(self);
}

static void restore(void *self, const SavedState *state) {
    Recorder *recorder = self;
    g_autoptr(cJSON) earlier = journal_read(&recorder->journal);
    if (earlier) {
        begin(self, earlier, state->now);
    }
}

static Time advance(void *self, Time now) {
    const Recorder *recorder = self;
    return recorder->recording
               ? finger_track_advance(recorder->fingers, recorder->control->desc.scene,
                                      recorder->recording, now)
               : TIME_NEVER;
}

static bool is_recorded(const Command *command, const Scene *scene) {
    const Object *thrown = command->stand_in && command->kind == COMMAND_SPAWN
                               ? scene_find(scene, command->name)
                               : NULL;
    return !command->stand_in || (thrown && recording_takes(thrown, scene));
}

static void notify(void *self, const Notice *notice) {
    const Recorder *recorder = self;
    const Scene *scene = recorder->control->desc.scene;
    if (!recorder->recording) {
        return;
    }
    if (notice->kind == NOTICE_CHANGE && is_recorded(notice->command, scene)) {
        recording_add(recorder->recording, notice->command, notice->now);
        finger_track_note(recorder->fingers, true);
    } else if (notice->kind == NOTICE_RESET && !playback_is_demo(recorder->control->playback)) {
        recording_add_scene(recorder->recording, scene, notice->now);
        finger_track_note(recorder->fingers, true);
    } else if (notice->kind == NOTICE_TOUCH) {
        finger_track_note(recorder->fingers, false);
    }
}

static void report(void *self, Report which, Time now, cJSON *json) {
    const Recording *recording = ((const Recorder *)self)->recording;
    if (which == REPORT_SHOW) {
        json_put(json, "recording",
                 recording ? recording_status(recording, now) : cJSON_CreateNull());
    }
}

/* Once it is safe or unwanted, a kill straight after the reply must not bring it back. */
static bool count_cues(void *data, Error *error G_GNUC_UNUSED) {
    const RecordingJob *job = data;
    if (!fields_of(job->call)->on) {
        journal_delete(job->journal, &(Error){0}); /* or else its next save does */
        json_put(job->call->reply, "cues", json_integer((int64_t)recording_count(job->recording)));
    }
    return true;
}

static bool deliver(void *data, Error *error) {
    const RecordingJob *job = data;
    const Call *call = job->call;
    const char *name = fields_of(call)->name;
    g_autofree char *text = recording_text(job->recording, call->now);
    if (!name) {
        return cJSON_AddRawToObject(call->reply, "show", text) && count_cues(data, error);
    }
    json_put_text(call->reply, "name", name);
    return document_save(call->control->desc.store, &show_collection, name, text, strlen(text),
                         error) &&
           count_cues(data, error);
}

/* A recording goes on until it is safe, so that a full disk does not lose it. */
static bool conclude(Call *call, void *data) {
    Recorder *recorder = control_module(call->control, &record_module);
    if (!fields_of(call)->on && recorder->recording == ((const RecordingJob *)data)->recording) {
        switch_to(recorder, NULL);
    }
    playback_tell(call->control->playback, "record", call->now);
    report(recorder, REPORT_SHOW, call->now, call->reply);
    return true;
}

static void free_job(void *data) {
    g_autofree RecordingJob *job = data;
    recording_unref(job->recording);
}

static bool run_record(Call *call) {
    static const JobType counting = {LANE_RECORDING, count_cues, conclude, free_job};
    static const JobType delivery = {LANE_RECORDING, deliver, conclude, free_job};
    const RecordFields *fields = fields_of(call);
    Control *control = call->control;
    Recorder *recorder = control_module(control, &record_module);
    if (fields->on == (recorder->recording != NULL)) {
        return error_set(call->error, ERROR_WRONG_STATE, "on", "%s recording is being made",
                         fields->on ? "another" : "no");
    }
    if (fields->on && (fields->name || fields->discard)) {
        return error_set(call->error, ERROR_BAD_VALUE, fields->name ? "name" : "discard",
                         "give 'name' or 'discard' when the recording ends, with \"on\": false");
    }
    if (fields->on) {
        begin(recorder, NULL, call->now);
    } else {
        finger_track_lift(recorder->fingers, control->desc.scene, recorder->recording, call->now);
    }
    const RecordingJob job = {call, recording_ref(recorder->recording), &recorder->journal};
    return call_defer(call, fields->on || fields->discard ? &counting : &delivery,
                      g_memdup2(&job, sizeof job));
}

/* clang-format off */
#define FIELD(key, kind, ...) \
    {.name = #key, .type = &field_##kind, .offset = OWN(RecordFields, key), .help = __VA_ARGS__}

static const CommandType rows[] = {
    {
        .name = "show.record", .help = "Records the scene, every change to it and the fingers on it, as a show.",
        .reply = "`recording`; and at the end `cues`, and `name` or else the `show`.",
        .run = run_record, .traits = TRAIT_ACTIVE,
        .fields = {
            FIELD(on, flag, "`true` starts it, and `false` ends it.", .required = true),
            FIELD(name, file, "At the end, what to store it as. Left out, the reply holds it."),
            FIELD(discard, flag, "At the end, throws it away."),
        },
    },
};
/* clang-format on */

static const CommandTable commands = COMMAND_TABLE(rows);
const Module record_module = {{&commands},        .open = open_recorder, .close = close_recorder,
                              .restore = restore, .advance = advance,    .notify = notify,
                              .report = report};
