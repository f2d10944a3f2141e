/* An OSC packet. It gives a bounded list of commands and of faults that can be told. */
#include "target.h"
#include "venue/osc_packet.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    g_autoptr(GPtrArray) messages =
        osc_packet_read(bytes, length, vocabulary(), 1800000000 * TIME_SECOND, &(OscNotes){0});
    assert_true(messages->len <= OSC_COMMANDS_MAX);
    for (guint i = 0; i < messages->len; i++) {
        assert_read_or_explained(messages->pdata[i]);
    }
    return 0;
}
