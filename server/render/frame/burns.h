/* What has burnt of each solid that was lit, as of one frame: in sum, and as a tile of a texture
 * that shaders read through lib/burn.glsl. Render thread only. */
#pragma once

#include "burn/fuel.h"
#include "core/snapshot.h"
#include "render/shapes/instance.h"

/* Boxes are in the bed's coordinates, and areas in its square units, weighted by strength. */
typedef struct {
    Fuel fuel;
    int tile;
    Box flaming, hot; /* the second takes in steam */
    float flames, embers, steam;
    float charred, spent; /* the shares of it that have caught, and have turned to ash */
} BurnState;

typedef struct Burns Burns;

/* `feedback` may be NULL. */
Burns *burns_new(Feedback *feedback);
void burns_free(Burns *burns);
void burns_forget(Burns *burns);

/* Also sets workers to prepare what is flammable and not yet lit. False if a burn is not ready. */
bool burns_update(Burns *burns, const Snapshot *snapshot, Time now, bool wait);

/* NULL unless it has been lit, and is ready. */
const BurnState *burns_find(const Burns *burns, const Object *object);

/* Tells shaders where on an instance its burn lies. */
void burn_lay_over(const BurnState *burn, ShapeInstance *instance, InstanceList *instances);

/* From the bed's coordinates to the instance's `local` ones, and on to view space. */
Box burn_local_box(const BurnState *burn, const ShapeInstance *instance, Box box);
Box burn_view_box(const BurnState *burn, const ShapeInstance *instance, Box box);
