/* Finds the cues that run without a fault, and yet show nothing. */
#include "core/name.h"
#include "core/object.h"
#include "core/unproject.h"
#include "sdf/bake.h"
#include "sdf/transform.h"
#include "show/reading.h"

static const float HALF_WIDTH = 16.0f / 9;
/* How far fire shows beyond its shape, in units. */
static const float GLOW = 0.25f;
static const float RISE = 0.75f;
/* After the last cue. */
static const Time AFTERWARD = 60 * TIME_SECOND;

enum {
    LOOKS = 16,       /* between one cue and the next, for what crosses the picture meanwhile */
    WATCHED_MAX = 64, /* objects at a time */
};

/* An object that has not been in the picture yet. */
typedef struct {
    const Cue *cue;
    size_t step;
    uint64_t serial;
} Unseen;

typedef struct {
    const Show *show;
    Scene *scene;
    GArray *unseen;
    GHashTable *boxes;   /* by the shapes' addresses */
    GHashTable *matched; /* the commands whose glob has matched something */
    GArray *warnings;
} Staging;

static const Command *step_of(const Cue *cue, size_t step) {
    return &command_steps(cue->command).items[step];
}

static void warn(const Staging *self, const Cue *cue, const Error *error) {
    const ShowFault warning = {show_file(self->show, cue->file), cue->item, .may_pass = true,
                               .error = *error};
    g_array_append_val(self->warnings, warning);
}

/* Whether any of a box, or of the fire on it, may be in the camera's view. */
static bool is_in_view(const Stage *stage, Time now, Box box) {
    StagePose pose;
    stage_pose(stage, now, &pose);
    const vec3s eye = vec3_of(stage_eye(stage, now).v);
    const vec3s ahead =
        glms_vec3_normalize(glms_vec3_sub(vec3_of(pose.params[STAGE_CAMERA_TARGET].v), eye));
    const vec3s right = glms_vec3_normalize(glms_vec3_cross(ahead, GLMS_YUP));
    const mat3s view =
        glms_mat3_transpose((mat3s){.col = {right, glms_vec3_cross(right, ahead), ahead}});
    box = box_grow(box, GLOW);
    box.high.y += RISE - GLOW;
    box = box_carry(box, view, glms_vec3_negate(glms_mat3_mulv(view, eye)));

    const float half_height = box.high.z / pose.params[STAGE_CAMERA_DISTANCE].v[0];
    return half_height > 0 && box.low.y <= half_height && box.high.y >= -half_height &&
           box.low.x <= HALF_WIDTH * half_height && box.high.x >= -HALF_WIDTH * half_height;
}

/* Measuring a text or a picture is slow, and its middle mostly tells enough. */
static bool is_seen(const Staging *self, const Object *object, Time now) {
    const Stage *stage = scene_stage(self->scene);
    Pose pose;
    object_pose(object, now, &pose);
    const Shape *shape = pose.shapes[pose.shape_count - 1].shape;
    const Transform placing = transform_of(pose.params);
    const bool centred =
        (shape->kind == SHAPE_TEXT || shape->kind == SHAPE_IMAGE) && !shape->placed;
    if (shape->kind == SHAPE_VIDEO || object->modulators || pose.steer_strength != 0 ||
        pose.params[COMMON_INTENSITY].v[0] == 0 ||
        (centred && is_in_view(stage, now, box_about(placing.origin, GLMS_VEC3_ZERO)))) {
        return true;
    }
    Box *box = g_hash_table_lookup(self->boxes, shape);
    if (!box) {
        const Box measured = bake_box(shape);
        g_hash_table_insert(self->boxes, (void *)shape, box = g_memdup2(&measured, sizeof *box));
    }
    return box_is_empty(*box) || is_in_view(stage, now, transform_box(&placing, *box));
}

static void warn_of_unseen(const Staging *self, const Unseen *unseen) {
    g_autofree char *path =
        command_step_path(unseen->cue->command, unseen->step, "params.position");
    Error error;
    error_set(&error, ERROR_OUT_OF_RANGE, path,
              "'%s' is off the picture for as long as it burns; at 16:9, x runs from -1.78 to 1.78 "
              "and y from -1 to 1",
              step_of(unseen->cue, unseen->step)->name);
    warn(self, unseen->cue, &error);
}

static void watch(Staging *self, Time from, Time until) {
    for (guint i = self->unseen->len; i-- > 0;) {
        const Unseen *unseen = &g_array_index(self->unseen, Unseen, i);
        const Object *object = scene_find(self->scene, step_of(unseen->cue, unseen->step)->name);
        const bool gone = !object || object->serial != unseen->serial;
        bool seen = false;
        for (int look = 0; !gone && !seen && look <= (until > from ? LOOKS : 0); look++) {
            /* Ever further apart, since a flight starts with its cue and may be short. */
            const Time since = (until - from) * look / LOOKS * look / LOOKS * look / LOOKS;
            seen = is_seen(self, object, from + since);
        }
        if (gone) {
            warn_of_unseen(self, unseen);
        }
        if (gone || seen) {
            g_array_remove_index(self->unseen, i);
        }
    }
}

static void run_cue(Staging *self, const Cue *cue, Time now, bool first_lap) {
    const Batch steps = command_steps(cue->command);
    g_autofree Outcome *outcomes = g_new0(Outcome, steps.count + 1);
    scene_apply(self->scene, cue->command, now, outcomes, &(Error){0});
    for (size_t i = 0; i < steps.count; i++) {
        if (outcomes[i].matched > 0) {
            g_hash_table_add(self->matched, (void *)&steps.items[i]);
        }
        const Object *object = first_lap && steps.items[i].kind == COMMAND_SPAWN
                                   ? scene_find(self->scene, steps.items[i].name)
                                   : NULL;
        if (object && self->unseen->len < WATCHED_MAX && !is_seen(self, object, now)) {
            g_array_append_vals(self->unseen, &(Unseen){cue, i, object->serial}, 1);
        }
    }
}

static void run_lap(Staging *self, int lap) {
    const Timeline *timeline = &self->show->timeline;
    const Time start = lap * timeline_lap_length(timeline);
    const Time end = timeline->length + (timeline->loop ? 0 : AFTERWARD);
    const Cue *cue = NULL;
    for (size_t i = lap ? timeline->loop_from : 0; (cue = timeline_cue(timeline, i)); i++) {
        const Cue *next = timeline_cue(timeline, i + 1);
        if (cue->opens) {
            timeline_strike_show(self->scene, timeline, i, start + cue->time);
        }
        if (cue->command) {
            run_cue(self, cue, start + cue->time, lap == 0);
        }
        watch(self, start + cue->time, start + (next ? next->time : end));
    }
}

/* To take away whatever may be there is no mistake. */
static void warn_of_globs(const Staging *self, const Cue *cue) {
    const Batch steps = cue->command ? command_steps(cue->command) : (Batch){0};
    for (size_t i = 0; i < steps.count; i++) {
        const Command *step = &steps.items[i];
        if (step->name && name_is_glob(step->name) && !g_hash_table_contains(self->matched, step) &&
            !(step->kind == COMMAND_REMOVE && g_str_equal(step->name, "*"))) {
            g_autofree char *path = command_step_path(cue->command, i, "name");
            Error error;
            error_set(&error, ERROR_NOT_FOUND, path,
                      "the glob '%s' matches nothing at this moment; check its spelling, and that "
                      "the cue comes after the spawns",
                      step->name);
            warn(self, cue, &error);
        }
    }
}

GArray *show_review_staging(const Show *show) {
    const Timeline *timeline = &show->timeline;
    g_autoptr(GArray) warnings = g_array_new(FALSE, FALSE, sizeof(ShowFault));
    if (show->faults->len > 0) { /* a spawn that fails would be blamed again, at each glob */
        return g_steal_pointer(&warnings);
    }
    g_autoptr(GArray) unseen = g_array_new(FALSE, FALSE, sizeof(Unseen));
    g_autoptr(GHashTable) boxes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    Staging self = {show, scene_new(), unseen, boxes, matched, warnings};
    run_lap(&self, 0);
    if (timeline->loop) {
        timeline_strike_lap(self.scene, timeline, timeline->length);
        run_lap(&self, 1);
    }
    scene_free(self.scene);

    for (guint i = 0; i < unseen->len; i++) {
        warn_of_unseen(&self, &g_array_index(unseen, Unseen, i));
    }
    for (guint i = 0; i < timeline->cues->len; i++) {
        warn_of_globs(&self, timeline_cue(timeline, i));
    }
    return show_place_faults(show, warnings);
}
