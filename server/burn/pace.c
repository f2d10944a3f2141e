#include "burn/pace.h"

static const float LEAN = 1.2f;       /* of flames, sideways against upward, in a wind of 1 */
static const float FANNING = 2.5f;    /* how much faster a front runs with a wind of 1 */
static const float SLOWEST = 1e-6f;   /* of `speed` */
static const float COVERED = 2.5f;    /* slowness below the surface */
static const float FEWEST_ALIGHT = 2; /* cells across, or flames would hop from one to the next */

/* How far a flame reaches, against its height: along it, at a slant, and to its side. Among
 * letters it reaches as far every way, so that a title that is lit at one end burns to the other.
 */
static const float ALONG = 0.8f, ASLANT = 0.45f, ASIDE = 0.16f;

typedef struct {
    float cells;    /* across it */
    float strength; /* the most that it changes the logarithm of slowness by */
} Patchiness;

static const Patchiness patches[] = {{11, 0.55f}, {4, 0.5f}};

Transform pace_transform(const BurnConditions *conditions) {
    return transform_of((Value[SHAPE_PLACING_COUNT]){
        [COMMON_SCALE] = {{conditions->scale}}, [COMMON_ROTATION] = conditions->rotation});
}

vec3s flame_way(vec3s wind) {
    const vec3s way = glms_vec3_muladds(wind, LEAN, GLMS_YUP);
    return glms_vec3_norm(way) > 1e-3f ? glms_vec3_normalize(way) : GLMS_YUP;
}

/* Against sideways in still air, along a unit vector on the stage. Upward the front is half an
 * ellipse: were it to bulge more, a zigzag would outrun `spread`. */
static float haste(const BurnConditions *conditions, vec3s way) {
    const vec3s wind = vec3_of(conditions->wind.v);
    const float upward = glm_clamp_zo(way.y);
    const float downwind = glms_vec3_dot(way, wind);
    const float fanned = FANNING * glm_pow2(fmaxf(downwind, 0)) / (glms_vec3_norm(wind) + 1e-6f);
    const float climbing = 1 / sqrtf(1 - upward * upward + glm_pow2(upward / conditions->climb));
    return (climbing + fanned) / (1 + fmaxf(-downwind, 0));
}

static void lay_creeps(Pace *pace, const Bed *bed, const BurnConditions *conditions, mat3s turn) {
    Creep *creep = pace->creeps;
    for (int i = 0; i < 27; i++) {
        const int cells[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        const int stride = bed_stride(bed, i);
        const vec3s way =
            glms_vec3_mul((vec3s){{(float)cells[0], (float)cells[1], (float)cells[2]}}, bed->cell);
        const float speed = pace->rate * bed->pitch *
                            haste(conditions, glms_vec3_normalize(glms_mat3_mulv(turn, way)));
        if (stride != 0) {
            *creep++ = (Creep){stride, glms_vec3_norm(way) / speed};
        }
    }
}

static void lay_leaps(Pace *pace, const Bed *bed, const BurnConditions *conditions, mat3s turn) {
    const vec3s along = flame_way(vec3_of(conditions->wind.v));
    const vec3s across =
        glms_vec3_normalize(glms_vec3_cross(along, fabsf(along.z) < 0.9f ? GLMS_ZUP : GLMS_XUP));
    const vec3s sides[2] = {across, glms_vec3_cross(across, along)};
    const float pitches = conditions->flame_height / bed->pitch;
    for (int i = 0; i < PACE_LEAPS; i++) {
        const vec3s side = glms_vec3_scale(sides[i % 2], i / 2 % 2 ? 1 : -1);
        const vec3s way = i < 4   ? side
                          : i < 8 ? glms_vec3_normalize(glms_vec3_muladds(side, 0.7f, along))
                                  : along;
        const float reach = i >= 8 || bed->has_text ? ALONG : i >= 4 ? ASLANT : ASIDE;
        pace->leaps[i] = (Leap){
            glms_vec3_scale(glms_mat3_mulv(glms_mat3_transpose(turn), way), bed->pitch),
            (int)fminf(reach * pitches + 1, BURN_TILE), 1 / (pace->rate * haste(conditions, way))};
    }
}

Pace pace_of(const Bed *bed, const BurnConditions *conditions) {
    const float speed = fmaxf(conditions->speed, SLOWEST);
    Pace pace = {.rate = conditions->spread * speed / (conditions->scale * bed->pitch),
                 .ember_time = conditions->ember_time / speed};
    pace.burn_time = fmaxf(conditions->burn_time / speed, FEWEST_ALIGHT / pace.rate);
    const mat3s turn = pace_transform(conditions).turn;
    lay_creeps(&pace, bed, conditions, turn);
    lay_leaps(&pace, bed, conditions, turn);
    return pace;
}

uint32_t burn_hash(uint32_t seed) {
    seed = (seed ^ seed >> 16) * 0x7feb352dU;
    seed = (seed ^ seed >> 15) * 0x846ca68bU;
    return seed ^ seed >> 16;
}

/* From -1 to 1, for a point with no negative part. */
static float value_noise(vec3s at, uint32_t salt) {
    static const uint32_t strides[3] = {1, 1031, 1031 * 1033};
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        uint32_t seed = salt;
        float weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            const uint32_t far = corner >> axis & 1;
            const uint32_t whole = (uint32_t)at.raw[axis];
            const float share = at.raw[axis] - (float)whole;
            seed += (whole + far) * strides[axis];
            weight *= far ? share : 1 - share;
        }
        sum += weight * (2 * burn_chance(seed) - 1);
    }
    return sum;
}

float pace_slowness(const Bed *bed, const BedNode *node, uint32_t salt) {
    const vec3s at = glms_vec3_divs(glms_vec3_sub(node->at, bed->box.low), bed->pitch);
    float exponent = 0;
    for (uint32_t i = 0; i < G_N_ELEMENTS(patches); i++) {
        exponent += patches[i].strength *
                    value_noise(glms_vec3_divs(at, patches[i].cells), burn_hash(salt + i));
    }
    return expf(exponent) * (node->bare ? 1 : COVERED);
}
