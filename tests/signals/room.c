#include "room.h"

Room room_new(int width, int height) {
    return (Room){
        width,      height, {1, 1, 1}, .noise = 4, .rgba = g_malloc_n(width, 4 * (size_t)height),
        .chance = 1};
}

void room_clear(Room *room) {
    g_free(room->rgba);
}

/* A head on a body, which stands on the foot of the picture. */
bool room_is_visitor(const Room *room, int x, int y) {
    const float across = ((float)x - room->visitor_x * (float)room->width) / (float)room->height;
    const float down = (float)y / (float)room->height;
    return room->visited && (across * across + (down - 0.35f) * (down - 0.35f) < 0.006f ||
                             (fabsf(across) < 0.13f && down > 0.42f));
}

static float level_at(const Room *room, int x, int y, int color) {
    static const float wall[3] = {150, 140, 120};
    static const float coat[3] = {40, 45, 70};
    if (room_is_visitor(room, x, y)) {
        return coat[color] * room->light[color];
    }
    if (x > room->width * 3 / 4 && y < room->height / 4) {
        return 250;
    }
    const float pattern = (x * 20 / room->width + y * 9 / room->height) % 2 ? 25 : 0;
    return (wall[color] + pattern) * room->light[color] +
           room->sun * (1 - (float)x / (float)room->width);
}

Chunk room_film(Room *room, Time at) {
    uint8_t *byte = room->rgba;
    for (int y = 0; y < room->height; y++) {
        for (int x = 0; x < room->width; x++) {
            for (int color = 0; color < 3; color++) {
                room->chance = room->chance * 1664525 + 1013904223;
                const int noise =
                    (int)((room->chance >> 16) * (2 * room->noise + 1) >> 16) - room->noise;
                const int level = (int)level_at(room, x, y, color) + noise;
                *byte++ = (uint8_t)CLAMP(level, 0, 255);
            }
            *byte++ = 255;
        }
    }
    return (Chunk){at, .rgba = room->rgba, .width = room->width, .height = room->height};
}
