/* Named signals, and what clients are told of them and of the sources of sound and video. */
#include "control/call.h"
#include "core/name.h"
#include "core/object.h"
#include "core/stage.h"

enum {
    METERED_OBJECTS = 256
};

static const Time METER_PERIOD = TIME_SECOND / 20;

extern const Module signals_module;

typedef struct {
    Control *control;
    const Inputs *inputs;
    Inputs own; /* for a program that has none */
    Time meters_due;
} SignalsModule;

typedef struct {
    const char *name;
    float value;
    Time hold;
} SignalFields;

static void *open_signals(Control *control) {
    SignalsModule *self = g_new0(SignalsModule, 1);
    self->control = control;
    self->inputs = control->desc.inputs ? control->desc.inputs : &self->own;
    self->own.bus = control->desc.inputs ? NULL : signal_bus_new();
    return self;
}

static void close_signals(void *data) {
    g_autofree SignalsModule *self = data;
    g_clear_pointer(&self->own.bus, signal_bus_free);
}

static cJSON *json_level(float level) {
    return json_float(roundf(level * 1e4f) / 1e4f);
}

static cJSON *values_to_json(SignalBus *bus, Time now) {
    cJSON *json = cJSON_CreateObject();
    for (int i = 0; i < SOUND_SIGNALS; i++) {
        json_put(json, sound_signal_names[i],
                 json_level(signal_bus_value(bus, sound_signal_names[i], now)));
    }
    g_auto(GStrv) names = signal_bus_names(bus);
    for (char **name = names; *name; name++) {
        if (!g_str_has_prefix(*name, SOUND_PREFIX)) {
            cJSON_AddItemToObject(json, *name, json_level(signal_bus_value(bus, *name, now)));
        }
    }
    return json;
}

/* `object` is NULL for the stage. */
static void put_levels(const SignalsModule *self, const Object *object, Time now, cJSON *json) {
    const Modulators *list =
        object ? object->modulators : scene_stage(self->control->desc.scene)->modulators;
    cJSON *levels = NULL;
    for (size_t i = 0; i < modulators_count(list); i++) {
        const Modulator *modulator = &list->items[i];
        if (!modulator_is_on(modulator)) {
            continue;
        }
        levels =
            levels ? levels : cJSON_AddObjectToObject(json, object ? object->name : NAME_STAGE);
        json_put(
            levels, modulator_param(modulator, object ? object->type : NULL)->name,
            json_level(modulator->wave
                           ? modulator_level(modulator, object ? object->name_hash : 0, now)
                           : signal_bus_value(self->inputs->bus, modulator->signal.name, now)));
    }
}

static cJSON *levels_to_json(const SignalsModule *self, Time now) {
    cJSON *json = cJSON_CreateObject();
    put_levels(self, NULL, now, json);
    g_autoptr(GPtrArray) objects = scene_list(self->control->desc.scene);
    for (guint i = objects->len, metered = 0; i-- > 0 && metered < METERED_OBJECTS;) {
        const Object *object = objects->pdata[i];
        metered += object->modulators != NULL;
        put_levels(self, object, now, json);
    }
    return json;
}

static cJSON *sources_to_json(const Inputs *inputs) {
    static const char *const states[] = {[SOURCE_STARTING] = "starting",
                                         [SOURCE_LIVE] = "live",
                                         [SOURCE_ENDED] = "ended",
                                         [SOURCE_LOST] = "lost"};
    SourceStatus statuses[SOURCES_MOST];
    const size_t count = inputs->list ? inputs->list(inputs->self, statuses) : 0;
    cJSON *list = cJSON_CreateArray();
    for (const SourceStatus *status = statuses; status < statuses + count; status++) {
        cJSON *json = cJSON_CreateObject();
        json_put_text(json, "name", status->name);
        json_put_text(json, "kind", status->video ? "video" : "audio");
        json_put_text(json, "state", states[status->state]);
        json_put(json, "problem", *status->problem ? cJSON_CreateString(status->problem) : NULL);
        cJSON_AddItemToArray(list, json);
    }
    return list;
}

static void put_meters(const SignalsModule *self, Time now, cJSON *json) {
    json_put(json, "signals", values_to_json(self->inputs->bus, now));
    json_put(json, "levels", levels_to_json(self, now));
    control_report(self->control, REPORT_SIGNALS, now, json);
}

static void report(void *data, Report which, Time now G_GNUC_UNUSED, cJSON *json) {
    const Inputs *inputs = ((const SignalsModule *)data)->inputs;
    if (which == REPORT_SIGNALS ||
        (which == REPORT_STATS && (inputs->hears || inputs->videos.count))) {
        json_put(json, "sources", sources_to_json(inputs));
    }
}

static Time advance(void *data, Time now) {
    SignalsModule *self = data;
    if (!control_wants(self->control, TOPIC_SIGNALS)) {
        return TIME_NEVER;
    }
    if (now >= self->meters_due) {
        cJSON *event = json_literal("{'event':'signals'}");
        put_meters(self, now, event);
        control_broadcast(self->control, TOPIC_SIGNALS, event);
        self->meters_due = now + METER_PERIOD;
    }
    return self->meters_due;
}

static const SignalsModule *module_of(const Call *call) {
    return control_module(call->control, &signals_module);
}

static bool run_signal(Call *call) {
    const SignalFields *fields = request_own(&call->request);
    const Inputs *inputs = module_of(call)->inputs;
    if (inputs->hears && g_str_has_prefix(fields->name, SOUND_PREFIX)) {
        return error_set(call->error, ERROR_WRONG_STATE, "name",
                         "--audio feeds '%s'; choose another name", fields->name);
    }
    const Time at = call->now - call->request.command.ago;
    signal_bus_feed(
        inputs->bus, fields->name,
        (SignalSample){at, fields->hold ? at + fields->hold : TIME_NEVER, fields->value});
    return true;
}

static bool run_signals(Call *call) {
    put_meters(module_of(call), call->now, call->reply);
    return true;
}

static bool run_learn(Call *call) {
    const char *name = ((const SignalFields *)request_own(&call->request))->name;
    const VideoFeeds feeds = module_of(call)->inputs->videos;
    const int index = video_feeds_find(feeds, name);
    if (feeds.count == 0) {
        return error_set(call->error, ERROR_WRONG_STATE, "",
                         "there is no camera; start hearth with --video-in NAME=SOURCE");
    }
    if (index < 0) {
        return error_set(call->error, ERROR_NOT_FOUND, "source",
                         "no --video-in is named '%.64s'; `signals` lists the sources", name);
    }
    video_feed_ask_to_learn(feeds.items[index]);
    return true;
}

/* clang-format off */
static const CommandType rows[] = {
    {
        .name = "signal", .reply = "nothing but `ok`.", .run = run_signal,
        .traits = FOR_VENUE | TRAIT_TIMED,
        .help = "Feeds a named signal, such as a sensor's. It is not saved, recorded or sent as a change.",
        .fields = {
            {.name = "name", .type = &field_signal_name, .offset = OWN(SignalFields, name),
             .required = true, .help = "What `modulate` calls it."},
            {.name = "value", .type = &field_number, .offset = OWN(SignalFields, value),
             .required = true, .max = 1, .help = "Its level."},
            {.name = "hold", .type = &field_seconds, .offset = OWN(SignalFields, hold),
             .min = 0.001f, .max = 24 * 60 * 60, .unit = "seconds",
             .help = "This long after the command it falls to 0, unless it is fed again."},
        },
    },
    {
        .name = "signals", .help = "Reads the signals, and how their sources are doing.",
        .reply = "`signals`, each one's value by its name; `levels`, the signal of each modulator "
                 "by object and parameter; `sources`, each with `name`, `kind`, `state` and any "
                 "`problem`; and with `--timecode`, `timecode`.",
        .run = run_signals, .traits = FOR_VENUE,
    },
    {
        .name = "video.learn", .reply = "nothing but `ok`.", .run = run_learn, .traits = FOR_VENUE,
        .help = "Takes a camera's next picture for the empty room, which the `difference` key leaves out.",
        .fields = {
            {.name = "source", .type = &field_text, .offset = OWN(SignalFields, name),
             .help = "The name of a `--video-in`. Left out, it is the first."},
        },
    },
};
/* clang-format on */

static const CommandTable commands = COMMAND_TABLE(rows);
const Module signals_module = {{&commands},
                               .open = open_signals,
                               .close = close_signals,
                               .advance = advance,
                               .report = report};
