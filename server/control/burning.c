#include "control/burning.h"

/* Objects that one call may visit: in a running server, and where nothing waits for it. */
enum {
    VISITS_LIVE = 1 << 16,
    VISITS_AT_LEISURE = LIMIT_SHOW_SPREAD_VISITS
};

static void marked(void *self, const SpreadMark *mark) {
    Control *control = self;
    const Object *object = scene_find(control->desc.scene, mark->name);
    if (object->origin == ORIGIN_LIVE || parts_have(object->overrides, PART_BURN)) {
        control_mark_unsaved(control);
    }
}

static void told(void *self, const Object *object, BurnNews news) {
    static const char *const causes[BURN_NEWS_COUNT] = {"caught", "spent", "out"};
    cJSON *event = json_literal("{'event':'burn'}");
    json_put_text(event, "name", object->name);
    json_put_text(event, "cause", causes[news]);
    control_broadcast(self, TOPIC_BURNS, event);
}

Spreader *burning_new(Control *control) {
    return spread_new(control->desc.scene, (SpreadHooks){control, marked, told});
}

Time burning_advance(Control *control, Time now) {
    const bool live = workers_threaded(control->workers);
    return spread_advance(control->spread, now,
                          &(SpreadBudget){!live, live ? VISITS_LIVE : VISITS_AT_LEISURE});
}
