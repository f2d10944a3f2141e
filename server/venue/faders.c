#include "venue/faders.h"
#include "core/decimal.h"

#include <string.h>

typedef struct {
    bool seen;
    bool faded;
    bool driving; /* whether it has sent anything */
    uint8_t levels[6];
} Fader;

struct Faders {
    const Patch *patch;
    const Vocabulary *vocabulary;
    Fader each[]; /* entry */
};

Faders *faders_new(const Patch *patch, const Vocabulary *vocabulary) {
    Faders *faders = g_malloc0(sizeof(Faders) + patch->count * sizeof(Fader));
    faders->patch = patch;
    faders->vocabulary = vocabulary;
    return faders;
}

void faders_free(Faders *faders) {
    g_free(faders);
}

static Value value_of(const PatchEntry *entry, const uint8_t *levels) {
    Value value = {0};
    for (int i = 0; i < entry->parts; i++) {
        double share = 0;
        if (entry->min[i] != entry->max[i]) {
            share = entry->width == 2 ? (levels[0] << 8 | levels[1]) / 65535.0 : levels[0] / 255.0;
            levels += entry->width;
        }
        value.v[i] = (float)(entry->min[i] * (1 - share) + entry->max[i] * share);
    }
    return value;
}

static Literal number(double value) {
    return (Literal){LITERAL_NUMBER, .numbers = {value}};
}

/* As each float is written, so that one at the end of a range is within it. */
static Literal literal_of(const float *parts, int count) {
    static const LiteralKind kinds[] = {LITERAL_NUMBER, LITERAL_PAIR, LITERAL_TRIPLE};
    Literal literal = {.kind = kinds[count - 1]};
    for (int i = 0; i < count; i++) {
        literal.numbers[i] = decimal_value(parts[i]);
    }
    return literal;
}

static Message *named_command(const Faders *faders, const char *cmd, const PatchEntry *entry) {
    Message *message = message_new(faders->vocabulary, cmd);
    message_set(message, "name", (Literal){LITERAL_TEXT, .text = entry->name});
    return message;
}

static Message *set_command(const Faders *faders, const PatchEntry *entry, Value value,
                            Time duration) {
    Message *message = named_command(faders, "set", entry);
    value.v[0] = entry->whole ? roundf(value.v[0]) : value.v[0];
    message_set_param(message, entry->param, literal_of(value.v, entry->parts));
    message_set(message, "duration", number(entry->whole ? 0 : time_to_seconds(duration)));
    return message;
}

/* With no strength it has no point, which lets go. */
static Message *steer_command(const Faders *faders, const PatchEntry *entry, Value value) {
    Message *message = named_command(faders, "steer", entry);
    if (value.v[2] != 0) {
        message_set(message, "point", literal_of(value.v, 2));
    }
    message_set(message, "strength", literal_of(&value.v[2], 1));
    return message;
}

static Message *signal_command(const Faders *faders, const PatchEntry *entry, Value value) {
    Message *message = named_command(faders, "signal", entry);
    message_set(message, "value", literal_of(value.v, 1));
    return message;
}

static Message *blackout_command(const Faders *faders, bool on) {
    Message *message = message_new(faders->vocabulary, "blackout");
    message_set_flag(message, "on", on);
    return message;
}

static bool in_range(const PatchEntry *entry, uint8_t level) {
    return level >= entry->from && level <= entry->to;
}

/* NULL where the move means nothing. */
static Message *command_for(const Faders *faders, const PatchEntry *entry, const Fader *before,
                            const uint8_t *levels, ChannelState state) {
    bool on = levels[0] >= 128;
    switch (entry->kind) {
    case PATCH_PARAM:
        return set_command(faders, entry, value_of(entry, levels), faders->patch->smooth);
    case PATCH_STEER:
        return steer_command(faders, entry, value_of(entry, levels));
    case PATCH_SIGNAL:
        return signal_command(faders, entry, value_of(entry, levels));
    case PATCH_BLACKOUT:
        /* One that is found down has not been pulled: a restart must not lift a blackout. */
        if (on == (before->levels[0] >= 128)) {
            return NULL;
        }
        return blackout_command(faders, on);
    case PATCH_COMMAND:
        /* A fader that is found up has not been pushed: neither a restart nor a change of desk
         * may fire a cue. */
        if (before->seen && state == CHANNEL_MOVED && !in_range(entry, before->levels[0]) &&
            in_range(entry, levels[0])) {
            return message_of_json(cJSON_Duplicate(entry->command, true));
        }
        return NULL;
    }
    return NULL;
}

static void add(GPtrArray *messages, const PatchEntry *entry, Message *command) {
    char origin[32];
    g_snprintf(origin, sizeof origin, "channel %zu", entry->start + 1);
    messages_add(messages, origin, command);
}

static bool is_owned(const PatchEntry *entry, const DmxFrame *frame) {
    for (size_t i = 0; i < entry->span; i++) {
        if (frame->states[entry->start + i] != CHANNEL_UNOWNED) {
            return true;
        }
    }
    return false;
}

/* Changes those of `levels` that have an owner. False if the frame has nothing for this entry. */
static bool read_levels(const PatchEntry *entry, const DmxFrame *frame, uint8_t *levels) {
    for (size_t i = 0, channel = entry->start; i < entry->span; i++, channel++) {
        if (frame->states[channel] == CHANNEL_UNOWNED) {
            continue;
        }
        if (frame->states[channel] == CHANNEL_UNSENT || channel >= frame->count) {
            return false;
        }
        levels[i] = frame->levels[channel];
    }
    return is_owned(entry, frame);
}

GPtrArray *faders_follow(Faders *faders, const DmxFrame *frame) {
    GPtrArray *messages = messages_new();
    for (size_t i = 0; i < faders->patch->count; i++) {
        const PatchEntry *entry = &faders->patch->entries[i];
        Fader *fader = &faders->each[i];
        uint8_t levels[sizeof fader->levels];
        memcpy(levels, fader->levels, sizeof levels);
        /* A level can wait for the sampling to end, but a press would be gone by then. */
        if ((frame->sampling && entry->kind != PATCH_COMMAND) ||
            !read_levels(entry, frame, levels)) {
            continue;
        }
        /* Until it is seen, a fader's levels are zeros. */
        bool moved = memcmp(fader->levels, levels, entry->span) != 0;
        bool sends = moved || fader->faded || (!fader->seen && !entry->pickup);
        Message *command =
            sends ? command_for(faders, entry, fader, levels, frame->states[entry->start]) : NULL;
        if (command) {
            add(messages, entry, command);
        }
        *fader = (Fader){.seen = true, .driving = fader->driving || command};
        memcpy(fader->levels, levels, entry->span);
    }
    return messages;
}

GPtrArray *faders_fade_out(Faders *faders, const DmxFrame *frame, Time duration) {
    GPtrArray *messages = messages_new();
    for (size_t i = 0; i < faders->patch->count; i++) {
        const PatchEntry *entry = &faders->patch->entries[i];
        const bool kept = frame && (frame->sampling || is_owned(entry, frame));
        if (entry->dimmer && faders->each[i].driving && !faders->each[i].faded && !kept) {
            add(messages, entry,
                entry->kind == PATCH_SIGNAL ? signal_command(faders, entry, (Value){0})
                                            : set_command(faders, entry, (Value){0}, duration));
            faders->each[i].faded = true;
        }
    }
    return messages;
}
