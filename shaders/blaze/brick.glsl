// For shaders that run over the live bricks: which fine cell this is.
#include "blaze/grid.glsl"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 2) in;

struct FineCell {
    ivec3 at;
    ivec3 within; // its brick
    bool live;    // if not, it must be given zeros
};

// False for a thread past the end of the list.
bool this_fine_cell(out FineCell fine) {
    uint index = gl_WorkGroupID.x * BRICK_ROWS + gl_WorkGroupID.y;
    uint word = work[uint(tile_counts().x * tile_counts().y) + min(index, counts.brick_count - 1u)];
    // The dispatch may leave out the front and back of a brick.
    uint skipped = (uint(BRICK) - gl_NumWorkGroups.z * gl_WorkGroupSize.z) / 2u;
    fine.within = ivec3(gl_LocalInvocationID.xy, gl_GlobalInvocationID.z + skipped);
    fine.at = unpack_place(word) * BRICK + fine.within;
    fine.live = is_inner(fine.at) && (word & WORK_LIVE) != 0u;
    return index < counts.brick_count;
}
