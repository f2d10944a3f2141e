/* TUIO packets, each after two bytes of its length. Every touch that they give is in the picture.
 */
#include "target.h"
#include "venue/tuio_trackers.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Diagnostics *diagnostics;
    diagnostics = diagnostics ? diagnostics : diagnostics_new("tuio");
    g_autoptr(Trackers) trackers = trackers_new(diagnostics);
    Time now = 0;
    for (size_t at = 2; at < length; now += TIME_SECOND / 2) {
        const size_t size = MIN((size_t)(bytes[at - 2] << 8 | bytes[at - 1]), length - at);
        g_autofree uint8_t *packet = g_memdup2(bytes + at, size);
        at += size + 2;
        trackers_hear(trackers, "192.0.2.1", packet, size, now);

        TuioView view;
        trackers_view(trackers, now, &view);
        for (int i = 0; i < view.fingers.count; i++) {
            assert_near(view.fingers.points[i].x, 0.5, 0.5);
            assert_near(view.fingers.points[i].y, 0.5, 0.5);
        }
        for (int i = 0; i < view.tracker_count; i++) {
            assert_true(g_utf8_validate(view.trackers[i].name.source, -1, NULL));
        }
    }
    return 0;
}
