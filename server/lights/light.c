#include "lights/light.h"

#include <glib.h>

int light_footprint(const LightFixture *light) {
    int channels = 0;
    for (const char *emitter = light->layout; *emitter; emitter++) {
        channels += light_emitter_channels(light, *emitter);
    }
    return channels;
}

LightAddress light_address(const LightFixture *light, int point) {
    const int footprint = light_footprint(light);
    const int in_first = (LIGHT_UNIVERSE_CHANNELS + 1 - light->channel) / footprint;
    if (point < in_first) {
        return (LightAddress){light->universe, light->channel + point * footprint};
    }
    const int in_each = LIGHT_UNIVERSE_CHANNELS / footprint;
    const int later = point - in_first;
    return (LightAddress){light->universe + 1 + later / in_each, 1 + later % in_each * footprint};
}

static float share(int index, int count) {
    return count > 1 ? (float)index / (float)(count - 1) : 0.5f;
}

Probe light_probe(const LightFixture *light, int point) {
    const int run = light->vertical ? light->rows : light->columns;
    const int line = point / run;
    const int along = light->serpentine && line % 2 ? run - 1 - point % run : point % run;
    float across = share(light->vertical ? line : along, light->columns);
    float up = share(light->vertical ? along : line, light->rows);
    /* One row or one column is a strip, which may slant. */
    up = light->rows == 1 ? across : up;
    across = light->columns == 1 ? up : across;
    const float *from = light->from.v;
    const float *to = light->to.v;
    return (Probe){from[0] + across * (to[0] - from[0]), from[1] + up * (to[1] - from[1]),
                   light->radius};
}

float light_usual_radius(const LightFixture *light) {
    const float width = fabsf(light->to.v[0] - light->from.v[0]);
    const float height = fabsf(light->to.v[1] - light->from.v[1]);
    if (light_points(light) == 1) {
        return PROBE_USUAL_RADIUS;
    }
    if (light->rows == 1 || light->columns == 1) {
        return hypotf(width, height) / (float)(light_points(light) - 1) / 2;
    }
    return MAX(width / (float)(light->columns - 1), height / (float)(light->rows - 1)) / 2;
}
