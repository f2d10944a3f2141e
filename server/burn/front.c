#include "burn/front.h"

#include "burn/queue.h"
#include "core/prefetch.h"

/* Seconds after it is doused. */
static const double WET = 10;
static const double STEAMING = 6;
static const double HISSING = 0.5; /* until its glow is gone */

static const float MATCH = 1.5f;       /* pitches round a point that are lit at once */
static const float LATEST_LEAP = 0.8f; /* of the time for which a node flames */

typedef struct {
    double out;     /* when it was or will be doused; else INFINITY */
    float wear;     /* when it was lit, or when the front last settled */
    float scorch;   /* the least from now on */
    float slowness; /* 0 until it is needed */
    float quenched; /* the heat that the water met */
    bool lit;       /* the queue then has the time at which that was */
} NodeState;

struct Front {
    const Bed *bed;
    uint32_t salt;
    NodeState *nodes;
    DueQueue queue;
    const BurnLog *played; /* as far as it has been */
    BurnConditions conditions;
    Pace pace;
    double time;
    double settled;     /* since when the pace has held */
    double dried;       /* by the last `ignite` */
    double doused;      /* last */
    double next_drying; /* or INFINITY */
    double last_flame, last_change;
    bool ever_doused;
    int open;
    int64_t effort; /* that is left for the call under way */
};

static void start(Front *self) {
    const Bed *bed = self->bed;
    *self = (Front){bed,
                    self->salt,
                    g_new(NodeState, bed->count),
                    due_queue_new(bed->count),
                    .pace.rate = 1,
                    .dried = -INFINITY,
                    .next_drying = INFINITY,
                    .open = bed->count};
    for (int i = 0; i < bed->count; i++) {
        self->nodes[i] = (NodeState){.out = INFINITY, .scorch = -1};
    }
}

static void clear(Front *self) {
    g_free(self->nodes);
    due_queue_free(&self->queue);
    burn_log_unref(self->played);
}

Front *front_new(const Bed *bed, uint32_t salt) {
    Front *front = g_memdup2(&(Front){.bed = bed, .salt = salt}, sizeof(Front));
    start(front);
    return front;
}

void front_free(Front *front) {
    if (front) {
        clear(front);
    }
    g_free(front);
}

static float slowness_of(Front *self, int index) {
    NodeState *node = &self->nodes[index];
    if (node->slowness == 0) {
        node->slowness = pace_slowness(self->bed, &self->bed->nodes[index], self->salt);
        self->effort -= EFFORT_SPREAD / 2;
    }
    return node->slowness;
}

/* Both sides of a choice are worked out here and in heat_of(), so that dry_spots() is vectorised.
 */
static inline float worn(const Pace *pace, float wear, float seconds) {
    const float flaming = glm_max(1 - wear, 0) * pace->burn_time;
    const float in_flames = wear + seconds / pace->burn_time;
    const float in_embers = glm_min(glm_max(wear, 1) + (seconds - flaming) / pace->ember_time, 2);
    return seconds < flaming ? in_flames : in_embers;
}

static inline float scorched(const Pace *pace, float least, float passed) {
    return glm_clamp(passed * pace->rate / BURN_SCORCH_CELLS, least, 1);
}

static inline float heat_of(float wear) {
    const float in_flames = glm_min(1.6f * sqrtf(wear), 1);
    return wear < 1 ? in_flames : (2 - wear) * (2 - wear) * (2 * wear - 1);
}

static inline float flame_of(float wear) {
    return glm_clamp_zo(2 * (1 - wear));
}

static float wear_of(const Front *self, int index) {
    const NodeState *node = &self->nodes[index];
    if (!node->lit) {
        return node->wear;
    }
    const double since = MAX(self->queue.due[index], self->settled);
    return worn(&self->pace, node->wear, (float)MAX(MIN(self->time, node->out) - since, 0));
}

static float scorch_of(const Front *self, int index) {
    const NodeState *node = &self->nodes[index];
    const double passed =
        (node->lit ? MIN(self->time, node->out) : self->time) - self->queue.due[index];
    return scorched(&self->pace, node->scorch, (float)passed);
}

static bool flames(const Front *self, int index) {
    return self->nodes[index].lit && self->time < self->nodes[index].out &&
           wear_of(self, index) < 1;
}

bool front_is_open(const Front *front, int node) {
    return !front->nodes[node].lit && front->nodes[node].wear < 1;
}

bool front_is_wet(const Front *front, int node) {
    const double out = front->nodes[node].out;
    return out < INFINITY && out > front->dried && front->time < out + WET;
}

/* A place that was doused needs a flame to light it again; elsewhere the front is on its way. */
static void offer(Front *self, int node, double due, bool flaming) {
    if (front_is_open(self, node) &&
        (self->nodes[node].out == INFINITY || (flaming && !front_is_wet(self, node)))) {
        due_queue_offer(&self->queue, node, MAX(due, self->time));
    }
}

static void leap_from(Front *self, int source, const Leap *leap) {
    vec3s at = self->bed->nodes[source].at;
    for (int step = 1; step <= leap->steps; step++) {
        at = glms_vec3_add(at, leap->step);
        const int cell = bed_cell_at(self->bed, at);
        const int node = self->bed->node_in[cell];
        self->effort -= 2;
        if (node == BED_NO_NODE && !bed_is_border(self->bed, cell)) {
            continue;
        }
        if (step > 1 && node != BED_NO_NODE && front_is_open(self, node)) {
            const float delay = (float)step * leap->delay * slowness_of(self, node);
            offer(self, node,
                  self->queue.due[source] + fminf(delay, LATEST_LEAP * self->pace.burn_time), true);
        }
        return;
    }
}

static void spread_from(Front *self, int source, bool flaming) {
    const BedNode *from = &self->bed->nodes[source];
    self->effort -= EFFORT_SPREAD;
    int nodes[PACE_CREEPS];
    for (int i = 0; i < PACE_CREEPS; i++) {
        nodes[i] = self->bed->node_in[from->cell + self->pace.creeps[i].stride];
        const int near = nodes[i] == BED_NO_NODE ? source : nodes[i];
        prefetch(&self->nodes[near], 1);
        prefetch(&self->queue.due[near], 1);
    }
    for (int i = 0; i < PACE_CREEPS; i++) {
        if (nodes[i] != BED_NO_NODE && !self->nodes[nodes[i]].lit) {
            const float delay = self->pace.creeps[i].delay * slowness_of(self, nodes[i]);
            offer(self, nodes[i], self->queue.due[source] + delay, flaming);
        }
    }
    for (int i = 0; i < PACE_LEAPS && flaming && from->brink; i++) {
        leap_from(self, source, &self->pace.leaps[i]);
    }
}

static void note_ends(Front *self, const NodeState *node) {
    const double spent = self->time + (1 - node->wear) * self->pace.burn_time;
    if (node->wear < 1) {
        self->last_flame = MAX(self->last_flame, MIN(spent, node->out));
    }
    const double ash = MAX(spent, self->time) + self->pace.ember_time;
    const double charred = self->time + BURN_SCORCH_CELLS / self->pace.rate;
    self->last_change = MAX(self->last_change, MIN(MAX(ash, charred), node->out));
}

/* Takes what has happened into the nodes, and forgets what was yet to. */
static void settle(Front *self) {
    for (int i = 0; i < self->bed->count; i++) {
        NodeState *node = &self->nodes[i];
        node->scorch = scorch_of(self, i);
        node->wear = wear_of(self, i);
        if (node->lit && node->out <= self->time) {
            node->lit = false;
            self->queue.due[i] = INFINITY;
        }
    }
    due_queue_empty(&self->queue);
    self->settled = self->time;
    self->effort -= self->bed->count;
}

/* After settling: sets off again from all that is alight. */
static void resume(Front *self) {
    /* Drying is looked at ever more rarely, so that even a slow douse takes few steps. */
    const double soonest = self->time + (self->time - self->doused) / 4;
    self->last_flame = self->last_change = self->time;
    self->next_drying = INFINITY;
    self->open = 0;
    for (int i = 0; i < self->bed->count; i++) {
        const NodeState *node = &self->nodes[i];
        self->open += front_is_open(self, i);
        if (node->lit) {
            note_ends(self, node);
        }
        if (node->lit && node->out == INFINITY) {
            spread_from(self, i, node->wear < 1);
        }
        if (node->out < INFINITY) {
            self->last_change = MAX(self->last_change, node->out + STEAMING);
        }
        const double dry = ceil(MAX(node->out + (node->lit ? 0 : WET), soonest));
        if (node->out < INFINITY && (node->lit || front_is_wet(self, i))) {
            self->next_drying = MIN(self->next_drying, dry);
        }
    }
}

static bool run_to(Front *self, double time) {
    for (;;) {
        const double due = due_queue_soonest(&self->queue);
        if (MIN(due, self->next_drying) > time) {
            self->time = MAX(self->time, time);
            return true;
        }
        if (self->effort <= 0) {
            return false;
        }
        self->time = MIN(due, self->next_drying);
        if (self->next_drying <= due) {
            settle(self);
            resume(self);
            continue;
        }
        const int index = due_queue_pop(&self->queue);
        NodeState *node = &self->nodes[index];
        node->lit = true;
        node->out = INFINITY;
        self->open--;
        note_ends(self, node);
        spread_from(self, index, true);
    }
}

/* Left to itself, fire starts at the head of a stroke, or else low and to the left. */
static int first_to_light(const Front *self, const BurnMark *mark) {
    const Bed *bed = self->bed;
    const Transform transform = pace_transform(&mark->conditions);
    const vec3s point =
        mark->placed ? transform_point_inverse(&transform, vec3_of(mark->point.v)) : bed->head;
    int best = BED_NO_NODE;
    float least = INFINITY;
    for (int i = 0; i < bed->count; i++) {
        const vec3s at = bed->nodes[i].at;
        const float score =
            mark->placed || bed->has_head
                ? glms_vec3_distance2(at, point)
                : glms_vec3_dot(glms_mat3_mulv(transform.turn, at), (vec3s){{0.4f, 1, -0.1f}});
        if (score < least && bed->nodes[i].bare && (mark->placed || front_is_open(self, i))) {
            best = i;
            least = score;
        }
    }
    return best;
}

static void light(Front *self, const BurnMark *mark) {
    const Bed *bed = self->bed;
    const int first = first_to_light(self, mark);
    const float radius = fmaxf(mark->radius / mark->conditions.scale, MATCH * bed->pitch);
    self->effort -= bed->count;
    for (int i = 0; i < bed->count && first != BED_NO_NODE; i++) {
        const float gap = glms_vec3_distance(bed->nodes[i].at, bed->nodes[first].at);
        if (gap <= radius && bed->nodes[i].bare) {
            offer(self, i, self->time, true);
        }
    }
}

static float patch_of(Front *self, int index) {
    const float slowness = slowness_of(self, index);
    return glm_smoothstep(0.35f, 0.65f,
                          slowness / (slowness + (self->bed->nodes[index].bare ? 1.0f : 2.5f)));
}

/* Over its duration the water works its way out from its point, or else down in patches. */
static void douse(Front *self, const BurnMark *mark) {
    const Bed *bed = self->bed;
    const Transform transform = pace_transform(&mark->conditions);
    const vec3s point = transform_point_inverse(&transform, vec3_of(mark->point.v));
    const float radius = fmaxf(mark->radius / transform.scale, FLT_MIN);
    self->doused = self->time;
    self->ever_doused = true;
    for (int i = 0; i < bed->count; i++) {
        NodeState *node = &self->nodes[i];
        const float way =
            mark->placed ? glms_vec3_distance(bed->nodes[i].at, point) / radius : patch_of(self, i);
        if (way > 1) {
            continue;
        }
        const double out = self->time + way * time_to_seconds(mark->duration);
        if (node->lit) {
            node->quenched = glm_max(heat_of(node->wear), node->wear < 1 ? 0.7f : 0);
            node->out = MIN(node->out, out);
        } else if (node->out == INFINITY || node->out + STEAMING < self->time) {
            node->quenched = 0;
            node->out = out;
        }
    }
}

static void play(Front *self, const BurnMark *mark) {
    self->dried = mark->kind == MARK_IGNITE ? self->time : self->dried;
    if (mark->kind == MARK_DOUSE || (mark->kind == MARK_IGNITE && front_is_drying(self)) ||
        !burn_conditions_equal(&mark->conditions, &self->conditions)) {
        settle(self);
        self->conditions = mark->conditions;
        self->pace = pace_of(self->bed, &mark->conditions);
        if (mark->kind == MARK_DOUSE) {
            douse(self, mark);
            settle(self);
        }
        resume(self);
    }
    if (mark->kind == MARK_IGNITE || mark->kind == MARK_CATCH) {
        light(self, mark);
    }
}

/* Whether `log` adds only marks that it has not passed to those that it has played. */
static bool can_go_on(const Front *self, const BurnLog *log) {
    const size_t played = self->played ? self->played->count : 0;
    for (; log && log->count > played; log = log->earlier) {
        if (self->played && time_to_seconds(log->mark.at) < self->time) {
            return false;
        }
    }
    return log == self->played;
}

static bool play_to(Front *self, const BurnLog *log) {
    g_autoptr(GPtrArray) marks = burn_log_list(log, self->played ? self->played->count : 0);
    for (guint i = 0; i < marks->len; i++) {
        const BurnLog *next = marks->pdata[i];
        if (!run_to(self, time_to_seconds(next->mark.at)) || self->effort <= 0) {
            return false;
        }
        play(self, &next->mark);
        burn_log_unref(self->played);
        self->played = burn_log_ref(next);
    }
    return true;
}

bool front_approach(Front *front, const BurnLog *log, double time, Effort *effort) {
    if (time < front->time || !can_go_on(front, log)) {
        clear(front);
        start(front);
        effort->left -= front->bed->count;
    }
    while (log && time_to_seconds(log->mark.at) > time) {
        log = log->earlier;
    }
    front->effort = effort->left;
    const bool reached =
        !log || ((log == front->played || play_to(front, log)) && run_to(front, time));
    effort->left = front->effort;
    return reached;
}

BurnSpot front_spot(const Front *front, int node) {
    const NodeState *state = &front->nodes[node];
    BurnSpot spot = {.scorch = scorch_of(front, node), .wear = wear_of(front, node)};
    if (front->time >= state->out) {
        const float since = (float)(front->time - state->out);
        spot.heat = state->quenched * glm_max(1 - since / (float)HISSING, 0);
        spot.steam = state->quenched * glm_pow2(glm_max(1 - since / (float)STEAMING, 0));
    } else if (state->lit) {
        spot.heat = heat_of(spot.wear);
        spot.flame = flame_of(spot.wear);
    }
    return spot;
}

/* Where no water has been, a node is lit just if it was due by now. */
static void dry_spots(const Front *self, int first, int count, BurnSpots *restrict spots) {
    for (int i = 0; i < count; i++) {
        spots->scorch[i] = self->nodes[first + i].scorch;
        spots->wear[i] = self->nodes[first + i].wear;
    }
    const float steady_for = (float)(self->time - self->settled);
    const double *due = self->queue.due + first;
    for (int i = 0; i < count; i++) {
        const float passed = (float)(self->time - due[i]);
        spots->scorch[i] = scorched(&self->pace, spots->scorch[i], passed);
        spots->wear[i] = worn(&self->pace, spots->wear[i], glm_clamp(passed, 0, steady_for));
        spots->flame[i] = passed >= 0 ? 1 : 0;
    }
    /* In a loop of its own, a root need not wait for the divisions. */
    for (int i = 0; i < count; i++) {
        spots->flame[i] *= flame_of(spots->wear[i]);
        spots->heat[i] = heat_of(spots->wear[i]);
        spots->steam[i] = 0;
    }
}

void front_spots(const Front *front, int first, int count, BurnSpots *restrict spots) {
    if (front->played && !front->ever_doused) {
        dry_spots(front, first, count, spots);
        return;
    }
    for (int i = 0; i < count; i++) {
        const BurnSpot spot = front_spot(front, first + i);
        spots->scorch[i] = spot.scorch;
        spots->wear[i] = spot.wear;
        spots->flame[i] = spot.flame;
        spots->heat[i] = spot.heat;
        spots->steam[i] = spot.steam;
    }
}

/* It is asked about nodes at random, so it spares itself their state where their time tells all. */
bool front_flamed_at(const Front *front, int node, double time) {
    const double due = front->queue.due[node];
    const double since = time - due;
    if (!front->ever_doused && due >= front->settled && due != front->time) {
        return since >= 0 && since < front->pace.burn_time && due < front->time;
    }
    return front->nodes[node].lit && since >= 0 && time < front->nodes[node].out &&
           (since < front->pace.burn_time || flames(front, node));
}

bool front_has_fuel(const Front *front) {
    return front->open > 0;
}

bool front_is_alight(const Front *front) {
    return front->time < front->last_flame || front->queue.length > 0;
}

bool front_is_drying(const Front *front) {
    return front->next_drying < INFINITY;
}

double front_cold_for(const Front *front) {
    return front_is_alight(front) ? 0 : MAX(front->time - front->last_change, 0);
}

BurnShares front_shares(const Front *front) {
    int burning = 0;
    int burnt = 0;
    for (int i = 0; i < front->bed->count; i++) {
        const NodeState *node = &front->nodes[i];
        const bool spent = wear_of(front, i) >= 1;
        burning += !spent && node->lit && front->time < node->out;
        burnt += spent;
    }
    const float count = (float)front->bed->count;
    return (BurnShares){(float)burning / count, (float)burnt / count};
}
