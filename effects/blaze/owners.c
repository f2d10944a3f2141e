#include "blaze/owners.h"

#include "blaze/large_fire.h"
#include "blaze/params.h"
#include "blaze/reach.h"
#include "blaze/vortex.h"
#include "render/frame/noise.h"
#include "render/gl/param_buffer.h"

#include <string.h>

enum {
    PROBES = 8
};

/* Fuel burns at this rate, a second, in a flame one stage unit high. Gas rises with a steady
 * acceleration, so the time that it has goes with the root of the height. */
static const float BURN_RATE = 5.3f;

/* Noise tiles a second, in a fire of CHURN_GAUGE. A smaller fire churns faster, by the root of its
 * size, as a real one does. */
static const vec3s NOISE_VELOCITY = {{0.25f, 0.9f, 0.45f}};
static const float CHURN_GAUGE = 0.85f;
static const float CALMING = 0.33f; /* of that, in a shape that is to be read */

static const vec3s SMOKE_NOISE_VELOCITY = {{0.04f, 0.13f, 0.07f}};

static const float LEVEL_JET = 5;   /* stage units a second: one this fast has half the buoyancy */
static const float LOOSED = 0.7f;   /* of the hold that a shape has on its gas */
static const float SMOULDER = 0.3f; /* of `smoke_lifetime`: how long a doused shape smokes */
static const float FAINT_SMOKE = 0.35f; /* `smoke` that is not worth drawing in detail */
static const float FAINT_FUMES = 0.12f; /* the same, with no flame to outshine it */
static const float FASTEST_MOTION = 8;  /* stage units a second; any faster, it has jumped */
static const float SLOW = 0.5f; /* below this speed, a warm-up is too short for flames to stand */
static const float ROUND_OBSTACLES = 0.55f; /* stage units of depth that gas needs for that */

static const float PUFF_HERTZ = 1.5f;   /* of a fire one stage unit wide, taken as a metre */
static const float PUFF_DEPTH = 0.4f;   /* of its fuel */
static const float PUFF_WANDER = 0.15f; /* puffs by which one may come early or late */
static const float NARROWEST_PUFF =
    0.05f; /* stage units; a faster rhythm would fall between steps */

static const float FIREBALL_BURN = 1.45f; /* fuel a second, at strength 1 */
static const float FIREBALL_GROWTH = 30;  /* volumes a second, as it starts */
static const float STEM_SWELL = 0.01f;    /* of that, once it has swollen */
static const float STEM_FUEL = 0.09f;
static const float STEM_FUMES = 0.15f;
static const float STEM_ALIGHT = 0.7f;     /* seconds, after which it is only smoke */
static const float FIREBALL_LIFT = 0.14f;  /* against a flame's: it is seen from further off */
static const float FIREBALL_THROW = 0.35f; /* stage units a second, upward */
static const float FIREBALL_GLOW = 1.5f;
static const float FIREBALL_FLASH = 5; /* more of that, as it starts */
static const float FIREBALL_ALBEDO = 0.5f;
static const float FIREBALL_HOLD = 6; /* a second, or a plume would carry it off as it forms */
static const float FIREBALL_SOOT = 4; /* at `smoke` 1 */

typedef struct {
    uint64_t key;
    uint64_t seen;    /* the step in which its blaze was last there */
    vec3s centre;     /* where its blaze was then, on the stage */
    vec3s finger;     /* and the point that steered it */
    double churn;     /* the phase of its noise */
    float gas_life;   /* seconds, at its own speed, until all its gas is gone */
    float clearing;   /* for the last this many of them, what smoke is left fades */
    float head_start; /* seconds for which it is yet to burn at full speed, however slow it is */
    float embers;     /* 1 while it burns, and then falling to 0 as it smoulders */
    float billowing;  /* as in GasLeft */
    double puffs;     /* that it has given */
    bool sinks;
    Reach reach;
    Vortex vortex;
} OwnerSlot;

struct Owners {
    GpuOwner gpu[OWNERS];
    OwnerSlot slots[OWNERS];
    uint32_t end;
    uint64_t steps;
    bool changed;
    bool warming; /* whether the next step is the first of a warm-up */
    ParamBuffer *params;
    GpuBuffer buffer;

    /* Of the step under way. */
    View view;
    mat4s to_stage;
    vec3s wind;
    float dt;
};

Owners *owners_new(const EffectType *type) {
    Owners *self = g_new0(Owners, 1);
    self->params = param_buffer_new(type, OWNERS);
    self->buffer = buffer_new(BUFFER_LAST, sizeof self->gpu);

    Pose air = {0};
    for (size_t i = 0; i < effect_param_count(type); i++) {
        air.params[i] = effect_param(type, i)->initial;
    }
    param_buffer_set(self->params, 0, &air);
    self->gpu[0] = (GpuOwner){
        .burn = BURN_RATE, .eddy = 1, .billow = 1, .gauge = 1, .speed = 1, .lift = 1, .squat = 1};
    self->end = 1;
    self->changed = true;
    return self;
}

void owners_free(Owners *owners) {
    param_buffer_free(owners->params);
    buffer_free(&owners->buffer);
    g_free(owners);
}

void owners_forget(Owners *owners, bool to_warm_up) {
    owners->warming = to_warm_up;
    memset(owners->slots, 0, sizeof owners->slots);
}

void owners_begin(Owners *owners, const View *view, const StagePose *stage, float dt) {
    owners->view = *view;
    owners->to_stage = view_to_stage(&view->camera);
    owners->wind = glms_vec3_scale(vec3_of(stage->params[STAGE_WIND].v), WIND_SPEED);
    owners->dt = dt;
    owners->steps++;
    owners->changed = true;
}

/* The key's own number if it has one, or else the one that has been idle longest. */
static uint32_t find(const Owners *self, uint64_t key) {
    uint32_t best = 0;
    for (uint64_t probe = 0; probe < PROBES; probe++) {
        const uint32_t number = 1 + (uint32_t)((key + probe) % (OWNERS - 1));
        if (self->slots[number].key == key) {
            return number;
        }
        if (best == 0 || self->slots[number].seen < self->slots[best].seen) {
            best = number;
        }
    }
    return best;
}

static float seen_gauge(const Actor *actor, const View *view) {
    return glm_clamp(actor->instance.gauge * view_seen(view, actor->instance.centre).z, 0.02f,
                     1.5f);
}

/* `motion` is the blaze's own velocity, which drags its gas along. */
static GpuOwner describe(const Actor *actor, const View *view, vec3s motion) {
    const vec3s jet = vec3_of(actor_param(actor, BLAZE_JET).v);
    const Pose *pose = &actor->pose;
    const float gauge = seen_gauge(actor, view);
    const float surge = fire_surge(actor);
    const float legibility = actor_number(actor, BLAZE_LEGIBILITY);
    const float smoke = actor_number(actor, BLAZE_SMOKE);
    const float height = actor_number(actor, FIRE_HEIGHT) * gauge * (0.3f + 0.7f * pose->alive);
    /* A jet mixes with cold air, and so keeps its course. */
    const float lift = 1 / (1 + glms_vec3_norm2(jet) / (LEVEL_JET * LEVEL_JET));
    const float bulk = bulk_of(&actor->instance);
    const float fuel = actor_number(actor, BLAZE_FUEL);
    /* Char shows a thick shape's form, so its flames need not keep to it. */
    const float loosed = LOOSED * bulk * fminf(fuel, 1);
    return (GpuOwner){
        .steer_point = vec3_of(pose->steer_point),
        .steer_strength = pose->steer_strength,
        .burn = BURN_RATE * (1 - 0.3f * surge) * sqrtf(lift / height),
        .eddy = 0.7f * sqrtf(gauge),
        .glow = pose->params[COMMON_INTENSITY].v[0] * (1 + 0.25f * surge),
        .billow = sqrtf(actor_number(actor, FIRE_HEIGHT) * gauge),
        .carry = glms_vec3_muladds(motion, 0.6f, jet),
        .hold = legibility * (2 + 10 * legibility) * (1 - loosed) + 12 * glms_vec3_norm(jet) +
                5 * glms_vec3_norm(motion),
        .wind = glms_vec3_scale(actor->draught, WIND_SPEED),
        .fuel = fuel,
        .gauge = gauge,
        .core = gauge * actor->instance.core / actor->instance.gauge,
        .stroke = stroke_of(&actor->instance, view),
        .bulk = bulk,
        .cling = actor->burn ? 1 : 0,
        .soot = smoke * smoke,
        .lift = lift,
        .fumes = actor_number(actor, BLAZE_FUMES),
        .legibility = legibility,
        .fill = actor_number(actor, FIRE_FILL),
        .squat = fuel > 0 ? 1 : BILLOWY,
        .albedo = 1,
    };
}

/* A blaze that starts out frozen has no gas to freeze, so it burns until its flames stand. One that
 * takes a slot in use gets no such start: among thousands, it would take it again at every step. */
static float speed_of(const Owners *self, OwnerSlot *slot, const Pose *pose, uint64_t key) {
    const float speed = pose->params[COMMON_SPEED].v[0];
    if (slot->key != key) {
        const bool vacant = slot->seen == 0 || slot->seen + 1 < self->steps;
        const bool slow = speed == 0 || (self->warming && speed < SLOW);
        slot->head_start = vacant && slow && key == pose->serial ? STAND_SECONDS : 0;
    }
    if (slot->head_start < self->dt / 2) {
        return speed;
    }
    slot->head_start -= pose->ignited < 1 && speed == 0 ? 0 : self->dt;
    return fmaxf(speed, 1);
}

/* The velocity of a point that was at `last` on the stage, where it is then put. */
static vec3s track(const Owners *self, vec3s *last, vec3s point, bool known) {
    const vec3s now = glms_mat4_mulv3(self->to_stage, point, 1);
    const vec3s way = camera_vector(&self->view.camera, glms_vec3_sub(now, *last));
    *last = now;
    /* The way back from view space is not exact, and frame rates must agree. */
    const float speed = glms_vec3_norm(way) / self->dt;
    return known && speed > 0.01f && speed < FASTEST_MOTION ? glms_vec3_divs(way, self->dt)
                                                            : glms_vec3_zero();
}

static uint32_t take(Owners *self, const Actor *actor, uint64_t key) {
    const uint32_t number = find(self, key);
    OwnerSlot *slot = &self->slots[number];
    GpuOwner *owner = &self->gpu[number];
    const bool known = slot->key == key;
    const bool steered = known && owner->steer_strength != 0;
    *owner =
        describe(actor, &self->view, track(self, &slot->centre, actor->instance.centre, known));
    owner->finger = track(self, &slot->finger, owner->steer_point, steered);
    owner->speed = speed_of(self, slot, &actor->pose, key);
    slot->churn = known ? slot->churn : actor->pose.phase;
    slot->churn += self->dt * owner->speed * sqrtf(CHURN_GAUGE / owner->gauge) *
                   (1 - CALMING * owner->legibility);
    owner->drift = noise_drift(NOISE_VELOCITY, slot->churn, actor->pose.salt);
    owner->slow_drift = noise_drift(SMOKE_NOISE_VELOCITY, actor->pose.phase, actor->pose.salt);
    slot->gas_life *= (float)known;
    slot->embers *= (float)known;
    slot->sinks = actor_number(actor, BLAZE_SMOKE_LIFT) < 0;
    const float faint = actor_number(actor, BLAZE_FUMES) > 0 ? FAINT_FUMES : FAINT_SMOKE;
    slot->billowing = glm_smoothstep(faint, 1.3f * faint, actor_number(actor, BLAZE_SMOKE));
    slot->puffs = known ? slot->puffs : noise_random(actor->pose.salt);
    slot->vortex = known ? slot->vortex : (Vortex){0};
    slot->key = key;
    slot->seen = self->steps;
    self->end = MAX(self->end, number + 1);
    param_buffer_set(self->params, number, &actor->pose);
    return number;
}

/* Notes that an owner has new gas. `source` has the centre and axes of where that comes from. */
static void renew(Owners *self, uint32_t number, const Actor *actor, Reach source) {
    const GpuOwner *owner = &self->gpu[number];
    OwnerSlot *slot = &self->slots[number];
    const float lifetime = actor_number(actor, BLAZE_SMOKE_LIFETIME);
    /* The richest fuel burns out within four times 1 / burn, and then its smoke has to clear. */
    const float life = 4 / owner->burn + lifetime;

    const float smoke = owner->soot > 0 ? lifetime : 0;
    const float length = owner->billow * owner->billow;
    const vec3s to_point = glms_vec3_sub(owner->steer_point, source.centre);
    const float pull = fminf(1.5f * length / (glms_vec3_norm(to_point) + 1e-3f), 1.2f) *
                       glm_clamp(owner->steer_strength, -1, 1);
    source.carry = glms_vec3_scale(glms_vec3_add(self->wind, owner->wind),
                                   fminf(1.5f / owner->burn + 0.2f * smoke, 1));
    source.carry = glms_vec3_muladds(owner->carry, 0.25f, source.carry);
    source.carry = glms_vec3_muladds(to_point, pull, source.carry);
    source.rise = fminf(length + 0.3f * smoke, 2);
    source.spread = 0.06f + fminf(0.15f * length, 0.3f) + fminf(0.045f * smoke, 0.45f);
    reach_update(&slot->reach, source, self->to_stage, slot->gas_life == 0,
                 fminf(self->dt * owner->speed / life, 1));
    slot->gas_life = fmaxf(slot->gas_life, life + self->dt * owner->speed);
    slot->clearing = 0.4f * lifetime;
}

/* A shape whose fuel is cut goes on smoking for a while. */
static void smoulder(Owners *self, uint32_t number, const Actor *actor) {
    GpuOwner *owner = &self->gpu[number];
    OwnerSlot *slot = &self->slots[number];
    const float alight = glm_smoothstep(0, 0.3f, owner->fuel);
    const float seconds = SMOULDER * actor_number(actor, BLAZE_SMOKE_LIFETIME);
    slot->embers = fmaxf(slot->embers - self->dt * owner->speed / seconds, alight);
    owner->fumes += owner->soot * (slot->embers - alight) * slot->embers;
}

/* A real fire sheds a ring of air from its rim at a rhythm that its width sets, which necks its
 * flames. The grid is too coarse to start that, so the fuel comes in puffs. A long fire has no one
 * rhythm, and a jet or a shape that is to be read has none. */
static void puff(Owners *self, uint32_t number, const Actor *actor) {
    GpuOwner *owner = &self->gpu[number];
    OwnerSlot *slot = &self->slots[number];
    const vec2s size = footprint_of(&actor->instance);
    const float width = fmaxf(fmaxf(size.x, size.y), NARROWEST_PUFF);
    slot->puffs += self->dt * owner->speed * PUFF_HERTZ / sqrtf(width);
    const double turns =
        slot->puffs + PUFF_WANDER * noise_wander(slot->puffs / 2, actor->pose.salt);
    const float depth = PUFF_DEPTH * glm_smoothstep(0.1f, 0.6f, fminf(size.x, size.y) / width) *
                        fminf(actor_number(actor, FIRE_TURBULENCE), 1) * owner->lift *
                        (1 - owner->legibility) * (1 - owner->cling);
    owner->fuel *= 1 + depth * (float)sin(2 * G_PI * turns);
}

uint32_t owners_take(Owners *owners, const Actor *actor) {
    const uint32_t number = take(owners, actor, actor->pose.serial);
    large_fire_adjust(&owners->gpu[number], actor);
    smoulder(owners, number, actor);
    puff(owners, number, actor);
    if (actor_number(actor, BLAZE_FUEL) > 0 || actor_number(actor, BLAZE_FUMES) > 0) {
        const ShapeInstance *instance = &actor->instance;
        Reach source = {.centre = box_middle(instance->bounds), .axes = instance->to_stage};
        for (int axis = 0; axis < 3; axis++) {
            source.axes.col[axis] =
                glms_vec3_scale(source.axes.col[axis], box_size(instance->local).raw[axis] / 2);
        }
        renew(owners, number, actor, source);
    }
    return number;
}

/* A fireball is as big from a candle as from a bonfire, so its gas has an owner apart. */
uint32_t owners_take_fireball(Owners *owners, const Actor *actor, const Fireball *ball) {
    const uint32_t number =
        take(owners, actor, ~(actor->pose.serial * FIREBALLS_MAX + ball->number));
    GpuOwner *gas = &owners->gpu[number];
    const float radius = ball->radius * view_seen(&owners->view, ball->at).z;
    gas->burn = FIREBALL_BURN / sqrtf(sqrtf(ball->strength));
    gas->gauge = gas->core = glm_clamp(radius, 0.02f, 1.5f);
    gas->eddy = gas->billow = 1.5f * sqrtf(gas->gauge);
    gas->carry = (vec3s){{0, FIREBALL_THROW, 0}};
    gas->hold = FIREBALL_HOLD;
    gas->fuel = ball->age < FIREBALL_SWELLING ? 2 : ball->age < STEM_ALIGHT ? STEM_FUEL : 0;
    gas->swell = FIREBALL_GROWTH * fmaxf(1 - ball->age / FIREBALL_SWELLING, STEM_SWELL);
    gas->fumes = ball->age < FIREBALL_SWELLING ? 0 : STEM_FUMES;
    gas->glow *= FIREBALL_GLOW + FIREBALL_FLASH * fmaxf(1 - ball->age / FIREBALL_SWELLING, 0);
    gas->legibility = 0;
    gas->squat = BILLOWY;
    gas->albedo = FIREBALL_ALBEDO;
    gas->lift = FIREBALL_LIFT;
    OwnerSlot *slot = &owners->slots[number];
    slot->billowing = 1;
    if (ball->age < FIREBALL_SWELLING) {
        slot->vortex = vortex_about(glms_mat4_mulv3(owners->to_stage, ball->at, 1),
                                    ball->radius / owners->view.camera.zoom);
    }
    gas->soot = FIREBALL_SOOT * sqrtf(actor_number(actor, BLAZE_SMOKE));
    renew(owners, number, actor,
          (Reach){.centre = ball->at,
                  .axes = glms_mat3_scale(glms_mat3_identity(), 2 * ball->radius)});
    return number;
}

const GpuOwner *owners_get(const Owners *owners, uint32_t number) {
    return &owners->gpu[number];
}

/* A fireball rolls once it has swollen, and for long after it is last fed. */
static void roll(const Owners *self, OwnerSlot *slot, GpuOwner *owner) {
    if (slot->vortex.size > 0 && owner->swell <= FIREBALL_GROWTH * STEM_SWELL) {
        const vec3s wind = glms_vec3_add(self->wind, owner->wind);
        vortex_advance(&slot->vortex, glms_mat4_mulv3(self->to_stage, wind, 0),
                       self->dt * owner->speed);
        owner->vortex = vortex_seen(&slot->vortex, &self->view.camera);
    }
}

GasLeft owners_end(Owners *owners, bool obstructed) {
    GasLeft left = {.depths = DEPTHS_NONE};
    for (uint32_t number = 1; number < owners->end; number++) {
        OwnerSlot *slot = &owners->slots[number];
        GpuOwner *owner = &owners->gpu[number];
        if (slot->seen != owners->steps) {
            /* Nobody can thaw the gas of a blaze that was removed while frozen. */
            owner->speed = fmaxf(owner->speed, 0.5f);
            owner->steer_strength = 0;
        }
        slot->gas_life = fmaxf(slot->gas_life - owners->dt * owner->speed, 0);
        owner->lingering = glm_smoothstep(0, slot->clearing + 1e-3f, slot->gas_life);
        if (slot->gas_life > 0) {
            roll(owners, slot, owner);
            left.any = true;
            left.sinks |= slot->sinks;
            left.dense |= owner->soot > THIN_SMOKE;
            const float billowing = owner->lingering * slot->billowing;
            left.billowing = fmaxf(left.billowing, billowing);
            left.billow_speed = fmaxf(left.billow_speed, billowing > 0 ? owner->speed : 0);
            left.depths = reach_depths(&slot->reach, left.depths, &owners->view,
                                       obstructed ? ROUND_OBSTACLES : 0);
        }
    }
    owners->warming = false;
    return left;
}

void owners_bind(Owners *owners) {
    if (owners->changed) {
        param_buffer_upload(owners->params, owners->end);
        buffer_write(&owners->buffer, 0, owners->gpu, owners->end * sizeof(GpuOwner));
    }
    owners->changed = false;
    param_buffer_bind(owners->params);
    buffer_bind(&owners->buffer);
}
