#include "show/carry_over.h"

static const Cue *wait_of(const Show *show, size_t number) {
    return timeline_cue(&show->timeline, timeline_wait(&show->timeline, number));
}

static void *key_of(const Show *show, size_t wait) {
    return GINT_TO_POINTER(show_cue_id(show, wait_of(show, wait)));
}

Position show_carry_over(const Show *from, Position position, const Show *to) {
    g_autoptr(GHashTable) earlier = g_hash_table_new(NULL, NULL); /* each wait's number, from 1 */
    for (guint i = 0; i < from->timeline.waits->len; i++) {
        g_hash_table_insert(earlier, key_of(from, i), GUINT_TO_POINTER(i + 1));
    }
    const size_t given = timeline_waits_before(&from->timeline, position.next);
    Bookmark bookmark = {position.lap, 0, position.time};
    for (guint i = 0; i < to->timeline.waits->len; i++) {
        const guint was = GPOINTER_TO_UINT(g_hash_table_lookup(earlier, key_of(to, i)));
        if (was > given) {
            break;
        }
        if (was > 0) {
            bookmark.gos = i + 1;
            bookmark.since = position.time - wait_of(from, was - 1)->time;
        }
    }
    return timeline_at_bookmark(&to->timeline, bookmark);
}
