/* The fingers of clients and of a touch wall, and the flames that clients throw. */
#include "core/touch.h"
#include "control/call.h"
#include "control/change.h"
#include "control/touch/surface.h"
#include "core/name.h"
#include "core/unproject.h"
#include "protocol/point_list.h"

#include <string.h>

enum {
    FINGERS_FELT = 256 /* of all clients together; the latest to move count */
};

/* A phone that falls asleep under a finger says no goodbye. */
static const Time HOLD_SPAN = 2 * TIME_SECOND;

typedef struct HeldGesture {
    Gesture gesture;
    char name[LIMIT_NAME_BYTES + 1];
    Time until;
    Session *session;
    GList link;
} HeldGesture;

extern const Module touch_module;

typedef struct {
    Control *control;
    GQueue gestures; /* the one heard from last comes last */
    bool moved;      /* since the scene was told */
    Time rested;     /* when it may be told again */
    Time flames_out[ROLE_COUNT][LIMIT_THROWN_FLAMES];
    SurfaceFingers surface;
    Session surface_hands[SURFACE_FINGERS / LIMIT_FINGERS]; /* it counts as this many clients */
} Touches;

static void touches_lift(Touches *touches, Session *session) {
    if (session->held) {
        g_queue_unlink(&touches->gestures, &session->held->link);
        g_clear_pointer(&session->held, g_free);
        touches->moved = true;
    }
}

/* `gesture` is as the camera sees it. */
static void touches_hold(Touches *touches, Session *session, const Gesture *gesture, Time now) {
    HeldGesture *held = g_new(HeldGesture, 1);
    *held = (HeldGesture){
        .gesture = *gesture, .until = now + HOLD_SPAN, .session = session, .link.data = held};
    if (gesture->name) {
        g_strlcpy(held->name, gesture->name, sizeof held->name);
        held->gesture.name = held->name;
    }
    stage_unproject(scene_stage(touches->control->desc.scene), now, held->gesture.fingers.points,
                    gesture->fingers.count);
    g_queue_push_tail_link(&touches->gestures, &held->link);
    session->held = held;
    touches->moved = true;
}

static void *open_touches(Control *control) {
    return g_memdup2(&(Touches){.control = control}, sizeof(Touches));
}

static void close_touches(void *self) {
    g_autofree Touches *touches = self;
    for (GList *link; (link = g_queue_pop_head_link(&touches->gestures));) {
        g_free(link->data);
    }
}

/* However many clients drag, the scene hears of it only so often: at most 250 times a second, and
 * less when there are so many objects that telling it is slow. */
static void tell_scene(Touches *touches, Scene *scene, Time now) {
    const Gesture *felt[FINGERS_FELT];
    size_t count = 0;
    int fingers = 0;
    for (GList *link = touches->gestures.tail; link && fingers < FINGERS_FELT; link = link->prev) {
        felt[count] = &((const HeldGesture *)link->data)->gesture;
        fingers += felt[count++]->fingers.count;
    }
    scene_touch(scene, felt, count, now);
    touches->moved = false;
    touches->rested = now + TIME_SECOND / 250 + (Time)scene_count(scene) * (8 + fingers / 16);
}

static Time advance(void *self, Time now) {
    Touches *touches = self;
    HeldGesture *quietest = NULL;
    while ((quietest = g_queue_peek_head(&touches->gestures)) && quietest->until <= now) {
        touches_lift(touches, quietest->session);
    }
    if (touches->moved && now >= touches->rested) {
        tell_scene(touches, touches->control->desc.scene, now);
        control_notify(touches->control, &(Notice){.kind = NOTICE_TOUCH, .now = now});
    }
    return MIN(touches->moved ? touches->rested : TIME_NEVER,
               quietest ? quietest->until : TIME_NEVER);
}

static void notify(void *self, const Notice *notice) {
    if (notice->kind == NOTICE_LEAVE) {
        touches_lift(self, notice->session);
    }
}

static bool read_fingers(const Reading *reading, void *value) {
    Fingers *fingers = value;
    return point_list_read(reading, "a touch", LIMIT_FINGERS, fingers->points, &fingers->count);
}

static cJSON *write_fingers(const Field *field G_GNUC_UNUSED, const void *value) {
    const Fingers *fingers = value;
    return point_list_write(fingers->points, fingers->count);
}

static cJSON *fingers_schema(const Field *field, const Presets *presets) {
    return point_list_schema(field, presets, LIMIT_FINGERS);
}

static const FieldType field_fingers = {
    .name = "vectors", .read = read_fingers, .write = write_fingers, .schema = fingers_schema};

static bool check_touch(const Call *call, const Gesture *gesture) {
    if (!call->session || call->session->eventless) {
        return error_set(call->error, ERROR_BAD_REQUEST, "cmd",
                         "a touch lasts as long as its WebSocket; connect to /ws, or use `steer`");
    }
    if (call_role(call) == ROLE_GUEST && (gesture->name || fabsf(gesture->strength) > 1)) {
        return error_set(call->error, ERROR_FORBIDDEN, gesture->name ? "name" : "strength",
                         "a guest's touch has no `name`, and a `strength` from -1 to 1");
    }
    return !gesture->name || name_check_target(gesture->name, call->error);
}

static bool run_touch(Call *call) {
    const Gesture *gesture = request_own(&call->request);
    /* Lifting is free, or a guest who was told to slow down could not let go. */
    if ((gesture->fingers.count > 0 && !call_take_quota(call)) || !check_touch(call, gesture)) {
        return false;
    }
    Touches *touches = control_module(call->control, &touch_module);
    touches_lift(touches, call->session);
    if (gesture->fingers.count > 0) {
        call_mention_blackout(call);
        touches_hold(touches, call->session, gesture, call->now);
    }
    return true;
}

/* Of the whole wall, where this server draws one viewport. */
static float picture_aspect(const Output *output) {
    OutputStats stats = {0};
    if (output) {
        output->stats(output->self, &stats);
    }
    if (stats.wall.width > 0) {
        return (float)stats.wall.width / (float)stats.wall.height;
    }
    return stats.height > 0 ? (float)stats.width / (float)stats.height : 16.0f / 9;
}

void touch_surface(Control *control, const SurfaceFingers *fingers, Time now) {
    Touches *touches = control_module(control, &touch_module);
    const size_t bytes = (size_t)fingers->count * sizeof(SurfacePoint);
    control_catch_up(control, now);
    /* Something that was left lying on the surface must not keep the idle show away. */
    if (bytes > 0 && (fingers->count != touches->surface.count ||
                      memcmp(fingers->points, touches->surface.points, bytes) != 0)) {
        control_notify(control, &(Notice){.kind = NOTICE_ACTIVITY, .now = now});
    }
    touches->surface = *fingers;

    const float aspect = picture_aspect(control->desc.output);
    int next = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(touches->surface_hands); i++) {
        Gesture gesture = {.strength = 1};
        while (next < fingers->count && gesture.fingers.count < LIMIT_FINGERS) {
            const SurfacePoint at = fingers->points[next++];
            gesture.fingers.points[gesture.fingers.count++] =
                (Value){{(2 * at.x - 1) * aspect, 1 - 2 * at.y}};
        }
        touches_lift(touches, &touches->surface_hands[i]);
        if (gesture.fingers.count > 0) {
            touches_hold(touches, &touches->surface_hands[i], &gesture, now);
        }
    }
}

static Time *find_burnt_out(Time *flames_out, size_t count, Time now) {
    for (size_t i = 0; i < count; i++) {
        if (flames_out[i] <= now) {
            return &flames_out[i];
        }
    }
    return NULL;
}

/* For a flame that is out at `out`. */
static bool take_flame(Call *call, Time out) {
    Touches *touches = control_module(call->control, &touch_module);
    Role role = call_role(call);
    Time *shared = find_burnt_out(touches->flames_out[role], LIMIT_THROWN_FLAMES, call->now);
    Time *own = role == ROLE_GUEST
                    ? find_burnt_out(call_quota(call)->flames_out, LIMIT_GUEST_FLAMES, call->now)
                    : shared;
    if (!own || !shared) {
        return error_set(call->error, ERROR_RATE_LIMITED, "",
                         "%s may have %d thrown flames alight; wait for one to go out",
                         shared ? "a guest" : "all of one role together",
                         shared ? LIMIT_GUEST_FLAMES : LIMIT_THROWN_FLAMES);
    }
    *own = *shared = out;
    return true;
}

static bool run_throw(Call *call) {
    Value at = call->request.command.point.at;
    stage_unproject(scene_stage(call->control->desc.scene), call->now, &at, 1);
    g_autoptr(cJSON) json = json_embedded("server/control/touch/throw.json");
    json_put(cJSON_GetObjectItem(json, "params"), "position", cJSON_CreateFloatArray(at.v, 3));
    Command *spawn = &call->request.command;
    if (!request_read(&call->reader, json, &call->request, call->error) ||
        !take_flame(call, call->now + spawn->lifetime + spawn->duration)) {
        return false;
    }
    /* As a stand-in it leaves the demo burning, and takes no name or room that others want. */
    spawn->stand_in = true;
    spawn->harmless = call_role(call) == ROLE_GUEST && !call->control->guests_have_tools;
    call_mention_blackout(call);
    return control_apply(call->control, spawn, call->now, call->reply, call->error);
}

/* clang-format off */
#define AS_SEEN .min = -100, .max = 100, .unit = "units"

static const CommandType rows[] = {
    {
        .name = "touch",
        .help = "Puts this WebSocket's fingers on the picture. Each object leans toward the nearest "
                "fingers of all clients. They lift when the connection closes, or 2 seconds after "
                "its last `touch`, and leave the scene as it was.",
        .reply = "`blackout`, only while one, or a master of 0, hides the fingers' pull.",
        .run = run_touch, .traits = FOR_GUEST | TRAIT_ACTIVE | TRAIT_FREE,
        OWN_DEFAULTS(Gesture, .strength = 1),
        .fields = {
            {.name = "points", .type = &field_fingers, .offset = OWN(Gesture, fingers), .required = true,
             .help = "Where each finger is, as seen through the camera. `[]` lifts them.", AS_SEEN},
            {.name = "name", .type = &field_glob, .offset = OWN(Gesture, name),
             .help = "The objects to pull, by name or glob. Left out, it is all of them."},
            {.name = "strength", .type = &field_number, .offset = OWN(Gesture, strength),
             .help = "How hard to pull; below 0 it repels.", .min = -4, .max = 4},
        },
    },
    {
        .name = "throw", .help = "Lights a small flame that goes out by itself in under 3 seconds.",
        .reply = "`name` and `rev`; and `blackout`, only while one, or a master of 0, hides the flame.",
        .run = run_throw, .traits = FOR_GUEST | FOR_VENUE | TRAIT_ACTIVE,
        .fields = {
            {.name = "point", .type = &field_point, .offset = offsetof(Request, command.point), .required = true,
             .help = "Where it burns, as seen through the camera.", AS_SEEN},
        },
    },
};
/* clang-format on */

static const CommandTable commands = COMMAND_TABLE(rows);
const Module touch_module = {{&commands},
                             .open = open_touches,
                             .close = close_touches,
                             .advance = advance,
                             .notify = notify};
