// The solids of this layer that a pixel shows, which hide what is behind them.

// In a layer with no solids it is one texel.
layout(binding = UNIT_PROPS) uniform sampler2D prop_depths;

// The nearest solid, and the one that shows past it where that is an edge or is fading.
struct Prop {
    float z;     // in view space; very negative if there is none
    float cover; // the share of the pixel
    float far_z;
    float far_cover;
};

Prop prop_at(ivec2 pixel) {
    vec4 texel = texelFetch(prop_depths, min(pixel, textureSize(prop_depths, 0) - 1), 0);
    return Prop(texel.y > 0.0 ? texel.x : -1e9, texel.y, texel.z, texel.w);
}

// The same for a texel of the shutter's sheet, which stands for `squash` rows.
Prop prop_over(ivec2 pixel, int squash) {
    Prop low = prop_at(pixel * ivec2(1, squash));
    Prop high = prop_at(pixel * ivec2(1, squash) + ivec2(0, squash - 1));
    Prop prop = high.z > low.z ? high : low;
    prop.cover = 0.5 * (low.cover + high.cover);
    return prop;
}

// The share that shows of a thing which reaches `half_depth` either way from `z`.
float prop_lets_through(Prop prop, float z, float half_depth) {
    vec2 behind = clamp(0.5 + 0.5 * (vec2(prop.z, prop.far_z) - z) / (half_depth + 1e-6), 0.0, 1.0);
    return (1.0 - prop.cover * behind.x) * (1.0 - prop.far_cover * behind.y);
}

// A march may stop here, since nothing behind shows.
float prop_hides_from(Prop prop) {
    return prop.cover >= 1.0 ? prop.z : prop.far_cover >= 1.0 ? prop.far_z : -1e9;
}

// For such a march, a cheaper share of a point that shows.
float prop_edge_lets_through(Prop prop, float z) {
    return z < prop.z ? 1.0 - prop.cover : 1.0;
}
