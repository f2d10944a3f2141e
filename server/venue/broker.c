#include "venue/broker.h"

#include "core/lock.h"

#include <gio/gio.h>
#include <mosquitto.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    KEEPALIVE_SECONDS = 10,
    OUTBOX_BYTES = 16 << 20,
    RETRY_MS_LEAST = 250,
    RETRY_MS_MOST = 4000,
    FAREWELL_MS = 250,
    SUBSCRIPTION_REFUSED = 0x80,
};

typedef struct {
    const char *topic;
    size_t length;
    char payload[];
} Publication;

struct Broker {
    BrokerDesc desc;
    char *host; /* ours, since a name lookup may outlast `desc` */
    int port;
    struct mosquitto *client;
    GThread *thread;
    int waker;
    int refusal; /* the broker's answer to this attempt */
    int retry_ms;

    GMutex lock; /* guards the rest */
    bool stopping, dialling, connected;
    GQueue outbox;
    size_t outbox_bytes;
    char *status;
    bool status_due;
};

static void on_connect(struct mosquitto *client, void *self, int refusal) {
    Broker *broker = self;
    char **topics = broker->desc.topics;
    broker->refusal = refusal;
    if (!refusal) {
        mosquitto_subscribe_multiple(client, NULL, (int)g_strv_length(topics), topics, 1, 0, NULL);
    }
}

/* The status goes out only now, so that whoever sees it can send a command at once. */
static void on_subscribe(struct mosquitto *client G_GNUC_UNUSED, void *self, int id G_GNUC_UNUSED,
                         int count, const int *granted) {
    Broker *broker = self;
    for (int i = 0; i < count && broker->desc.topics[i]; i++) {
        if (granted[i] == SUBSCRIPTION_REFUSED) {
            diagnostics_problem(broker->desc.diagnostics, "the broker does not let us read %s",
                                broker->desc.topics[i]);
        }
    }
    diagnostics_news(broker->desc.diagnostics, "connected to %s port %d; the status is in %s",
                     broker->host, broker->port, broker->desc.status_topic);
    broker->retry_ms = RETRY_MS_LEAST;
    LOCK(broker);
    broker->connected = true;
    broker->status_due = broker->status != NULL;
}

static void on_message(struct mosquitto *client G_GNUC_UNUSED, void *self,
                       const struct mosquitto_message *message) {
    const BrokerDesc *desc = &((Broker *)self)->desc;
    desc->delivered(desc->user,
                    &(Delivery){message->topic, message->payload ? message->payload : "",
                                (size_t)message->payloadlen, message->retain});
}

static void send_status(Broker *broker, const char *status) {
    mosquitto_publish(broker->client, NULL, broker->desc.status_topic, (int)strlen(status), status,
                      0, true);
}

/* One publication at a time, so that what a slow broker has not taken stays where it is counted. */
static void send_next(Broker *broker) {
    g_autofree char *status = NULL;
    g_autofree Publication *publication = NULL;
    g_mutex_lock(&broker->lock);
    if (broker->connected && broker->status_due) {
        status = g_strdup(broker->status);
        broker->status_due = false;
    }
    if (broker->connected && (publication = g_queue_pop_head(&broker->outbox))) {
        broker->outbox_bytes -= publication->length;
    }
    g_mutex_unlock(&broker->lock);
    if (status) {
        send_status(broker, status);
    }
    if (publication) {
        mosquitto_publish(broker->client, NULL, publication->topic, (int)publication->length,
                          publication->payload, 0, false);
    }
}

static bool is_stopping(Broker *broker) {
    LOCK(broker);
    return broker->stopping;
}

/* mosquitto_loop() would use select(), which fails once a thousand clients hold descriptors. */
static int exchange(Broker *broker, int timeout_ms) {
    struct mosquitto *client = broker->client;
    GPollFD watched[] = {
        {.fd = mosquitto_socket(client),
         .events = mosquitto_want_write(client) ? G_IO_IN | G_IO_OUT : G_IO_IN},
        {.fd = broker->waker, .events = G_IO_IN},
    };
    g_poll(watched, G_N_ELEMENTS(watched), timeout_ms);
    if (watched[1].revents) {
        eventfd_t rings = 0;
        eventfd_read(broker->waker, &rings);
    }
    int result = watched[0].revents & ~G_IO_OUT ? mosquitto_loop_read(client, 1) : MOSQ_ERR_SUCCESS;
    if (!result && (watched[0].revents & G_IO_OUT)) {
        result = mosquitto_loop_write(client, 1);
    }
    return result ? result : mosquitto_loop_misc(client);
}

/* A broker drops the will of a client that says goodbye, so we send it ourselves. */
static void say_goodbye(Broker *broker) {
    send_status(broker, broker->desc.last_will);
    mosquitto_disconnect(broker->client);
    Time deadline = g_get_monotonic_time() + (Time)FAREWELL_MS * 1000;
    while (mosquitto_want_write(broker->client) && g_get_monotonic_time() < deadline &&
           exchange(broker, FAREWELL_MS) == MOSQ_ERR_SUCCESS) {
    }
}

static int converse(Broker *broker) {
    int result = MOSQ_ERR_SUCCESS;
    while (!result && !is_stopping(broker)) {
        if (!mosquitto_want_write(broker->client)) {
            send_next(broker);
        }
        result = exchange(broker, 1000);
    }
    if (!result) {
        say_goodbye(broker);
    }
    return result;
}

static void note_failure(Broker *broker, int result) {
    const char *cause =
        broker->refusal ? mosquitto_connack_string(broker->refusal) : mosquitto_strerror(result);
    if (!broker->refusal && (result == MOSQ_ERR_KEEPALIVE || result == MOSQ_ERR_NO_CONN)) {
        cause = "it does not answer";
    }
    diagnostics_problem(broker->desc.diagnostics, "%s %s port %d, and will try again: %s",
                        broker_connected(broker) ? "lost" : "cannot connect to", broker->host,
                        broker->port, cause);
    LOCK(broker);
    broker->connected = false;
    g_queue_clear_full(&broker->outbox, g_free);
    broker->outbox_bytes = 0;
}

static void wait_to_retry(Broker *broker) {
    Time end = g_get_monotonic_time() + (Time)broker->retry_ms * 1000;
    broker->retry_ms = MIN(broker->retry_ms * 2, RETRY_MS_MOST);
    for (Time now = g_get_monotonic_time(); now < end && !is_stopping(broker);
         now = g_get_monotonic_time()) {
        g_poll(&(GPollFD){.fd = broker->waker, .events = G_IO_IN}, 1,
               (int)((end - now) / 1000) + 1);
        eventfd_t rings = 0;
        eventfd_read(broker->waker, &rings);
    }
}

/* Returns whether to go on. */
static bool set_dialling(Broker *broker, bool dialling) {
    LOCK(broker);
    broker->dialling = dialling;
    return !broker->stopping;
}

static void *keep_connected(void *self) {
    Broker *broker = self;
    while (set_dialling(broker, true)) {
        broker->refusal = 0;
        int result =
            mosquitto_connect(broker->client, broker->host, broker->port, KEEPALIVE_SECONDS);
        if (!set_dialling(broker, false)) {
            break;
        }
        result = result ? result : converse(broker);
        if (result) {
            note_failure(broker, result);
            wait_to_retry(broker);
        }
    }
    broker_unref(broker);
    return NULL;
}

static int configure(struct mosquitto *client, const BrokerDesc *desc) {
    mosquitto_threaded_set(client, true); /* publishing only queues */
    mosquitto_int_option(client, MOSQ_OPT_TCP_NODELAY, 1);
    /* With these, libmosquitto 2.0.11 cannot reconnect unless it has a file of authorities. */
    mosquitto_int_option(client, MOSQ_OPT_SSL_CTX_WITH_DEFAULTS, desc->ca_file != NULL);
    mosquitto_connect_callback_set(client, on_connect);
    mosquitto_subscribe_callback_set(client, on_subscribe);
    mosquitto_message_callback_set(client, on_message);
    int result = mosquitto_will_set(client, desc->status_topic, (int)strlen(desc->last_will),
                                    desc->last_will, 1, true);
    if (!result && desc->url->user) {
        result = mosquitto_username_pw_set(client, desc->url->user, desc->password);
    }
    if (!result && desc->url->tls) {
        result = desc->ca_file ? mosquitto_tls_set(client, desc->ca_file, NULL, NULL, NULL, NULL)
                               : mosquitto_int_option(client, MOSQ_OPT_TLS_USE_OS_CERTS, 1);
    }
    return result;
}

Broker *broker_new(const BrokerDesc *desc, GError **error) {
    Broker *broker = g_atomic_rc_box_new0(Broker);
    *broker = (Broker){.desc = *desc,
                       .host = g_strdup(desc->url->host),
                       .port = desc->url->port,
                       .waker = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC),
                       .retry_ms = RETRY_MS_LEAST};
    g_mutex_init(&broker->lock);
    mosquitto_lib_init();
    /* A clean session: commands sent while we were away are not run late. */
    broker->client = mosquitto_new(desc->client_id, true, broker);
    int result = broker->client ? configure(broker->client, desc) : MOSQ_ERR_ERRNO;
    if (result) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                    "cannot set up MQTT; check the user in --mqtt, and that any --mqtt-ca can be "
                    "read: %s",
                    mosquitto_strerror(result));
        g_clear_pointer(&broker, broker_unref);
    }
    return broker;
}

void broker_start(Broker *broker) {
    broker->thread = g_thread_new("mqtt", keep_connected, g_atomic_rc_box_acquire(broker));
}

void broker_stop(Broker *broker) {
    g_mutex_lock(&broker->lock);
    broker->stopping = true;
    bool dialling = broker->dialling;
    g_mutex_unlock(&broker->lock);
    eventfd_write(broker->waker, 1);
    /* A name lookup or a dead host can hold the thread for minutes; it then ends by itself. */
    if (dialling) {
        g_clear_pointer(&broker->thread, g_thread_unref);
    }
    g_clear_pointer(&broker->thread, g_thread_join);
}

static void clear(void *self) {
    Broker *broker = self;
    mosquitto_destroy(broker->client);
    close(broker->waker);
    g_queue_clear_full(&broker->outbox, g_free);
    g_mutex_clear(&broker->lock);
    g_free(broker->status);
    g_free(broker->host);
}

void broker_unref(Broker *broker) {
    g_atomic_rc_box_release_full(broker, clear);
}

bool broker_connected(Broker *broker) {
    LOCK(broker);
    return broker->connected;
}

bool broker_is_idle(Broker *broker) {
    LOCK(broker);
    return broker->connected && broker->outbox.length == 0;
}

void broker_publish(Broker *broker, const char *topic, const GString *payload) {
    LOCK(broker);
    if (broker->outbox_bytes >= OUTBOX_BYTES) {
        diagnostics_problem(broker->desc.diagnostics,
                            "the broker is far behind, so a reply was dropped");
    } else if (broker->connected) {
        Publication *publication = g_malloc(sizeof *publication + payload->len);
        *publication = (Publication){topic, payload->len};
        memcpy(publication->payload, payload->str, payload->len);
        g_queue_push_tail(&broker->outbox, publication);
        broker->outbox_bytes += payload->len;
        eventfd_write(broker->waker, 1);
    }
}

void broker_set_status(Broker *broker, const GString *status) {
    LOCK(broker);
    g_free(broker->status);
    broker->status = g_strdup(status->str);
    broker->status_due = true;
    eventfd_write(broker->waker, 1);
}
