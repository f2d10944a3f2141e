#include "render/frame/followers.h"

static void copy_as(const EffectType *type, const Actor *leader, Actor *follower) {
    *follower = *leader;
    follower->pose.type = type;
    follower->pose.rest = 0;
    for (size_t row = 0; row < type->own.count; row++) {
        follower->pose.params[COMMON_COUNT + row] = type->own.rows[row].initial;
    }
}

size_t followers_of(const Actor *leader, const EffectList *effects, const EffectType *only,
                    const StagePose *stage, Actor followers[FOLLOWERS_MAX]) {
    Exhaust exhaust = {0};
    for (size_t i = 0; i < effects->count; i++) {
        const Effect *effect = effects->effects[i];
        if (&effect->type == leader->pose.type && effect->exhaust) {
            exhaust = effect->exhaust(leader);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < effects->count; i++) {
        const Effect *effect = effects->effects[i];
        const bool asked = effect->follow && (!only || only == &effect->type);
        const int parts = asked ? effect->follows(leader, &exhaust) : 0;
        for (int part = 0; part < parts && count < FOLLOWERS_MAX; part++) {
            copy_as(&effect->type, leader, &followers[count]);
            followers[count].is_follower = true;
            effect->follow(&followers[count++], part, &exhaust, stage);
        }
    }
    return count;
}
