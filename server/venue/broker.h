/* The connection to an MQTT broker, on a thread of its own that dials again for as long as it
 * takes. No other thread calls libmosquitto, and no call here waits for the network. */
#pragma once

#include "venue/broker_url.h"
#include "venue/diagnostics.h"

typedef struct {
    const char *topic;
    const char *payload; /* has a NUL at payload[length] */
    size_t length;
    bool retained; /* it was stored before we subscribed */
} Delivery;

typedef struct {
    const BrokerUrl *url;
    const char *password; /* may be NULL */
    const char *ca_file;  /* NULL trusts what the system trusts */
    const char *client_id;
    char **topics; /* to subscribe to; ends with NULL */
    const char *status_topic;
    const char *last_will; /* the status once we are gone, by choice or not */
    Diagnostics *diagnostics;
    void (*delivered)(void *user, const Delivery *delivery); /* on the broker's thread */
    void *user;
} BrokerDesc;

typedef struct Broker Broker;

/* All that `desc` points to, but the password, must last until broker_stop(). */
Broker *broker_new(const BrokerDesc *desc, GError **error);
void broker_start(Broker *broker);
void broker_stop(Broker *broker);
void broker_unref(Broker *broker);

/* Whether it has subscribed. */
bool broker_connected(Broker *broker);

/* Whether it is connected, and all that was published has been handed to the network. */
bool broker_is_idle(Broker *broker);

/* Lost if the broker is away or far behind. `topic` must last until broker_stop(). */
void broker_publish(Broker *broker, const char *topic, const GString *payload);

/* Retained, and sent again with each connection. The latest wins. */
void broker_set_status(Broker *broker, const GString *status);
