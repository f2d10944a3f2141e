/* One message on its way to a reply, and what a command's `run` may do with it. Control thread. */
#pragma once

#include "control/module.h"
#include "protocol/frozen_scene.h"
#include "protocol/message.h"

typedef struct Caller Caller;

struct Call {
    Control *control;
    Session *session;
    Message *message;
    Request request;
    Time now;
    cJSON *reply;
    Error *error;
    Reader reader;

    /* The rest is for caller.c. */
    Error fault;
    GString *text; /* of the reply */
    Caller *caller;
    GSList *jobs;  /* the latest first */
    bool deferred; /* whether the latest has yet to finish */
};

/* A slow command hands work to another thread, and replies when that is done. */
typedef struct {
    Lane lane;
    /* On a worker. It may use the call's request, reader and reply, but neither the scene nor the
     * session. False refuses the command. */
    Work work;
    /* Then on the control thread, even if the client has left. It may defer again. May be NULL. */
    bool (*finish)(Call *call, void *data);
    /* On the control thread, once the reply has been written. May be NULL. */
    GDestroyNotify free;
} JobType;

typedef struct {
    const JobType *type;
    void *data;
} CallJob;

/* Ends a command's `run`, or a job's `finish`, and returns true. */
bool call_defer(Call *call, const JobType *type, void *data);

/* The data of a job that answers a call from the scene as it is at that moment. */
typedef struct {
    Call *call;
    FrozenScene frozen;
} FrozenCall;

FrozenCall *frozen_call_new(Call *call);
void frozen_call_free(void *job);

static inline Role call_role(const Call *call) {
    return call->session ? call->session->role : ROLE_OPERATOR;
}

/* What the guest who sent it has used up. */
Quota *call_quota(const Call *call);

/* Counts it toward a guest's rate, or refuses it. */
bool call_take_quota(Call *call);

/* Adds `blackout` to the reply while nothing shows. A guest cannot read the state, and would
 * otherwise not know why. */
void call_mention_blackout(const Call *call);
