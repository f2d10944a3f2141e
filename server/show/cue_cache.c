#include "show/cue_cache.h"

static void clear_memory(void *data) {
    CueMemory *memory = data;
    reader_clear(&memory->reader);
    cJSON_Delete(memory->json);
}

static void release_memory(void *memory) {
    g_atomic_rc_box_release_full(memory, clear_memory);
}

CueCache *cue_cache_new(const Vocabulary *vocabulary) {
    CueCache *cache = g_atomic_rc_box_new0(CueCache);
    cache->own = g_atomic_rc_box_new0(CueMemory);
    cache->own->reader = reader_new(vocabulary);
    cache->memories = g_hash_table_new_full(NULL, NULL, release_memory, NULL);
    g_hash_table_add(cache->memories, cache->own);
    return cache;
}

CueCache *cue_cache_ref(CueCache *cache) {
    return g_atomic_rc_box_acquire(cache);
}

static void clear_cache(void *data) {
    const CueCache *cache = data;
    g_free(cache->cues);
    g_hash_table_unref(cache->memories);
}

void cue_cache_unref(CueCache *cache) {
    g_atomic_rc_box_release_full(cache, clear_cache);
}

const CachedCue *cue_cache_find(const CueCache *earlier, const ScriptCue *cue) {
    const CachedCue *found = earlier && cue->was ? &earlier->cues[cue->was - 1] : NULL;
    return found && !found->nameless ? found : NULL;
}

void cue_cache_take(CueCache *cache, size_t index, const CachedCue *found) {
    cache->cues[index] = *found;
    if (!g_hash_table_contains(cache->memories, found->memory)) {
        g_hash_table_add(cache->memories, g_atomic_rc_box_acquire(found->memory));
    }
}

GString *cue_cache_rest(const CueCache *earlier, const Script *script) {
    const char *text = g_bytes_get_data(script->text, NULL);
    const ScriptCue *last = script_cue(script, (size_t)script->cues->len - 1);
    if (!last) {
        return g_string_new(text);
    }
    GString *rest = g_string_new_len(text, script_cue(script, 0)->start);
    const char *comma = "";
    for (const ScriptCue *cue = script_cue(script, 0); cue <= last; cue++) {
        if (!cue_cache_find(earlier, cue)) {
            g_string_append_len(g_string_append(rest, comma), script_text(script, cue),
                                cue->length);
            comma = ",";
        }
    }
    return g_string_append(rest, script_text(script, last) + last->length);
}
