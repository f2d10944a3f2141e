#include "control/show/turn.h"

#include "control/playback.h"

typedef struct {
    bool (*then)(Call *call, void *data);
    void *data;
    Playback *held; /* NULL until it has the turn */
} Turn;

/* The lane runs its jobs in order, so this one ends after any that has the turn. */
static bool stand_in_line(void *turn G_GNUC_UNUSED, Error *error G_GNUC_UNUSED) {
    return true;
}

static bool take(Call *call, void *data) {
    static const JobType again = {LANE_CUES, stand_in_line, take, NULL};
    Turn *turn = data;
    if (call->control->playback->editing) {
        return call_defer(call, &again, turn);
    }
    turn->held = call->control->playback;
    turn->held->editing = true;
    return turn->then(call, turn->data);
}

static void give_up(void *data) {
    g_autofree Turn *turn = data;
    if (turn->held) {
        turn->held->editing = false;
    }
}

bool call_in_turn(Call *call, bool (*then)(Call *call, void *data), void *data) {
    static const JobType first = {LANE_CUES, stand_in_line, take, give_up};
    return call_defer(call, &first, g_memdup2(&(Turn){then, data, NULL}, sizeof(Turn)));
}
