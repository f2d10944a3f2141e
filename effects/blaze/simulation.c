#include "blaze/simulation.h"

#include "render/frame/draw_list.h"
#include "render/frame/noise.h"

/* A frame simulates at most this much; when frames take longer, the fire slows down. */
static const double CATCH_UP_SECONDS = 0.1;

/* A step in which a jet would go further than this, in stage units, is split into parts. */
static const float STRIDE_MAX = 0.15f;
static const float PARTS_MAX = 3;

/* A camera that has slid this many margins over the grid has been cut, and not moved. */
static const float CUT = 4;

/* How long a billow is carried with the smoke before it is renewed. */
static const double BILLOW_SECONDS = 0.6;

static const vec3s SWIRL_VELOCITY = {{0.37f, 2.4f, 0.53f}};

void simulation_init(Simulation *self, const EffectSetup *setup, GError **error) {
    self->setup = *setup;
    self->jumps = setup->jumps;
    self->owners = owners_new(setup->type);
    self->sources = sources_new();
    self->fluid = fluid_new(setup->type, error);
}

void simulation_resize(Simulation *self, float aspect, GError **error) {
    if (aspect == self->aspect) {
        return;
    }
    /* Frozen gas would never spread to what has come into view. */
    if (aspect > self->aspect && self->frozen_reach > self->aspect) {
        self->cold = STAND_SECONDS;
    }
    self->aspect = aspect;
    if (self->grid && self->grid != &self->outgrown) {
        self->outgrown = *self->grid;
        *self->grid = (Grid){0};
        self->grid = &self->outgrown;
    }
    for (Quality tier = self->setup.lowest; tier <= self->setup.highest && !*error; tier++) {
        grid_free(&self->grids[tier]);
        self->grids[tier] = grid_new(tier, aspect);
        if (gpu_allocated(self->setup.type->name, error)) {
            grid_zero(&self->grids[tier]);
        }
        if (!*error && !self->setup.sparing) {
            grid_add_billows(&self->grids[tier], error);
        }
    }
}

void simulation_clear(Simulation *self) {
    for (int tier = 0; tier < QUALITY_TIERS; tier++) {
        grid_free(&self->grids[tier]);
    }
    grid_free(&self->outgrown);
    sources_free(self->sources);
    owners_free(self->owners);
}

static void put_out(Simulation *self, bool to_warm_up) {
    if (self->grid) {
        grid_zero(g_steal_pointer(&self->grid));
    }
    grid_free(&self->outgrown);
    owners_forget(self->owners, to_warm_up);
    self->steps = 0;
    self->elapsed = self->billows = self->frozen_reach = 0;
}

void simulation_restart(Simulation *self) {
    put_out(self, false);
    self->epoch = self->reached = 0;
    self->cold = 0;
    self->jumps = 0;
}

static Time step_time(const Simulation *self, const Grid *grid, int64_t step) {
    return self->epoch + step * TIME_SECOND / grid->steps_per_second;
}

/* Lays the grid over the gas and the picture, if it no longer fits them. */
static void fit_grid(Simulation *self, Grid *grid, const Camera *camera, Depths wanted,
                     Timer *timer) {
    const float least = grid_least_depth(grid);
    const Frustum fitted = frustum_about(camera, wanted, least);
    if (!self->grid) {
        grid->frustum = fitted;
        self->parts_taken = 0;
    } else if (frustum_slip(&grid->frustum, camera, self->aspect) > 1 ||
               frustum_misses(&grid->frustum, wanted, least)) {
        fluid_adopt(&self->fluid, grid, &fitted, grid, timer);
    }
    self->grid = grid;
}

/* A morph, metaballs and a camera's picture can change within the same box. */
static bool are_rigid(const Actor *const *actors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (actors[i]->instance.cost >= INSTANCE_GENERAL ||
            actors[i]->pose.shapes[0].shape->kind == SHAPE_VIDEO) {
            return false;
        }
    }
    return true;
}

static void take_step(Simulation *self, Grid *grid, Frame *frame, DrawList *draw_list, Time now) {
    const float dt = 1 / (float)grid->steps_per_second;
    StagePose stage;
    View view = frame->view;
    view.camera = draw_list_camera(draw_list, frame->snapshot, now, &stage);
    size_t count = 0;
    draw_list_gather(draw_list, frame->snapshot, self->setup.type, now);
    draw_list_add_burning(draw_list, frame, self->setup.type, now);
    const Actor *const *actors = draw_list_of(draw_list, self->setup.type, &count);
    const int cost = actors_cost(actors, count);
    owners_begin(self->owners, &view, &stage, dt);
    const Feeding feeding = sources_gather(self->sources, self->owners, &view, actors, count, now);
    if (self->grid || feeding.count > 0) {
        draw_list_add_obstacles(draw_list, frame->snapshot, now);
    }
    const Obstacles obstacles = draw_list_obstacles(draw_list);
    const GasLeft gas = owners_end(self->owners, obstacles.count > 0);
    self->reached = now;
    self->cold -= dt;
    self->frozen_reach = feeding.frozen_reach;
    if (!gas.any && !self->grid) {
        return;
    }
    owners_bind(self->owners);
    sources_bind(self->sources);
    if (!gas.any) {
        fluid_wipe(&self->fluid, g_steal_pointer(&self->grid), frame->timer);
        self->elapsed = self->billows = 0;
        return;
    }
    fit_grid(self, grid, &view.camera, gas.depths, frame->timer);
    self->parts = (int)glm_clamp(ceilf(feeding.fastest * dt / STRIDE_MAX), 1, PARTS_MAX);

    const bool billows = gas.billowing > 0 && (gas.dense || !grid_has_thick_slices(grid)) &&
                         grid_allow_billows(grid);
    GridStep step = {.dt = dt / (float)self->parts,
                     .camera = &view.camera,
                     .wind = glms_vec3_scale(vec3_of(stage.params[STAGE_WIND].v), WIND_SPEED),
                     .source_count = feeding.count,
                     .obstacle_count = sources_place(self->sources, grid, &view, obstacles, dt),
                     .billowing = billows ? gas.billowing : 0,
                     .grounded = gas.sinks,
                     .keep = self->keep};
    if (are_rigid(actors, count) && are_rigid(obstacles.actors, obstacles.count)) {
        step.layout = sources_layout(self->sources);
    }
    for (int part = 0; part < self->parts; part++) {
        self->elapsed += step.dt;
        step.billows_before = self->billows;
        step.billows = self->billows += step.dt * gas.billow_speed / BILLOW_SECONDS;
        step.number = self->parts_taken++;
        step.swirl_drift = noise_drift(SWIRL_VELOCITY, self->elapsed, 0);
        fluid_step(&self->fluid, grid, &step,
                   MAX(cost, actors_cost(obstacles.actors, obstacles.count)), frame->timer);
    }
}

/* After a seek, or a long gap, the fire is put out and lit again far enough back for flames to
 * stand. A seek waits for its shapes, unless they take so long that the others stand anyway. */
static bool warm_up(Simulation *self, const Frame *frame, DrawList *draw_list) {
    const Time span = time_from_seconds(STAND_SECONDS);
    const bool stale = frame->resumed && frame->now - self->reached > span;
    if (stale || self->jumps != frame->snapshot->jumps) {
        self->jumps = frame->snapshot->jumps;
        self->cold = STAND_SECONDS;
    }
    if (self->cold <= 0) {
        return false;
    }
    const bool ready = draw_list_gather(draw_list, frame->snapshot, self->setup.type, frame->now);
    if (!ready && !stale) {
        return false;
    }
    put_out(self, true);
    self->cold = ready ? 0 : 2 * STAND_SECONDS;
    self->epoch = frame->now - span;
    return true;
}

/* Makes a step of that grid due in this frame. */
static void hasten(Simulation *self, const Grid *grid, Time now) {
    self->epoch = MIN(step_time(self, self->grid, self->steps),
                      now - TIME_SECOND / grid->steps_per_second - 1);
    self->steps = 0;
}

static void move_fire(Simulation *self, Grid *grid, const Frame *frame) {
    hasten(self, grid, frame->now); /* only a step makes the lists that drawing needs */
    owners_bind(self->owners);
    sources_bind(self->sources);
    fluid_adopt(&self->fluid, grid, &self->grid->frustum, self->grid, frame->timer);
    if (self->grid == &self->outgrown) {
        grid_free(&self->outgrown);
    } else {
        fluid_wipe(&self->fluid, self->grid, frame->timer);
    }
    self->grid = grid;
}

void simulation_advance(Simulation *self, Frame *frame, DrawList *draw_list) {
    const bool behind = warm_up(self, frame, draw_list) || frame->resumed;
    const double seconds = behind ? STAND_SECONDS : CATCH_UP_SECONDS;
    Grid *grid = &self->grids[frame->tier];
    if (self->grid && self->grid != grid) {
        move_fire(self, grid, frame);
    } else if (self->grid &&
               frustum_slip(&grid->frustum, &frame->view.camera, self->aspect) > CUT) {
        hasten(self, grid, frame->now);
    }
    /* Frame times are whole microseconds, so a step counts as due one early. */
    const int64_t due = (frame->now + 1 - self->epoch) * grid->steps_per_second / TIME_SECOND;
    const int64_t most = llround(seconds * grid->steps_per_second);
    self->steps = CLAMP(self->steps, due - most, due);
    const bool busy = due - self->steps > 1;
    while (self->steps < due) {
        take_step(self, grid, frame, draw_list, step_time(self, grid, ++self->steps));
        if (due - self->steps > 2 ? !slices_continue() : slices_abandoned()) {
            break;
        }
    }
    /* A frame with several steps leaves the last one's pressure to the next, which may have few. */
    if (self->grid && !busy) {
        fluid_settle(&self->fluid, self->grid, frame->timer);
    }
}

float simulation_since_step(const Simulation *self, Time now) {
    const double seconds = time_to_seconds(now - step_time(self, self->grid, self->steps));
    return (float)(seconds * self->grid->steps_per_second * self->parts);
}
