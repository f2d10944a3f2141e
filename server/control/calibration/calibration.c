/* The calibration in force: its commands, and its file. */
#include "control/call.h"
#include "control/saver.h"
#include "protocol/calibration_json.h"
#include "store/document.h"

#define FILE_NAME "calibration"

extern const Module calibration_module;

typedef struct {
    Control *control;
    Calibration current;
    uint64_t revision;
    Saver saver;
} CalibrationModule;

typedef struct {
    const cJSON *rotation, *mirror, *corners, *masks, *blend, *grid, *revision;
} SetFields;

static void put_in_force(CalibrationModule *self, const Calibration *calibration) {
    const Output *output = self->control->desc.output;
    self->current = *calibration;
    if (output && output->calibrate) {
        output->calibrate(output->self, calibration);
    }
}

static void restore(CalibrationModule *self, Store *store) {
    Error error;
    g_autoptr(cJSON) json =
        document_load_or_report(store, &calibration_collection, FILE_NAME, &error);
    Calibration stored = calibration_plain;
    if (json && calibration_amend(&stored, json, &error)) {
        put_in_force(self, &stored);
    } else if (json) {
        store_set_aside(store, &calibration_collection, FILE_NAME, &error);
    }
}

static cJSON *prepare(void *self, Time now G_GNUC_UNUSED) {
    return calibration_put(&((CalibrationModule *)self)->current,
                           document_new(&calibration_collection));
}

static void *open_calibration(Control *control) {
    CalibrationModule *self = g_new(CalibrationModule, 1);
    *self = (CalibrationModule){
        .control = control,
        .current = calibration_plain,
        .revision = revision_after(0, control_unix_time(control, control->desc.started)),
        .saver = {self, "the calibration", TIME_SECOND / 2, NULL, prepare, &calibration_collection,
                  .name = FILE_NAME}};
    if (control->desc.store) {
        saver_start(&self->saver, control);
    }
    if (control->desc.output && control->desc.store) {
        restore(self, control->desc.store);
    }
    return self;
}

static cJSON *put_current(const CalibrationModule *self, cJSON *json) {
    json_put(json, "calibration", calibration_put(&self->current, cJSON_CreateObject()));
    json_put(json, "revision", json_integer((int64_t)self->revision));
    return json;
}

static bool run_get(Call *call) {
    put_current(control_module(call->control, &calibration_module), call->reply);
    return true;
}

static bool change(Call *call, const Calibration *calibration) {
    CalibrationModule *self = control_module(call->control, &calibration_module);
    put_in_force(self, calibration);
    self->revision = revision_after(self->revision, control_unix_time(call->control, call->now));
    self->saver.wanted = true;
    control_broadcast(call->control, TOPIC_CHANGES,
                      put_current(self, json_literal("{'event':'calibration'}")));
    return run_get(call);
}

static bool run_set(Call *call) {
    const CalibrationModule *self = control_module(call->control, &calibration_module);
    Calibration amended = self->current;
    const SetFields *fields = request_own(&call->request);
    return revision_check(fields->revision, self->revision, "the calibration", call->error) &&
           calibration_amend(&amended, call->message->json, call->error) && change(call, &amended);
}

static bool run_reset(Call *call) {
    return change(call, &calibration_plain);
}

/* clang-format off */
#define FIELD(key, kind, ...) \
    {.name = #key, .type = &field_##kind, .offset = OWN(SetFields, key), .help = __VA_ARGS__}
#define REPLY "`calibration`, with every field of `calibration.set`; and `revision`."

static const CommandType rows[] = {
    {.name = "calibration.get", .help = "Reads how the picture is fitted to the wall.",
     .reply = REPLY, .run = run_get},
    {
        .name = "calibration.set",
        .help = "Fits the picture to the wall. What is left out stays as it is. Points are shares "
                "of the projector's frame as the audience sees it, from `[0, 0]` at the top left "
                "to `[1, 1]`.",
        .reply = REPLY, .run = run_set,
        .fields = {
            FIELD(rotation, rotation,
                  "Turns the picture clockwise by 0, 90, 180 or 270. The stage takes the turned aspect.",
                  .unit = "degrees"),
            FIELD(mirror, switch, "Swaps left and right, as for projection from behind."),
            FIELD(corners, corners,
                  "Where any of `top_left`, `top_right`, `bottom_right` and `bottom_left` land."),
            FIELD(masks, masks,
                  "Every polygon that stays dark, each with `points`, and optionally `feather` and "
                  "`invert`."),
            FIELD(blend, blend,
                  "The share of the picture that fades toward any of `left`, `top`, `right` and "
                  "`bottom`, and the projector's `gamma`."),
            FIELD(grid, switch, "Lays a test grid over the output."),
            FIELD(revision, revision, "As it was read. If it has changed since, that is a `conflict`."),
        },
    },
    {.name = "calibration.reset", .help = "Undoes all calibration.", .reply = REPLY, .run = run_reset},
};
/* clang-format on */

static const CommandTable commands = COMMAND_TABLE(rows);
const Module calibration_module = {{&commands}, .open = open_calibration, .close = g_free};
