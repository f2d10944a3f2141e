#include "blaze/sources.h"

#include "blaze/obstacles.h"

enum {
    SOURCES_MAX = SCENE_SLOTS * (1 + FIREBALLS_MAX)
};

struct Sources {
    ObstacleList obstacles;
    GpuSource sources[SOURCES_MAX]; /* their boxes are in view space until they are placed */
    uint32_t count;
    GpuBuffer buffer;
};

Sources *sources_new(void) {
    Sources *self = g_new0(Sources, 1);
    self->buffer = buffer_new(BUFFER_ITEMS, sizeof self->obstacles.gpu + sizeof self->sources);
    return self;
}

void sources_free(Sources *sources) {
    buffer_free(&sources->buffer);
    g_free(sources);
}

static void add_fireballs(Sources *self, Owners *owners, const Actor *actor, Time now) {
    Fireball balls[FIREBALLS_MAX];
    const int count = fireballs_of(actor, now, FIREBALL_FEEDING, balls);
    for (const Fireball *ball = balls; ball < balls + count; ball++) {
        const float radius = fireball_source_radius(ball);
        const Box box = box_about(ball->at, glms_vec3_broadcast(FIREBALL_LUMPS * radius));
        self->sources[self->count++] =
            (GpuSource){.low = box.low,
                        .high = box.high,
                        .instance = FIREBALL,
                        .owner = owners_take_fireball(owners, actor, ball),
                        .ball = glms_vec4(ball->at, radius)};
    }
}

/* A sheet flames all over, and a log in patches. */
static void confine_to_burn(GpuSource *source, const BurnState *burn, bool flames) {
    const Primitive *shape = &burn->fuel.bed->primitive;
    source->part = flames ? FEEDS_FLAMING : FEEDS_STEAMING;
    source->burn = (uint32_t)burn->tile;
    source->patchy =
        0.3f + 0.95f * glm_smoothstep(0.03f, 0.08f, shape->core * shape->transform.scale);
}

Feeding sources_gather(Sources *sources, Owners *owners, const View *view,
                       const Actor *const *actors, size_t count, Time now) {
    Feeding feeding = {0};
    sources->count = 0;
    for (size_t i = 0; i < count; i++) {
        const Actor *actor = actors[i];
        const uint32_t owner = owners_take(owners, actor);
        add_fireballs(sources, owners, actor, now);
        const GpuOwner *gas = owners_get(owners, owner);
        if (gas->fuel == 0 && gas->fumes == 0) {
            continue;
        }
        const Box box = actor->instance.bounds;
        GpuSource *source = &sources->sources[sources->count++];
        *source = (GpuSource){
            .low = box.low, .high = box.high, .instance = actor->instance.index, .owner = owner};
        if (actor->burn) {
            confine_to_burn(source, actor->burn, gas->fuel > 0);
        }
        feeding.fastest = fmaxf(feeding.fastest, glms_vec3_norm(gas->carry) * gas->speed);
        if (actor->pose.params[COMMON_SPEED].v[0] == 0) {
            const Box seen = view_seen_box(view, box);
            feeding.frozen_reach = fmaxf(feeding.frozen_reach, fmaxf(-seen.low.x, seen.high.x));
        }
    }
    feeding.count = sources->count;
    return feeding;
}

uint32_t sources_place(Sources *sources, const Grid *grid, const View *view, Obstacles obstacles,
                       float dt) {
    const mat4s to_cells = grid_from_view(grid, &view->camera);
    for (GpuSource *source = sources->sources; source < sources->sources + sources->count;
         source++) {
        const Box cells = grid_box(to_cells, view, (Box){source->low, source->high});
        source->low = cells.low;
        source->high = cells.high;
        source->high.y += RAGGED_CELLS / 2;
        source->high.z += source->part == FEEDS_WHOLE ? 0 : FORWARD;
    }
    ObstacleList *list = &sources->obstacles;
    obstacles_place(list, obstacles, grid, view, dt);
    buffer_write(&sources->buffer, 0, list->gpu, list->count * sizeof(GpuObstacle));
    buffer_write(&sources->buffer, sizeof list->gpu, sources->sources,
                 sources->count * sizeof(GpuSource));
    return list->count;
}

static uint64_t digest_with(uint64_t digest, uint32_t number, vec3s low, vec3s high) {
    static const uint64_t PRIME = 0x100000001b3;
    static const float PARTS = 8; /* of a cell */
    digest = (digest + number + 1) * PRIME;
    for (int axis = 0; axis < 3; axis++) {
        digest = (digest + (uint64_t)llroundf(PARTS * low.raw[axis])) * PRIME;
        digest = (digest + (uint64_t)llroundf(PARTS * high.raw[axis])) * PRIME;
    }
    return digest;
}

uint64_t sources_layout(const Sources *sources) {
    uint64_t digest = 1;
    for (uint32_t i = 0; i < sources->count; i++) {
        const GpuSource *source = &sources->sources[i];
        digest = digest_with(digest, source->owner, source->low, source->high);
    }
    for (uint32_t i = 0; i < sources->obstacles.count; i++) {
        const GpuObstacle *obstacle = &sources->obstacles.gpu[i];
        digest = digest_with(digest, OWNERS, obstacle->low, obstacle->high);
    }
    return digest;
}

void sources_bind(const Sources *sources) {
    buffer_bind(&sources->buffer);
}
