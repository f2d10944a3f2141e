/* Packets of sACN or Art-Net, through the built-in patch. Before each are six bits for the fifths
 * of a second since the last, and ten for its length. */
#include "target.h"
#include "venue/faders.h"

static const Patch *built_in_patch(void) {
    static Patch *patch;
    if (!patch) {
        g_autoptr(GBytes) text = patch_built_in();
        patch = read_patch(g_bytes_get_data(text, NULL), g_bytes_get_size(text), &(Error){0});
    }
    return patch;
}

static void take(DmxMerge *merge, DmxPacket packet, Time now) {
    if (packet.kind != DMX_BROKEN && packet.kind != DMX_IDLE && packet.kind != DMX_POLL) {
        dmx_merge_take(merge, &packet, "192.0.2.1", now);
    }
    assert_true(merge->count <= DMX_SOURCES_MAX);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    g_autoptr(Faders) faders = faders_new(built_in_patch(), vocabulary());
    DmxMerge merge = {0};
    Time now = 0;
    for (size_t at = 2; at < length;) {
        const size_t size = MIN((size_t)((bytes[at - 2] & 3) << 8 | bytes[at - 1]), length - at);
        now += (bytes[at - 2] >> 2) * TIME_SECOND / 5;
        g_autofree uint8_t *packet = g_memdup2(bytes + at, size);
        at += size + 2;
        assert_true(dmx_merge_advance(&merge, now) > now);
        take(&merge, sacn_read(packet, size), now);
        take(&merge, artnet_read(packet, size, (const uint8_t[4]){192, 0, 2, 1}), now);

        const DmxFrame frame = dmx_merge_frame(&merge);
        assert_venue_may_send(faders_follow(faders, &frame));
        assert_venue_may_send(faders_fade_out(faders, &frame, TIME_SECOND));
    }
    assert_int_equal(dmx_merge_advance(&merge, now + 10 * TIME_SECOND), TIME_NEVER);
    assert_int_equal(dmx_merge_live_count(&merge), 0);
    return 0;
}
