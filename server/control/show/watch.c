#include "control/show/watch.h"

#include "control/playback.h"

#include <string.h>

static const Time LOOK_PERIOD = TIME_SECOND / 4;

enum {
    LOOKS_BETWEEN_RETRIES = 40
};

/* Its owner holds a reference, and so does a look that is under way. */
struct ShowWatch {
    Control *control;
    ShowEdited edited; /* NULL once the owner has let go */
    void *user;
    Time due;

    /* The worker's, during a look. */
    ShowSource source;
    GPtrArray *paths, *stamps;
    GArray *scripts; /* of each file, for their ids */
    bool retries;
    unsigned looks;
    Show *show; /* read anew, if anything changed */
};

ShowWatch *show_watch_new(Control *control, const Show *show, bool retries, ShowEdited edited,
                          void *user) {
    ShowWatch *watch = g_rc_box_new(ShowWatch);
    *watch = (ShowWatch){control,
                         edited,
                         user,
                         .source = show_source_copy(&show->source),
                         .paths = g_ptr_array_new_with_free_func(g_free),
                         .stamps = g_ptr_array_new_with_free_func(g_free),
                         .scripts = g_array_new(FALSE, FALSE, sizeof(Script)),
                         .retries = retries};
    g_array_set_clear_func(watch->scripts, (GDestroyNotify)script_clear);
    for (guint i = 0; i < show->files->len; i++) {
        const ShowFile *file = g_ptr_array_index(show->files, i);
        const Script script = script_copy(&file->script);
        g_array_append_val(watch->scripts, script);
        if (file->path) {
            g_ptr_array_add(watch->paths, g_strdup(file->path));
            g_ptr_array_add(watch->stamps, g_strdup(file->stamp));
        }
    }
    watch->due = watch->paths->len > 0 || retries ? 0 : TIME_NEVER;
    return watch;
}

static void clear(void *data) {
    ShowWatch *watch = data;
    show_source_clear(&watch->source);
    g_ptr_array_unref(watch->paths);
    g_ptr_array_unref(watch->stamps);
    g_array_unref(watch->scripts);
}

void show_watch_free(ShowWatch *watch) {
    watch->edited = NULL;
    g_rc_box_release_full(watch, clear);
}

/* The stamps are kept even if the edit is broken, so that it is reported once. */
static bool look(void *data, Error *error) {
    ShowWatch *watch = data;
    bool changed = watch->retries && ++watch->looks % LOOKS_BETWEEN_RETRIES == 0;
    for (guint i = 0; i < watch->paths->len; i++) {
        g_autofree char *before = watch->stamps->pdata[i];
        watch->stamps->pdata[i] = show_stamp(watch->paths->pdata[i]);
        changed |= strcmp(before, watch->stamps->pdata[i]) != 0;
    }
    if (!changed) {
        return true;
    }
    g_autoptr(Show) show = show_read(&watch->source, watch->control->vocabulary, LIMIT_SHOW_FAULTS);
    for (guint i = 0; i < MIN(show->files->len, watch->scripts->len); i++) {
        script_inherit_ids(&show_file(show, i)->script, &g_array_index(watch->scripts, Script, i));
    }
    watch->show = show_is_playable(show, error) ? g_steal_pointer(&show) : NULL;
    return watch->show != NULL;
}

static void on_looked(void *data, const Error *error, Time now) {
    ShowWatch *watch = data;
    watch->due = now + LOOK_PERIOD;
    if (watch->edited && (watch->show || error)) {
        watch->edited(watch->user, g_steal_pointer(&watch->show), error, now);
    }
    playback_discard(watch->control->playback, g_steal_pointer(&watch->show));
    g_rc_box_release_full(watch, clear);
}

Time show_watch_advance(ShowWatch *watch, Time now) {
    Workers *workers = watch->control->workers;
    if (!workers_threaded(workers)) {
        return TIME_NEVER;
    }
    if (watch->due <= now) {
        watch->due = TIME_NEVER;
        workers_start(workers, LANE_GENERAL, look, on_looked, g_rc_box_acquire(watch));
    }
    return watch->due;
}
