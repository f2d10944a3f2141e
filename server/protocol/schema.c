/* The JSON Schema of commands and shows. Whatever it rejects the server rejects too; the server
 * also rejects what only it can know, such as a name that is in use. */
#include "core/name.h"
#include "protocol/describe.h"
#include "protocol/modulator_fields.h"
#include "protocol/shape_json.h"
#include "protocol/value_json.h"

static cJSON *params_schema(const ParamTable *first, const ParamTable *second, const char *help) {
    const ParamTable *tables[] = {first, second};
    cJSON *properties = cJSON_CreateObject();
    for (size_t t = 0; t < G_N_ELEMENTS(tables) && tables[t]; t++) {
        for (size_t i = 0; i < tables[t]->count; i++) {
            json_put(properties, tables[t]->rows[i].name, param_schema(&tables[t]->rows[i]));
        }
    }
    return json_closed_schema(properties, help);
}

static cJSON *params_reference(const char *owner) {
    return json_literal("{'$ref':'#/$defs/params/$defs/%s'}", owner);
}

/* The parameters of the stage and of each effect. By itself it takes those of any effect. */
static cJSON *all_params_schema(const Catalog *catalog) {
    cJSON *schema = cJSON_CreateObject();
    cJSON *any = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON *owners = cJSON_AddObjectToObject(schema, "$defs");
    json_put(owners, NAME_STAGE, params_schema(&stage_params, NULL, "The global parameters."));
    for (size_t i = 0; i < catalog->count; i++) {
        const EffectType *type = catalog->types[i];
        json_put(owners, type->name, params_schema(&common_params, &type->own, type->help));
        cJSON_AddItemToArray(any, params_reference(type->name));
    }
    return schema;
}

/* Where field `key` passes `test`, `params` must pass too. Returns the properties so bound. */
static cJSON *add_rule(cJSON *rules, const char *key, const char *test, cJSON *params) {
    cJSON *rule = json_literal("{'if':{'required':['%s'],'properties':{'%s':%s}}}", key, key, test);
    cJSON_AddItemToArray(rules, rule);
    cJSON *bound = cJSON_AddObjectToObject(cJSON_AddObjectToObject(rule, "then"), "properties");
    json_put(bound, "params", params);
    return bound;
}

static cJSON *spawn_rules(const Presets *presets) {
    cJSON *rules = cJSON_CreateArray();
    for (size_t i = 0; i < presets->catalog->count; i++) {
        const EffectPresets *effect = &presets->effects[i];
        g_autofree char *test = g_strdup_printf("{'const':'%s'}", effect->name);
        cJSON *bound = add_rule(rules, "effect", test, params_reference(effect->name));
        json_put(cJSON_AddObjectToObject(bound, "preset"), "enum", presets_names(presets, effect));
    }
    return rules;
}

/* A glob is left free, since it may mix effects or match nothing. */
static cJSON *set_rules(void) {
    cJSON *rules = cJSON_CreateArray();
    add_rule(rules, "name", "{'const':'" NAME_STAGE "'}", params_reference(NAME_STAGE));
    add_rule(rules, "name", "{'not':{'pattern':'^" NAME_STAGE "$|[" NAME_WILDCARDS "]'}}",
             json_literal("{'$ref':'#/$defs/params'}"));
    return rules;
}

static cJSON *command_schema(const CommandType *type, const Presets *presets) {
    cJSON *properties =
        json_literal("{'cmd':{'const':'%s'},'id':{'$ref':'#/$defs/id'}}", type->name);
    cJSON *required = json_literal("['cmd']");
    for (size_t i = 0; i < command_field_count(type); i++) {
        const Field *field = &type->fields[i];
        cJSON *property = field_schema(field, presets);
        json_put_text(property, "description", field->help);
        json_put(properties, field->name, property);
        if (field->required) {
            cJSON_AddItemToArray(required, cJSON_CreateStringReference(field->name));
        }
    }
    if (type->traits & TRAIT_TIMED) {
        json_put(properties, field_when.name, json_literal("{'$ref':'#/$defs/when'}"));
    }

    cJSON *schema = json_closed_schema(properties, type->help);
    json_put(schema, "required", required);
    if (type == &command_types[COMMAND_SPAWN]) {
        json_put(schema, "allOf", spawn_rules(presets));
    }
    if (type == &command_types[COMMAND_SET]) {
        json_put(schema, "allOf", set_rules());
    }
    if (type == &command_types[COMMAND_MODULATE]) {
        json_put(schema, "allOf", modulator_rules());
    }
    return schema;
}

/* Choosing by `cmd`, rather than trying each in turn, lets a validator point at the field that is
 * wrong. */
cJSON *schema_choice(const CommandSet *commands, unsigned traits,
                     cJSON *(*schema_of)(const char *name, void *user), void *user) {
    cJSON *schema = json_literal("{'type':'object'}");
    cJSON *cmd = cJSON_AddObjectToObject(cJSON_AddObjectToObject(schema, "properties"), "cmd");
    cJSON *names = cJSON_AddArrayToObject(cmd, "enum");
    cJSON *rules = cJSON_AddArrayToObject(schema, "allOf");
    for (guint i = 0; i < commands->types->len; i++) {
        const CommandType *type = commands->types->pdata[i];
        if ((type->traits & traits) == traits) {
            cJSON *rule = json_literal(
                "{'if':{'required':['cmd'],'properties':{'cmd':{'const':'%s'}}}}", type->name);
            json_put(rule, "then", schema_of(type->name, user));
            cJSON_AddItemToArray(rules, rule);
            cJSON_AddItemToArray(names, cJSON_CreateStringReference(type->name));
        }
    }
    return schema;
}

static cJSON *reference_to(const char *name, void *user G_GNUC_UNUSED) {
    return json_literal("{'$ref':'#/$defs/%s'}", name);
}

static cJSON *any_command(const CommandSet *commands, unsigned traits) {
    cJSON *schema = schema_choice(commands, traits, reference_to, NULL);
    json_put(schema, "required", json_literal("['cmd']"));
    return schema;
}

cJSON *schema_new(const Vocabulary *vocabulary) {
    const CommandSet *commands = vocabulary->commands;
    cJSON *schema = json_literal("{'$schema':'https://json-schema.org/draft/2020-12/schema',"
                                 "'title':'A hearth command or show file',"
                                 "'if':{'type':'object','anyOf':[{'required':['cues']},"
                                 "{'required':['version']},{'required':['$schema']},"
                                 "{'required':['playlist']}],'not':{'required':['cmd']}},"
                                 "'then':{'$ref':'#/$defs/show'},"
                                 "'else':{'$ref':'#/$defs/command'}}");
    cJSON *parts = cJSON_AddObjectToObject(schema, "$defs");
    json_put(parts, "command", any_command(commands, 0));
    cJSON *step = any_command(commands, TRAIT_STEP);
    json_put(step, "not", json_literal("{'required':['when']}"));
    json_put(parts, "step", step);
    cJSON *when = field_schema(&field_when, NULL);
    json_put_text(when, "description", field_when.help);
    json_put(parts, "when", when);
    json_put(parts, "id", request_id_schema());
    json_put(parts, "shape", shapes_schema());
    json_put(parts, "params", all_params_schema(vocabulary->catalog));
    for (guint i = 0; i < commands->types->len; i++) {
        json_put(parts, commands->names->pdata[i],
                 command_schema(commands->types->pdata[i], vocabulary->presets));
    }
    return schema;
}
