/* Keeps the recording that is being made on the disk, so that it outlasts a restart. Control
 * thread. */
#pragma once

#include "control/record/recording.h"
#include "control/saver.h"

typedef struct {
    Saver saver;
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
cJSON *journal_read(Journal *journal, Store *store);
