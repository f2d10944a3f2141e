/* A command as C data, read and written by its row in the table of commands. Any thread. */
#pragma once

#include "protocol/field.h"
#include "protocol/role.h"

typedef struct CommandType CommandType;
typedef struct Call Call;

enum {
    REQUEST_OWN_BYTES = 256
};

typedef struct {
    const CommandType *type;
    Command command;
    const cJSON *preset;
    _Alignas(max_align_t) char own[REQUEST_OWN_BYTES]; /* a struct that only its module knows */
} Request;

/* For a CommandType whose fields are members of such a struct: a Field's offset, and the defaults.
 */
#define OWN(Type, member)                                                                          \
    (offsetof(Request, own) + offsetof(Type, member) +                                             \
     0 * sizeof(char[sizeof(Type) <= REQUEST_OWN_BYTES ? 1 : -1]))
#define OWN_DEFAULTS(Type, ...) .own_defaults = &(const Type){__VA_ARGS__}, .own_size = sizeof(Type)

static inline const void *request_own(const Request *request) {
    return request->own;
}

enum {
    FIELDS_MAX = 10
};

/* What is true of a command. The operator may run every one. */
enum {
    FOR_GUEST = 1 << ROLE_GUEST,
    FOR_VIEWER = 1 << ROLE_VIEWER,
    FOR_VENUE = 1 << ROLE_VENUE,
    TRAIT_CUE = 1 << ROLE_COUNT,   /* it is a Command: it changes the scene, and can be a cue */
    TRAIT_STEP = TRAIT_CUE << 1,   /* it can be part of a batch */
    TRAIT_TIMED = TRAIT_CUE << 2,  /* it takes a `when` */
    TRAIT_ACTIVE = TRAIT_CUE << 3, /* it shows that someone is at work, which ends the idle show */
    TRAIT_FREE = TRAIT_CUE << 4,   /* it does not count toward a guest's rate */
};

struct CommandType {
    const char *name;
    const char *help;
    const char *reply; /* what the reply holds, in words */
    unsigned traits;
    Request defaults;
    Field fields[FIELDS_MAX]; /* up to the first without a name */
    bool (*run)(Call *call);  /* adds to the reply, or fails with an error; NULL for TRAIT_CUE */
    const void *own_defaults;
    size_t own_size;
};

static inline bool command_allows(const CommandType *type, Role role) {
    return role == ROLE_OPERATOR || (type->traits & 1u << role);
}

/* The commands of one module. */
typedef struct {
    const CommandType *rows;
    size_t count;
} CommandTable;

/* clang-format off */
#define COMMAND_TABLE(array) {(array), G_N_ELEMENTS(array)}
/* clang-format on */

/* Those that change the scene. */
extern const CommandType command_types[COMMAND_KIND_COUNT];

/* It is in no row, since neither a batch's steps nor a show's cues may have it. */
extern const Field field_when;

struct CommandSet {
    GPtrArray *types, *names; /* side by side */
};

/* Starts with the commands that change the scene. It is meant to last as long as the program. */
CommandSet *command_set_new(void);
void command_set_add(CommandSet *set, CommandTable table);

/* NULL if there is none of that name. */
const CommandType *command_set_find(const CommandSet *set, const char *name);

/* A request with nothing filled in yet. */
Request command_defaults(const CommandType *type);

/* A Batch. It is here because it reads and writes whole commands. */
extern const FieldType field_commands;

size_t command_field_count(const CommandType *type);

/* The id to echo, or NULL where there is none that is valid. */
cJSON *request_echo_id(const cJSON *json);
cJSON *request_id_schema(void);

bool request_read(Reader *reader, const cJSON *json, Request *request, Error *error);

/* As that, for a client's message, whose `when` has been taken out. */
bool request_read_sent(Reader *reader, const cJSON *json, Request *request, Error *error);

/* As that, for a cue without its own keys: only a command that changes the scene will do. */
bool request_read_change(Reader *reader, const cJSON *json, Names cue_keys, Request *request,
                         Error *error);

/* As that, for a JSON object that has the fields of `cmd` without its `name`. It passes over the
 * keys in `skipped`, which ends with NULL or is NULL. The command points into `fields`. */
bool request_read_fields(Reader *reader, const char *cmd, const char *name, const cJSON *fields,
                         const char *const *skipped, Request *request, Error *error);

/* With every default spelt out, so that it means the same to any reader. */
cJSON *command_to_json(const Command *command);

/* What can be known of a scene command without the scene that it will meet. */
bool command_check_ahead(const Command *command, Error *error);
