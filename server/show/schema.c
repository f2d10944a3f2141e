#include "show/schema.h"

#include "protocol/time_json.h"
#include "show/file.h"

static void put(cJSON *properties, const char *key, cJSON *schema, const char *help) {
    json_put_text(schema, "description", help);
    json_put(properties, key, schema);
}

static cJSON *short_text(void) {
    return json_literal("{'type':'string','maxLength':%d}", LIMIT_ID_BYTES);
}

static void put_cue_keys(cJSON *properties) {
    put(properties, "at", show_time_json_schema(),
        "Its time from the start or from the last wait, or its timecode.");
    put(properties, "after", show_time_json_schema(),
        "Its time from the cue above it, or beside `wait` from its GO.");
    put(properties, "wait", json_literal("{'const':'go'}"), "It runs on GO.");
    put(properties, "label",
        json_literal("{'type':'string','minLength':1,'maxLength':%d}", LIMIT_ID_BYTES),
        "A name to seek to.");
    put(properties, "comment", json_literal("{'type':'string'}"), "A note for the operator.");
    put(properties, "disabled", json_literal("{'type':'boolean'}"), "It is skipped.");
}

/* A command's schema allows no other members, so a cue needs a wider copy of it. */
static cJSON *cue_of(const char *name, void *parts) {
    cJSON *cue = cJSON_Duplicate(cJSON_GetObjectItem(parts, name), true);
    cJSON *properties = cJSON_GetObjectItem(cue, "properties");
    cJSON_DeleteItemFromObject(properties, "when");
    put_cue_keys(properties);
    return cue;
}

static cJSON *cue_schema(const CommandSet *commands, cJSON *parts) {
    cJSON *schema = schema_choice(commands, TRAIT_CUE, cue_of, parts);
    json_put(schema, "minProperties", json_integer(1));
    json_put(schema, "not",
             json_literal("{'anyOf':[{'required':['at','after']},"
                          "{'required':['at','wait']}]}"));
    json_put(schema, "if", json_literal("{'required':['cmd']}"));
    cJSON *marker = cJSON_CreateObject();
    put_cue_keys(marker);
    json_put(schema, "else", json_closed_schema(marker, "A cue that only marks a place."));
    return schema;
}

void show_put_schemas(const CommandSet *commands, cJSON *parts) {
    json_put(parts, "cue", cue_schema(commands, parts));
    cJSON *keys = cJSON_CreateObject();
    put(keys, "version", json_literal("{'const':%d}", show_collection.version),
        "The version of the format.");
    put(keys, "name", short_text(), "What to call it, unless it is stored under a name.");
    put(keys, "loop", json_literal("{'type':'boolean'}"), "Whether it starts again at its end.");
    put(keys, "loop_from", short_text(),
        "The label that it loops from. What was lit before that burns on.");
    put(keys, "seed", json_literal("{'type':'integer','minimum':0,'maximum':%u}", UINT32_MAX),
        "Another seed gives other flames.");
    put(keys, "guard", show_time_json_schema(), "How soon after one GO another is refused.");
    put(keys, "timecode", timecode_json_schema(), "It follows incoming timecode, from `start` on.");
    put(keys, "keep_blackout", json_literal("{'type':'boolean'}"),
        "Whether its cues lift only a blackout that a cue made, and never the operator's.");
    put(keys, "cues",
        json_literal("{'type':'array','maxItems':%d,'items':{'$ref':'#/$defs/cue'}}",
                     LIMIT_SHOW_CUES),
        "Commands that change the scene, each with its time.");
    put(keys, "playlist",
        json_literal("{'type':'array','maxItems':%d,'items':{'type':'string'}}",
                     LIMIT_PLAYLIST_SHOWS),
        "In place of cues: shows to play one after another.");
    put(keys, "comment", json_literal("{'type':'string'}"), "A note for whoever reads the file.");
    put(keys, "$schema", json_literal("{'type':'string'}"), "Where an editor finds this schema.");
    cJSON *show = json_closed_schema(keys, "A show file.");
    json_put(show, "oneOf", json_literal("[{'required':['cues']},{'required':['playlist']}]"));
    json_put(parts, "show", show);
}
