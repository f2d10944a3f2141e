#include "control/burning.h"

/* Milliseconds of work in one call. To make up for lost time it may do more: as many for each
 * second, up to the most. */
static const int64_t STEP = 1, MOST_LIVE = 200, MOST_AT_START = 2000;

bool burning_outruns_show(const Control *control) {
    const Player *player = control->player;
    return player->timeline && (player->timeline->waits->len > 0 || player->state == PLAYER_ENDED);
}

static void marked(void *self, const SpreadMark *mark) {
    Control *control = self;
    const Object *object = scene_find(control->desc.scene, mark->name);
    if (object->origin == ORIGIN_LIVE || object->overrides || burning_outruns_show(control)) {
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
    const Time since = now - MIN(spread_latest(control->spread), now);
    Effort effort = {(int64_t)LIMIT_SHOW_SPREAD_VISITS * EFFORT_VISIT, true};
    if (workers_threaded(control->workers)) {
        effort = (Effort){.left = MIN(STEP + STEP * since / TIME_SECOND, MOST_LIVE) *
                                  EFFORT_MILLISECOND};
    }
    return spread_advance(control->spread, now, &effort);
}

void burning_make_up(Control *control, Time then, Time now) {
    burning_advance(control, then);
    if (!workers_threaded(control->workers)) {
        spread_advance(control->spread, now, &(Effort){MOST_AT_START * EFFORT_MILLISECOND, true});
    }
    burning_advance(control, now);
}

GHashTable *burning_shares(Control *control, Time now) {
    GHashTable *all = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) tinder =
        spread_tinder(control->spread, &(Effort){.left = STEP * EFFORT_MILLISECOND});
    for (guint i = 0; i < tinder->len; i++) {
        const Tinder *one = &g_array_index(tinder, Tinder, i);
        const Burn *burn = &one->object->burn;
        if (burn->log && one->fuel->time == time_to_seconds(burn_clock(burn, now))) {
            const BurnShares shares = front_shares(one->fuel->front);
            g_hash_table_insert(all, (void *)one->object, g_memdup2(&shares, sizeof shares));
        }
    }
    return all;
}
