/* Keeps the recording that is being made on the disk, so that it outlasts a restart. Control
 * thread. */
#pragma once

#include "control/record/recording.h"
#include "control/saver.h"

typedef struct {
    Saver saver;
    Store *store;         /* NULL if the file is not for this hearth to touch */
    Recording *recording; /* lent; NULL when none is being made */
    uint64_t changes;     /* that the file has, or soon will */
    Recording *writing;   /* the worker's */
    Time moment;
} Journal;

/* It must last until the workers have stopped. */
void journal_start(Journal *journal, Control *control);

/* From now on the file holds this recording. For NULL it is deleted. */
void journal_follow(Journal *journal, Recording *recording);

/* What the last run left, or NULL. It waits for the disk. */
cJSON *journal_read(Journal *journal);

/* For a job of LANE_RECORDING. */
bool journal_delete(const Journal *journal, Error *error);
