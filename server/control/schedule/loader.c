#include "control/schedule/loader.h"
#include "control/playback.h"

static const Time RETRY_PERIOD = 10 * TIME_SECOND;

typedef struct {
    ShowLoader *loader;
    const char *name;
    Show *show;
} ShowLoad;

static void report(const ShowLoader *loader, const char *name, const Error *error) {
    store_report(loader->control->desc.store, "%s '%s' cannot be played: %s", loader->purpose, name,
                 error->message);
}

static bool fetch(void *data, Error *error) {
    ShowLoad *load = data;
    g_auto(ShowSource) source = {.name = g_strdup(load->name)};
    load->show = show_read(&source, load->loader->control->vocabulary, LIMIT_SHOW_FAULTS);
    return show_is_playable(load->show, error);
}

static void on_loaded(void *data, const Error *error, Time now) {
    g_autofree ShowLoad *load = data;
    ShowLoader *loader = load->loader;
    Control *control = loader->control;
    loader->away = false;
    if (load->name == loader->name) {
        if (error && !g_str_equal(error->message, loader->failure.message)) {
            report(loader, load->name, error);
        }
        loader->failure = error ? *error : (Error){0};
        loader->name = error ? load->name : NULL;
        loader->retry = now + RETRY_PERIOD;
        playback_advance(control->playback, now);
        loader->arrived(loader->user, error ? NULL : g_steal_pointer(&load->show), now);
    }
    playback_discard(control->playback, load->show);
}

void show_loader_want(ShowLoader *loader, const char *name, Time now) {
    loader->name = name;
    loader->retry = now;
}

Time show_loader_advance(ShowLoader *loader, Time now) {
    if (loader->name && !loader->away && loader->retry <= now) {
        loader->away = true;
        ShowLoad load = {.loader = loader, .name = loader->name};
        workers_run(loader->control->workers, LANE_GENERAL, fetch, on_loaded,
                    g_memdup2(&load, sizeof load), now);
    }
    return loader->name && !loader->away ? loader->retry : TIME_NEVER;
}

void show_loader_put_failure(const ShowLoader *loader, cJSON *json) {
    if (loader->failure.code != ERROR_NONE) {
        json_put_error(json, &loader->failure);
    }
}

void show_loader_look_ahead(const ShowLoader *loader, const char *name) {
    Error error;
    g_autoptr(GBytes) text = show_fetch(loader->control->desc.store, name, &error);
    if (!text) {
        report(loader, name, &error);
    }
}
