// For shaders run by gpu_dispatch_over(). They do so little for a texel that, in smaller groups,
// starting the groups would take most of the time.

layout(local_size_x = 16, local_size_y = 16) in;
