#include "blaze/following.h"

#include "blaze/params.h"

static const float HEIGHT = 2.2f;        /* in gauges */
static const float RICH_REACH = 0.4f;    /* in the solid's own units */
static const float VAPOUR_GAUGE = 0.45f; /* stage units */
static const float MARGIN = 0.06f;       /* stage units round what burns, for the gas to start in */

int following_count(const Actor *leader G_GNUC_UNUSED, const Exhaust *exhaust) {
    return exhaust->flames + (exhaust->vapour > 0);
}

/* Only this part of the shape is searched for fuel. */
static void confine(Actor *self, Box part, float gauge) {
    ShapeInstance *instance = &self->instance;
    instance->local = burn_local_box(self->burn, instance, part);
    instance->bounds = box_grow(burn_view_box(self->burn, instance, part), MARGIN);
    instance->gauge = gauge;
    instance->core = gauge / 4;
    instance->grain = 0;
}

static void be_flames(Actor *self, const Exhaust *exhaust) {
    const float own_reach = exhaust->reach / actor_scale(self);
    confine(self, self->burn->flaming, exhaust->reach / HEIGHT);
    actor_set_number(self, FIRE_HEIGHT, HEIGHT);
    /* Low flames are lean too, or those of a broad bed would merge into tall ones. */
    actor_set_number(self, BLAZE_FUEL, glm_clamp(own_reach / RICH_REACH, 0.45f, 1));
    actor_set_number(self, FIRE_FILL, 0.5f);
    actor_set_number(self, FIRE_BASE_HEIGHT, 0.02f);
    actor_set_number(self, BLAZE_SMOKE, exhaust->soot);
    actor_set_number(self, BLAZE_SMOKE_LIFETIME, 1 + 3 * exhaust->soot);
    const float grey = glm_lerp(0.55f, 0.34f, exhaust->soot);
    actor_set_param(self, BLAZE_SMOKE_COLOR, (Value){{grey, 0.96f * grey, 0.92f * grey}});
    actor_set_number(self, FIRE_TONGUES, 0.9f);
    self->pose.params[COMMON_INTENSITY].v[0] *=
        glm_lerp(0.8f, 2.1f, glm_smoothstep(0.2f, 0.65f, own_reach));
}

static void be_vapour(Actor *self, const Exhaust *exhaust) {
    actor_set_number(self, BLAZE_FUEL, 0);
    self->pose.params[COMMON_INTENSITY].v[0] *= 2.2f;
    if (self->burn) {
        confine(self, self->burn->hot, VAPOUR_GAUGE * actor_scale(self));
        /* Little smoke is made faint, and not scant, or it would not be warm enough to rise. */
        actor_set_number(self, BLAZE_FUMES, 0.8f + 1.2f * exhaust->vapour);
        actor_set_number(self, BLAZE_SMOKE, 0.18f * sqrtf(exhaust->vapour));
        actor_set_number(self, BLAZE_SMOKE_LIFT, 1.3f);
        actor_set_number(self, BLAZE_SMOKE_LIFETIME, 4.5f);
        actor_set_number(self, FIRE_HEIGHT, 4);
        actor_set_number(self, FIRE_TONGUES, 0.5f);
        actor_set_param(self, BLAZE_SMOKE_COLOR, (Value){{0.9f, 0.91f, 0.93f}});
        return;
    }
    /* A wick's thread rises straight before it curls. */
    actor_set_number(self, BLAZE_FUMES, 2 * exhaust->vapour);
    actor_set_number(self, BLAZE_SMOKE, 0.5f);
    actor_set_number(self, BLAZE_SMOKE_LIFT, 0.8f);
    actor_set_number(self, BLAZE_SMOKE_LIFETIME, 8);
    actor_set_number(self, FIRE_HEIGHT, 8);
    actor_set_number(self, FIRE_TONGUES, 0);
    actor_set_number(self, FIRE_DETAIL, 0.5f);
    actor_set_param(self, BLAZE_JET, (Value){{0, 0.5f}});
    actor_set_param(self, BLAZE_SMOKE_COLOR, (Value){{0.84f, 0.86f, 0.9f}});
    self->draught.y += 0.25f;
}

void following_adjust(Actor *self, int number, const Exhaust *exhaust,
                      const StagePose *stage G_GNUC_UNUSED) {
    const bool flames = exhaust->flames && number == 0;
    Pose *pose = &self->pose;
    pose->serial |= UINT64_C(1) << (flames ? 61 : 60); /* each has gas of its own */
    pose->burst_count = 0;
    pose->params[COMMON_INTENSITY].v[0] = fminf(pose->params[COMMON_INTENSITY].v[0], 1);
    actor_set_number(self, BLAZE_LEGIBILITY, 0);
    (flames ? be_flames : be_vapour)(self, exhaust);
}
