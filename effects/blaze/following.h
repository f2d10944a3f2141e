/* The blazes that follow other things: the flames of a solid that burns, and the steam and thin
 * smoke of what is doused or smoulders. These are an Effect's hooks. Any thread. */
#pragma once

#include "render/frame/effect.h"

int following_count(const Actor *leader, const Exhaust *exhaust);
void following_adjust(Actor *self, int number, const Exhaust *exhaust, const StagePose *stage);
