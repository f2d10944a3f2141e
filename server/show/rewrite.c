#include "show/rewrite.h"

#include "bundle/carry.h"
#include "store/document.h"

#include <gio/gio.h>

static bool find_built_in(void *store G_GNUC_UNUSED, const Reference *reference, const char *place,
                          FoundFile *found, Error *error G_GNUC_UNUSED) {
    g_autofree char *path = g_strjoin("/", place, reference->name, NULL);
    if (reference->kind == REFERENCE_PICTURE) {
        found->bytes = g_resources_lookup_data(path, 0, NULL);
    }
    return true;
}

static char *put_asset(void *store, const Collection *collection G_GNUC_UNUSED, const char *name,
                       GBytes *bytes, Error *error) {
    return asset_add(store, name, bytes, NULL, error);
}

bool show_adopt_assets(const ShowSource *source, Store *store, Script *script, Error *error) {
    g_autofree char *path = source->text || source->path
                                ? NULL
                                : store_path(store, &show_collection, source->name, error);
    if (!path || g_file_test(path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autoptr(GBytes) text = carry_needs(&(Carrier){store, find_built_in, put_asset}, script->text,
                                         SHOWS_BUILT_IN, error);
    if (!text) {
        return false;
    }
    g_auto(Script) before = *script;
    *script = script_new(text);
    for (guint i = 0; i < script->cues->len; i++) {
        g_array_index(script->cues, ScriptCue, i).id = script_cue(&before, i)->id;
    }
    return true;
}

/* Through a link, and with the mode that it had. */
static bool replace_file(const ShowFile *file, GBytes *before, Error *error) {
    g_autoptr(GFile) handle = g_file_new_for_path(file->path);
    g_autoptr(GBytes) found = g_file_load_bytes(handle, NULL, NULL, NULL);
    if (found && !g_bytes_equal(found, before)) {
        return error_set(error, ERROR_CONFLICT, "", "%s has been changed meanwhile", file->title);
    }
    g_autoptr(GError) cause = NULL;
    return g_file_replace_contents(handle, g_bytes_get_data(file->text, NULL),
                                   g_bytes_get_size(file->text), NULL, FALSE, G_FILE_CREATE_NONE,
                                   NULL, NULL, &cause) ||
           error_set(error,
                     cause->code == G_IO_ERROR_NO_SPACE ? ERROR_STORAGE_FULL : ERROR_STORAGE_FAILED,
                     "", "%s", cause->message);
}

bool show_rewrite(Show *show, GBytes *before, Store *store, Error *error) {
    ShowSource *source = &show->source;
    ShowFile *file = show_file(show, 0);
    if (source->text) {
        g_bytes_unref(source->text);
        source->text = g_bytes_ref(file->text);
        return true;
    }
    if (source->path
            ? !replace_file(file, before, error)
            : !document_replace(store, &show_collection, source->name, before, file->text, error)) {
        return false;
    }
    g_free(file->stamp);
    file->stamp = show_stamp(file->path);
    return true;
}
