/* An instance is an object's shape as it stands in one frame: morphed, placed on the stage, and lit
 * as far as the fire has spread. Shaders read it through lib/instance.glsl. Render thread only. */
#pragma once

#include "core/pose.h"
#include "core/video_feed.h"
#include "render/gl/program.h"
#include "render/shapes/blend.h"

enum {
    INSTANCE_BURNT = 2,  /* the cost of a single SDF that has a burn */
    INSTANCE_GENERAL = 3 /* as a cost or a count of SDFs, it calls for the shader that draws all */
};

/* Lengths are in stage units. */
typedef struct {
    uint32_t index; /* for the shaders' instance_at() */
    Box bounds;
    Box local;     /* the same, before the object's rotation, scale and position */
    vec3s centre;  /* the object's position, which need not be the middle of its shape */
    float core;    /* how deep its thick parts are, from surface to middle */
    float gauge;   /* the size by which its flames are measured */
    float spacing; /* between its lines; 0 for text and exact solids */
    float grain;   /* between its samples, over which to take a normal; 0 if it is exact */
    int sdf_count; /* the least INSTANCE_SDFS with which a shader can draw it */
    int cost;      /* of a distance to it: 1, INSTANCE_BURNT, or at least INSTANCE_GENERAL */

    mat3s to_stage; /* rotation and scale */
    SdfBlend blend;
    const GpuWipe *wipes;
    int wipe_count;
    float taper; /* 1 over the z, in `local`, at which the sides of a mask would meet; or 0 */
} ShapeInstance;

typedef struct InstanceList InstanceList;

InstanceList *instances_new(Feedback *feedback, VideoFeeds feeds);
void instances_free(InstanceList *instances);

/* Takes in the grids that the workers have finished. */
void instances_begin_frame(InstanceList *instances, Time now);

/* After that, takes in the cameras' latest frames. Returns whether the GPU had work. */
bool instances_take_video(InstanceList *instances);

/* Forgets the instances added so far. `framing` is for the masks among those to come. */
void instances_begin(InstanceList *instances, Framing framing);

/* Whether a shape can be drawn; if not, a worker is set to make it. */
bool instances_prepare(InstanceList *instances, const Shape *shape);

/* Whether no shape is being made, or made again. Until then a frame depends on the workers' speed.
 */
bool instances_settled(const InstanceList *instances);

/* False if there is nothing to show, because none of its shapes is ready or has any inside. */
bool instances_add(InstanceList *instances, const Pose *pose, ShapeInstance *instance);

/* All that the list held for an instance. */
typedef struct {
    GpuSdf sdf;
    GpuInstance gpu;
    BlendTarget target;
} KeptInstance;

/* Whether the instance of such a pose hangs on nothing else: on no grid, framing or phase. */
bool instance_can_be_kept(const Pose *pose);

/* Lets one outlast the list, for as long as `kept` stays where it is. */
void instances_keep(const InstanceList *instances, ShapeInstance *instance, KeptInstance *kept);
void instances_add_kept(InstanceList *instances, ShapeInstance *instance, const KeptInstance *kept);

/* Fills in the burn's `to_box`, and keeps it for shaders under the number of its tile. */
void instances_lay_burn(InstanceList *instances, ShapeInstance *instance, int tile, GpuBurn burn);

/* Sends the instances to the GPU and binds them. False if a shape was not ready. */
bool instances_finish(InstanceList *instances);

/* One of SDF_ANCHORS points spread through the instance, which glide along as it morphs. */
vec3s instance_anchor(const ShapeInstance *instance, int index);

/* How far a point is outside the part that a `from` lets show; very negative if there is none. */
float instance_wipe_gap(const ShapeInstance *instance, vec3s point);

/* One shader, built again for instances of a single SDF, since a software renderer runs the code
 * for morphs and metaballs even where there are none. */
typedef struct {
    GLuint simple, burnt, general;
} InstanceProgram;

InstanceProgram instance_program_build(const ProgramDesc *desc, GError **error);

/* The same, and once more for single SDFs with burns, which otherwise take the general program.
 * That doubles the speed of a shader which takes many distances. */
InstanceProgram instance_program_build_burnt(const ProgramDesc *desc, GError **error);

/* The cheapest that can draw instances of this cost. */
GLuint instance_program_for(const InstanceProgram *program, int cost);
