/* Callers of a rig whose slow commands run on real threads. No reply to one can come until the test
 * lets the Control advance. */
#pragma once

#include "control/playback.h"
#include "stored_rig.h"

#include <string.h>

typedef struct {
    Rig *rig;
    Session session;
    Caller *caller;
    cJSON *replies;
} Party;

static inline void party_hear(void *party, const Message *message G_GNUC_UNUSED,
                              const Error *error G_GNUC_UNUSED, const GString *reply) {
    cJSON_AddItemToArray(((Party *)party)->replies, cJSON_Parse(reply->str));
}

static inline Party *party_new(Rig *rig) {
    Party *party = g_new(Party, 1);
    *party = (Party){rig, .replies = cJSON_CreateArray()};
    party->caller =
        caller_new(rig->control, &(CallerDesc){&party->session, party_hear, party, .prompt = true});
    return party;
}

static inline void party_free(Party *party) {
    g_clear_pointer(&party->caller, caller_leave);
    cJSON_Delete(party->replies);
    g_free(party);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Party, party_free)

G_GNUC_PRINTF(2, 3) static inline void say(Party *party, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    caller_submit(party->caller, message_parse(g_strdelimit(text, "'", '"'), strlen(text)),
                  party->rig->now);
}

static inline void ignore_wake(void *user G_GNUC_UNUSED) {
}

static inline void start_threads(const Rig *rig) {
    control_start_workers(rig->control, ignore_wake, NULL);
}

static inline void stop_threads(const Rig *rig) {
    control_stop_workers(rig->control, rig->now);
}

/* Until it has had every reply. */
static inline void await(const Party *party) {
    while (caller_is_busy(party->caller)) {
        control_advance(party->rig->control, party->rig->now);
        g_usleep(100);
    }
}

/* Until the stored show `act` has been read afresh from this text. */
static inline void edit_show(StoredRig *stored, const char *show) {
    Rig *rig = stored->rig;
    const uint64_t revision = rig->control->playback->revision;
    stored_write(stored, "shows/act.json", show);
    start_threads(rig);
    for (int tries = 0; rig->control->playback->revision == revision; tries++) {
        assert_true(tries < 100000);
        pass(rig, tries % 100 == 0 ? 0.25 : 0);
        g_usleep(100);
    }
    stop_threads(rig);
}
