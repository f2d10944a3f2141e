#include "render/frame/burns.h"

#include "render/gl/gpu.h"

#include <string.h>

enum {
    NO_TILE = -1,
    /* After a seek, the fronts catch up over several frames. */
    FRAME_EFFORT = 30 * EFFORT_MILLISECOND,
    FRAME_NODES = 100000 /* with more that change, a live frame's tiles are drawn in turn */
};

static const GLenum FORMAT = GL_RGBA16_SNORM;

typedef struct {
    uint64_t serial;
    BurnState state;
    uint64_t seen;        /* the update that it was last in */
    const BurnLog *drawn; /* once it has gone cold, what its tile shows */
    double drawn_at;
} BurnEntry;

typedef struct {
    int16_t scorch, wear, flame, heat; /* steam is a flame below 0 */
} BurnTexel;

struct Burns {
    Feedback *feedback;
    GHashTable *entries; /* by serial */
    BurnEntry *holders[BURN_TILES];
    uint64_t updates;
    int changing;     /* nodes, in the last update */
    Texture atlas;    /* made when it is first needed */
    Texture stand_in; /* until then; so like it that llvmpipe need not compile shaders anew */
    Time refused;     /* when there was last no memory for it; else 0 */
    BurnTexel by_node[BURN_TILE * BURN_TILE], tile[BURN_TILE][BURN_TILE];
};

static void free_entry(void *data) {
    g_autofree BurnEntry *entry = data;
    fuel_clear(&entry->state.fuel);
    burn_log_unref(entry->drawn);
}

Burns *burns_new(Feedback *feedback) {
    Burns *burns = g_new0(Burns, 1);
    burns->feedback = feedback;
    burns->stand_in = texture_new(FORMAT, 3, 3, 0, GL_CLAMP_TO_EDGE);
    burns->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_entry);
    return burns;
}

void burns_free(Burns *burns) {
    feedback_withdraw(burns->feedback, burns);
    g_hash_table_unref(burns->entries);
    texture_free(&burns->atlas);
    texture_free(&burns->stand_in);
    g_free(burns);
}

void burns_forget(Burns *burns) {
    g_hash_table_remove_all(burns->entries);
    for (int tile = 0; tile < BURN_TILES; tile++) {
        burns->holders[tile] = NULL;
    }
}

static bool has_atlas(Burns *self, Time now) {
    if (self->atlas.id || (self->refused && now - self->refused < RETRY_PERIOD)) {
        return self->atlas.id;
    }
    const int side = BURN_TILE * BURN_TILE_COLUMNS;
    self->atlas = texture_new(FORMAT, side, side, 0, GL_CLAMP_TO_EDGE);
    g_autoptr(GError) error = NULL;
    if (gpu_allocated("what has burnt", &error)) {
        feedback_withdraw(self->feedback, self);
    } else {
        feedback_report(self->feedback, self, "solids show unburnt: %s", error->message);
        texture_free(&self->atlas);
        self->refused = now;
    }
    return self->atlas.id;
}

/* False if it has one already. */
static bool take_tile(Burns *self, BurnEntry *entry) {
    for (int tile = 0; tile < BURN_TILES && entry->state.tile == NO_TILE; tile++) {
        if (!self->holders[tile]) {
            self->holders[tile] = entry;
            entry->state.tile = tile;
            return true;
        }
    }
    return false;
}

static int16_t packed(float value) {
    return (int16_t)(value * INT16_MAX);
}

static void pack(const BurnSpots *spots, int count, BurnTexel *texels) {
    for (int i = 0; i < count; i++) {
        texels[i] = (BurnTexel){packed(spots->scorch[i]), packed(spots->wear[i] / 2),
                                packed(spots->flame[i] - spots->steam[i]), packed(spots->heat[i])};
    }
}

/* Bounds on the middles of cells. Unlike three floats, four are compared at once. */
typedef struct {
    vec4 low, high;
} CellBounds;

G_STATIC_ASSERT(offsetof(BedNode, at) == 0 && sizeof(BedNode) >= sizeof(vec4));

static inline void extend(CellBounds *bounds, const BedNode *node) {
    vec4 at; /* its last is no place, and goes unread */
    memcpy(at, node, sizeof at);
    glm_vec4_minv(bounds->low, at, bounds->low);
    glm_vec4_maxv(bounds->high, at, bounds->high);
}

static Box with_cells(const Bed *bed, CellBounds middles) {
    return (Box){glms_vec3_sub(vec3_of(middles.low), bed->cell),
                 glms_vec3_add(vec3_of(middles.high), bed->cell)};
}

static void take_stock(Burns *self, BurnState *state) {
    const Bed *bed = state->fuel.bed;
    const float area = bed->pitch * bed->pitch;
    CellBounds hot = {{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}};
    CellBounds flaming = hot;
    float flames = 0, embers = 0, steam = 0, spent = 0;
    int caught = 0;
    for (int first = 0; first < bed->count; first += BURN_SPOTS_MAX) {
        const int count = MIN(bed->count - first, BURN_SPOTS_MAX);
        BurnSpots spots;
        front_spots(state->fuel.front, first, count, &spots);
        pack(&spots, count, self->by_node + first);
        for (int i = 0; i < count; i++) {
            const BedNode *node = &bed->nodes[first + i];
            caught += spots.wear[i] > 0;
            if (spots.wear[i] > 1) {
                spent += (spots.wear[i] - 1) / (float)bed->count;
            }
            if (node->bare && spots.flame[i] + spots.heat[i] + spots.steam[i] > 0) {
                extend(&hot, node);
                if (spots.flame[i] > 0) {
                    extend(&flaming, node);
                }
                flames += area * spots.flame[i];
                embers += area * spots.heat[i];
                steam += area * spots.steam[i];
            }
        }
    }
    state->flaming = with_cells(bed, flaming);
    state->hot = with_cells(bed, hot);
    state->flames = flames;
    state->embers = embers;
    state->steam = steam;
    state->charred = (float)caught / (float)bed->count;
    state->spent = spent;
}

/* Of slices, in its tile. */
static int columns_of(const Bed *bed) {
    return MIN(BURN_TILE / bed->size[0], bed->size[2]);
}

static void draw_tile(Burns *self, const BurnState *state) {
    const Bed *bed = state->fuel.bed;
    const int columns = columns_of(bed);
    for (int z = 0; z < bed->size[2]; z++) {
        for (int y = 0; y < bed->size[1]; y++) {
            const uint16_t *nearest = bed->nearest + bed_cell(bed, 0, y, z);
            BurnTexel *row = self->tile[z / columns * bed->size[1] + y];
            for (int x = 0; x < bed->size[0]; x++) {
                row[z % columns * bed->size[0] + x] = self->by_node[nearest[x]];
            }
        }
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, state->tile % BURN_TILE_COLUMNS * BURN_TILE,
                    state->tile / BURN_TILE_COLUMNS * BURN_TILE, BURN_TILE,
                    groups_of(bed->size[2], columns) * bed->size[1], GL_RGBA, GL_SHORT, self->tile);
}

/* It is drawn in one update out of `turns`. */
static void draw(Burns *self, BurnEntry *entry, const BurnLog *log, int turns) {
    const bool blank = take_tile(self, entry);
    const Fuel *fuel = &entry->state.fuel;
    if (entry->drawn == log && fuel->time >= entry->drawn_at) {
        return;
    }
    self->changing += fuel->bed->count;
    if (!blank && (self->updates + entry->state.tile) % turns != 0) {
        return;
    }
    take_stock(self, &entry->state);
    texture_sample(&self->atlas, UNIT_BURNS);
    draw_tile(self, &entry->state);
    const bool over =
        front_cold_for(fuel->front) > 0 && time_to_seconds(log->mark.at) <= fuel->time;
    burn_log_unref(entry->drawn);
    entry->drawn = over ? burn_log_ref(log) : NULL;
    entry->drawn_at = fuel->time;
}

static BurnEntry *entry_of(Burns *self, const Object *object) {
    BurnEntry *entry = g_hash_table_lookup(self->entries, &object->serial);
    if (!entry) {
        entry = g_new(BurnEntry, 1);
        *entry = (BurnEntry){object->serial, .state.tile = NO_TILE};
        g_hash_table_insert(self->entries, &entry->serial, entry);
    }
    return entry;
}

static void give_up_tile(Burns *self, BurnEntry *entry) {
    if (entry->state.tile != NO_TILE) {
        self->holders[entry->state.tile] = NULL;
    }
    entry->state.tile = NO_TILE;
    burn_log_unref(g_steal_pointer(&entry->drawn));
}

static gboolean is_gone(gpointer key G_GNUC_UNUSED, gpointer value, gpointer data) {
    Burns *self = data;
    BurnEntry *entry = value;
    if (entry->seen != self->updates) {
        give_up_tile(self, entry);
    }
    return entry->seen != self->updates;
}

/* The living come first, and the dying get what tiles are left. */
static size_t choose(const Snapshot *snapshot, const Object *chosen[BURN_TILES]) {
    size_t count = 0;
    for (int dying = 0; dying < 2; dying++) {
        for (size_t i = 0; i < snapshot->count && count < BURN_TILES; i++) {
            const Object *object = snapshot->objects[i];
            if (object->type->burning && object_is_dying(object) == dying &&
                (dying ? object->burn.log != NULL : object_is_fuel(object))) {
                chosen[count++] = object;
            }
        }
    }
    return count;
}

bool burns_update(Burns *burns, const Snapshot *snapshot, Time now, bool wait) {
    const Object *chosen[BURN_TILES];
    const size_t count = snapshot->burns ? choose(snapshot, chosen) : 0;
    burns->updates++;
    for (size_t i = 0; i < count; i++) {
        entry_of(burns, chosen[i])->seen = burns->updates;
    }
    g_hash_table_foreach_remove(burns->entries, is_gone, burns);

    const int turns = wait ? 1 : 1 + burns->changing / FRAME_NODES;
    burns->changing = 0;
    bool ready = true;
    Effort effort = {.left = wait ? INT64_MAX : FRAME_EFFORT};
    for (size_t i = 0; i < count && has_atlas(burns, now); i++) {
        BurnEntry *entry = entry_of(burns, chosen[i]);
        const BurnLog *log = chosen[i]->burn.log;
        Fuel *fuel = &entry->state.fuel;
        effort.waits = wait && log;
        if (fuel_approach(fuel, chosen[i], now, &effort) && log) {
            draw(burns, entry, log, turns);
            continue;
        }
        ready &= !log || (fuel->bed && fuel->bed->count == 0);
        if (!log || !fuel->front) { /* one that is only behind shows as it last did */
            give_up_tile(burns, entry);
        }
    }
    texture_sample(burns->atlas.id ? &burns->atlas : &burns->stand_in, UNIT_BURNS);
    return ready;
}

const BurnState *burns_find(const Burns *burns, const Object *object) {
    const BurnEntry *entry =
        object->burn.log ? g_hash_table_lookup(burns->entries, &object->serial) : NULL;
    return entry && entry->state.tile != NO_TILE ? &entry->state : NULL;
}

void burn_lay_over(const BurnState *burn, ShapeInstance *instance, InstanceList *instances) {
    const Bed *bed = burn->fuel.bed;
    const GpuBurn gpu = {
        .size = {{(float)bed->size[0], (float)bed->size[1], (float)bed->size[2]}},
        .columns = (float)columns_of(bed),
        .pitch = bed->pitch * glms_vec3_norm(instance->to_stage.col[0]),
    };
    instances_lay_burn(instances, instance, burn->tile, gpu);
}

Box burn_local_box(const BurnState *burn, const ShapeInstance *instance, Box box) {
    const Box from = burn->fuel.bed->box;
    const Box to = instance->blend.box;
    const vec3s stretch =
        glms_vec3_div(box_size(to), glms_vec3_maxv(box_size(from), glms_vec3_broadcast(1e-6f)));
    return (Box){glms_vec3_add(to.low, glms_vec3_mul(glms_vec3_sub(box.low, from.low), stretch)),
                 glms_vec3_add(to.low, glms_vec3_mul(glms_vec3_sub(box.high, from.low), stretch))};
}

Box burn_view_box(const BurnState *burn, const ShapeInstance *instance, Box box) {
    return box_carry(burn_local_box(burn, instance, box), instance->to_stage, instance->centre);
}
