#include "render/stillness.h"

#include "core/object.h"
#include "render/gl/program.h"
#include "sdf/metaballs.h"

enum {
    DIGEST_GROUP = 64
};

static const Time CHECK_PERIOD = TIME_SECOND;
static const uint64_t NO_PICTURE = UINT64_MAX;

Stillness stillness_new(GError **error) {
    return (Stillness){.program = program_build(&(ProgramDesc){.path = "post/digest.comp"}, error),
                       .sum = buffer_new(BUFFER_OWN, sizeof(uint32_t))};
}

void stillness_free(Stillness *self) {
    buffer_free(&self->sum);
}

/* FNV-1a. */
static uint64_t mixed(uint64_t hash, const void *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        hash = (hash ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static bool moves_with_phase(const Pose *pose, const EffectList *effects) {
    bool moves = true;
    for (size_t i = 0; i < effects->count; i++) {
        const Effect *effect = effects->effects[i];
        moves &= !(&effect->type == pose->type && effect->is_still && effect->is_still(pose));
    }
    for (int i = 0; i < pose->shape_count; i++) {
        moves |= metaballs_moving(pose->shapes[i].shape) > 0;
    }
    return moves;
}

/* A burn goes on where nobody sees it, and a camera may show something at any moment. */
static bool is_moving(const Pose *pose, const EffectList *effects) {
    bool moving = pose->object->burn.log != NULL;
    for (int i = 0; i < pose->shape_count; i++) {
        moving |= pose->shapes[i].shape->kind == SHAPE_VIDEO;
    }
    return moving || (pose->params[COMMON_SPEED].v[0] != 0 && moves_with_phase(pose, effects));
}

static uint64_t with_pose(uint64_t hash, const Pose *pose) {
    const float numbers[] = {
        pose->ignited,          pose->alive,
        pose->steer_strength,   pose->steer_point[0],
        pose->steer_point[1],   pose->steer_point[2],
        pose->shapes[0].weight, pose->wipe_count ? pose->wipes[0].progress : 0};
    hash = mixed(hash, numbers, sizeof numbers);
    return mixed(hash, pose->params, effect_param_count(pose->type) * sizeof(Value));
}

static uint64_t hash_of(const Snapshot *snapshot, const EffectList *effects, Time now) {
    uint64_t hash = mixed(1, &snapshot->rev, sizeof snapshot->rev);
    for (size_t i = 0; i < snapshot->count; i++) {
        Pose pose;
        object_pose(snapshot->objects[i], now, &pose);
        if (is_moving(&pose, effects)) {
            return 0;
        }
        hash = with_pose(hash, &pose);
    }
    StagePose stage;
    stage_pose(snapshot->stage, now, &stage);
    const float numbers[] = {stage.blackout, stage.master, stage.backdrop[0].weight};
    hash = mixed(mixed(hash, numbers, sizeof numbers), stage.params, sizeof stage.params);
    return snapshot->modulated ? 0 : hash;
}

bool stillness_holds(Stillness *self, const Snapshot *snapshot, const EffectList *effects,
                     Time now) {
    const uint64_t scene = hash_of(snapshot, effects, now);
    if (scene != self->scene) {
        self->scene = scene;
        self->check_at = now + CHECK_PERIOD;
        self->picture = NO_PICTURE;
        self->holds = false;
    }
    return self->holds;
}

void stillness_see(Stillness *self, const Texture *picture, Time now) {
    if (self->scene == 0 || self->holds || now < self->check_at) {
        return;
    }
    buffer_zero(&self->sum);
    program_use(self->program);
    texture_sample(picture, UNIT_OWN);
    gpu_dispatch(groups_of(picture->width, DIGEST_GROUP), 1, 1);
    uint32_t digest = 0;
    glGetBufferSubData(self->sum.target, 0, sizeof digest, &digest);
    self->holds = digest == self->picture;
    self->picture = digest;
    self->check_at = now + CHECK_PERIOD;
}
