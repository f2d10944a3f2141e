#include "render/shapes/blend.h"

SdfBlend blend_of(BlendTarget *targets, int count) {
    if (count == 1) {
        targets->weight = targets->gain = 1;
        targets->squeeze = GLMS_VEC3_ONE;
        targets->shift = GLMS_VEC3_ZERO;
        return (SdfBlend){targets, 1, targets->sdf.box};
    }
    float total = 0;
    for (int i = 0; i < count; i++) {
        total += targets[i].weight;
    }
    Box box = {0};
    for (BlendTarget *target = targets; target < targets + count; target++) {
        target->weight /= total;
        box.low = glms_vec3_muladds(target->sdf.box.low, target->weight, box.low);
        box.high = glms_vec3_muladds(target->sdf.box.high, target->weight, box.high);
    }
    /* A tiny shape far from the origin may have a box of no size at all. */
    const vec3s size = glms_vec3_adds(box_size(box), 1e-6f);
    for (BlendTarget *target = targets; target < targets + count; target++) {
        const vec3s squeeze = glms_vec3_div(glms_vec3_adds(box_size(target->sdf.box), 1e-6f), size);
        target->squeeze = squeeze;
        target->shift =
            glms_vec3_sub(box_middle(target->sdf.box), glms_vec3_mul(box_middle(box), squeeze));
        target->gain = target->weight / cbrtf(squeeze.x * squeeze.y * squeeze.z);
    }
    return (SdfBlend){targets, count, box};
}

static vec3s anchor_of(const BlendTarget *target, int index) {
    return glms_vec3_div(glms_vec3_sub(sdf_anchor(&target->sdf, index), target->shift),
                         target->squeeze);
}

static float weighted_distance(const BlendTarget *target, vec3s point) {
    return target->gain *
           sdf_distance(&target->sdf, glms_vec3_muladd(point, target->squeeze, target->shift));
}

float blend_swell(const SdfBlend *blend) {
    float swell = 0;
    for (int own = 0; own < blend->count && blend->count > 1; own++) {
        for (int index = 0; index < SDF_ANCHORS; index++) {
            const vec3s anchor = anchor_of(&blend->targets[own], index);
            for (int other = 0; other < blend->count; other++) {
                const float weight = blend->targets[own].weight - (other == own ? 1.0f : 0.0f);
                swell += weight * weighted_distance(&blend->targets[other], anchor);
            }
        }
    }
    return fmaxf(swell / SDF_ANCHORS, 0);
}

bool blend_alike(const SdfBlend *a, const SdfBlend *b) {
    bool alike = a->count == b->count;
    for (int i = 0; alike && i < a->count; i++) {
        alike = shape_equal(a->targets[i].shape, b->targets[i].shape) &&
                a->targets[i].weight == b->targets[i].weight && a->targets[i].sdf.ball_count == 0;
    }
    return alike;
}

vec3s blend_anchor(const SdfBlend *blend, int index) {
    vec3s anchor = GLMS_VEC3_ZERO_INIT;
    for (const BlendTarget *target = blend->targets; target < blend->targets + blend->count;
         target++) {
        anchor = glms_vec3_muladds(anchor_of(target, index), target->weight, anchor);
    }
    return anchor;
}
