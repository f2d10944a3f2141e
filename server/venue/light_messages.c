#include "venue/light_messages.h"

#include <lo/lo.h>
#include <stdlib.h>
#include <string.h>

/* For a listener that has come late, or has missed a packet. */
static const Time REPEAT_PERIOD = TIME_SECOND;

struct LightChanges {
    const LightRig *rig;
    uint8_t *known;
    Time repeat_due;
    GByteArray *channels;
};

LightChanges *light_changes_new(const LightRig *rig) {
    const LightChanges self = {rig, g_malloc0(light_rig_channels(rig)), 0, g_byte_array_new()};
    return g_memdup2(&self, sizeof self);
}

void light_changes_free(LightChanges *changes) {
    g_free(changes->known);
    g_byte_array_unref(changes->channels);
    g_free(changes);
}

void light_changes_run(LightChanges *changes, const uint8_t *levels, Time now, LightChanged changed,
                       void *user) {
    const LightRig *rig = changes->rig;
    const bool repeats = now >= changes->repeat_due;
    const uint32_t *offset = rig->offsets;
    for (size_t light = 0; light < rig->count; light++) {
        const guint footprint = (guint)light_footprint(&rig->lights[light]);
        bool differs = repeats;
        g_byte_array_set_size(changes->channels, 0);
        for (int left = light_points(&rig->lights[light]); left > 0; left--, offset++) {
            differs |= memcmp(levels + *offset, changes->known + *offset, footprint) != 0;
            g_byte_array_append(changes->channels, levels + *offset, footprint);
        }
        if (differs) {
            changed(user, light, changes->channels);
        }
    }
    memcpy(changes->known, levels, light_rig_channels(rig));
    changes->repeat_due = repeats ? now + REPEAT_PERIOD : changes->repeat_due;
}

static void add_levels(lo_message message, const LightFixture *light, const uint8_t *channel) {
    for (const char *emitter = light->layout; *emitter; emitter++) {
        const int bytes = light_emitter_channels(light, *emitter);
        lo_message_add_float(message, bytes == 2
                                          ? (float)(channel[0] << 8 | channel[1]) / UINT16_MAX
                                          : (float)channel[0] / UINT8_MAX);
        channel += bytes;
    }
}

GBytes *light_to_osc(const LightFixture *light, const GByteArray *channels) {
    lo_message message = lo_message_new();
    if (light_points(light) == 1) {
        add_levels(message, light, channels->data);
    } else {
        lo_blob blob = lo_blob_new((int32_t)channels->len, channels->data);
        lo_message_add_blob(message, blob);
        lo_blob_free(blob);
    }
    g_autofree char *address = g_strconcat("/lights/", light->name, NULL);
    size_t length = 0;
    void *bytes = lo_message_serialise(message, address, NULL, &length);
    lo_message_free(message);
    return g_bytes_new_with_free_func(bytes, length, free, bytes);
}

/* Digit by digit, since this is on the control thread and there may be tens of thousands. */
void light_write_json(const GByteArray *channels, GString *out) {
    for (guint i = 0; i < channels->len; i++) {
        g_string_append_c(out, i ? ',' : '[');
        for (int place = 100; place > 0; place /= 10) {
            if (channels->data[i] >= place || place == 1) {
                g_string_append_c(out, (char)('0' + channels->data[i] / place % 10));
            }
        }
    }
    g_string_append_c(out, ']');
}
