/* The kinds of field that commands have: how each is read, written and described. Any thread. */
#pragma once

#include "protocol/presets.h"

typedef struct Field Field;

/* A field that is being read. */
typedef struct {
    Reader *reader;
    const Field *field;
    const cJSON *json;
    Error *error; /* its path starts at the field's name */
} Reading;

typedef struct {
    const char *name; /* as `describe` calls it */
    bool (*read)(const Reading *reading, void *value);
    /* Gives NULL for a value that stands for a field left out. */
    cJSON *(*write)(const Field *field, const void *value);
    cJSON *(*schema)(const Field *field, const Presets *presets);
    Names (*choices)(const Presets *presets); /* NULL unless it takes words from a list */
    const char *fixed_schema;                 /* in place of `schema`, as for json_literal() */
    int json_types;                           /* that field_read_json() takes, */
    const char *form;                         /* and the same in words */
} FieldType;

struct Field {
    const char *name;
    const FieldType *type;
    size_t offset; /* in a Request */
    bool required;
    const char *help;
    float min, max; /* equal when it has no range */
    const char *unit;
};

cJSON *field_schema(const Field *field, const Presets *presets);

/* Parts for a FieldType. */
bool field_read_json(const Reading *reading, void *value);
cJSON *field_write_json(const Field *field, const void *value);
cJSON *field_write_text(const Field *field, const void *value);
bool field_read_choice(const Reading *reading, void *value);
cJSON *field_write_choice(const Field *field, const void *value);
cJSON *field_choice_schema(const Field *field, const Presets *presets);

/* clang-format off */
/* Takes one word from a list, and fills in an int with its place there. -1 is a field left out. */
#define FIELD_CHOICE(names) \
    {"choice", field_read_choice, field_write_choice, field_choice_schema, .choices = (names)}

/* Fills in the const cJSON * that it is given, for the command to make sense of. */
#define FIELD_JSON(name, types, words, schema) \
    {name, field_read_json, field_write_json, .fixed_schema = (schema), .json_types = (types), \
     .form = (words)}
/* clang-format on */

/* Beside each is the C type that it fills in. */
extern const FieldType field_name;          /* const char * */
extern const FieldType field_glob;          /* const char * */
extern const FieldType field_signal_name;   /* const char * */
extern const FieldType field_effect;        /* const EffectType * */
extern const FieldType field_preset;        /* const cJSON *, looked up once the effect is known */
extern const FieldType field_shape;         /* const Shape * */
extern const FieldType field_params;        /* Settings */
extern const FieldType field_seconds;       /* Time */
extern const FieldType field_unix_time;     /* only described: a message reads its own `when` */
extern const FieldType field_number;        /* float */
extern const FieldType field_point;         /* Place */
extern const FieldType field_point_or_null; /* Place */
extern const FieldType field_ease;          /* Ease */
extern const FieldType field_flag;          /* bool */
extern const FieldType field_file;          /* const char *, a name in the store */
extern const FieldType field_document;      /* const cJSON *, an object or the text of one */
extern const FieldType field_text;          /* const char * */
extern const FieldType field_integer;       /* int; 0 is a field left out */
extern const FieldType field_revision;      /* const cJSON * */

/* A conflict, if a field_revision was given and is not the `current` one of `what`. */
bool revision_check(const cJSON *given, uint64_t current, const char *what, Error *error);

/* The one after `last`. It is no lower than the Unix millisecond, so that none from before a
 * restart can pass for it. */
static inline uint64_t revision_after(uint64_t last, Time unix_now) {
    return MAX(last + 1, (uint64_t)MAX(unix_now / (TIME_SECOND / 1000), 0));
}
