/* One command on its way from a transport to the control thread: JSON as it arrived, or a typed
 * request that the transport filled in. One thread at a time. */
#pragma once

#include "core/scene.h"
#include "protocol/request.h"

typedef struct Message {
    cJSON *json;    /* is read in its turn, since it may name what an earlier command stores */
    Request *typed; /* in place of that */
    Reader reader;  /* owns what `typed` points to */
    Error *fault;   /* why it is refused, whatever else it holds */
    bool timed;
    double when;     /* Unix seconds; not yet checked */
    char *origin;    /* for the log, such as "/hearth/go" or "channel 5"; may be NULL */
    bool joined;     /* no frame should come between it and the next */
    size_t bytes;    /* of its text, or of what stands for that */
    bool unanswered; /* its sender gets no reply; only the venue's protocols heed this */
    unsigned host;   /* stands for the machine that it came from, if OSC brought it; else 0 */

    /* For an address that can also be read as an object's: that reading, and the object's name. */
    struct Message *rival;
    const char *rival_object;

    /* The control thread's own. */
    uint64_t order; /* of arrival, from 1 */
    uint64_t turn;  /* the same, but for a timed one that has come due since */
    GString *reply; /* once it has overtaken others, and only its reply is left to wait */
    size_t repeats; /* how many in a row it stands for, if it is the refusal of an overflow */
} Message;

/* `text` has a NUL at text[length]. */
Message *message_parse(const char *text, size_t length);

/* Takes over `json`. */
Message *message_of_json(cJSON *json);

/* For what arrived and is no command. It is answered in its turn like any refusal. */
Message *message_refusal(const Error *fault);

/* A typed one, of a command that exists. Each value is checked against the command's row as it is
 * set, and the first that is wrong becomes the message's fault. */
Message *message_new(const Vocabulary *vocabulary, const char *command);
void message_set(Message *message, const char *field, Literal value);
void message_set_flag(Message *message, const char *field, bool value);
void message_set_param(Message *message, const char *param, Literal value);

/* Takes over `rival`, a typed message or a refusal. `object` must outlast both. */
void message_add_rival(Message *message, const char *object, Message *rival);

/* Becomes its rival if that one's object is in the scene, and has any parameter that it sets. */
void message_resolve(Message *message, const Scene *scene);

/* Moves all but its `origin` into a new one. */
Message *message_steal(Message *message);

/* A GDestroyNotify too. */
void message_free(void *data);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Message, message_free)

/* An empty list that owns its messages, and one more for it. Returns `message`. */
GPtrArray *messages_new(void);
Message *messages_add(GPtrArray *messages, const char *origin, Message *message);

/* Whether it has waited for its `when`, so that its sender has had a reply already. */
static inline bool message_has_waited(const Message *message) {
    return message->turn != message->order;
}

/* Quick, and it checks nothing else. */
bool message_starts_blackout(const Message *message);

/* Refuses a command that is closed to `role` before its fields are read, since their errors name
 * what is stored. `request` lasts as long as both the message and the reader. */
bool message_read(Message *message, Role role, Reader *reader, Request *request, Error *error);

/* Whether `role` could send this command, whatever the scene holds by then. */
bool message_check(const Vocabulary *vocabulary, const cJSON *json, Role role, Error *error);
