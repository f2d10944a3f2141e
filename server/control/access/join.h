/* The addresses that sign a phone in, and their QR codes on the output. Control thread. */
#pragma once

#include "control/access/access.h"

/* The fields of this module's commands. */
typedef struct {
    int role; /* -1 for both */
    bool on;
    const cJSON *tools;
    const char *base;
    Time lifetime;
    int corner;
    float size;
} AccessFields;

extern const FieldType field_base, field_corner;

/* Adds whether guests are on, and which code is showing. */
void join_put_status(const Access *access, cJSON *json);

/* Its `url` and `qr`. `base` may be NULL. */
cJSON *join_invitation(const Access *access, Role role, const char *base);

void join_put_up(Access *access, const AccessFields *fields, Time now);

/* After a change to a token, a code or whether guests are on, tells the output and subscribers. */
void join_refresh(Access *access, Time now);

/* Takes down what has had its time. Returns when it is next due. */
Time join_advance(void *self, Time now);

/* The guests' code as the command that puts it up; NULL unless it is there to stay. */
cJSON *join_standing_order(const Access *access);
void join_follow_order(Access *access, const cJSON *order);
