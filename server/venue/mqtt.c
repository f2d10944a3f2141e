/* Commands and signals in, and replies, a status and lights out, through an MQTT broker. */
#include "control/status/status.h"
#include "core/limit.h"
#include "venue/broker.h"
#include "venue/mqtt_lights.h"
#include "venue/mqtt_signal.h"
#include "venue/show_log.h"
#include "venue/transport.h"

#include <string.h>

static const Time STATUS_SOONEST = TIME_SECOND / 4; /* after the last, when the scene changes */
static const Time STATUS_LATEST = 5 * TIME_SECOND;

enum {
    IN_ALL,
    IN_OWN,
    IN_SHOW_LOG,
    IN_ALL_SIGNALS,
    IN_OWN_SIGNALS,
    IN_COUNT
};

typedef struct {
    const TransportContext *context;
    Broker *broker;
    MqttLights *lights; /* NULL unless they are published */
    char *in[IN_COUNT + 1];
    char *reply_topic, *status_topic, *client_id;
    GString *show_log; /* the broker's thread's */

    Time status_sent;
    uint64_t status_rev;
    bool status_stale;
} Mqtt;

static bool wanted(const VenueOptions *options) {
    return options->broker.host != NULL;
}

/* NULL unless the topic is a signal's. */
static const char *signal_named_in(const Mqtt *mqtt, const char *topic) {
    for (int i = IN_ALL_SIGNALS; i <= IN_OWN_SIGNALS; i++) {
        const size_t stem = strlen(mqtt->in[i]) - strlen("+");
        if (strncmp(topic, mqtt->in[i], stem) == 0) {
            return topic + stem;
        }
    }
    return NULL;
}

static void delivered(void *self, const Delivery *delivery) {
    const Mqtt *mqtt = self;
    const TransportContext *context = mqtt->context;
    const char *topic = delivery->topic;
    const char *signal = signal_named_in(mqtt, topic);
    diagnostics_heard(context->diagnostics, topic);
    if (g_str_equal(topic, mqtt->in[IN_SHOW_LOG])) {
        input_queue_post(context->queue, NULL,
                         show_log_read(mqtt->show_log, topic, delivery->payload, delivery->length));
    } else if (delivery->retained && !signal) { /* a sensor's last reading still holds */
        diagnostics_problem(
            context->diagnostics,
            "%s: a retained command is not run; publish without the retain flag, and "
            "clear this one with an empty retained message",
            topic);
    } else if (delivery->length > 0) { /* an empty one only clears what was retained */
        GPtrArray *messages = messages_new();
        messages_add(messages, topic,
                     signal ? mqtt_signal_read(signal, delivery->payload, delivery->length,
                                               context->vocabulary)
                            : message_parse(delivery->payload, delivery->length));
        input_queue_post(context->queue, NULL, messages);
    }
}

/* The first line of the file, however an editor saved it. */
static char *read_password(const char *path, GError **error) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error)) {
        g_prefix_error(error, "--mqtt-password-file: ");
        return NULL;
    }
    const char *line = g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
    return g_strndup(line, strcspn(line, "\r\n"));
}

static bool find_password(const VenueOptions *options, char **password, GError **error) {
    if (options->typed.mqtt_password_file) {
        return (*password = read_password(options->typed.mqtt_password_file, error)) != NULL;
    }
    const char *in_url = options->broker.password;
    *password = g_strdup(in_url ? in_url : g_getenv("HEARTH_MQTT_PASSWORD"));
    return true;
}

static bool open_broker(TransportContext *context, GError **error) {
    const VenueOptions *options = context->options;
    const char *prefix = options->broker.prefix;
    Mqtt *mqtt = context->self = g_new(Mqtt, 1);
    *mqtt = (Mqtt){
        .context = context,
        .in = {[IN_ALL] = g_strconcat(prefix, "/all/cmd", NULL),
               [IN_OWN] = g_strconcat(prefix, "/", options->node, "/cmd", NULL),
               [IN_SHOW_LOG] = g_strconcat(prefix, "/all/show", NULL),
               [IN_ALL_SIGNALS] = g_strconcat(prefix, "/all/signal/+", NULL),
               [IN_OWN_SIGNALS] = g_strconcat(prefix, "/", options->node, "/signal/+", NULL)},
        .reply_topic = g_strconcat(prefix, "/", options->node, "/reply", NULL),
        .status_topic = g_strconcat(prefix, "/", options->node, "/status", NULL),
        /* Always the same, so that a new connection ends the old one before its will is due. */
        .client_id = g_strdelimit(g_strconcat(prefix, "/", options->node, NULL), "/", '-'),
        .show_log = g_string_new(""),
        .status_sent = -STATUS_LATEST,
    };
    g_autofree char *password = NULL;
    if (!find_password(options, &password, error)) {
        return false;
    }
    mqtt->broker = broker_new(&(BrokerDesc){.url = &options->broker,
                                            .password = password,
                                            .ca_file = options->typed.mqtt_ca,
                                            .client_id = mqtt->client_id,
                                            .topics = mqtt->in,
                                            .status_topic = mqtt->status_topic,
                                            .last_will = "{\"online\":false}",
                                            .diagnostics = context->diagnostics,
                                            .delivered = delivered,
                                            .user = mqtt},
                              error);
    if (mqtt->broker && options->lights.mqtt) {
        g_autofree char *stem = g_strconcat(prefix, "/", options->node, "/lights/", NULL);
        mqtt->lights = mqtt_lights_new(context->control->desc.lighting, mqtt->broker, stem);
    }
    return mqtt->broker != NULL;
}

static void start(void *self) {
    broker_start(((Mqtt *)self)->broker);
}

static void stop(void *self) {
    broker_stop(((Mqtt *)self)->broker);
}

static void free_mqtt(void *self) {
    Mqtt *mqtt = self;
    g_clear_pointer(&mqtt->broker, broker_unref);
    g_clear_pointer(&mqtt->lights, mqtt_lights_free);
    for (int i = 0; i < IN_COUNT; i++) {
        g_free(mqtt->in[i]);
    }
    g_free(mqtt->reply_topic);
    g_free(mqtt->status_topic);
    g_free(mqtt->client_id);
    g_string_free(mqtt->show_log, TRUE);
    g_free(mqtt);
}

static void report(void *self, cJSON *json) {
    const Mqtt *mqtt = self;
    const VenueOptions *options = mqtt->context->options;
    json_put(json, "connected", cJSON_CreateBool(broker_connected(mqtt->broker)));
    json_put_text(json, "host", options->broker.host);
    json_put(json, "port", json_integer(options->broker.port));
    json_put_text(json, "prefix", options->broker.prefix);
    json_put_text(json, "name", options->node);
}

static void answered(void *self, GInetAddress *sender G_GNUC_UNUSED, const GString *reply) {
    Mqtt *mqtt = self;
    broker_publish(mqtt->broker, mqtt->reply_topic, reply);
    mqtt->status_stale = true;
}

static Time tend_status(Mqtt *mqtt, Time now) {
    Control *control = mqtt->context->control;
    bool stale = mqtt->status_stale || scene_rev(control->desc.scene) != mqtt->status_rev;
    Time due = mqtt->status_sent + (stale ? STATUS_SOONEST : STATUS_LATEST);
    if (now < due) {
        return due;
    }
    g_autoptr(GString) status = g_string_new("");
    control_write_status(control, now, status);
    broker_set_status(mqtt->broker, status);
    mqtt->status_sent = now;
    mqtt->status_rev = scene_rev(control->desc.scene);
    mqtt->status_stale = false;
    return now + STATUS_LATEST;
}

static Time tend(void *self, Time now) {
    Mqtt *mqtt = self;
    const Time status_due = tend_status(mqtt, now);
    const Time lights_due = mqtt->lights ? mqtt_lights_tend(mqtt->lights, now) : TIME_NEVER;
    return MIN(status_due, lights_due);
}

const Transport mqtt_transport = {.name = "mqtt",
                                  .role = ROLE_OPERATOR,
                                  .wanted = wanted,
                                  .open = open_broker,
                                  .start = start,
                                  .stop = stop,
                                  .free = free_mqtt,
                                  .report = report,
                                  .answered = answered,
                                  .tend = tend};
