#include "app/viewport.h"

#include "core/flag_error.h"

enum {
    WALL_SIDE_MAX = 65536
};

/* Each group of the pattern is a number of at most six digits. */
static bool read_numbers(const char *pattern, const char *text, int *numbers) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match)) {
        return false;
    }
    for (int i = 1; i < g_match_info_get_match_count(match); i++) {
        g_autofree char *digits = g_match_info_fetch(match, i);
        numbers[i - 1] = (int)g_ascii_strtoll(digits, NULL, 10);
    }
    return true;
}

#define SIDES "^([1-9][0-9]{0,5})[xX]([1-9][0-9]{0,5})"
#define OFFSET "\\+([0-9]{1,6})"
bool viewport_parse(const char *wall_text, const char *viewport_text, Wall *wall, Size *size,
                    GError **error) {
    if (!wall_text || !viewport_text) {
        return wall_text == viewport_text || REFUSE("give --wall and --viewport together");
    }
    if (size->width > 0) {
        return REFUSE("--viewport sets the picture's size; leave out --size");
    }
    int whole[2] = {0};
    int part[4] = {0};
    if (!read_numbers(SIDES "$", wall_text, whole) || MAX(whole[0], whole[1]) > WALL_SIDE_MAX) {
        return REFUSE("--wall takes WIDTHxHEIGHT, such as 3840x1080, each from 1 to %d; got '%s'",
                      WALL_SIDE_MAX, wall_text);
    }
    if (!read_numbers(SIDES OFFSET OFFSET "$", viewport_text, part) ||
        MAX(part[0], part[1]) > SIZE_SIDE_MAX) {
        return REFUSE("--viewport takes WIDTHxHEIGHT+X+Y, such as 1920x1080+1920+0, with sides "
                      "from 1 to %d; got '%s'",
                      SIZE_SIDE_MAX, viewport_text);
    }
    if (part[0] + part[2] > whole[0] || part[1] + part[3] > whole[1]) {
        return REFUSE("the viewport %s reaches outside the wall %s", viewport_text, wall_text);
    }
    *wall = (Wall){whole[0], whole[1], part[2], part[3]};
    *size = (Size){part[0], part[1]};
    return true;
}
