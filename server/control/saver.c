#include "control/saver.h"
#include "store/document.h"

static const Time RETRY_PERIOD = 3 * TIME_SECOND;

void saver_start(Saver *saver, Control *control) {
    saver->control = control;
    g_ptr_array_add(control->savers, saver);
}

static bool save(void *data, Error *error) {
    Saver *saver = data;
    Store *store = saver->control->desc.store;
    g_autoptr(cJSON) json = saver->document;
    if (saver->write ? saver->write(saver->self, g_steal_pointer(&json), error)
                     : document_save_json(store, saver->collection, saver->name, json, error)) {
        return true;
    }
    store_report(store, "%s is not saved: %s", saver->what, error->message);
    return false;
}

static void on_saved(void *data, const Error *error, Time now) {
    Saver *saver = data;
    if (saver->finish) {
        saver->finish(saver->self);
    }
    saver->saving = false;
    if (error) {
        saver->wanted = true;
        saver->blocked |= error->code == ERROR_NEWER_VERSION;
        saver->next = now + RETRY_PERIOD;
    }
}

static bool can_save(const Saver *saver) {
    return saver->wanted && !saver->saving && !saver->blocked && !saver->suspended;
}

Time saver_advance(Saver *saver, Time now, bool at_once) {
    const Time look_due = saver->look ? saver->look(saver->self, now, at_once) : TIME_NEVER;
    if (can_save(saver) && (at_once || saver->next <= now)) {
        saver->wanted = false;
        saver->saving = true;
        saver->next = now + saver->period;
        saver->document = saver->prepare(saver->self, now);
        workers_run(saver->control->workers, saver->own_lane ? saver->own_lane : LANE_SAVES, save,
                    on_saved, saver, now);
    }
    return can_save(saver) ? MIN(saver->next, look_due) : look_due;
}

Time savers_advance(Control *control, Time now, bool at_once) {
    Time soonest = TIME_NEVER;
    for (guint i = 0; i < control->savers->len; i++) {
        const Time due = saver_advance(control->savers->pdata[i], now, at_once);
        soonest = MIN(soonest, due);
    }
    return soonest;
}

bool savers_are_saving(const Control *control) {
    bool saving = false;
    for (guint i = 0; i < control->savers->len; i++) {
        saving |= ((const Saver *)control->savers->pdata[i])->saving;
    }
    return saving;
}

bool savers_are_done(const Control *control, Time now) {
    for (guint i = 0; i < control->savers->len; i++) {
        const Saver *saver = control->savers->pdata[i];
        if (saver->look) {
            saver->look(saver->self, now, false);
        }
        if (saver->wanted || saver->saving) {
            return false;
        }
    }
    return true;
}
