#include "signals/address.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static bool is_url(const char *address) {
    const size_t scheme = strspn(address, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+.-");
    return g_ascii_isalpha(address[0]) && g_str_has_prefix(address + scheme, "://");
}

AddressKind address_kind(const char *address) {
    static const char *const alsa[] = {"hw:", "plughw:", "default:", "sysdefault:", "dsnoop:"};
    if (g_str_equal(address, "default")) {
        return ADDRESS_DEFAULT;
    }
    if (g_str_has_prefix(address, ADDRESS_GST)) {
        return ADDRESS_PIPELINE;
    }
    if (is_url(address)) {
        return ADDRESS_URL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(alsa); i++) {
        if (g_str_has_prefix(address, alsa[i])) {
            return ADDRESS_ALSA;
        }
    }
    return g_str_has_prefix(address, ADDRESS_PULSE) ? ADDRESS_PULSEAUDIO : ADDRESS_PATH;
}

char *address_redact(const char *text) {
    g_autofree char *valid = g_strdelimit(g_utf8_make_valid(text, -1), "\r\n", ' ');
    g_autoptr(GRegex) url = g_regex_new("://(?:\\S*@)?([^\\s?]*)(?:\\?\\S*)?", 0, 0, NULL);
    return g_regex_replace(url, valid, -1, 0, "://\\1", 0, NULL);
}
