/* The show that is loaded, and its player. Control thread. */
#pragma once

#include "control/module.h"
#include "show/file.h"
#include "show/player.h"

/* The player as the last play, pause, seek, go or stop left it. */
typedef struct {
    Player player;
    Time moment;
    uint64_t revision;
} LastCommand;

/* What the loaded show has to do with timecode. */
typedef enum {
    CHASE_NEVER, /* it has none, or none is listened for */
    CHASE_FOLLOWS,
    CHASE_AWAITS_CODE, /* a GO has it run by its own clock meanwhile */
    CHASE_LET_GO,      /* until it is played again */
} Chase;

struct Playback {
    Control *control;
    Show *show; /* NULL when none is loaded */
    Player player;
    Chase chase;
    LastCommand last_command;
    uint64_t revision; /* goes up whenever `show` changes */
    int last_cue_id;
    bool editing; /* a command is changing a show's file */
    int64_t lap_told;
    bool awaits_picture; /* it is paused at its start while the shaders compile */
    Time guard;          /* that `show.guard` set, or below 0 */
    Time last_go;        /* TIME_NEVER before the first */
    int last_go_id;      /* of the cue that it fired, or 0 */
};

Playback *playback_new(Control *control);
void playback_free(Playback *playback);

/* Runs the cues and ends the lifetimes that are due, and returns when more are. */
Time playback_advance(Playback *playback, Time now);

/* Puts out the show that is loaded, and takes over `show`, which may be NULL. */
void playback_load(Playback *playback, Show *show, Time now);

/* Takes over `show`, and puts it in the other's place without stopping. It goes on from where it
 * was, or else from just after the cue with the id `reached`. */
void playback_swap(Playback *playback, Show *show, int reached, Time now);

/* Plays the show, or leaves that to the timecode that it follows. */
void playback_play(Playback *playback, Time moment);

/* For a command that moves the show by hand. */
static inline void playback_set_chase(Playback *playback, Chase chase) {
    playback->chase = playback->chase == CHASE_NEVER ? CHASE_NEVER : chase;
}

/* The loaded show's file has been deleted, so from now on it is kept as a text. */
void playback_detach(Playback *playback, Time now);

/* Frees a show, which takes a while, on a worker. Lets NULL pass. */
void playback_discard(const Playback *playback, Show *show);

/* After a command that was meant for `late` before `now`: runs what has come due since. */
void playback_make_up(Playback *playback, Time late, Time now);

/* Before such a command: takes back the cues that have run since its moment. Returns that moment,
 * or that of the command before it if this is later. */
Time playback_rewind(Playback *playback, Time moment, Time now);
void playback_note_moment(Playback *playback, Time moment);

/* A jump knows nothing of how long fires burnt during waits and pauses, so where few cues were
 * missed they are played through. */
bool playback_must_replay(const Playback *playback, Time now);

/* Tells of a change to the scene that no command stands for. */
void playback_tell_reset(Playback *playback, Time now);

/* After a client's command has changed the scene. */
void playback_note_user(Playback *playback, const Command *command, Time now);

static inline bool playback_is_demo(const Playback *playback) {
    return playback->show && playback->show->source.demo;
}

Time playback_guard(const Playback *playback);

/* Adds `show` and `recording`, as `state` has them. */
void playback_put_status(const Playback *playback, Time now, cJSON *json);
cJSON *playback_cue_json(const Playback *playback, const Cue *cue);

/* Events for the `show` topic. The first is for a step that a restart would not take by itself. */
void playback_tell_unsaved(Playback *playback, const char *cause, Time now);
void playback_tell(Playback *playback, const char *cause, Time now);
void playback_tell_failure(const Playback *playback, const char *event, const Cue *cue,
                           const Error *error);
