#include "sparks/barriers.h"

#include "render/frame/trail.h"

/* Nearer than this, in units, an obstacle looms no larger. */
static const float NEAREST = 0.1f;

static Time mark_stride(void) {
    return time_from_seconds(BARRIER_MARK_SECONDS);
}

static Time mark_lag(const Frame *frame) {
    return (frame->now % mark_stride() + mark_stride()) % mark_stride();
}

/* Marks fall on fixed moments, so a spark meets the same obstacle in every frame. */
static void lay_trail(Barriers *self, Barrier *barrier, const Actor *actor, const Frame *frame) {
    const Time span = (TRAIL_TICKS - 2) * TRAIL_TICK;
    const size_t count = (size_t)(span / mark_stride());
    if (trail_is_empty(actor, frame, span) || self->mark_count + count > BARRIER_MARKS_MAX) {
        return;
    }
    barrier->first_mark = (uint32_t)self->mark_count;
    barrier->mark_count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) {
        const Time then = frame->now - mark_lag(frame) - (Time)i * mark_stride();
        self->marks[self->mark_count++] = glms_vec4(trail_offset(actor, frame, then), 0);
    }
}

static Barrier barrier_of(const Actor *actor) {
    const ShapeInstance *instance = &actor->instance;
    const float scale = actor_scale(actor);
    const vec3s middle = glms_vec3_add(
        instance->centre, glms_mat3_mulv(instance->to_stage, box_middle(instance->local)));
    Barrier barrier = {.half_size = glms_vec3_scale(box_size(instance->local), scale / 2),
                       .instance = instance->index,
                       .blocks = pose_blocks(&actor->pose),
                       .salt = actor->pose.salt};
    for (int i = 0; i < 3; i++) {
        const vec3s axis = glms_vec3_divs(instance->to_stage.col[i], scale);
        barrier.axes[i] = glms_vec4(axis, -glms_vec3_dot(axis, middle));
    }
    return barrier;
}

void barriers_gather(Barriers *barriers, const Frame *frame) {
    const Obstacles obstacles = frame->obstacles;
    barriers->count = obstacles.count;
    barriers->mark_count = 0;
    barriers->first_lag = (float)mark_lag(frame) / (float)mark_stride();
    barriers->cost = actors_cost(obstacles.actors, obstacles.count);
    for (size_t i = 0; i < obstacles.count; i++) {
        barriers->items[i] = barrier_of(obstacles.actors[i]);
        barriers->boxes[i] = obstacles.actors[i]->instance.bounds;
        lay_trail(barriers, &barriers->items[i], obstacles.actors[i], frame);
    }
}

/* In proportion to the solid angle that it takes, while that is small. */
static float looming(const Barriers *self, size_t index, Box source) {
    const Box box = self->boxes[index];
    const vec3s half = self->items[index].half_size;
    const vec3s apart =
        glms_vec3_maxv(glms_vec3_sub(box.low, source.high), glms_vec3_sub(source.low, box.high));
    const float gap_squared = glms_vec3_norm2(glms_vec3_maxv(apart, GLMS_VEC3_ZERO));
    return (half.x * half.y + half.y * half.z + half.z * half.x) /
           (gap_squared + NEAREST * NEAREST);
}

uint32_t barriers_choose(const Barriers *barriers, Box source, uint32_t chosen[HEEDED_MAX]) {
    float sizes[HEEDED_MAX];
    uint32_t count = 0;
    for (uint32_t index = 0; index < barriers->count; index++) {
        const float size = looming(barriers, index, source);
        if (count == HEEDED_MAX && size <= sizes[count - 1]) {
            continue;
        }
        count = MIN(count + 1, HEEDED_MAX);
        uint32_t place = count - 1;
        for (; place > 0 && sizes[place - 1] < size; place--) {
            sizes[place] = sizes[place - 1];
            chosen[place] = chosen[place - 1];
        }
        sizes[place] = size;
        chosen[place] = index;
    }
    return count;
}
