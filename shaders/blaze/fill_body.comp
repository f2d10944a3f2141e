// Puts the thin flame that clings to a shape in the volume.
#include "blaze/body.glsl"
#include "blaze/light.glsl"
#include "volume/fill.glsl"

const float OUTLINE_GLOW = 1.1; // in sheets, where it shows no streak

void main() {
    GpuBody body = bodies[item];
    vec3 point = voxel_middle();
    float gap = instance_distance(instance_at(body.instance), point);
    Hues colors = hues_at(view_to_cell(point).xy);
    float glow = 0.0;
    if (abs(gap) < 2.0 * volume.pitch)
        glow = max(shade(body, seen_ray(view_seen(point).xy)).x, 0.0);
    add_outline(body.presence * clamp(0.5 - 0.25 * gap / volume.pitch, 0.0, 1.0),
                light_of(colors, SKIN_SHARES * (OUTLINE_GLOW + 2.0 * glow)));
    // A ray meets two skins, which share what it shows.
    add_flame(light_among_others(colors, SKIN_SHARES * (0.5 * glow)) * skin_density(gap));
}
