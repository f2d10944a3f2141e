// For shaders that run over every column of the grid: which column this is. It may lie outside.
#include "blaze/grid.glsl"
#include "lib/slices.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// `threads` is as grid_start_all_columns() was given.
ivec2 this_column(int threads) {
    uint number = group_number() / uint(threads);
    uint across = (uint(grid.cells.x) + gl_WorkGroupSize.x - 1u) / gl_WorkGroupSize.x;
    uvec2 group = uvec2(number % across, number / across);
    return ivec2(group * gl_WorkGroupSize.xy + gl_LocalInvocationID.xy);
}
