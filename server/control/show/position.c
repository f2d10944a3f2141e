#include "control/show/position.h"

#include "control/burning.h"
#include "core/cued.h"
#include "core/overrides.h"
#include "core/stage.h"
#include "protocol/scene_json.h"

static void put_source(cJSON *json, const ShowSource *source) {
    if (source->text) {
        cJSON_AddStringToObject(json, "text", g_bytes_get_data(source->text, NULL));
    }
    if (source->path) {
        g_autofree char *absolute = g_canonicalize_filename(source->path, NULL);
        g_autofree char *uri =
            g_filename_to_uri(absolute, NULL, NULL); /* a path need not be UTF-8 */
        cJSON_AddStringToObject(json, "file", uri);
    }
    if (source->name) {
        cJSON_AddStringToObject(json, "name", source->name);
    }
    if (source->repeat != SHOW_AS_WRITTEN) {
        cJSON_AddBoolToObject(json, "loop", source->repeat == SHOW_LOOPED);
    }
}

static bool is_cued(const Object *object) {
    return object->origin != ORIGIN_LIVE;
}

static bool has_cued_burn(const Object *object) {
    return object->burn.log && object->burn.clock.origin != ORIGIN_LIVE;
}

static cJSON *names_of(const Scene *scene, bool (*wanted)(const Object *object)) {
    g_autoptr(GPtrArray) objects = scene_list(scene);
    cJSON *names = cJSON_CreateArray();
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = g_ptr_array_index(objects, i);
        if (wanted(object)) {
            cJSON_AddItemToArray(names, cJSON_CreateString(object->name));
        }
    }
    return names;
}

/* Those that a cue has set, or else those that a cue's modulator drives. */
static cJSON *cued_params(const Stage *stage, bool modulated) {
    cJSON *names = cJSON_CreateArray();
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (modulated ? modulator_is_cued(modulators_find(stage->modulators, i))
                      : stage->params[i].timing.origin != ORIGIN_LIVE) {
            cJSON_AddItemToArray(names, cJSON_CreateStringReference(stage_params.rows[i].name));
        }
    }
    return names;
}

void position_save(const Playback *playback, Time now, cJSON *json) {
    const Player *player = &playback->player;
    if (!playback->show) {
        return;
    }
    const Position position = player_position(player, now);
    const Bookmark bookmark = timeline_bookmark(player->timeline, position);
    cJSON *show = cJSON_AddObjectToObject(json, "show");
    put_source(show, &playback->show->source);
    json_put_text(show, "state",
                  player_state_names[playback->awaits_picture ? PLAYER_PLAYING : player->state]);
    json_put(show, "let_go", playback->chase == CHASE_LET_GO ? cJSON_CreateTrue() : NULL);
    json_put(show, "own_clock", playback->chase == CHASE_AWAITS_CODE ? cJSON_CreateTrue() : NULL);
    json_put(show, "lap", json_integer(bookmark.lap));
    json_put(show, "gos", json_integer((int64_t)bookmark.gos));
    json_put(show, "since", json_seconds(bookmark.since));
    json_put(show, "guard", playback->guard >= 0 ? json_seconds(playback->guard) : NULL);
    json_put(show, "next", json_integer((int64_t)position.next));
    json_put(show, "lit", names_of(player->scene, is_cued));
    json_put(show, "burning", names_of(player->scene, has_cued_burn));
    json_put(show, "cued", cued_params(scene_stage(player->scene), false));
    json_put(show, "modulated", cued_params(scene_stage(player->scene), true));
    json_put(show, "dark", cJSON_CreateBool(stage_is_dark(scene_stage(player->scene))));
}

SavedShow *saved_show_new(const SavedState *state) {
    const cJSON *position = json_at(state->json, "show");
    if (!position) {
        return NULL;
    }
    const SavedShow saved = {cJSON_Duplicate(position, true),
                             cJSON_Duplicate(json_at(state->json, "overrides"), true), state->saved,
                             state->then};
    /* A file without that list has just the other parameters on its stage. */
    const cJSON *stage = json_at(state->json, "stage");
    cJSON *cued = cJSON_HasObjectItem(position, "cued")
                      ? NULL
                      : cJSON_AddArrayToObject(saved.position, "cued");
    for (size_t i = 0; cued && i < STAGE_COUNT; i++) {
        if (!cJSON_HasObjectItem(stage, stage_params.rows[i].name)) {
            cJSON_AddItemToArray(cued, cJSON_CreateString(stage_params.rows[i].name));
        }
    }
    return g_memdup2(&saved, sizeof saved);
}

void saved_show_free(SavedShow *saved) {
    cJSON_Delete(saved->position);
    cJSON_Delete(saved->overrides);
    g_free(saved);
}

/* `otherwise` if it is missing, or more than years of playing could have made it. */
static double saved_number(const cJSON *json, const char *key, double otherwise) {
    double number = json_number_at(json, key);
    return number >= 0 && number < 1e11 ? number : otherwise;
}

ShowSource saved_show_source(const SavedShow *saved) {
    const cJSON *json = saved->position;
    const char *text = json_text_at(json, "text");
    const char *uri = json_text_at(json, "file");
    const cJSON *loop = json_at(json, "loop");
    ShowRepeat repeat = cJSON_IsTrue(loop) ? SHOW_LOOPED : SHOW_ONCE;
    return (ShowSource){.text = text ? show_text(g_strdup(text)) : NULL,
                        .path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL,
                        .name = g_strdup(json_text_at(json, "name")),
                        .repeat = loop ? repeat : SHOW_AS_WRITTEN};
}

static bool was(const SavedShow *saved, PlayerState state) {
    return g_strcmp0(json_text_at(saved->position, "state"), player_state_names[state]) == 0;
}

/* How long the show has gone on since it was saved. */
static Time time_missed(const SavedShow *saved, Time now) {
    return was(saved, PLAYER_PAUSED) || was(saved, PLAYER_STOPPED) ? 0 : now - saved->then;
}

void saved_show_save(const SavedShow *saved, Time now, cJSON *json) {
    cJSON *position = cJSON_Duplicate(saved->position, true);
    const Time since =
        time_from_seconds(saved_number(position, "since", 0)) + time_missed(saved, now);
    cJSON_DeleteItemFromObjectCaseSensitive(position, "since");
    json_put(position, "since", json_seconds(since));
    json_put(json, "show", position);
    json_put(json, "overrides", cJSON_Duplicate(saved->overrides, true));
}

/* Of the strings in one of the position's lists. */
static GHashTable *set_of(const SavedShow *saved, const char *key) {
    GHashTable *set = g_hash_table_new(g_str_hash, g_str_equal);
    const cJSON *name = NULL;
    cJSON_ArrayForEach(name, json_at(saved->position, key)) {
        if (cJSON_IsString(name)) {
            g_hash_table_add(set, name->valuestring);
        }
    }
    return set;
}

/* The show's work has just been put back as written over `before`. This undoes what had been
 * undone live. */
static void redo_removals(const SavedShow *saved, Scene *scene, const Scene *before, Time now) {
    g_autoptr(GHashTable) lit = set_of(saved, "lit");
    g_autoptr(GPtrArray) objects = scene_list(scene);
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = g_ptr_array_index(objects, i);
        if (object->origin != ORIGIN_LIVE && !g_hash_table_contains(lit, object->name)) {
            overrides_return_object(scene, before, object->name);
        }
    }
    g_autoptr(GHashTable) cued = set_of(saved, "cued");
    g_autoptr(GHashTable) modulated = set_of(saved, "modulated");
    for (int i = 0; i < STAGE_COUNT; i++) {
        if (!g_hash_table_contains(modulated, stage_params.rows[i].name)) {
            overrides_return_modulator(scene, before, i, now);
        }
        if (!g_hash_table_contains(cued, stage_params.rows[i].name)) {
            overrides_return_param(scene, before, i, now);
        }
    }
    if (stage_is_dark(scene_stage(scene)) && !stage_is_held_dark(scene_stage(scene)) &&
        cJSON_IsFalse(json_at(saved->position, "dark"))) {
        scene_apply(scene, &(Command){.kind = COMMAND_BLACKOUT}, now, NULL, &(Error){0});
    }
}

static void redo_changes(const SavedShow *saved, const Control *control) {
    g_auto(Reader) reader = reader_new(control->vocabulary);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    const cJSON *changes = NULL;
    cJSON_ArrayForEach(changes, saved->overrides) {
        const Object *object =
            changes->string ? scene_find(control->desc.scene, changes->string) : NULL;
        if (!object || object->origin == ORIGIN_LIVE) {
            continue;
        }
        Error error;
        const bool read = scene_read_followers(&reader, changes, steps, &error);
        if (!scene_replay(control->desc.scene, steps, saved->saved, saved->then, &error) || !read) {
            store_report(control->desc.store, "a live change to '%s' is lost: %s", changes->string,
                         error.message);
        }
    }
}

/* The commands that brought these burns back were live, but a pause has to hold them. */
static void claim_burns(const SavedShow *saved, Scene *scene) {
    const cJSON *name = NULL;
    cJSON_ArrayForEach(name, json_at(saved->position, "burning")) {
        if (cJSON_IsString(name)) {
            cued_claim_burn(scene, name->valuestring, was(saved, PLAYER_PAUSED));
        }
    }
}

/* First to where it was, as if no cue had run since; then on from there, as the player would. */
void saved_show_resume(const SavedShow *saved, Playback *playback, Show *show, Time now) {
    const cJSON *json = saved->position;
    Player *player = &playback->player;
    playback_load(playback, show, now);
    playback->guard = time_from_seconds(saved_number(json, "guard", -1));
    if (json_true_at(json, "let_go") || json_true_at(json, "own_clock")) {
        playback_set_chase(playback,
                           json_true_at(json, "let_go") ? CHASE_LET_GO : CHASE_AWAITS_CODE);
    }
    if (was(saved, PLAYER_STOPPED)) {
        return;
    }
    const double most_laps = 1e17 / (double)MAX(timeline_lap_length(player->timeline), 1);
    const Bookmark bookmark = {(int64_t)fmin(saved_number(json, "lap", 0), most_laps),
                               (size_t)saved_number(json, "gos", 0),
                               time_from_seconds(saved_number(json, "since", 0))};
    Position position = timeline_at_bookmark(player->timeline, bookmark);
    position.time += time_missed(saved, now);

    Scene *before = scene_copy(player->scene);
    player->state = was(saved, PLAYER_PAUSED) ? PLAYER_PAUSED : PLAYER_PLAYING;
    player_seek(player, position, now);
    /* If cues were added or taken out meanwhile, what is not lit may only be new. */
    if ((double)position.next == saved_number(json, "next", -1)) {
        redo_removals(saved, player->scene, before, now);
    }
    scene_free(before);
    redo_changes(saved, playback->control);
    claim_burns(saved, player->scene);
    player_catch_up(player, now);
    burning_make_up(playback->control, saved->then, now);
    playback_tell_reset(playback, now);
    playback_advance(playback, now);
}
