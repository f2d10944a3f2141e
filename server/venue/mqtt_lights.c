#include "venue/mqtt_lights.h"

#include "venue/light_messages.h"

/* The bulbs behind a broker can follow no faster. */
static const Time PERIOD = TIME_SECOND / 10;

struct MqttLights {
    Lighting *lighting;
    Broker *broker;
    LightChanges *changes;
    char **topics;
    Time due;
};

MqttLights *mqtt_lights_new(Lighting *lighting, Broker *broker, const char *stem) {
    const LightRig *rig = lighting_rig(lighting);
    const MqttLights self = {lighting, broker, light_changes_new(rig),
                             g_new0(char *, rig->count + 1), 0};
    for (size_t i = 0; i < rig->count; i++) {
        self.topics[i] = g_strconcat(stem, rig->lights[i].name, NULL);
    }
    return g_memdup2(&self, sizeof self);
}

void mqtt_lights_free(MqttLights *lights) {
    light_changes_free(lights->changes);
    g_strfreev(lights->topics);
    g_free(lights);
}

static void publish(void *data, size_t light, GByteArray *channels) {
    const MqttLights *self = data;
    g_autoptr(GString) json = g_string_new(NULL);
    light_write_json(channels, json);
    broker_publish(self->broker, self->topics[light], json);
}

/* A broker that is behind gets later levels, not more of them, and replies do not queue up. */
Time mqtt_lights_tend(MqttLights *lights, Time now) {
    if (now < lights->due) {
        return lights->due;
    }
    if (broker_is_idle(lights->broker)) {
        g_autofree uint8_t *levels = lighting_copy_levels(lights->lighting);
        light_changes_run(lights->changes, levels, now, publish, lights);
    }
    return lights->due = now + PERIOD;
}
