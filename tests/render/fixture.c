#include "fixture.h"

#include "registry.h"
#include "render/frame/effect.h"
#include "store/assets.h"

#include <malloc.h>

enum {
    EFFECTS_MAX = 16,
    SCRIPT_SHOWN = 1000 /* bytes */
};

static struct {
    Surface *surface;
    Offline *offline;
    char *folder; /* the store's, once something has been uploaded */
    Store *store;
    RendererDesc desc;
    Texture canvas;
    GPtrArray *pictures;
    GString *script;
} fixture;

static void *create_spy(const EffectSetup *setup G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    return &fixture.canvas;
}

static void destroy_spy(void *state) {
    *(Texture *)state = (Texture){0};
}

static void prepare_spy(void *state, Frame *frame, const Actor *const *actors G_GNUC_UNUSED,
                        size_t count G_GNUC_UNUSED) {
    *(Texture *)state = *frame->canvas;
}

/* The real effects, and one that cannot be spawned and only notes which canvas is drawn on. */
static const EffectList *effects_and_spy(void) {
    static const Effect spy = {
        .type.name = "spy", .create = create_spy, .destroy = destroy_spy, .prepare = prepare_spy};
    static const Effect *effects[EFFECTS_MAX];
    static EffectList list = {effects, 0};
    for (list.count = 0; list.count < registry_effects()->count; list.count++) {
        effects[list.count] = registry_effects()->effects[list.count];
    }
    effects[list.count++] = &spy;
    return &list;
}

int fixture_open(void **state G_GNUC_UNUSED) {
    g_setenv("HEARTH_GL_DEBUG", "1", TRUE);
    /* llvmpipe's textures are on the heap, a gigabyte at the high tier. Each stage reuses the pages
     * of the last, which is far quicker than having the kernel supply them again. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    g_autoptr(GError) error = NULL;
    fixture.surface =
        display_open(&(DisplayDesc){.mode = DISPLAY_HEADLESS, .width = 160, .height = 90}, &error);
    g_assert_no_error(error);
    fixture.pictures = g_ptr_array_new_with_free_func(g_free);
    fixture.script = g_string_new(NULL);
    return 0;
}

int fixture_close(void **state G_GNUC_UNUSED) {
    g_clear_pointer(&fixture.offline, offline_free);
    if (fixture.store) {
        store_close(fixture.store);
        g_spawn_sync(NULL, (char *[]){"rm", "-r", fixture.folder, NULL}, NULL, G_SPAWN_SEARCH_PATH,
                     NULL, NULL, NULL, NULL, NULL, NULL);
        g_free(fixture.folder);
    }
    g_ptr_array_unref(fixture.pictures);
    g_string_free(fixture.script, TRUE);
    display_close(fixture.surface);
    return 0;
}

Surface *fixture_surface(void) {
    return fixture.surface;
}

Offline *fixture_stage(int width, int height, Quality quality) {
    return fixture_stage_as((RendererDesc){.width = width, .height = height, .quality = quality});
}

Offline *fixture_stage_as(RendererDesc desc) {
    g_autoptr(GError) error = NULL;
    const RendererDesc old = fixture.desc;
    fixture.desc = desc;
    fixture.desc.effects = effects_and_spy();
    fixture.desc.fps = 60;
    if (!fixture.offline || desc.quality != old.quality || desc.alpha != old.alpha ||
        desc.subframes != old.subframes || desc.passes != old.passes ||
        memcmp(&desc.wall, &old.wall, sizeof(Wall)) != 0) {
        g_clear_pointer(&fixture.offline, offline_free);
        fixture.offline = offline_new(registry_catalog(), &fixture.desc, &error);
    } else if (desc.width != old.width || desc.height != old.height) {
        renderer_resize(fixture.offline->renderer, desc.width, desc.height, &error);
    }
    g_assert_no_error(error);
    fixture.offline->store = fixture.store;
    offline_restart(fixture.offline);
    g_string_printf(fixture.script, "size %dx%d %s\n", desc.width, desc.height,
                    quality_name(desc.quality));
    return fixture.offline;
}

void upload(const char *name, const char *text) {
    Error error;
    if (!fixture.store) {
        fixture.folder = g_dir_make_tmp("hearth-fixture-XXXXXX", NULL);
        fixture.store = store_open(fixture.folder, &error);
    }
    assert_true(store_write(fixture.store, &asset_collection, name, text, strlen(text), &error));
}

void upload_slow_svg(const char *name) {
    g_autoptr(GString) svg =
        g_string_new("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><filter id='f' "
                     "filterUnits='userSpaceOnUse'><feTurbulence numOctaves='9'/></filter>");
    for (int i = 0; i < 5000; i++) {
        g_string_append(svg, "<circle r='5' filter='url(#f)'/>");
    }
    upload(name, g_string_append(svg, "</svg>")->str);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *json = g_strdelimit(g_strdup_vprintf(format, arguments), "'", '"');
    va_end(arguments);
    g_string_append_printf(fixture.script, "at %g s: %s\n", time_to_seconds(fixture.offline->now),
                           json);
    g_autoptr(GError) error = NULL;
    if (!offline_send(fixture.offline, json, &error)) {
        fail_msg("%s was refused: %s", json, error->message);
    }
}

static bool throws_sparks(const char *effect) {
    const Catalog *catalog = registry_catalog();
    for (size_t i = 0; i < catalog->count; i++) {
        if (g_str_equal(catalog->types[i]->name, effect)) {
            return effect_param_index(catalog->types[i], "sparks") >= 0;
        }
    }
    return false;
}

void spawn(const char *effect, const char *name, const char *shape, const char *params, ...) {
    va_list arguments;
    va_start(arguments, params);
    g_autofree char *members = g_strdup_vprintf(params, arguments);
    va_end(arguments);
    say("{'cmd':'spawn','effect':'%s','name':'%s','shape':%s,'params':{%s},'duration':0}", effect,
        name, shape, members);
    if (throws_sparks(effect) && !strstr(members, "'sparks'")) {
        set(name, "'sparks':0");
    }
}

void set(const char *name, const char *params, ...) {
    va_list arguments;
    va_start(arguments, params);
    g_autofree char *members = g_strdup_vprintf(params, arguments);
    va_end(arguments);
    say("{'cmd':'set','name':'%s','params':{%s}}", name, members);
}

Picture *picture_of(const Offline *offline, int width, int height) {
    Picture *picture = g_malloc(sizeof *picture + 4 * (size_t)width * height);
    *picture = (Picture){width, height};
    renderer_read(offline->renderer, picture->rgba);
    return picture;
}

Picture *read_picture(void) {
    Picture *picture = picture_of(fixture.offline, fixture.desc.width, fixture.desc.height);
    g_ptr_array_add(fixture.pictures, picture);
    return picture;
}

const Picture *draw_frame(double seconds) {
    offline_step(fixture.offline, seconds);
    return read_picture();
}

const Picture *play_frames(double seconds, double fps) {
    offline_play(fixture.offline, seconds, fps);
    return read_picture();
}

const Picture *simulate_and_draw(double seconds) {
    const Time span = time_from_seconds(seconds);
    offline_run_to(fixture.offline, fixture.offline->now + span, span);
    return draw_frame(0);
}

const Picture *average_frames(int frames) {
    const size_t bytes = 4 * (size_t)fixture.desc.width * fixture.desc.height;
    g_autofree int *sums = g_new0(int, bytes);
    for (int frame = 0; frame < frames; frame++) {
        const Picture *picture = draw_frame(0.37);
        for (size_t i = 0; i < bytes; i++) {
            sums[i] += picture->rgba[i];
        }
    }
    Picture *mean = read_picture();
    for (size_t i = 0; i < bytes; i++) {
        mean->rgba[i] = (uint8_t)lround((double)sums[i] / frames);
    }
    return mean;
}

const Picture *draw_live(double seconds, bool *complete) {
    Offline *offline = fixture.offline;
    *complete = renderer_draw(offline->renderer, offline_advance(offline, seconds), offline->now);
    return read_picture();
}

bool canvas_is_sound(void) {
    const size_t count = 4 * (size_t)fixture.canvas.width * fixture.canvas.height;
    g_autofree float *values = g_new(float, count);
    texture_sample(&fixture.canvas, UNIT_OWN);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, values);
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]) || values[i] < 0 || (i % 4 == 3 && values[i] > 1.01f)) {
            return false;
        }
    }
    return count > 0;
}

void check_between(const char *what, double actual, double low, double high, const char *file,
                   int line) {
    if (actual >= low && actual <= high) {
        return;
    }
    if (fixture.script) {
        g_printerr("%s", fixture.script->str + MAX((int)fixture.script->len - SCRIPT_SHOWN, 0));
    }
    g_printerr("%s is %.6g, not between %.6g and %.6g\n", what, actual, low, high);
    _fail(file, line);
}
