#include "core/feedback.h"

#include <string.h>

enum {
    PROBLEMS_TOLD = 16
};

struct Feedback {
    _Atomic uint64_t changes;
    GMutex lock;          /* guards the rest */
    GHashTable *problems; /* texts, by subject */
    GHashTable *bakes;    /* notes, by key */
    Framing framing;
    OutputChanged changed;
    void *user;
};

Feedback *feedback_new(void) {
    Feedback *self = g_new0(Feedback, 1);
    g_mutex_init(&self->lock);
    self->problems = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    self->bakes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    return self;
}

void feedback_free(Feedback *feedback) {
    g_hash_table_unref(feedback->problems);
    g_hash_table_unref(feedback->bakes);
    g_mutex_clear(&feedback->lock);
    g_free(feedback);
}

static void unlock(Feedback *self, bool changed) {
    self->changes += changed;
    if (changed && self->changed) {
        self->changed(self->user);
    }
    g_mutex_unlock(&self->lock);
}

void feedback_report(Feedback *feedback, const void *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    bool fresh = true;
    if (feedback) {
        /* A compiler's messages follow the first line, and are for the log alone. */
        char *line = g_utf8_make_valid(text, (gssize)strcspn(text, "\n"));
        g_mutex_lock(&feedback->lock);
        fresh = g_strcmp0(g_hash_table_lookup(feedback->problems, subject), line) != 0;
        g_hash_table_insert(feedback->problems, (void *)subject, line);
        unlock(feedback, fresh);
    }
    if (fresh) {
        g_warning("%s", text);
    }
}

void feedback_withdraw(Feedback *feedback, const void *subject) {
    if (feedback) {
        g_mutex_lock(&feedback->lock);
        unlock(feedback, g_hash_table_remove(feedback->problems, subject));
    }
}

void feedback_note_bake(Feedback *feedback, uint64_t key, const void *note, size_t size) {
    if (!feedback) {
        return;
    }
    g_mutex_lock(&feedback->lock);
    if (size > 0) {
        g_hash_table_insert(feedback->bakes, g_memdup2(&key, sizeof key), g_memdup2(note, size));
    }
    unlock(feedback, size > 0 || g_hash_table_remove(feedback->bakes, &key));
}

bool feedback_find_bake(Feedback *feedback, uint64_t key, void *note, size_t size) {
    g_mutex_lock(&feedback->lock);
    const void *found = g_hash_table_lookup(feedback->bakes, &key);
    if (found) {
        memcpy(note, found, size);
    }
    unlock(feedback, false);
    return found != NULL;
}

void feedback_note_framing(Feedback *feedback, Framing framing) {
    if (feedback) {
        g_mutex_lock(&feedback->lock);
        const Framing old = feedback->framing;
        feedback->framing = framing;
        unlock(feedback, framing.aspect != old.aspect || framing.fill != old.fill);
    }
}

bool feedback_find_framing(Feedback *feedback, Framing *framing) {
    g_mutex_lock(&feedback->lock);
    *framing = feedback->framing;
    unlock(feedback, false);
    return framing->aspect > 0;
}

GStrv feedback_problems(Feedback *feedback) {
    GStrv texts = g_new0(char *, PROBLEMS_TOLD + 1);
    g_mutex_lock(&feedback->lock);
    g_autoptr(GList) all =
        g_list_sort(g_hash_table_get_values(feedback->problems), (GCompareFunc)strcmp);
    int count = 0;
    for (const GList *each = all; each && count < PROBLEMS_TOLD; each = each->next) {
        texts[count++] = g_strdup(each->data);
    }
    unlock(feedback, false);
    return texts;
}

uint64_t feedback_changes(const Feedback *feedback) {
    return feedback->changes;
}

void feedback_listen(Feedback *feedback, OutputChanged changed, void *user) {
    g_mutex_lock(&feedback->lock);
    feedback->changed = changed;
    feedback->user = user;
    unlock(feedback, false);
}
