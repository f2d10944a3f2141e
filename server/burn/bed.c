#include "burn/bed.h"

#include "sdf/bake.h"

#include <string.h>

static const TexelBudget BUDGET = {1 << 17, 4096, 4096};

/* A cell holds fuel if its middle is within this many pitches of the shape, so that a hairline
 * leaves an unbroken chain of them. Further in than that, it is covered. */
static const float GRAZING = 0.55f;

/* A wire that runs through space can pass between four cells, at this far from each. */
static const float CORNER = 0.71f;

static bool fits(const int size[3]) {
    const int columns = BURN_TILE / size[0];
    return columns > 0 && (size[2] + columns - 1) / columns * size[1] <= BURN_TILE;
}

static void lay_cells(Bed *bed) {
    const vec3s extent = glms_vec3_maxv(box_size(bed->box), glms_vec3_broadcast(1e-6f));
    float pitch = glms_vec3_max(extent) / BURN_TILE;
    do {
        for (int axis = 0; axis < 3; axis++) {
            bed->size[axis] = MAX((int)lroundf(extent.raw[axis] / pitch), 1);
            bed->cell.raw[axis] = extent.raw[axis] / (float)bed->size[axis];
        }
        pitch *= 1.03f;
    } while (!fits(bed->size));
    bed->pitch = glms_vec3_max(bed->cell);
    bed->strides[0] = 1;
    bed->strides[1] = bed->size[0] + 2;
    bed->strides[2] = bed->strides[1] * (bed->size[1] + 2);
}

static size_t cell_count(const Bed *bed) {
    return (size_t)bed->strides[2] * (bed->size[2] + 2);
}

static float grazing_of(const Bed *bed) {
    const float core = bed->primitive.core * bed->primitive.transform.scale / bed->pitch;
    const bool flat = bed->size[0] == 1 || bed->size[1] == 1 || bed->size[2] == 1;
    return flat ? GRAZING : fmaxf(CORNER - core, GRAZING);
}

static void find_nodes(Bed *bed) {
    const float grazing = grazing_of(bed);
    GArray *nodes = g_array_new(FALSE, FALSE, sizeof(BedNode));
    for (int z = 0; z < bed->size[2]; z++) {
        for (int y = 0; y < bed->size[1]; y++) {
            for (int x = 0; x < bed->size[0]; x++) {
                const vec3s middle = {{(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f}};
                const vec3s at = glms_vec3_add(glms_vec3_mul(middle, bed->cell), bed->box.low);
                const float gap = primitive_distance(&bed->primitive, at) / bed->pitch;
                const BedNode node = {at, bed_cell(bed, x, y, z), .bare = gap > -2 * GRAZING};
                if (gap < grazing) {
                    bed->node_in[node.cell] = (uint16_t)nodes->len;
                    g_array_append_val(nodes, node);
                }
            }
        }
    }
    bed->count = (int)nodes->len;
    bed->nodes = (BedNode *)(void *)g_array_free(nodes, FALSE);
}

static bool is_border(const Bed *bed, int cell) {
    bool border = false;
    for (int axis = 0; axis < 3; axis++) {
        const int index = cell / bed->strides[axis] % (bed->size[axis] + 2);
        border |= index == 0 || index > bed->size[axis];
    }
    return border;
}

/* Floods outward from the nodes. */
static void find_nearest(Bed *bed) {
    bed->nearest = g_memdup2(bed->node_in, cell_count(bed) * sizeof(uint16_t));
    g_autofree int *waiting = g_new(int, cell_count(bed));
    int end = 0;
    for (; end < bed->count; end++) {
        waiting[end] = bed->nodes[end].cell;
    }
    for (int next = 0; next < end; next++) {
        for (int way = 0; way < 6; way++) {
            const int cell = waiting[next] + bed->strides[way / 2] * (way % 2 ? 1 : -1);
            if (bed->nearest[cell] == BED_NO_NODE && !is_border(bed, cell)) {
                bed->nearest[cell] = bed->nearest[waiting[next]];
                waiting[end++] = cell;
            }
        }
    }
}

static void find_brinks(Bed *bed) {
    for (BedNode *node = bed->nodes; node < bed->nodes + bed->count; node++) {
        for (int way = 0; way < 27 && node->bare && !node->brink; way++) {
            const int cell = node->cell + bed_stride(bed, way);
            node->brink = bed->node_in[cell] == BED_NO_NODE && !bed_is_border(bed, cell);
        }
    }
}

/* False if it has no inside. */
static bool take_shape(Bed *bed, const Shape *shape) {
    Shape holder = shape_default(SHAPE_INTERSECT); /* in which metaballs lie still */
    holder.children = &shape;
    holder.child_count = 1;
    const Shape *still = shape->balls > 0 ? shape_new(&holder) : shape_ref(shape);
    bed->grid = primitive_is_solid(still) ? NULL : bake(still, BUDGET, &(Error){0});
    const bool inked = primitive_of_shape(still, bed->grid, &bed->primitive);
    shape_unref(still);
    return inked;
}

static void find_head(Bed *bed, const Shape *shape) {
    bed->has_head = shape->kind == SHAPE_LINE || shape->point_count > 0;
    if (bed->has_head) {
        const Value head = shape->point_count > 0 ? shape->points[0].at : shape->numbers[LINE_FROM];
        const Transform placing = transform_of(shape->placing);
        bed->head = transform_point(&placing, vec3_of(head.v));
    }
}

static bool has_text(const Shape *shape) {
    bool found = shape->kind == SHAPE_TEXT;
    for (size_t i = 0; i < shape->child_count; i++) {
        found |= has_text(shape->children[i]);
    }
    return found;
}

static void *make_bed(const Shape *shape, size_t *bytes) {
    Bed *bed = g_new0(Bed, 1);
    *bytes = sizeof *bed;
    if (!take_shape(bed, shape)) {
        return bed;
    }
    find_head(bed, shape);
    bed->has_text = has_text(shape);
    bed->box = primitive_box(&bed->primitive);
    lay_cells(bed);
    const size_t table = cell_count(bed) * sizeof(uint16_t);
    bed->node_in = memset(g_malloc(table), 0xff, table);
    find_nodes(bed);
    find_nearest(bed);
    find_brinks(bed);
    *bytes += 2 * table + bed->count * sizeof(BedNode) +
              (bed->grid ? sizeof *bed->grid->texels * bed->grid->width * bed->grid->height : 0);
    return bed;
}

static void free_bed(void *data) {
    g_autofree Bed *bed = data;
    sdf_grid_free(bed->grid);
    g_free(bed->node_in);
    g_free(bed->nearest);
    g_free(bed->nodes);
}

const Derivation bed_derivation = {make_bed, free_bed};

/* `slack` is 1 to let a point fall in the border, and else 0. */
static int cell_at(const Bed *bed, vec3s point, int slack) {
    int index[3];
    for (int axis = 0; axis < 3; axis++) {
        const float cells = (point.raw[axis] - bed->box.low.raw[axis]) / bed->cell.raw[axis];
        const float last = (float)(bed->size[axis] - 1 + slack);
        index[axis] =
            bed->size[axis] == 1 && fabsf(cells - 0.5f) * bed->cell.raw[axis] < GRAZING * bed->pitch
                ? 0
                : (int)floorf(glm_clamp(cells, (float)-slack, last));
    }
    return bed_cell(bed, index[0], index[1], index[2]);
}

int bed_cell_at(const Bed *bed, vec3s point) {
    return cell_at(bed, point, 1);
}

int bed_node_near(const Bed *bed, vec3s point) {
    return bed->nearest[cell_at(bed, point, 0)];
}
