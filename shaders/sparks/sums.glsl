// The light of one layer's sparks, summed in fixed point so that the order makes no difference.
#include "sparks/shared.h"

layout(binding = 1, r32ui) uniform uimage2D reds;
layout(binding = 2, r32ui) uniform uimage2D greens;
layout(binding = 3, r32ui) uniform uimage2D blues;
// For each square of pixels, the stamp of the last layer that added to it. So many sparks that
// they would queue to write it have the stamp 0, which stands for every square.
layout(binding = 4, r32ui) uniform uimage2D touched;
layout(location = 6) uniform uint stamp;

const float SUM_STEPS = 1024.0; // to the unit of light
