/* A line and the rest: as a signal's name and its payload, and as a wall's show and what it then
 * becomes. Each gives commands or faults that can be told, and no entry of a show runs twice. */
#include "target.h"
#include "venue/mqtt_signal.h"
#include "venue/show_log.h"

static void follow(GString *known, const char *text, size_t length) {
    g_autoptr(GPtrArray) messages = show_log_read(known, "show", text, length);
    for (guint i = 0; i < messages->len; i++) {
        assert_read_or_explained(messages->pdata[i]);
    }
    g_autoptr(GPtrArray) again = show_log_read(known, "show", text, length);
    assert_true(again->len == 0 || (again->len == 1 && ((Message *)again->pdata[0])->fault));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    FuzzInput input = {bytes, length};
    g_autoptr(GBytes) line = take_until(&input, '\n');
    if (!line) {
        return 0;
    }
    g_autofree char *rest = text_of(input.bytes, input.length);
    if (g_utf8_validate(text_in(line), -1, NULL)) { /* as libmosquitto sees to */
        g_autoptr(Message) signal =
            mqtt_signal_read(text_in(line), rest, input.length, vocabulary());
        assert_read_or_explained(signal);
    }
    g_autoptr(GString) known = g_string_new("");
    follow(known, text_in(line), g_bytes_get_size(line));
    follow(known, rest, input.length);
    return 0;
}
