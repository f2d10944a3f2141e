#include "render/frame/light_map.h"

#include "render/gl/program.h"

enum {
    MAP_WIDTH = 64,
    MAP_HEIGHT = 40,
    GROUP_SIDE = 8,
};

struct LightMap {
    GLuint program;
    Texture color, bearing;
    GpuBuffer buffer;
    MapLamp lamps[LAMPS_MAX];
};

LightMap *light_map_new(GError **error) {
    LightMap *self = g_new0(LightMap, 1);
    self->color = texture_new(GL_RGBA16F, MAP_WIDTH, MAP_HEIGHT, 0, GL_CLAMP_TO_EDGE);
    self->bearing = texture_new(GL_RGBA16F, MAP_WIDTH, MAP_HEIGHT, 0, GL_CLAMP_TO_EDGE);
    self->buffer = buffer_new(BUFFER_OWN, sizeof self->lamps);
    self->program = program_build(&(ProgramDesc){.path = "light/map.comp"}, error);
    return self;
}

void light_map_free(LightMap *map) {
    texture_free(&map->color);
    texture_free(&map->bearing);
    buffer_free(&map->buffer);
    g_free(map);
}

static MapLamp lamp_of(const Light *light, const View *view) {
    const vec3s middle = glms_vec3_center(light->box.low, light->box.high);
    const vec3s size = box_size(light->box);
    const vec3s seen = view_seen(view, middle);
    return (MapLamp){
        {{seen.x, seen.y}}, {{size.x / 2 * seen.z, size.y / 2 * seen.z}}, light->color, middle.z};
}

void light_map_update(LightMap *map, const Lights *lights, const View *view) {
    Light merged[LAMPS_MAX];
    const size_t count = lights_merge(lights, view, merged);
    for (size_t i = 0; i < count; i++) {
        map->lamps[i] = lamp_of(&merged[i], view);
    }
    buffer_write(&map->buffer, 0, map->lamps, count * sizeof(MapLamp));
    texture_image(&map->color, 1, GL_WRITE_ONLY);
    texture_image(&map->bearing, 2, GL_WRITE_ONLY);
    program_use(map->program);
    glUniform1i(0, (int)count);
    gpu_dispatch(MAP_WIDTH / GROUP_SIDE, MAP_HEIGHT / GROUP_SIDE, 1);
}

void light_map_bind(const LightMap *map) {
    texture_sample(&map->color, UNIT_OWN);
    texture_sample(&map->bearing, UNIT_OWN + 1);
}

const Texture *light_map_colors(const LightMap *map) {
    return &map->color;
}
