/* The commands for stored shows. */
#include "control/playback.h"
#include "control/show/fields.h"
#include "control/show/turn.h"
#include "store/document.h"

#include <gio/gio.h>
#include <string.h>

typedef struct {
    const char *name;
    const cJSON *show;
} LibraryFields;

typedef struct {
    Call *call;
    LibraryFields fields;
    Draft *draft;
    Store *store;
    GBytes *text;
} ShowJob;

static void free_job(void *data) {
    g_autofree ShowJob *job = data;
    g_bytes_unref(job->text);
}

/* Takes over `text`, which may be NULL. */
static ShowJob *job_new(Call *call, GBytes *text) {
    const LibraryFields *fields = request_own(&call->request);
    ShowJob job = {
        .call = call, .fields = *fields, .store = call->control->desc.store, .text = text};
    return g_memdup2(&job, sizeof job);
}

static bool defer(Call *call, const JobType *type, GBytes *text) {
    return call_defer(call, type, job_new(call, text));
}

static GBytes *loaded_text(const Call *call, const char *field) {
    const Show *show = call->control->playback->show;
    if (!show) {
        error_set(call->error, ERROR_WRONG_STATE, field, "no show is loaded, so give '%s'", field);
        return NULL;
    }
    return g_bytes_ref(((const ShowFile *)g_ptr_array_index(show->files, 0))->text);
}

static bool write_show(void *data, Error *error) {
    const ShowJob *job = data;
    const char *name = job->fields.name;
    json_put_text(job->call->reply, "name", name);
    return document_save(job->store, &show_collection, name, g_bytes_get_data(job->text, NULL),
                         g_bytes_get_size(job->text), error);
}

static GBytes *draft_text(const Draft *draft, Error *error) {
    g_autoptr(GBytes) bytes = draft_bytes(draft, error);
    return bytes ? g_string_free_to_bytes(g_string_new_len(g_bytes_get_data(bytes, NULL),
                                                           (gssize)g_bytes_get_size(bytes)))
                 : NULL;
}

static bool check_show(void *data, Error *error) {
    ShowJob *job = data;
    const cJSON *field = job->fields.show;
    if (field) {
        job->text = show_field_text(field);
    } else if (job->draft && !(job->text = draft_text(job->draft, error))) {
        return false;
    }
    const ShowSource source = {.text = job->text, .name = (char *)job->fields.name};
    g_autoptr(Show) show = show_read_for(job->call, &source, field, error);
    return show != NULL;
}

static bool check_and_write(void *data, Error *error) {
    return check_show(data, error) && write_show(data, error);
}

static const JobType save_job = {LANE_GENERAL, check_and_write, NULL, free_job};

static bool put_file(Call *call, const char *name, Draft *draft) {
    ShowJob *job = job_new(call, NULL);
    job->fields.name = name;
    job->draft = draft;
    return call_defer(call, &save_job, job);
}

static GBytes *get_file(const Fetch *fetch, const char **media_type, Error *error) {
    *media_type = "application/json";
    return show_fetch(fetch->vocabulary->store, fetch->name, error);
}

const FileKind show_files = {&show_collection, put_file, .get = get_file};

static bool run_save(Call *call) {
    const LibraryFields *fields = request_own(&call->request);
    GBytes *text = fields->show ? NULL : loaded_text(call, "show");
    return (fields->show || text) && defer(call, &save_job, text);
}

static bool put_show(void *data, Error *error) {
    ShowJob *job = data;
    if (!job->text && !(job->text = show_fetch(job->store, job->fields.name, error))) {
        return error_within(error, "name");
    }
    size_t length = 0;
    const char *text = g_bytes_get_data(job->text, &length);
    cJSON *show = json_parse_file(text, length, error);
    json_put(job->call->reply, "show", show);
    return show != NULL;
}

static bool run_get(Call *call) {
    static const JobType job = {LANE_GENERAL, put_show, NULL, free_job};
    const LibraryFields *fields = request_own(&call->request);
    GBytes *text = fields->name ? NULL : loaded_text(call, "name");
    return (fields->name || text) && defer(call, &job, text);
}

static bool is_listed(const cJSON *shows, const char *name) {
    const cJSON *show = shows->child;
    while (show && strcmp(cJSON_GetObjectItem(show, "name")->valuestring, name) != 0) {
        show = show->next;
    }
    return show != NULL;
}

static bool list_shows(void *data, Error *error) {
    const ShowJob *job = data;
    cJSON *shows = document_list(job->store, &show_collection, error);
    json_put(job->call->reply, "shows", shows);
    g_auto(GStrv) files = g_resources_enumerate_children(SHOWS_BUILT_IN, 0, NULL);
    for (char **file = files; shows && *file; file++) {
        g_autofree char *path = g_strconcat(SHOWS_BUILT_IN "/", *file, NULL);
        g_autofree char *name = g_strndup(*file, strcspn(*file, "."));
        size_t bytes = 0;
        g_resources_get_info(path, 0, &bytes, NULL, NULL);
        if (g_str_has_suffix(path, show_collection.suffix) && !is_listed(shows, name)) {
            cJSON_AddItemToArray(
                shows, json_literal("{'name':'%s','bytes':%zu,'built_in':true}", name, bytes));
        }
    }
    return shows != NULL;
}

static bool run_list(Call *call) {
    static const JobType job = {LANE_GENERAL, list_shows, NULL, free_job};
    return defer(call, &job, NULL);
}

static bool erase(void *data, Error *error) {
    const ShowJob *job = data;
    return store_delete(job->store, &show_collection, job->fields.name, error) ||
           error_within(error, "name");
}

static bool play_on(Call *call, void *data) {
    Playback *playback = call->control->playback;
    const ShowSource *source = playback->show ? &playback->show->source : NULL;
    if (source && !source->text && !source->path &&
        store_names_equal(source->name, ((const ShowJob *)data)->fields.name)) {
        playback_detach(playback, call->now);
    }
    return true;
}

static bool begin_delete(Call *call, void *unused G_GNUC_UNUSED) {
    static const JobType job = {LANE_CUES, erase, play_on, free_job};
    return defer(call, &job, NULL);
}

/* In turn, so that no edit brings the file back. */
static bool run_delete(Call *call) {
    return call_in_turn(call, begin_delete, NULL);
}

/* clang-format off */
#define FIELD(key, kind, ...) \
    {.name = #key, .type = &field_##kind, .offset = OWN(LibraryFields, key), .help = __VA_ARGS__}

static const CommandType rows[] = {
    {
        .name = "show.save",
        .help = "Checks a show and stores it. If that show is loaded, it is reloaded in place.",
        .reply = "`name` and `warnings`.", .run = run_save, .traits = TRAIT_ACTIVE,
        .fields = {
            FIELD(name, file, "What to store it as.", .required = true),
            FIELD(show, show, "A show, or the text of its file. Left out, it is the loaded one."),
        },
    },
    {
        .name = "show.list", .help = "Lists the stored shows, and then the built-in ones.",
        .reply = "`shows`, each with `name`, `bytes`, and `modified` or `built_in`.", .run = run_list,
    },
    {
        .name = "show.get", .help = "Reads a show.", .reply = "`show`.", .run = run_get,
        .fields = {FIELD(name, file, "A stored or built-in show. Left out, it is the loaded one.")},
    },
    {
        .name = "show.delete", .help = "Deletes a stored show. If it is loaded, it stays so, through a restart too.",
        .reply = "nothing but `ok`.", .run = run_delete,
        .fields = {FIELD(name, file, "The show to delete.", .required = true)},
    },
};
/* clang-format on */

const CommandTable show_library_commands = COMMAND_TABLE(rows);
