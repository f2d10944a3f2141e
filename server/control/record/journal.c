#include "control/record/journal.h"

#include "store/document.h"

#define FILE_NAME "recording"

enum {
    /* The whole file is written each time, so a long one is written less often. */
    CUES_PER_SECOND = 5000
};

static Time look(void *self, Time now G_GNUC_UNUSED, bool at_once G_GNUC_UNUSED) {
    Journal *journal = self;
    journal->saver.wanted |=
        journal->recording && recording_changes(journal->recording) != journal->changes;
    return TIME_NEVER;
}

static cJSON *prepare(void *self, Time now) {
    Journal *journal = self;
    Recording *recording = journal->recording;
    journal->moment = now;
    if (recording) {
        journal->writing = recording_ref(recording);
        journal->changes = recording_changes(recording);
        journal->saver.next += (Time)recording_count(recording) * TIME_SECOND / CUES_PER_SECOND;
    }
    return NULL;
}

bool journal_delete(const Journal *journal, Error *error) {
    return !journal->store ||
           store_delete(journal->store, &recording_collection, FILE_NAME, error) ||
           error->code == ERROR_NOT_FOUND;
}

static bool write_file(void *self, cJSON *document G_GNUC_UNUSED, Error *error) {
    const Journal *journal = self;
    if (!journal->writing) {
        return journal_delete(journal, error);
    }
    g_autofree char *text = recording_text(journal->writing, journal->moment);
    return store_write(journal->store, &recording_collection, FILE_NAME, text, strlen(text), error);
}

static void finish(void *self) {
    g_clear_pointer(&((Journal *)self)->writing, recording_unref);
}

void journal_start(Journal *journal, Control *control) {
    *journal =
        (Journal){.saver = {journal, "the recording", TIME_SECOND / 2, look, prepare,
                            .write = write_file, .finish = finish, .own_lane = LANE_RECORDING}};
    journal->store = control->desc.store;
    if (journal->store) {
        saver_start(&journal->saver, control);
    }
}

void journal_follow(Journal *journal, Recording *recording) {
    journal->recording = recording;
    journal->saver.wanted = true;
    journal->saver.next = 0;
}

cJSON *journal_read(Journal *journal) {
    Error error;
    cJSON *json = document_load_or_report(journal->store, &recording_collection, FILE_NAME, &error);
    journal->saver.blocked = !json && error.code == ERROR_NEWER_VERSION;
    journal->store = journal->saver.blocked ? NULL : journal->store;
    return json;
}
