/* A camera's view of a made-up room: a patterned wall, a window, noise, and a visitor. */
#pragma once

#include "signals/chunk.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    int width, height;
    float light[3]; /* what the room's colours are multiplied by; the window's are not */
    float sun;      /* levels that are added at the left side, and less toward the right */
    int noise;      /* levels either way */
    bool visited;
    float visitor_x; /* as a share of the width */
    uint8_t *rgba;
    uint32_t chance;
} Room;

Room room_new(int width, int height);
void room_clear(Room *room);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Room, room_clear)

/* Whether that pixel, counted from the top left, is of the visitor. */
bool room_is_visitor(const Room *room, int x, int y);

/* It lasts until the next. */
Chunk room_film(Room *room, Time at);
