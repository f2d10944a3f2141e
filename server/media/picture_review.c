#include "media/picture_review.h"

#include "media/media.h"

#include <string.h>

enum {
    REMEMBERED = 1024,
};

/* The border is spared, since a drawing's may be only partly covered. */
static bool is_uniform(const Bitmap *bitmap) {
    const size_t stride = (size_t)4 * bitmap->width;
    for (int y = 1; y + 1 < bitmap->height; y++) {
        for (int x = 1; x + 1 < bitmap->width; x++) {
            if (memcmp(bitmap->rgba + y * stride + (size_t)4 * x, bitmap->rgba + stride + 4, 4) !=
                0) {
                return false;
            }
        }
    }
    return MIN(bitmap->width, bitmap->height) > 2;
}

static bool has_ink(const Bitmap *bitmap, InkChoice choice) {
    g_autoptr(Ink) ink = ink_find(bitmap, choice);
    return ink != NULL;
}

static const char *why_blank(const Bitmap *bitmap, InkChoice choice) {
    if (!has_ink(bitmap, (InkChoice){IMAGE_INK_OPAQUE, .threshold = 0.5f})) {
        return bitmap->drawn
                   ? "it draws nothing on its page; export it with what it shows, or as a PNG"
                   : "it is wholly transparent";
    }
    if (has_ink(bitmap, INK_AUTO)) {
        return choice.invert
                   ? "it has no background to burn; leave out 'invert'"
                   : "none of it is ink of that kind; choose another 'ink' or 'threshold'";
    }
    return "it is one colour all over; if it had a transparent background, export it with that; "
           "to burn it whole, set `ink` to `opaque`";
}

static char *describe(const Bitmap *bitmap, const InkChoice *choice) {
    if (choice && !has_ink(bitmap, *choice)) {
        return *bitmap->flaws
                   ? g_strconcat("has nothing to burn: it ", bitmap->flaws, NULL)
                   : g_strconcat("has nothing to burn: ", why_blank(bitmap, *choice), NULL);
    }
    if (*bitmap->flaws) {
        return g_strdup(bitmap->flaws);
    }
    return choice && choice->kind == IMAGE_INK_AUTO && is_uniform(bitmap) &&
                   bitmap->rgba[(size_t)4 * bitmap->width + 7] > 0
               ? g_strdup("is one colour all over, and burns as a plain rectangle")
               : NULL;
}

char *picture_review(GBytes *bytes, const Bitmap *glimpse, const InkChoice *choice) {
    /* Fine lines may not show in a glimpse. */
    const bool doubtful = choice && (is_uniform(glimpse) || !has_ink(glimpse, *choice));
    g_autoptr(Bitmap) close = doubtful ? media_preview(bytes, INK_SIDE, &(Error){0}) : NULL;
    return describe(close ? close : glimpse, choice);
}

G_LOCK_DEFINE_STATIC(answers);
static GHashTable *answers;

char *picture_review_file(GBytes *bytes, uint64_t stamp, const InkChoice *choice) {
    const InkChoice asked = choice ? *choice : (InkChoice){.kind = IMAGE_INK_COUNT};
    g_autofree char *key = g_strdup_printf("%" G_GUINT64_FORMAT " %d %a %d %d", stamp, asked.kind,
                                           asked.threshold, asked.invert, asked.mask);
    void *known = NULL;
    G_LOCK(answers);
    answers = answers ? answers : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const bool remembered = g_hash_table_lookup_extended(answers, key, NULL, &known);
    char *words = g_strdup(known);
    G_UNLOCK(answers);
    if (remembered) {
        return words;
    }

    Error error = {0};
    g_autoptr(Bitmap) glimpse = NULL;
    if (!media_glimpse(bytes, &(MediaInfo){0}, &glimpse, &error) || !glimpse) {
        /* With more time, or once a process can be started, it may be drawn after all. */
        return error.code == ERROR_BAD_VALUE ? g_strconcat("cannot be used: ", error.message, NULL)
                                             : NULL;
    }
    words = picture_review(bytes, glimpse, choice);
    G_LOCK(answers);
    if (g_hash_table_size(answers) >= REMEMBERED) {
        g_hash_table_remove_all(answers);
    }
    g_hash_table_insert(answers, g_steal_pointer(&key), g_strdup(words));
    G_UNLOCK(answers);
    return words;
}
