#include "render/figure.h"

#include "core/snapshot.h"
#include "form/metaballs.h"
#include "render/gpu.h"

enum {
    PARTS_MAX = SCENE_SLOTS * MORPH_SHAPES_MAX,
    BALLS_MAX = 1 << 16, /* as in lib/figure.glsl */
    BALLS_TO_A_PART = 2, /* in what a distance costs */
    PARTS_FOR_BALLS = 3, /* only a shader for any number of parts draws metaballs */
};

/* `Part` in lib/sdf.glsl. */
typedef struct {
    vec4s to_own[3]; /* from the stage: rows, each with its offset */
    vec3s half_size;
    uint32_t kind;
    vec3s density;
    float gain;
    vec3s reach;
    float rounding;
    float middle[2];
    float columns, margin;
    float texel, slice_gap;
    uint32_t first_ball, ball_count;
} GpuPart;

/* `Placing` in lib/figure.glsl. */
typedef struct {
    vec3s spark; /* where ignition starts */
    float front; /* how far from there it has spread */
    uint32_t first_part, part_count;
    float swell; /* added all round; negative as it dies down */
    float padding;
} GpuFigure;

struct Figures {
    LatticeStore *lattices;
    Share shares[PARTS_MAX];
    vec4s balls[BALLS_MAX];
    GpuPart parts[PARTS_MAX];
    GpuFigure figures[SCENE_SLOTS];
    uint32_t part_count, ball_count, figure_count;
    Mix last_mix;
    float last_swell; /* before its scale */
    bool complete;
    Buffer part_buffer, figure_buffer;
};

Figures *figures_new(void) {
    Figures *self = g_new0(Figures, 1);
    self->lattices = lattice_store_new();
    self->part_buffer = buffer_new(BUFFER_PARTS, sizeof self->balls + sizeof self->parts);
    self->figure_buffer = buffer_new(BUFFER_FIGURES, sizeof self->figures);
    return self;
}

void figures_free(Figures *figures) {
    lattice_store_free(figures->lattices);
    buffer_free(&figures->part_buffer);
    buffer_free(&figures->figure_buffer);
    g_free(figures);
}

void figures_begin_frame(Figures *figures, Time now) {
    lattice_store_begin_frame(figures->lattices, now);
}

void figures_begin(Figures *figures) {
    figures->part_count = figures->ball_count = figures->figure_count = 0;
    figures->last_mix = (Mix){0};
    figures->complete = true;
}

static bool find_lattice(Figures *self, const Shape *shape, StoredLattice *stored) {
    *stored = (StoredLattice){.arrival = 1};
    const bool ready =
        !part_needs_lattice(shape) || lattice_store_find(self->lattices, shape, stored);
    self->complete &= ready;
    return ready;
}

bool figures_prepare(Figures *figures, const Shape *shape) {
    StoredLattice stored;
    return find_lattice(figures, shape, &stored);
}

bool figures_settled(const Figures *figures) {
    return lattice_store_settled(figures->lattices);
}

/* Takes the pose's shapes that are ready. One that was made late takes up its weight by degrees, so
 * that the morph does not jump. */
static int gather_shares(Figures *self, const Pose *pose, Share *shares) {
    int count = 0;
    bool blank = true;
    for (int i = 0; i < pose->shape_count; i++) {
        const Shape *shape = pose->shapes[i].shape;
        StoredLattice stored;
        if (!find_lattice(self, shape, &stored)) {
            continue;
        }
        Share *share = &shares[count++];
        share->part = part_from_shape(shape, &stored);
        share->digest = shape->digest;
        share->weight = pose->shapes[i].weight * glm_max(stored.arrival, 1e-4f);
        if (metaballs_moving(shape) > 0 && self->ball_count + shape->balls <= BALLS_MAX) {
            part_add_balls(&share->part, shape, pose->phase, pose->salt,
                           self->balls + self->ball_count);
            self->ball_count += shape->balls;
        }
        blank &= share->part.blank;
    }
    return blank ? 0 : count;
}

static void describe_lattice(const Part *part, GpuPart *gpu) {
    const Lattice *lattice = part->piece.lattice;
    for (int axis = 0; axis < 3; axis++) {
        gpu->reach.raw[axis] = (float)(lattice->size[axis] - 1) / 2;
    }
    gpu->density.x = 1 / lattice->texel.x;
    gpu->density.y = 1 / lattice->texel.y;
    gpu->density.z = lattice->size[2] > 1 ? 1 / lattice->texel.z : 0;
    gpu->middle[0] = (float)part->corner[0] + gpu->reach.x + 0.5f;
    gpu->middle[1] = (float)part->corner[1] + gpu->reach.y + 0.5f;
    gpu->columns = (float)lattice->columns;
    gpu->margin = lattice->margin / lattice->texel.x;
    gpu->texel = lattice->texel.x;
    gpu->slice_gap = lattice->texel.z / lattice->texel.x;
}

static GpuPart describe_part(const Figures *self, const Share *share, const Stance *object) {
    static const float NOWHERE = -1e4f; /* the radius of a ball that is never met */
    const Part *part = &share->part;
    const Stance *own = &part->piece.stance;
    GpuPart gpu = {.half_size = part->hollow ? glms_vec3_broadcast(NOWHERE) : part->piece.half_size,
                   .kind = part->piece.kind,
                   .gain = share->gain * own->scale * object->scale,
                   .rounding = part->piece.rounding,
                   .columns = 1,
                   .first_ball = part->balls ? (uint32_t)(part->balls - self->balls) : 0,
                   .ball_count = part->ball_count};
    for (int axis = 0; axis < 3; axis++) {
        const vec3s in_part = glms_vec3_scale(own->turn.col[axis], 1 / own->scale);
        const vec3s row =
            glms_vec3_scale(glms_mat3_mulv(object->turn, glms_vec3_mul(in_part, share->squeeze)),
                            1 / object->scale);
        gpu.to_own[axis] =
            glms_vec4(row, glms_vec3_dot(in_part, glms_vec3_sub(share->shift, own->origin)) -
                               glms_vec3_dot(row, object->origin));
    }
    if (part->piece.lattice) {
        describe_lattice(part, &gpu);
    }
    return gpu;
}

vec3s figure_anchor(const Figure *figure, int index) {
    return glms_vec3_add(figure->centre,
                         glms_mat3_mulv(figure->to_stage, mix_anchor(&figure->mix, index)));
}

/* Ignition starts at the first anchor: the foot of an upright shape, the left end of a word. */
static void spread_fire(const Figure *figure, const Pose *pose, GpuFigure *gpu) {
    static const float EVERYWHERE = 1e9f;
    gpu->front = EVERYWHERE;
    if (pose->ignited < 1) {
        gpu->spark = figure_anchor(figure, 0);
        const vec3s farthest = glms_vec3_maxv(glms_vec3_sub(figure->bounds.high, gpu->spark),
                                              glms_vec3_sub(gpu->spark, figure->bounds.low));
        gpu->front = pose->ignited * (glms_vec3_norm(farthest) + figure->core);
    }
    gpu->swell -= 1.3f * figure->core * (1 - pose->alive) * (1 - pose->alive);
}

bool figures_add(Figures *figures, const Pose *pose, Figure *figure) {
    Share *shares = figures->shares + figures->part_count;
    const int count = gather_shares(figures, pose, shares);
    if (count == 0) {
        return false;
    }

    const Stance object = stance_of(pose->params);
    *figure = (Figure){.index = figures->figure_count,
                       .centre = object.origin,
                       .part_count = count,
                       .to_stage = glms_mat3_scale(object.turn, object.scale),
                       .mix = mix_of(shares, count)};
    for (int i = 0; i < count; i++) {
        const Part *part = &shares[i].part;
        GpuPart *gpu = &figures->parts[figures->part_count + i];
        *gpu = describe_part(figures, &shares[i], &object);
        figure->core += shares[i].gain * part->core * object.scale;
        figure->gauge += shares[i].weight * part->gauge * object.scale;
        figure->grain += gpu->gain * gpu->texel;
        figure->price += 1 + (int)gpu->ball_count / BALLS_TO_A_PART;
        figure->part_count = MAX(figure->part_count, part->balls ? PARTS_FOR_BALLS : 0);
    }
    figure->price = MAX(figure->price, figure->part_count);

    /* A crowd that one command morphs is alike, so a figure often has the swell of the one before.
     */
    if (!mix_alike(&figure->mix, &figures->last_mix)) {
        figures->last_swell = mix_swell(&figure->mix);
    }
    figures->last_mix = figure->mix;
    figure->local = box_grow(figure->mix.box, 2 * figures->last_swell);

    GpuFigure *gpu = &figures->figures[figures->figure_count++];
    *gpu = (GpuFigure){.first_part = figures->part_count,
                       .part_count = count,
                       .swell = figures->last_swell * object.scale};
    figure->bounds =
        box_grow(box_carry(figure->mix.box, figure->to_stage, figure->centre), 2 * gpu->swell);
    spread_fire(figure, pose, gpu);
    figures->part_count += count;
    return true;
}

bool figures_finish(Figures *figures) {
    buffer_write(&figures->part_buffer, 0, figures->balls, figures->ball_count * sizeof(vec4s));
    buffer_write(&figures->part_buffer, sizeof figures->balls, figures->parts,
                 figures->part_count * sizeof(GpuPart));
    buffer_write(&figures->figure_buffer, 0, figures->figures,
                 figures->figure_count * sizeof(GpuFigure));
    return figures->complete;
}
