/* The baselines of `hearth bench` do the work that they are said to. */
#include "../render/fixture.h"
#include "bench/plain.h"
#include "blaze/blaze.h"
#include "blaze/simulation.h"

extern const Effect flame_effect;

enum {
    WIDTH = 36,
    HEIGHT = 20
};

static const Effect *wrapped;
static void *its_state;
static Texture canvas;

static void *create_watched(const EffectSetup *setup, GError **error) {
    return its_state = wrapped->create(setup, error);
}

static void draw_watched(void *state, Frame *frame, size_t first, size_t count) {
    canvas = *frame->canvas;
    wrapped->draw(state, frame, first, count);
}

/* Draws a small ball of an effect, with the callbacks of `baseline`. */
static Offline *draw_ball(const Effect *effect, const Effect *baseline) {
    static Effect watched;
    static const Effect *const effects[] = {&watched};
    static const EffectType *const types[] = {&watched.type};
    static const EffectList list = {effects, 1};
    static const Catalog catalog = {types, 1};
    watched = *(wrapped = baseline);
    watched.type = effect->type;
    watched.create = create_watched;
    watched.draw = draw_watched;
    const RendererDesc desc = {&list, WIDTH, HEIGHT, QUALITY_LOW, .fps = 60};
    Offline *offline = offline_new(&catalog, &desc, NULL);
    assert_non_null(offline);
    g_autofree char *json =
        g_strdup_printf("{'cmd':'spawn','effect':'%s','shape':%s}", effect->type.name, BALL(0.15));
    assert_true(offline_send(offline, g_strdelimit(json, "'", '"'), NULL));
    offline_step(offline, 0.1);
    return offline;
}

/* The share of the canvas that has any light at all. A march leaves some, however far it misses. */
static double share_marched(const Effect *callbacks) {
    G_GNUC_UNUSED g_autoptr(Offline) offline = draw_ball(&flame_effect, callbacks);
    const int count = canvas.width * canvas.height;
    g_autofree vec4s *pixels = g_new(vec4s, count);
    texture_sample(&canvas, UNIT_OWN);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, pixels);
    int lit = 0;
    for (int i = 0; i < count; i++) {
        lit += glms_vec3_max(glms_vec3(pixels[i])) > 0;
    }
    return (double)lit / count;
}

static void the_plain_method_marches_every_pixel(void **state G_GNUC_UNUSED) {
    assert_near(share_marched(&plain_effect), 1, 0);
    assert_between(share_marched(&flame_effect), 0.001, 0.5);
}

/* The share of the grid's bricks that the last step computed. */
static double share_computed(const Effect *callbacks) {
    G_GNUC_UNUSED g_autoptr(Offline) offline = draw_ball(&blaze_effect, callbacks);
    const Grid *grid = ((const Simulation *)its_state)->grid;
    GpuWork work;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, grid->work.id);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, sizeof work, &work);
    return (double)work.brick_count * BRICK * BRICK * BRICK /
           (grid->gas.width * grid->gas.height * grid->gas.depth);
}

static void the_dense_step_computes_every_cell(void **state G_GNUC_UNUSED) {
    assert_near(share_computed(&blaze_dense_effect), 1, 0);
    assert_between(share_computed(&blaze_effect), 0.001, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_plain_method_marches_every_pixel),
        cmocka_unit_test(the_dense_step_computes_every_cell),
    };
    return fixture_run(tests);
}
