#include "core/clock_text.h"

#include <glib.h>
#include <string.h>

bool clock_text_read(const char *text, double *seconds) {
    static const char digits[] = "0123456789";
    const char *at = text + strspn(text, " ");
    *seconds = 0;
    int parts = 0;
    do {
        at += parts > 0;
        size_t length = strspn(at, digits);
        double part = 0;
        for (size_t i = 0; i < length; i++) {
            part = part * 10 + (*at++ - '0');
        }
        if (length == 0 || (parts > 0 && (length > 2 || part >= 60))) {
            return false;
        }
        *seconds = *seconds * 60 + part;
    } while (++parts < 3 && *at == ':');

    if ((*at == '.' || (*at == ',' && parts > 1)) && g_ascii_isdigit(at[1])) {
        double worth = 1;
        while (g_ascii_isdigit(*++at)) {
            worth /= 10;
            *seconds += worth * (*at - '0');
        }
    }
    return at[strspn(at, " ")] == '\0';
}
