#include "sdf/letters.h"

#include <stdlib.h>

static const float FAR = 1e3f;

static int in_reading_order(const void *first, const void *second) {
    const Letter *a = first;
    const Letter *b = second;
    const float order = a->start + a->end - b->start - b->end;
    return (order > 0) - (order < 0);
}

/* Each gets the room up to halfway to its neighbours, and the line all that is below `head`. */
static void share_line(Letter *letters, int count, float head) {
    qsort(letters, count, sizeof *letters, in_reading_order);
    float start = -FAR;
    for (int i = 0; i < count; i++) {
        const float end = i + 1 < count ? (letters[i].end + letters[i + 1].start) / 2 : FAR;
        letters[i].start = start;
        letters[i].end = start = MAX(end, start);
        letters[i].line_head = head;
        letters[i].line_foot = -FAR;
    }
}

/* `line` is where the last one starts, and `earlier` the one before it. */
static void close_line(GArray *letters, guint earlier, guint line) {
    Letter *all = (Letter *)(void *)letters->data;
    float above = FAR;
    float top = -FAR;
    for (guint i = earlier; i < letters->len; i++) {
        above = i < line ? MIN(above, all[i].foot) : above;
        top = i < line ? top : MAX(top, all[i].head);
    }
    const float between = line > 0 ? (above + top) / 2 : FAR;
    for (guint i = earlier; i < line; i++) {
        all[i].line_foot = between;
    }
    share_line(all + line, (int)(letters->len - line), between);
}

void letters_find(SdfGrid *grid, PangoLayout *layout, PangoRectangle ink, double scale) {
    GArray *letters = g_array_new(FALSE, FALSE, sizeof(Letter));
    g_autoptr(PangoLayoutIter) iter = pango_layout_get_iter(layout);
    guint earlier = 0;
    guint start = 0;
    for (bool more = true; more;) {
        const PangoLayoutLine *line = pango_layout_iter_get_line_readonly(iter);
        const bool leftward = line->resolved_dir == PANGO_DIRECTION_RTL;
        PangoRectangle own;
        pango_layout_iter_get_cluster_extents(iter, &own, NULL);
        const float left = (float)((own.x - ink.x - ink.width / 2.0) * scale);
        const float right = left + (float)(own.width * scale);
        const float head = (float)((ink.y + ink.height / 2.0 - own.y) * scale);
        const Letter letter = {.start = leftward ? -right : left,
                               .end = leftward ? -left : right,
                               .foot = head - (float)(own.height * scale),
                               .head = head,
                               .leftward = leftward};
        g_array_append_vals(letters, &letter, own.width > 0 && own.height > 0);
        more = pango_layout_iter_next_cluster(iter);
        if ((!more || line != pango_layout_iter_get_line_readonly(iter)) && letters->len > start) {
            close_line(letters, earlier, start);
            earlier = start;
            start = letters->len;
        }
    }
    grid->letter_count = (int)letters->len;
    grid->letters = (Letter *)(void *)g_array_free(letters, FALSE);
}
