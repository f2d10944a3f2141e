/* The lights' levels, published by MQTT. Control thread. */
#pragma once

#include "lights/lighting.h"
#include "venue/broker.h"

typedef struct MqttLights MqttLights;

/* Each light's topic is `stem` and its name. It must be freed after broker_stop(). */
MqttLights *mqtt_lights_new(Lighting *lighting, Broker *broker, const char *stem);
void mqtt_lights_free(MqttLights *lights);

/* Returns when it is next due. */
Time mqtt_lights_tend(MqttLights *lights, Time now);
