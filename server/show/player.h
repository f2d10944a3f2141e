/* Plays a timeline into a scene. A cue takes effect at its own time, however late the call that
 * runs it. The thread that owns the scene. */
#pragma once

#include "show/dry_run.h"

typedef enum {
    PLAYER_STOPPED,
    PLAYER_PLAYING,
    PLAYER_PAUSED,
    PLAYER_ENDED,
    PLAYER_STATE_COUNT
} PlayerState;

extern const char *const player_state_names[PLAYER_STATE_COUNT];

typedef struct {
    void *self;
    /* Comes before each change to the scene. */
    void (*reach)(void *self, Time now);
    /* Applies the cue's command. */
    void (*fire)(void *self, const Cue *cue, Time now);
    /* Comes after each change that is not a command. */
    void (*struck)(void *self, Time now);
    /* Comes after the last of the cues, laps and ends that time has brought on at one moment. */
    void (*stepped)(void *self, Time now);
} PlayerHooks;

typedef struct {
    const Timeline *timeline;
    const DryRun *dry_run;
    Scene *scene;
    PlayerHooks hooks;
    Time wait_delay; /* after which a wait goes on by itself, or TIME_NEVER */

    PlayerState state;
    int64_t lap;
    size_t next;
    Time zero;      /* the scene's time at the position's 0 */
    Time paused_at; /* on the scene's clock */
} Player;

Position player_position(const Player *player, Time now);

/* Runs what is due. Returns when more is, or TIME_NEVER. */
Time player_advance(Player *player, Time now);

/* As player_advance(), but as one jump. */
void player_catch_up(Player *player, Time now);

/* These want the player advanced to `now`, and advanced again afterwards. */
void player_play(Player *player, Time now);
void player_pause(Player *player, Time now);
void player_stop(Player *player, Time duration, Time now);

/* Starts or resumes the show; or else fires the next wait, after any cues that are still to come
 * before it. False if there is nothing that it could do. */
bool player_go(Player *player, Time now);

/* Fires that cue, and plays on. It seeks there first, unless a GO would fire it anyway. */
void player_go_to(Player *player, const Cue *cue, Time now);

/* Puts the show's work back as written. Leaves it playing if it was, and else paused. */
void player_seek(Player *player, Position position, Time now);

/* As a seek, but what burns goes on burning, and what was done live holds. */
void player_slip(Player *player, Position position, Time now);

/* Puts its clock, and that of the fades that it began, a little ahead; or behind, below 0. */
void player_slew(Player *player, Time ahead, Time now);

/* Takes back the cues since `moment`, when it was at `position`. What was done live holds. */
void player_rewind(Player *player, Position position, Time moment, Time now);

/* Goes on in an edited show. What burns goes on burning, and what was done live holds. */
void player_swap(Player *player, const Timeline *timeline, const DryRun *dry_run, Position position,
                 Time now);
