#include "render/frame/draw_list.h"

#include "core/object.h"
#include "core/prefetch.h"
#include "render/frame/followers.h"
#include "render/frame/modulation.h"
#include "render/shapes/fallback.h"

#include <string.h>

enum {
    ACTORS_MAX = SCENE_SLOTS * (1 + FOLLOWERS_MAX),
    LOOK_AHEAD = 4 /* objects */
};

/* What a leader was made from. It is kept while that is the same and its object rests. */
typedef struct {
    uint64_t edition; /* of the object */
    uint64_t shot;
    Time from, until;
    bool alone; /* it is known to have no followers */
} Rest;

struct DrawList {
    InstanceList *instances;
    Fallbacks *fallbacks;
    Burns *burns;
    Modulation *modulation;
    /* These three go by the objects' places in the snapshot. */
    Actor leaders[SCENE_SLOTS];
    Rest rests[SCENE_SLOTS];
    KeptInstance kept[SCENE_SLOTS];
    Actor followers[SCENE_SLOTS * FOLLOWERS_MAX];
    const Actor *order[ACTORS_MAX];
    const Actor *scratch[ACTORS_MAX];
    const Actor *obstacles[SCENE_SLOTS];
    size_t count, follower_count;
    Camera camera;
    uint64_t shot;       /* goes up whenever the camera is another */
    uint64_t rest_count; /* so far */
    float aspect;
};

DrawList *draw_list_new(Feedback *feedback, const Inputs *inputs) {
    DrawList *draw_list = g_new0(DrawList, 1);
    draw_list->instances = instances_new(feedback, inputs ? inputs->videos : (VideoFeeds){0});
    draw_list->fallbacks = fallbacks_new();
    draw_list->burns = burns_new(feedback);
    draw_list->modulation = modulation_new(inputs ? inputs->bus : NULL);
    draw_list->aspect = 1;
    return draw_list;
}

void draw_list_free(DrawList *draw_list) {
    instances_free(draw_list->instances);
    fallbacks_free(draw_list->fallbacks);
    burns_free(draw_list->burns);
    modulation_free(draw_list->modulation);
    g_free(draw_list);
}

void draw_list_set_aspect(DrawList *draw_list, float aspect) {
    draw_list->aspect = aspect;
}

static bool drawn_before(const Actor *a, const Actor *b) {
    if (a->pose.type != b->pose.type) {
        return (uintptr_t)a->pose.type < (uintptr_t)b->pose.type;
    }
    if (actor_layer(a) != actor_layer(b)) {
        return actor_layer(a) < actor_layer(b);
    }
    if (a->instance.centre.z != b->instance.centre.z) {
        return a->instance.centre.z < b->instance.centre.z;
    }
    return a->pose.serial < b->pose.serial;
}

static void merge(DrawList *draw_list, size_t start, size_t middle, size_t end) {
    const Actor **order = draw_list->order;
    for (size_t out = start, left = start, right = middle; out < end; out++) {
        const bool from_left =
            right == end || (left < middle && drawn_before(order[left], order[right]));
        draw_list->scratch[out] = order[from_left ? left++ : right++];
    }
    memcpy(order + start, draw_list->scratch + start, (end - start) * sizeof(const Actor *));
}

/* A merge sort of its own, since qsort() allocates. Most of the list comes in order already. */
static void sort(DrawList *draw_list) {
    for (size_t width = 1; width < draw_list->count; width *= 2) {
        for (size_t middle = width; middle < draw_list->count; middle += 2 * width) {
            if (!drawn_before(draw_list->order[middle - 1], draw_list->order[middle])) {
                merge(draw_list, middle - width, middle, MIN(middle + width, draw_list->count));
            }
        }
    }
}

void draw_list_begin_frame(DrawList *draw_list, Time now) {
    instances_begin_frame(draw_list->instances, now);
    fallbacks_begin_frame(draw_list->fallbacks);
    modulation_tend(draw_list->modulation, now);
}

bool draw_list_take_video(DrawList *draw_list) {
    return instances_take_video(draw_list->instances);
}

bool draw_list_burn(DrawList *draw_list, const Snapshot *snapshot, Time now, bool wait) {
    return burns_update(draw_list->burns, snapshot, now, wait);
}

void draw_list_restart(DrawList *draw_list) {
    burns_forget(draw_list->burns);
    modulation_forget(draw_list->modulation);
    fallbacks_forget(draw_list->fallbacks);
}

bool draw_list_ready(DrawList *draw_list, const Snapshot *snapshot, Time now) {
    instances_begin_frame(draw_list->instances, now);
    instances_take_video(draw_list->instances);
    bool ready = true;
    for (size_t i = 0; i < snapshot->count; i++) {
        Pose pose;
        object_pose(snapshot->objects[i], now, &pose);
        for (int shape = 0; shape < pose.shape_count; shape++) {
            ready &= instances_prepare(draw_list->instances, pose.shapes[shape].shape);
        }
    }
    return ready && instances_settled(draw_list->instances);
}

/* What has been eaten away stands in nothing's way. */
static void show_burn(DrawList *draw_list, Actor *actor) {
    Pose *pose = &actor->pose;
    actor->burn = burns_find(draw_list->burns, pose->object);
    if (actor->burn) {
        burn_lay_over(actor->burn, &actor->instance, draw_list->instances);
        const float ash = pose->params[pose->type->burning + BURN_ASH].v[0];
        pose->params[pose->type->blocks].v[0] *= glm_clamp_zo(1 - ash * ash * actor->burn->spent);
    }
}

Camera draw_list_camera(DrawList *draw_list, const Snapshot *snapshot, Time now, StagePose *stage) {
    modulation_stage(draw_list->modulation, snapshot->stage, now, stage);
    return camera_of(stage);
}

static void aim(DrawList *draw_list, const Snapshot *snapshot, Time now, StagePose *stage) {
    const Camera camera = draw_list_camera(draw_list, snapshot, now, stage);
    draw_list->shot += !camera_places_alike(&camera, &draw_list->camera);
    draw_list->camera = camera;
}

static bool still_rests(const DrawList *draw_list, const Object *object, size_t index, Time now) {
    const Rest *rest = &draw_list->rests[index];
    return rest->edition == object->edition && rest->shot == draw_list->shot && now >= rest->from &&
           now < rest->until && !modulation_has_hurried(draw_list->modulation, object);
}

static void admit_again(DrawList *draw_list, size_t index, Time now) {
    Actor *actor = &draw_list->leaders[index];
    pose_keep_pace(&actor->pose, now);
    fallbacks_note(draw_list->fallbacks, index, actor->pose.serial, actor->pose.shapes[0].shape);
    instances_add_kept(draw_list->instances, &actor->instance, &draw_list->kept[index]);
    draw_list->order[draw_list->count++] = actor;
}

static void begin_rest(DrawList *draw_list, const Object *object, size_t index, Time now) {
    const Time until = object_rests_until(object, now);
    if (until > now && !modulation_has_hurried(draw_list->modulation, object)) {
        Actor *actor = &draw_list->leaders[index];
        draw_list->rests[index].until = until;
        actor->pose.rest = ++draw_list->rest_count;
        instances_keep(draw_list->instances, &actor->instance, &draw_list->kept[index]);
    }
}

static void admit_anew(DrawList *draw_list, const Object *object, size_t index, Time now,
                       bool if_blocking) {
    Actor *actor = &draw_list->leaders[index];
    Pose *pose = &actor->pose;
    const Rest last = draw_list->rests[index];
    draw_list->rests[index] = (Rest){object->edition, draw_list->shot, now, now, .alone = false};
    modulation_pose(draw_list->modulation, object, now, pose);
    if (if_blocking && pose_blocks(pose) <= 0) {
        return;
    }
    /* What has just changed is likely to change again, and is not worth keeping yet. */
    const bool may_rest = last.edition == object->edition && last.shot == draw_list->shot &&
                          instance_can_be_kept(pose);
    const Camera *camera = &draw_list->camera;
    const int wind = pose->type->wind;
    actor->draught =
        wind ? camera_direction(camera, vec3_of(pose->params[wind].v)) : glms_vec3_zero();
    camera_pose(camera, pose);
    fallbacks_apply(draw_list->fallbacks, draw_list->instances, index, pose);
    if (pose->alive > 0 && instances_add(draw_list->instances, pose, &actor->instance)) {
        show_burn(draw_list, actor);
        draw_list->order[draw_list->count++] = actor;
        if (may_rest) {
            begin_rest(draw_list, object, index, now);
        }
    }
}

/* Takes in the object at `index` in the snapshot. A gathering may do so only once. */
static void admit(DrawList *draw_list, const Snapshot *snapshot, size_t index, Time now,
                  bool if_blocking) {
    const Object *object = snapshot->objects[index];
    if (!still_rests(draw_list, object, index, now)) {
        admit_anew(draw_list, object, index, now, if_blocking);
    } else if (!if_blocking || pose_blocks(&draw_list->leaders[index].pose) > 0) {
        admit_again(draw_list, index, now);
    }
}

static void look_ahead(const DrawList *draw_list, const Snapshot *snapshot, size_t index,
                       Time now) {
    if (index >= snapshot->count) {
        return;
    }
    if (now < draw_list->rests[index].until) {
        object_prefetch_pacing(snapshot->objects[index]);
        prefetch(&draw_list->kept[index], offsetof(KeptInstance, target));
    } else {
        object_prefetch(snapshot->objects[index]);
    }
}

bool draw_list_gather(DrawList *draw_list, const Snapshot *snapshot, const EffectType *only,
                      Time now) {
    StagePose stage;
    aim(draw_list, snapshot, now, &stage);
    instances_begin(draw_list->instances, framing_of(&stage, draw_list->aspect));
    draw_list->count = draw_list->follower_count = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        if (!only) {
            look_ahead(draw_list, snapshot, i + LOOK_AHEAD, now);
        }
        if (!only || snapshot->objects[i]->type == only) {
            admit(draw_list, snapshot, i, now, false);
        }
    }
    sort(draw_list);
    return instances_finish(draw_list->instances);
}

void draw_list_add_obstacles(DrawList *draw_list, const Snapshot *snapshot, Time now) {
    StagePose stage;
    aim(draw_list, snapshot, now, &stage);
    const size_t before = draw_list->count;
    for (size_t i = 0; i < snapshot->count; i++) {
        if (snapshot->objects[i]->type->blocks && !snapshot->objects[i]->burn.log) {
            admit(draw_list, snapshot, i, now, true);
        }
    }
    if (draw_list->count > before) {
        sort(draw_list);
        instances_finish(draw_list->instances);
    }
}

Obstacles draw_list_obstacles(DrawList *draw_list) {
    size_t count = 0;
    for (size_t i = 0; i < draw_list->count; i++) {
        if (pose_blocks(&draw_list->order[i]->pose) > 0) {
            draw_list->obstacles[count++] = draw_list->order[i];
        }
    }
    return (Obstacles){draw_list->obstacles, count};
}

/* Of the actors from `first` on. It leaves them unsorted. */
static void add_followers(DrawList *draw_list, size_t first, const EffectList *effects,
                          const EffectType *only, const StagePose *stage) {
    const size_t leaders = draw_list->count;
    for (size_t i = first; i < leaders; i++) {
        const Actor *leader = draw_list->order[i];
        Rest *rest = &draw_list->rests[leader - draw_list->leaders];
        if (rest->alone) {
            continue;
        }
        Actor *followers = &draw_list->followers[draw_list->follower_count];
        const size_t count = followers_of(leader, effects, only, stage, followers);
        rest->alone = count == 0 && !only;
        for (size_t k = 0; k < count; k++) {
            draw_list->order[draw_list->count++] = &followers[k];
        }
        draw_list->follower_count += count;
    }
}

void draw_list_add_followers(DrawList *draw_list, const EffectList *effects,
                             const StagePose *stage) {
    const size_t leaders = draw_list->count;
    add_followers(draw_list, 0, effects, NULL, stage);
    if (draw_list->count > leaders) {
        sort(draw_list);
    }
}

void draw_list_add_burning(DrawList *draw_list, const Frame *frame, const EffectType *only,
                           Time now) {
    const Snapshot *snapshot = frame->snapshot;
    if (!snapshot->burns) {
        return;
    }
    StagePose stage;
    aim(draw_list, snapshot, now, &stage);
    const size_t first = draw_list->count;
    for (size_t i = 0; i < snapshot->count; i++) {
        if (snapshot->objects[i]->burn.log) {
            admit(draw_list, snapshot, i, now, false);
        }
    }
    add_followers(draw_list, first, frame->effects, only, &stage);
    sort(draw_list);
    instances_finish(draw_list->instances);
}

/* How many actors have a type that lies below this address. */
static size_t count_below(const DrawList *draw_list, uintptr_t address) {
    size_t low = 0;
    for (size_t high = draw_list->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if ((uintptr_t)draw_list->order[middle]->pose.type < address) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Actor *const *draw_list_of(const DrawList *draw_list, const EffectType *type, size_t *count) {
    const size_t first = count_below(draw_list, (uintptr_t)type);
    *count = count_below(draw_list, (uintptr_t)type + 1) - first;
    return draw_list->order + first;
}

double draw_list_longest_phase(const DrawList *draw_list) {
    double longest = 0;
    for (size_t i = 0; i < draw_list->count; i++) {
        longest = MAX(longest, draw_list->order[i]->pose.phase);
    }
    return longest;
}
