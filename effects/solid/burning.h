/* What a solid that burns gives off. Any thread. */
#pragma once

#include "render/frame/effect.h"

Exhaust burning_exhaust(const Actor *actor);

/* Of its flames and its embers together. False if it has neither. */
bool burning_light(const Actor *actor, const StagePose *stage, Light *light);

/* How much a draught brightens embers: 1 in still air. */
float burning_fanned(const Actor *actor, const StagePose *stage);
