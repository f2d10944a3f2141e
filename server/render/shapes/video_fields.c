#include "render/shapes/video_fields.h"

#include "render/gl/program.h"
#include "sdf/silhouette.h"
#include "shaders/video/shared.h"

enum {
    TILE_ROWS = 3,
    TILES = TILE_ROWS * TILE_ROWS,
    NO_TILE = -1
};

/* Two frames further apart than this say nothing of how an edge moves. */
static const Time LONGEST_STEP = TIME_SECOND / 2;

typedef struct {
    const Shape *shape;
    bool asked, ready;
    int tile;
    uint64_t serial; /* of the frame that it was made from, */
    Time at;         /* and that frame's moment; TIME_NEVER if its tile holds no field */
    int noted[2];    /* the size of picture that the feedback knows of */
    SdfGrid grid;
} VideoField;

struct VideoFields {
    VideoFeeds feeds;
    Feedback *feedback;
    GHashTable *fields; /* by bake_key */
    unsigned tiles_taken;
    bool usable;
    const Texture *pool;
    int left; /* of its corner there */
    Texture key, edges[2];
    GLuint seed, flood, finish;
};

static int tile_side(const VideoFields *self) {
    return self->feeds.side + 2 * SILHOUETTE_MARGIN;
}

static void allocate(VideoFields *self, SdfCache *cache) {
    g_autoptr(GError) cause = NULL;
    self->pool = sdf_cache_give_up(cache, TILE_ROWS * tile_side(self), &self->left);
    self->key = texture_new(GL_R8, self->feeds.side, self->feeds.side, 0, GL_CLAMP_TO_EDGE);
    for (int i = 0; i < 2; i++) {
        self->edges[i] =
            texture_new(GL_R32UI, tile_side(self), tile_side(self), 0, GL_CLAMP_TO_EDGE);
    }
    self->seed = program_build(&(ProgramDesc){.path = "video/seed.comp"}, &cause);
    self->flood = program_build(&(ProgramDesc){.path = "video/flood.comp"}, &cause);
    self->finish = program_build(&(ProgramDesc){.path = "video/field.comp"}, &cause);
    self->usable = gpu_allocated("video shapes", &cause) && !cause;
    if (!self->usable) {
        feedback_report(self->feedback, self, "video shapes are switched off: %s", cause->message);
    }
}

VideoFields *video_fields_new(VideoFeeds feeds, SdfCache *cache, Feedback *feedback) {
    VideoFields *self = g_new(VideoFields, 1);
    *self = (VideoFields){feeds, feedback, .fields = g_hash_table_new(g_int64_hash, g_int64_equal)};
    if (feeds.count > 0) {
        allocate(self, cache);
    }
    return self;
}

static gboolean drop_unless_asked(void *key G_GNUC_UNUSED, void *value, void *data) {
    VideoFields *self = data;
    VideoField *field = value;
    if (field->asked) {
        field->asked = false;
        return FALSE;
    }
    self->tiles_taken &= field->tile == NO_TILE ? ~0u : ~(1u << field->tile);
    feedback_note_bake(self->feedback, field->shape->bake_key, NULL, 0);
    feedback_withdraw(self->feedback, field);
    shape_unref(field->shape);
    g_free(field);
    return TRUE;
}

void video_fields_free(VideoFields *fields) {
    while (g_hash_table_size(fields->fields) > 0) {
        g_hash_table_foreach_remove(fields->fields, drop_unless_asked, fields);
    }
    g_hash_table_unref(fields->fields);
    feedback_withdraw(fields->feedback, fields);
    texture_free(&fields->key);
    texture_free(&fields->edges[0]);
    texture_free(&fields->edges[1]);
    g_free(fields);
}

static void find_corner(const VideoFields *self, int tile, int corner[2]) {
    corner[0] = self->left + tile % TILE_ROWS * tile_side(self);
    corner[1] = tile / TILE_ROWS * tile_side(self);
}

static void run(const SdfGrid *grid) {
    gpu_dispatch(groups_of(grid->size[0], VIDEO_GROUP), groups_of(grid->size[1], VIDEO_GROUP), 1);
}

static void use(GLuint program, const Silhouette *silhouette) {
    program_use(program);
    glUniform2i(AT_PICTURE_SIZE, silhouette->width, silhouette->height);
    glUniform4iv(AT_CROP, 1, silhouette->crop);
    glUniform3f(AT_KEYING, silhouette->sign, silhouette->threshold, silhouette->mirror);
}

/* By jump flooding: each texel learns of the nearest edge from others ever closer by. */
static void make_field(VideoFields *self, const VideoField *field, const Silhouette *silhouette,
                       Time step) {
    const SdfGrid *grid = &field->grid;
    texture_sample(&self->key, UNIT_OWN);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, silhouette->width, silhouette->height, GL_RED,
                    GL_UNSIGNED_BYTE, silhouette->plane);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    use(self->seed, silhouette);
    texture_image(&self->edges[0], 0, GL_WRITE_ONLY);
    run(grid);

    int from = 0;
    program_use(self->flood);
    glUniform2i(AT_PICTURE_SIZE, silhouette->width, silhouette->height);
    for (int jump = 1 << (g_bit_storage((gulong)MAX(grid->size[0], grid->size[1])) - 1); jump > 0;
         jump /= 2, from = !from) {
        glUniform1i(AT_JUMP, jump);
        texture_sample(&self->edges[from], UNIT_EDGES);
        texture_image(&self->edges[!from], 0, GL_WRITE_ONLY);
        run(grid);
    }

    int corner[2];
    find_corner(self, field->tile, corner);
    use(self->finish, silhouette);
    glUniform2iv(AT_CORNER, 1, corner);
    glUniform2f(AT_SCALES, grid->range,
                step > 0 && step < LONGEST_STEP ? grid->texel.x / (float)time_to_seconds(step) : 0);
    texture_sample(&self->edges[from], UNIT_EDGES);
    texture_image(self->pool, 0, GL_READ_WRITE);
    run(grid);
}

/* Clients are told of the whole picture's bounds, which do not change with every frame. */
static void note_bounds(const VideoFields *self, VideoField *field, const Silhouette *silhouette,
                        bool failed) {
    if (!field->ready || silhouette->width != field->noted[0] ||
        silhouette->height != field->noted[1]) {
        const BakeNote note = {silhouette_frame(silhouette), failed};
        feedback_note_bake(self->feedback, field->shape->bake_key, &note, sizeof note);
    }
    field->ready = true;
    field->noted[0] = silhouette->width;
    field->noted[1] = silhouette->height;
}

static bool take_tile(VideoFields *self, VideoField *field) {
    const int free = g_bit_nth_lsf(~(gulong)self->tiles_taken, -1);
    if (field->tile == NO_TILE && free < TILES) {
        field->tile = free;
        field->ready = false;
        self->tiles_taken |= 1u << free;
        feedback_withdraw(self->feedback, field);
    }
    return field->tile != NO_TILE;
}

static void report_lack(const VideoFields *self, VideoField *field, bool has_feed) {
    const char *source = field->shape->source;
    const bool fresh = !field->ready;
    /* First, so that whoever hears of the problem finds that the shape has failed. */
    note_bounds(self, field, &(Silhouette){0}, true);
    if (fresh && has_feed && self->usable) {
        feedback_report(self->feedback, field, "a video shape is left out, since %d others show",
                        TILES);
    } else if (fresh && !has_feed) {
        feedback_report(self->feedback, field,
                        "a video shape shows nothing without --video-in %s=SOURCE",
                        source ? source : "NAME");
    }
}

static bool update_field(VideoFields *self, VideoField *field) {
    const int feed = video_feeds_find(self->feeds, field->shape->source);
    if (feed < 0 || !self->usable || !take_tile(self, field)) {
        report_lack(self, field, feed >= 0);
        return false;
    }
    const KeyedFrame *frame = video_feed_latest(self->feeds.items[feed]);
    if (field->ready && frame->serial == field->serial) {
        return false;
    }
    const Silhouette silhouette = silhouette_of(field->shape, frame);
    const bool follows = field->at != TIME_NEVER && frame->width == field->noted[0] &&
                         frame->height == field->noted[1];
    note_bounds(self, field, &silhouette, false);
    field->grid = silhouette_survey(&silhouette);
    if (field->grid.inked) {
        make_field(self, field, &silhouette, follows ? frame->at - field->at : 0);
    }
    field->serial = frame->serial;
    field->at = field->grid.inked ? frame->at : TIME_NEVER;
    return field->grid.inked;
}

bool video_fields_update(VideoFields *fields) {
    g_hash_table_foreach_remove(fields->fields, drop_unless_asked, fields);
    bool worked = false;
    GHashTableIter all;
    g_hash_table_iter_init(&all, fields->fields);
    for (void *field = NULL; g_hash_table_iter_next(&all, NULL, &field);) {
        worked |= update_field(fields, field);
    }
    return worked;
}

bool video_fields_find(VideoFields *fields, const Shape *shape, CachedGrid *stored) {
    VideoField *field = g_hash_table_lookup(fields->fields, &shape->bake_key);
    if (!field) {
        field = g_new(VideoField, 1);
        *field = (VideoField){shape_ref(shape), .tile = NO_TILE, .at = TIME_NEVER};
        g_hash_table_insert(fields->fields, (void *)&shape->bake_key, field);
    }
    field->asked = true;
    *stored = (CachedGrid){&field->grid, .arrival = 1};
    find_corner(fields, MAX(field->tile, 0), stored->corner);
    return field->ready;
}
