#include "control/scene_command.h"

#include "control/change.h"
#include "control/playback.h"
#include "protocol/shape_review.h"

enum {
    WARNINGS_TOLD = 20
};

typedef struct {
    cJSON *reply;
    GPtrArray *shapes;
    GPtrArray *paths; /* of each */
} Review;

static void warn_of_nodes(const Shape *shape, const char *path, cJSON *reply) {
    Error warning;
    if (cJSON_GetArraySize(json_at(reply, "warnings")) < WARNINGS_TOLD &&
        !shape_review_node(shape, &warning)) {
        error_within(&warning, "%s", path);
        warning_put(reply, &warning);
    }
    for (size_t i = 0; i < shape->child_count; i++) {
        warn_of_nodes(shape->children[i], path, reply);
    }
}

static bool review_all(void *data, Error *error G_GNUC_UNUSED) {
    const Review *review = data;
    g_autoptr(GString) glyphs = g_string_new(NULL);
    g_autoptr(GPtrArray) fonts = g_ptr_array_new();
    for (unsigned i = 0; i < review->shapes->len; i++) {
        shape_review_texts(review->shapes->pdata[i], glyphs, fonts);
        warn_of_nodes(review->shapes->pdata[i], review->paths->pdata[i], review->reply);
    }
    cJSON *list = glyphs->len > 0 ? cJSON_AddArrayToObject(review->reply, "missing_glyphs") : NULL;
    for (const char *at = glyphs->str; *at; at = g_utf8_next_char(at)) {
        g_autofree char *character = g_utf8_substring(at, 0, 1);
        cJSON_AddItemToArray(list, cJSON_CreateString(character));
    }
    if (fonts->len > 0) {
        json_put(review->reply, "missing_fonts",
                 cJSON_CreateStringArray((const char *const *)fonts->pdata, (int)fonts->len));
    }
    return true;
}

static void free_review(void *data) {
    g_autofree Review *review = data;
    g_ptr_array_unref(review->shapes);
    g_ptr_array_unref(review->paths);
}

/* NULL if none needs it. */
static Review *review_new(const Command *command, cJSON *reply) {
    GPtrArray *shapes = NULL;
    GPtrArray *paths = NULL;
    const Batch steps = command_steps(command);
    for (size_t i = 0; i < steps.count; i++) {
        const Command *step = &steps.items[i];
        if (step->shape && shape_needs_review(step->shape)) {
            shapes = shapes ? shapes : g_ptr_array_new_with_free_func((GDestroyNotify)shape_unref);
            g_ptr_array_add(shapes, (void *)shape_ref(step->shape));
            paths = paths ? paths : g_ptr_array_new_with_free_func(g_free);
            g_ptr_array_add(paths, command_step_path(command, i, "shape"));
        }
    }
    return shapes ? g_memdup2(&(Review){reply, shapes, paths}, sizeof(Review)) : NULL;
}

static bool review_later(Call *call, const Command *command) {
    static const JobType job = {LANE_GENERAL, review_all, NULL, free_review};
    Review *review = review_new(command, call->reply);
    return !review || call_defer(call, &job, review);
}

void command_review(const Command *command, cJSON *reply) {
    Review *review = review_new(command, reply);
    if (review) {
        review_all(review, NULL);
        free_review(review);
    }
}

/* From here on, no command that was sent before this one can lift the blackout. */
static void note_blackout(const Call *call) {
    Control *control = call->control;
    const Batch steps = command_steps(&call->request.command);
    bool on = false;
    for (size_t i = 0; i < steps.count; i++) {
        on = steps.items[i].kind == COMMAND_BLACKOUT ? steps.items[i].on : on;
    }
    if (!on) {
        return;
    }
    control->blackout.turn = MAX(control->blackout.turn, call->message->turn);
    if (!call->message->timed) {
        control->blackout.order = MAX(control->blackout.order, call->message->order);
    }
    control->blackout.since = call->now;
    control->blackout.restored = false;
    control_publish(control);
}

bool call_change_scene(Call *call) {
    const Command *command = &call->request.command;
    if (!control_apply(call->control, command, call->now, call->reply, call->error)) {
        return false;
    }
    note_blackout(call);
    control_end_lifetimes(call->control, call->now); /* a first spawn has just ended the demo's */
    playback_note_user(call->control->playback, command, call->now);
    return message_has_waited(call->message) || review_later(call, command);
}
