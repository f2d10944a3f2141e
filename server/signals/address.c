#include "signals/address.h"

#include <glib.h>

AddressKind address_kind(const char *address) {
    static const struct {
        const char *pattern;
        AddressKind kind;
    } forms[] = {
        {"^default$", ADDRESS_DEFAULT},
        {"^" ADDRESS_GST, ADDRESS_PIPELINE},
        {"^[A-Za-z][A-Za-z0-9+.-]*://", ADDRESS_URL},
        {"^(hw|plughw|default|sysdefault|dsnoop):", ADDRESS_ALSA},
        {"^" ADDRESS_PULSE, ADDRESS_PULSEAUDIO},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (g_regex_match_simple(forms[i].pattern, address, G_REGEX_RAW, 0)) {
            return forms[i].kind;
        }
    }
    return ADDRESS_PATH;
}

char *address_redact(const char *text) {
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(text, -1), "\r\n", ' ');
    g_autoptr(GRegex) url = g_regex_new("://(?:\\S*@)?([^\\s?]*)(?:\\?\\S*)?", 0, 0, NULL);
    return g_regex_replace(url, valid, -1, 0, "://\\1", 0, NULL);
}
