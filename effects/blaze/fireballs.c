#include "blaze/fireballs.h"

#include "blaze/params.h"

static const float RADIUS = 0.38f; /* stage units, at strength 1 */
static const float STEM = 0.55f;   /* of that */
static const float FLASH_SECONDS = 1.1f;
static const float FLASH_POWER = 2.5f;
static const float CLIMB = 0.9f; /* stage units a second */

int fireballs_of(const Actor *actor, Time now, float seconds, Fireball found[FIREBALLS_MAX]) {
    const Pose *pose = &actor->pose;
    int count = 0;
    for (int i = -1; i < pose->burst_count; i++) {
        Fireball ball = {.at = actor->instance.centre,
                         .strength = actor_number(actor, BLAZE_CHARGE),
                         .age = (float)pose->phase};
        if (i >= 0) {
            const Burst *burst = &pose->bursts[i];
            ball.at = burst->placed ? vec3_of(burst->point) : ball.at;
            ball.number = 1 + burst->serial % BURSTS_MAX;
            ball.strength = burst->strength;
            ball.age = (float)time_to_seconds(now - burst->at);
        }
        ball.radius = RADIUS * sqrtf(ball.strength);
        if (ball.strength > 0 && ball.age >= 0 && ball.age <= seconds) {
            found[count++] = ball;
        }
    }
    return count;
}

float fireball_source_radius(const Fireball *ball) {
    if (ball->age < FIREBALL_SWELLING) {
        return ball->radius * (0.5f + 0.5f * ball->age / FIREBALL_SWELLING);
    }
    return ball->radius * STEM * (1.05f - ball->age / FIREBALL_FEEDING);
}

Light fireballs_light(const Actor *actor, Time now, Box box, float power) {
    Fireball balls[FIREBALLS_MAX];
    for (int i = fireballs_of(actor, now, FLASH_SECONDS, balls); i-- > 0;) {
        const Fireball *ball = &balls[i];
        const float left = 1 - ball->age / FLASH_SECONDS;
        const float flash = FLASH_POWER * sqrtf(ball->strength) * left * left *
                            fminf(ball->age / FIREBALL_SWELLING, 1) *
                            actor->pose.params[COMMON_INTENSITY].v[0];
        const Box own = box_about(glms_vec3_add(ball->at, (vec3s){{0, CLIMB * ball->age, 0}}),
                                  glms_vec3_broadcast(1.5f * ball->radius));
        power += flash;
        const float share = flash / (power + 1e-6f);
        box = (Box){glms_vec3_lerp(box.low, own.low, share),
                    glms_vec3_lerp(box.high, own.high, share)};
    }
    return fire_light(actor, box, power);
}
