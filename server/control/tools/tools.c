/* A match and water, which act on whatever the camera shows at a point of the picture. */
#include "burn/spread.h"
#include "control/call.h"
#include "control/change.h"
#include "core/unproject.h"

/* In the picture, where y runs from -1 to 1: how near a finger has to come. */
static const float MATCH_REACH = 0.07f, WATER_REACH = 0.14f;

/* Among places that a ray passes, a unit nearer the eye counts as this much better aimed. */
static const float NEARER = 0.3f;

/* All guests together get one part in so many of the time, and may run this far ahead of it. */
static const int64_t GUEST_SHARE = 10;
static const Time GUEST_BURST = TIME_SECOND / 4;

enum {
    GUEST_MARKS = LIMIT_BURN_MARKS / 4, /* past which a solid no longer heeds them */
    MARK_EFFORT = 10,                   /* for each node of a solid, to light or douse it */
    USE_EFFORT = 10 * EFFORT_MILLISECOND
};

extern const Module tools_module;

typedef struct {
    Time rested; /* when what guests have done so far no longer counts */
} Tools;

typedef struct {
    vec3s eye, way;
    float reach; /* on the stage */
    bool water;
} Aim;

typedef struct {
    const Object *object;
    vec3s point;
    float score; /* the less, the better */
} Struck;

static Aim aim_of(const Call *call, bool water) {
    const Stage *stage = scene_stage(call->control->desc.scene);
    const Value at = call->request.command.point.at;
    Value points[2] = {at, {{at.v[0] + (water ? WATER_REACH : MATCH_REACH), at.v[1]}}};
    stage_unproject(stage, call->now, points, 2);
    const Value eye = stage_eye(stage, call->now);
    return (Aim){vec3_of(eye.v),
                 glms_vec3_normalize(glms_vec3_sub(vec3_of(points[0].v), vec3_of(eye.v))),
                 glms_vec3_distance(vec3_of(points[0].v), vec3_of(points[1].v)), water};
}

/* INFINITY if the ray misses it by more than `slack` beyond the reach. */
static float score_of(const Aim *aim, vec3s point, float slack) {
    const vec3s offset = glms_vec3_sub(point, aim->eye);
    const float along = glms_vec3_dot(offset, aim->way);
    const float miss = glms_vec3_distance(offset, glms_vec3_scale(aim->way, fmaxf(along, 0)));
    return miss <= aim->reach + slack ? miss + NEARER * along : INFINITY;
}

/* A finger that rests on what it has lit or put out does nothing more. */
static Struck strike(const Aim *aim, const Tinder *tinder, Effort *effort) {
    const Fuel *fuel = tinder->fuel;
    const float radius = glms_vec3_norm(box_size(tinder->box)) / 2;
    const bool near = score_of(aim, box_middle(tinder->box), radius) < INFINITY;
    Struck best = {tinder->object, .score = INFINITY};
    int chosen = 0;
    for (int i = 0; i < fuel->bed->count && near; i++) {
        const vec3s point = transform_point(&tinder->transform, fuel->bed->nodes[i].at);
        const float score = score_of(aim, point, 0);
        if (score >= best.score) {
            continue;
        }
        const BurnSpot spot = front_spot(fuel->front, i);
        const bool hot = spot.steam == 0 && spot.flame + spot.heat > 0;
        if (aim->water ? hot : fuel->bed->nodes[i].bare && spot.wear < 1) {
            best = (Struck){tinder->object, point, score};
            chosen = i;
        }
    }
    if (!aim->water && !(object_is_flammable(tinder->object) && tinder_is_apt(tinder, chosen))) {
        best.score = INFINITY;
    }
    effort->left -= (int64_t)fuel->bed->count * (best.score < INFINITY ? MARK_EFFORT : near);
    return best;
}

static GArray *all_struck(const Call *call, const Aim *aim, Effort *effort) {
    Control *control = call->control;
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Struck));
    g_autoptr(GArray) tinder = spread_tinder(control->spread, effort);
    for (guint i = 0; i < tinder->len; i++) {
        const Tinder *one = &g_array_index(tinder, Tinder, i);
        if (call_role(call) != ROLE_GUEST || burn_mark_count(&one->object->burn) < GUEST_MARKS) {
            const Struck struck = strike(aim, one, effort);
            g_array_append_vals(all, &struck, struck.score < INFINITY);
        }
    }
    g_autoptr(GPtrArray) objects = scene_list(control->desc.scene);
    effort->left -= (int64_t)objects->len * EFFORT_VISIT;
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        if (object->type->snuffs && object_is_snuffed(object) != aim->water) {
            const Value wick = object_position(object, call->now);
            const Struck struck = {object, vec3_of(wick.v),
                                   score_of(aim, vec3_of(wick.v), aim->reach)};
            g_array_append_vals(all, &struck, struck.score < INFINITY);
        }
    }
    return all;
}

static int best_first(gconstpointer first, gconstpointer second) {
    const float a = ((const Struck *)first)->score;
    const float b = ((const Struck *)second)->score;
    return (a > b) - (a < b);
}

static bool check_guest(const Call *call, const Tools *tools) {
    if (!call->control->guests_have_tools) {
        return error_set(call->error, ERROR_FORBIDDEN, "cmd",
                         "the operator has not given guests the match and water");
    }
    return tools->rested < call->now + GUEST_BURST ||
           error_set(call->error, ERROR_RATE_LIMITED, "",
                     "too many guests are using the match and water; slow down");
}

/* A match lights one thing, and water falls on all. */
static bool use(Call *call, bool water) {
    Tools *tools = control_module(call->control, &tools_module);
    const bool guest = call_role(call) == ROLE_GUEST;
    if (guest && !check_guest(call, tools)) {
        return false;
    }
    const Aim aim = aim_of(call, water);
    Effort effort = {USE_EFFORT, !workers_threaded(call->control->workers)};
    g_autoptr(GArray) all = all_struck(call, &aim, &effort);
    if (guest) {
        const Time took = (USE_EFFORT - effort.left) * (TIME_SECOND / 1000) / EFFORT_MILLISECOND;
        tools->rested = MAX(tools->rested, call->now) + GUEST_SHARE * took;
    }
    g_array_sort(all, best_first);
    const guint count = water ? all->len : MIN(all->len, 1);
    Command *steps = reader_alloc(&call->reader, count, sizeof *steps);
    for (guint i = 0; i < count; i++) {
        const Struck *struck = &g_array_index(all, Struck, i);
        char *name = reader_alloc(&call->reader, 1, sizeof struck->object->name);
        g_strlcpy(name, struck->object->name, sizeof struck->object->name);
        steps[i] = command_types[water ? COMMAND_DOUSE : COMMAND_IGNITE].defaults.command;
        steps[i].name = name;
        steps[i].point = (Place){true, {{struck->point.x, struck->point.y, struck->point.z}}};
        steps[i].radius = water ? glm_clamp(1.3f * aim.reach, 0.01f, 100) : steps[i].radius;
    }
    const Command batch = {.kind = COMMAND_BATCH, .batch = {steps, count}};
    if (!control_apply(call->control, count == 1 ? steps : &batch, call->now, NULL, call->error)) {
        return false;
    }
    json_put(call->reply, "matched", json_integer(count));
    call_mention_blackout(call);
    control_put_rev(call->control, call->reply);
    return true;
}

static void *open_tools(Control *control) {
    return g_memdup2(&(Tools){control->desc.started}, sizeof(Tools));
}

static bool run_match(Call *call) {
    return use(call, false);
}

static bool run_water(Call *call) {
    return use(call, true);
}

/* clang-format off */
#define TOOL \
    .reply = "`matched`, the number of objects that it changed, and `rev`; and `blackout`, only " \
             "while one, or a master of 0, hides them.", \
    .traits = FOR_GUEST | FOR_VENUE | TRAIT_ACTIVE, \
    .fields = {{.name = "point", .type = &field_point, .offset = offsetof(Request, command.point), \
                .required = true, .help = "Where it is held, as seen through the camera.", \
                .min = -100, .max = 100, .unit = "units"}}

static const CommandType rows[] = {
    {.name = "match", .run = run_match, TOOL,
     .help = "Ignites the flammable solid or the doused torch that shows at a point of the "
             "picture. Guests need `tools`."},
    {.name = "water", .run = run_water, TOOL,
     .help = "Douses the solids and torches that burn round a point of the picture. Guests need "
             "`tools`."},
};
/* clang-format on */

static const CommandTable commands = COMMAND_TABLE(rows);
const Module tools_module = {{&commands}, .open = open_tools, .close = g_free};
