/* The `cue.capture` command. */
#include "control/playback.h"
#include "control/show/fields.h"
#include "protocol/difference.h"

typedef struct {
    bool at_end;
} CaptureFields;

typedef struct {
    Call *call;
    FrozenScene written, live;
} CaptureJob;

static bool compare(void *data, Error *error G_GNUC_UNUSED) {
    const CaptureJob *job = data;
    json_put(job->call->reply, "commands",
             scene_difference(&job->call->reader, &job->written, &job->live));
    return true;
}

static void free_job(void *data) {
    g_autofree CaptureJob *job = data;
    frozen_scene_clear(&job->written);
    frozen_scene_clear(&job->live);
}

static bool run_capture(Call *call) {
    static const JobType type = {LANE_GENERAL, compare, NULL, free_job};
    if (!call_check_show(call)) {
        return false;
    }
    const Playback *playback = call->control->playback;
    const Player *player = &playback->player;
    const Position end = {0, player->timeline->cues->len, player->timeline->length};
    const bool at_end = ((const CaptureFields *)request_own(&call->request))->at_end;
    Scene *written = scene_new();
    dry_run_recall(player->dry_run, at_end ? end : player_position(player, call->now), false,
                   written, call->now);
    const CaptureJob job = {call, frozen_scene_take(written, call->now),
                            frozen_scene_take(player->scene, call->now)};
    scene_free(written);
    json_put(call->reply, "revision", json_integer((int64_t)playback->revision));
    return call_defer(call, &type, g_memdup2(&job, sizeof job));
}

/* clang-format off */
static const CommandType rows[] = {
    {
        .name = "cue.capture",
        .help = "Tells what a cue would have to do, where the show stands, to give the stage as it is.",
        .reply = "`commands`, which is empty if nothing was changed live, and `revision`.",
        .run = run_capture, .traits = TRAIT_ACTIVE,
        .fields = {
            {.name = "at_end", .type = &field_flag, .offset = OWN(CaptureFields, at_end),
             .help = "For a cue after the last, wherever the show stands."},
        },
    },
};
/* clang-format on */

const CommandTable cue_capture_commands = COMMAND_TABLE(rows);
