#include "render/shapes/instance.h"

#include "core/snapshot.h"
#include "render/gl/gpu.h"
#include "render/shapes/video_fields.h"
#include "render/shapes/wipe.h"
#include "sdf/metaballs.h"

enum {
    SDFS_MAX = SCENE_SLOTS * MORPH_SHAPES_MAX,
    BALLS_TO_AN_SDF = 2, /* in what a distance costs */
    SDFS_FOR_TAPER = 2,  /* the shader for plain shapes is spared the division */
};

G_STATIC_ASSERT(WIPES_MAX >= 2 * SCENE_SLOTS && sizeof(GpuWipe) == WIPE_ROWS * sizeof(vec4s));

/* A mask that is very deep tapers less, so that its back is no more than this many times as wide.
 */
static const float FLARE_MAX = 2;

struct InstanceList {
    Feedback *feedback;
    Framing framing;
    SdfCache *grids;
    VideoFields *videos;
    BlendTarget targets[SDFS_MAX];
    vec4s balls[BALLS_MAX];
    GpuSdf sdfs[SDFS_MAX];
    GpuBurn burns[BURN_TILES];
    GpuWipe wipes[WIPES_MAX];
    GpuInstance instances[SCENE_SLOTS];
    uint32_t sdf_count, ball_count, burn_count, wipe_count, instance_count;
    SdfBlend last_blend;
    float last_swell; /* before its scale */
    bool complete;
    GpuBuffer sdf_buffer, instance_buffer;
};

InstanceList *instances_new(Feedback *feedback, VideoFeeds feeds) {
    InstanceList *self = g_new0(InstanceList, 1);
    self->feedback = feedback;
    self->grids = sdf_cache_new(feedback);
    self->videos = video_fields_new(feeds, self->grids, feedback);
    self->sdf_buffer = buffer_new(BUFFER_SDFS, sizeof self->balls + sizeof self->sdfs);
    self->instance_buffer = buffer_new(BUFFER_INSTANCES, sizeof self->burns + sizeof self->wipes +
                                                             sizeof self->instances);
    return self;
}

void instances_free(InstanceList *instances) {
    video_fields_free(instances->videos);
    sdf_cache_free(instances->grids);
    buffer_free(&instances->sdf_buffer);
    buffer_free(&instances->instance_buffer);
    g_free(instances);
}

void instances_begin_frame(InstanceList *instances, Time now) {
    sdf_cache_begin_frame(instances->grids, now);
}

bool instances_take_video(InstanceList *instances) {
    return video_fields_update(instances->videos);
}

void instances_begin(InstanceList *instances, Framing framing) {
    instances->framing = framing;
    instances->sdf_count = instances->ball_count = instances->instance_count = 0;
    instances->burn_count = instances->wipe_count = 0;
    instances->last_blend = (SdfBlend){0};
    instances->complete = true;
}

static bool find_grid(InstanceList *self, const Shape *shape, CachedGrid *stored) {
    *stored = (CachedGrid){.arrival = 1};
    const bool ready = shape->kind == SHAPE_VIDEO
                           ? video_fields_find(self->videos, shape, stored)
                           : !sdf_needs_grid(shape) || sdf_cache_find(self->grids, shape, stored);
    self->complete &= ready;
    return ready;
}

bool instances_prepare(InstanceList *instances, const Shape *shape) {
    CachedGrid stored;
    return find_grid(instances, shape, &stored);
}

bool instances_settled(const InstanceList *instances) {
    return sdf_cache_settled(instances->grids);
}

/* Takes the pose's shapes that are ready. One that was made late takes up its weight by degrees, so
 * that the morph does not jump. */
static int gather_targets(InstanceList *self, const Pose *pose, BlendTarget *targets) {
    int count = 0;
    bool blank = true;
    for (int i = 0; i < pose->shape_count; i++) {
        const Shape *shape = pose->shapes[i].shape;
        CachedGrid stored;
        if (!find_grid(self, shape, &stored)) {
            continue;
        }
        BlendTarget *target = &targets[count++];
        target->sdf = sdf_from_shape(shape, &stored);
        target->shape = shape;
        target->weight = pose->shapes[i].weight * glm_max(stored.arrival, 1e-4f);
        if (metaballs_moving(shape) > 0 && self->ball_count + shape->balls <= BALLS_MAX) {
            sdf_add_balls(&target->sdf, shape, pose->phase, pose->salt,
                          self->balls + self->ball_count);
            self->ball_count += shape->balls;
        }
        target->framed = sdf_fit_frame(&target->sdf, self->framing);
        if (target->framed) {
            feedback_note_framing(self->feedback, self->framing);
        }
        blank &= target->sdf.blank;
    }
    return blank ? 0 : count;
}

static void describe_grid(const Sdf *sdf, GpuSdf *gpu) {
    const SdfGrid *grid = sdf->primitive.grid;
    for (int axis = 0; axis < 3; axis++) {
        gpu->reach.raw[axis] = (float)(grid->size[axis] - 1) / 2;
    }
    gpu->density.x = 1 / grid->texel.x;
    gpu->density.y = 1 / grid->texel.y;
    gpu->density.z = grid->size[2] > 1 ? 1 / grid->texel.z : 0;
    gpu->middle.x = (float)sdf->corner[0] + gpu->reach.x + 0.5f;
    gpu->middle.y = (float)sdf->corner[1] + gpu->reach.y + 0.5f;
    gpu->columns = (float)grid->columns;
    gpu->margin = grid->margin / grid->texel.x;
    gpu->texel = grid->texel.x;
    gpu->range = grid->range;
    gpu->moves = grid->texels == NULL;
    gpu->slice_gap = grid->texel.z / grid->texel.x;
}

static GpuSdf describe_sdf(const InstanceList *self, const BlendTarget *target,
                           const Transform *object, vec4s taper) {
    static const float NOWHERE = -1e4f; /* the radius of a ball that is never met */
    const Sdf *sdf = &target->sdf;
    const Transform *own = &sdf->primitive.transform;
    GpuSdf gpu = {.half_size =
                      sdf->hollow ? glms_vec3_broadcast(NOWHERE) : sdf->primitive.half_size,
                  .kind = sdf->primitive.kind,
                  .gain = target->gain * own->scale * object->scale,
                  .rounding = sdf->primitive.rounding,
                  .columns = 1,
                  .first_ball = sdf->balls ? (uint32_t)(sdf->balls - self->balls) : 0,
                  .ball_count = sdf->ball_count};
    for (int axis = 0; axis < 3; axis++) {
        const vec3s in_sdf = glms_vec3_scale(own->turn.col[axis], 1 / own->scale);
        const vec3s row =
            glms_vec3_scale(glms_mat3_mulv(object->turn, glms_vec3_mul(in_sdf, target->squeeze)),
                            1 / object->scale);
        const float offset = glms_vec3_dot(in_sdf, glms_vec3_sub(target->shift, own->origin));
        gpu.to_own[axis] =
            glms_vec4_muladds(taper, offset, glms_vec4(row, -glms_vec3_dot(row, object->origin)));
    }
    if (sdf->primitive.grid) {
        describe_grid(sdf, &gpu);
    }
    return gpu;
}

/* A mask runs along the lines of sight, so that however deep it is, it covers the same pixels. */
static float taper_of(const SdfBlend *blend, Framing framing) {
    float taper = 0;
    for (const BlendTarget *target = blend->targets; target < blend->targets + blend->count;
         target++) {
        taper += target->framed ? target->weight / framing.distance : 0;
    }
    const float back = blend->box.low.z;
    return back < 0 ? glm_min(taper, (1 / FLARE_MAX - 1) / back) : taper;
}

static vec4s taper_plane(float taper, const Transform *object) {
    const vec3s slope = glms_vec3_scale(object->turn.col[2], -taper / object->scale);
    return glms_vec4(slope, 1 - glms_vec3_dot(slope, object->origin));
}

static vec3s tapered(vec3s point, float taper) {
    return glms_vec3_divs(point, 1 + taper * point.z);
}

static Box tapered_box(Box box, float taper) {
    const Box back = {tapered(box.low, taper),
                      tapered((vec3s){{box.high.x, box.high.y, box.low.z}}, taper)};
    const Box front = {tapered((vec3s){{box.low.x, box.low.y, box.high.z}}, taper),
                       tapered(box.high, taper)};
    return box_union(back, front);
}

vec3s instance_anchor(const ShapeInstance *instance, int index) {
    const vec3s anchor = tapered(blend_anchor(&instance->blend, index), instance->taper);
    return glms_vec3_add(instance->centre, glms_mat3_mulv(instance->to_stage, anchor));
}

float instance_wipe_gap(const ShapeInstance *instance, vec3s point) {
    const vec4s at = glms_vec4(point, 1);
    float gap = -FLT_MAX;
    for (int i = 0; i < instance->wipe_count; i++) {
        const GpuWipe *wipe = &instance->wipes[i];
        gap =
            fmaxf(gap, wipe_gap(*wipe, glms_vec4_dot(wipe->along, at), glms_vec4_dot(wipe->up, at),
                                glms_vec3_distance(point, glms_vec3(wipe->ball))));
    }
    return gap;
}

/* Ignition starts at the first anchor: the foot of an upright shape, the left end of a word. */
static void spread_fire(const ShapeInstance *instance, const Pose *pose, GpuInstance *gpu) {
    static const float EVERYWHERE = 1e9f;
    const bool wiped_in = pose->wipe_count > 0 && !pose->wipes[0].removes;
    gpu->front = EVERYWHERE;
    if (pose->ignited < 1 && !wiped_in) {
        gpu->spark = instance_anchor(instance, 0);
        const vec3s farthest = glms_vec3_maxv(glms_vec3_sub(instance->bounds.high, gpu->spark),
                                              glms_vec3_sub(gpu->spark, instance->bounds.low));
        gpu->front = pose->ignited * (glms_vec3_norm(farthest) + instance->core);
    }
    gpu->swell -= 1.3f * instance->core * (1 - pose->alive) * (1 - pose->alive);
}

static void add_wipes(InstanceList *self, const Pose *pose, const Transform *object,
                      ShapeInstance *instance) {
    self->instances[instance->index].wipes = 4 * self->wipe_count + (uint32_t)pose->wipe_count;
    instance->wipes = self->wipes + self->wipe_count;
    instance->wipe_count = pose->wipe_count;
    for (int i = 0; i < pose->wipe_count; i++) {
        self->wipes[self->wipe_count++] =
            wipe_of(&pose->wipes[i], &instance->blend, object, instance->bounds);
        instance->sdf_count = MAX(instance->sdf_count, INSTANCE_GENERAL);
        instance->cost = MAX(instance->cost, INSTANCE_GENERAL);
    }
}

void instances_lay_burn(InstanceList *instances, ShapeInstance *instance, int tile, GpuBurn burn) {
    const Box box = instance->blend.box;
    const vec4s taper = instances->instances[instance->index].taper;
    for (int axis = 0; axis < 3; axis++) {
        const vec3s way = instance->to_stage.col[axis];
        const float size = fmaxf(box_size(box).raw[axis], 1e-6f);
        const vec3s row = glms_vec3_divs(way, glms_vec3_norm2(way) * size);
        burn.to_box[axis] =
            glms_vec4_muladds(taper, -box.low.raw[axis] / size,
                              glms_vec4(row, -glms_vec3_dot(row, instance->centre)));
    }
    instances->burns[tile] = burn;
    instances->burn_count = MAX(instances->burn_count, (uint32_t)tile + 1);
    instance->cost = MAX(instance->cost, INSTANCE_BURNT);
}

bool instances_add(InstanceList *instances, const Pose *pose, ShapeInstance *instance) {
    BlendTarget *targets = instances->targets + instances->sdf_count;
    const int count = gather_targets(instances, pose, targets);
    if (count == 0) {
        return false;
    }

    const Transform object = transform_of(pose->params);
    *instance = (ShapeInstance){.index = instances->instance_count,
                                .centre = object.origin,
                                .sdf_count = count,
                                .to_stage = glms_mat3_scale(object.turn, object.scale),
                                .blend = blend_of(targets, count)};
    instance->taper = taper_of(&instance->blend, instances->framing);
    const vec4s taper = taper_plane(instance->taper, &object);
    for (int i = 0; i < count; i++) {
        const Sdf *sdf = &targets[i].sdf;
        GpuSdf *gpu = &instances->sdfs[instances->sdf_count + i];
        *gpu = describe_sdf(instances, &targets[i], &object, taper);
        instance->core += targets[i].gain * sdf->core * object.scale;
        instance->gauge += targets[i].weight * sdf->gauge * object.scale;
        instance->spacing += targets[i].weight * sdf_spacing(sdf) * object.scale;
        instance->grain += gpu->gain * gpu->texel;
        instance->cost += 1 + (int)gpu->ball_count / BALLS_TO_AN_SDF;
        instance->sdf_count = MAX(instance->sdf_count, sdf->balls ? INSTANCE_GENERAL : 0);
    }
    instance->sdf_count = MAX(instance->sdf_count, instance->taper > 0 ? SDFS_FOR_TAPER : 0);
    instance->cost = MAX(instance->cost, instance->sdf_count > 1 ? INSTANCE_GENERAL : 1);

    /* A crowd that one command morphs is alike, so an instance often has the swell of the one
     * before.
     */
    if (!blend_alike(&instance->blend, &instances->last_blend)) {
        instances->last_swell = blend_swell(&instance->blend);
    }
    instances->last_blend = instance->blend;
    const Box box = tapered_box(instance->blend.box, instance->taper);
    instance->local = box_grow(box, 2 * instances->last_swell);

    GpuInstance *gpu = &instances->instances[instances->instance_count++];
    *gpu = (GpuInstance){.taper = taper,
                         .first_sdf = instances->sdf_count,
                         .sdf_count = count,
                         .swell = instances->last_swell * object.scale};
    instance->bounds =
        box_grow(box_carry(box, instance->to_stage, instance->centre), 2 * gpu->swell);
    spread_fire(instance, pose, gpu);
    add_wipes(instances, pose, &object, instance);
    instances->sdf_count += count;
    return true;
}

bool instance_can_be_kept(const Pose *pose) {
    return pose->shape_count == 1 && pose->wipe_count == 0 &&
           primitive_is_solid(pose->shapes[0].shape);
}

void instances_keep(const InstanceList *instances, ShapeInstance *instance, KeptInstance *kept) {
    const GpuInstance *gpu = &instances->instances[instance->index];
    *kept = (KeptInstance){instances->sdfs[gpu->first_sdf], *gpu, instance->blend.targets[0]};
    instance->blend.targets = &kept->target;
}

void instances_add_kept(InstanceList *instances, ShapeInstance *instance,
                        const KeptInstance *kept) {
    instance->index = instances->instance_count++;
    instances->instances[instance->index] = kept->gpu;
    instances->instances[instance->index].first_sdf = instances->sdf_count;
    instances->sdfs[instances->sdf_count++] = kept->sdf;
}

bool instances_finish(InstanceList *instances) {
    buffer_write(&instances->sdf_buffer, 0, instances->balls,
                 instances->ball_count * sizeof(vec4s));
    buffer_write(&instances->sdf_buffer, sizeof instances->balls, instances->sdfs,
                 instances->sdf_count * sizeof(GpuSdf));
    buffer_write(&instances->instance_buffer, 0, instances->burns,
                 instances->burn_count * sizeof(GpuBurn));
    buffer_write(&instances->instance_buffer, sizeof instances->burns, instances->wipes,
                 instances->wipe_count * sizeof(GpuWipe));
    buffer_write(&instances->instance_buffer, sizeof instances->burns + sizeof instances->wipes,
                 instances->instances, instances->instance_count * sizeof(GpuInstance));
    return instances->complete;
}

static GLuint build_with(const ProgramDesc *desc, const char *defines, GError **error) {
    g_autofree char *all = g_strconcat(defines, desc->defines, NULL);
    return program_build(&(ProgramDesc){desc->path, all, desc->type}, error);
}

InstanceProgram instance_program_build(const ProgramDesc *desc, GError **error) {
    InstanceProgram program;
    program.simple = build_with(desc, "#define INSTANCE_SDFS 1\n", error);
    program.burnt = program.general = program_build(desc, error);
    return program;
}

InstanceProgram instance_program_build_burnt(const ProgramDesc *desc, GError **error) {
    InstanceProgram program = instance_program_build(desc, error);
    program.burnt = build_with(desc, "#define INSTANCE_SDFS 1\n#define BURNS 1\n", error);
    return program;
}

GLuint instance_program_for(const InstanceProgram *program, int cost) {
    return cost > INSTANCE_BURNT ? program->general : cost > 1 ? program->burnt : program->simple;
}
