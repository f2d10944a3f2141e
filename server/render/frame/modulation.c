#include "render/frame/modulation.h"

#include "core/object.h"
#include "core/stage.h"

#include <string.h>

static const Time KEPT_FOR = 5 * TIME_SECOND;

/* Both of these start with the moment at which they were last asked for. */

/* The modulators that have one signal, attack and release share it. */
typedef struct {
    Time used;
    char name[LIMIT_NAME_BYTES + 1];
    Envelope envelope;
    float level;
} SharedEnvelope;

/* It outlasts its modulators, or the fire would jump back when they end. */
typedef struct {
    Time used;
    uint32_t name_hash;
    Pacing pacing;
    uint32_t bursts_seen;
    double at_bursts[BURSTS_MAX]; /* its phase as each was thrown, by the burst's serial */
} Lead;

struct Modulation {
    SignalBus *bus;
    GHashTable *envelopes; /* a set */
    GHashTable *leads;     /* by name_hash */
    Time tended;
};

static guint hash_envelope(const void *data) {
    const SharedEnvelope *shared = data;
    const Easing easing = shared->envelope.easing;
    return g_str_hash(shared->name) + (guint)(31 * easing.attack + easing.release);
}

static gboolean envelopes_equal(const void *left, const void *right) {
    const SharedEnvelope *a = left;
    const SharedEnvelope *b = right;
    return a->envelope.easing.attack == b->envelope.easing.attack &&
           a->envelope.easing.release == b->envelope.easing.release &&
           strcmp(a->name, b->name) == 0;
}

Modulation *modulation_new(SignalBus *bus) {
    Modulation *self = g_new(Modulation, 1);
    *self = (Modulation){bus, g_hash_table_new_full(hash_envelope, envelopes_equal, g_free, NULL),
                         g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free), 0};
    return self;
}

void modulation_free(Modulation *modulation) {
    g_hash_table_unref(modulation->envelopes);
    g_hash_table_unref(modulation->leads);
    g_free(modulation);
}

void modulation_forget(Modulation *modulation) {
    g_hash_table_remove_all(modulation->envelopes);
    g_hash_table_remove_all(modulation->leads);
    modulation->tended = 0;
}

static gboolean is_unused(void *key G_GNUC_UNUSED, void *value, void *since) {
    return *(const Time *)value < *(const Time *)since;
}

void modulation_tend(Modulation *modulation, Time now) {
    if (now - modulation->tended > KEPT_FOR) {
        g_hash_table_foreach_remove(modulation->envelopes, is_unused, &modulation->tended);
        g_hash_table_foreach_remove(modulation->leads, is_unused, &modulation->tended);
        modulation->tended = now;
    }
}

static float level_of(Modulation *self, const Modulator *modulator, uint32_t salt, Time now) {
    if (modulator->wave || !self->bus) {
        return modulator->wave ? modulator_level(modulator, salt, now) : 0;
    }
    SharedEnvelope wanted = {.used = INT64_MIN, .envelope.easing = modulator->easing};
    memcpy(wanted.name, modulator->signal.name, sizeof wanted.name);
    SharedEnvelope *shared = g_hash_table_lookup(self->envelopes, &wanted);
    if (!shared) {
        g_hash_table_add(self->envelopes, shared = g_memdup2(&wanted, sizeof wanted));
    }
    /* A simulation that catches up asks about the past, and gets the latest. */
    if (now > shared->used) {
        shared->used = now;
        shared->level = signal_bus_follow(self->bus, shared->name, &shared->envelope, now);
    }
    return shared->level;
}

/* `pace` is NULL if no named signal hurries it just now. */
static void add_lead(Modulation *self, const Pacing *pace, Time now, Pose *pose) {
    Lead *lead = g_hash_table_lookup(self->leads, &pose->object->name_hash);
    if (!lead && !pace) {
        return;
    }
    if (!lead) {
        lead = g_memdup2(&(Lead){now, .name_hash = pose->object->name_hash}, sizeof *lead);
        g_hash_table_insert(self->leads, &lead->name_hash, lead);
    }
    if (now > lead->used) {
        pacing_add(&lead->pacing, pace ? *pace : (Pacing){0}, time_to_seconds(now - lead->used));
        lead->used = now;
    }
    pose->phase += lead->pacing.phase;
    for (int i = 0; i < TEMPOS_MAX; i++) {
        pose->beats[i] += lead->pacing.beats[i];
    }
    const uint32_t seen = lead->bursts_seen;
    for (Burst *burst = pose->bursts; burst < pose->bursts + pose->burst_count; burst++) {
        double *then = &lead->at_bursts[burst->serial % BURSTS_MAX];
        *then = burst->serial >= seen ? lead->pacing.phase : *then;
        burst->phase += *then;
    }
    const Object *object = pose->object;
    const uint32_t thrown =
        object->burst_count ? object->bursts[object->burst_count - 1].serial + 1 : 0;
    const uint32_t shown = pose->burst_count ? pose->bursts[pose->burst_count - 1].serial + 1 : 0;
    lead->bursts_seen = MIN(MAX(seen, shown), thrown); /* a namesake counts its own from 0 */
}

bool modulation_has_hurried(const Modulation *modulation, const Object *object) {
    return g_hash_table_size(modulation->leads) > 0 &&
           g_hash_table_contains(modulation->leads, &object->name_hash);
}

void modulation_pose(Modulation *modulation, const Object *object, Time now, Pose *pose) {
    object_pose(object, now, pose);
    Pacing pace = {0};
    bool hurried = false;
    for (size_t i = 0; i < modulators_count(object->modulators); i++) {
        const Modulator *modulator = &object->modulators->items[i];
        if (!modulator_is_on(modulator)) {
            continue;
        }
        const float level = level_of(modulation, modulator, object->name_hash, now);
        pose_modulate(pose, modulator, level);
        if (!modulator->wave && effect_param_paces(object->type, modulator->param)) {
            pacing_add(&pace, object_swing(object, modulator), level);
            hurried = true;
        }
    }
    if (hurried || g_hash_table_size(modulation->leads) > 0) {
        add_lead(modulation, hurried ? &pace : NULL, now, pose);
    }
}

void modulation_stage(Modulation *modulation, const Stage *stage, Time now, StagePose *pose) {
    stage_pose(stage, now, pose);
    for (size_t i = 0; i < modulators_count(stage->modulators); i++) {
        const Modulator *modulator = &stage->modulators->items[i];
        Value *value = &pose->params[modulator->param];
        if (modulator_is_on(modulator)) {
            *value = modulator_apply(modulator, modulator_param(modulator, NULL), *value,
                                     level_of(modulation, modulator, 0, now));
        }
    }
}
