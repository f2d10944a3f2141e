/* Shapes are kept within bounds however many there are. */
#include "core/limit.h"
#include "fixture.h"
#include "render/gl/gpu.h"
#include "render/shapes/sdf_cache.h"
#include "shaders/lib/shared.h"

static void add_word(GPtrArray *shapes, char *text) {
    Shape model = shape_default(SHAPE_TEXT);
    model.text = text;
    g_ptr_array_add(shapes, (gpointer)shape_new(&model));
    g_free(text);
}

/* Asks for every shape, frame after frame, until all are there; they must not overlap. */
static void assert_all_stored(SdfCache *cache, const GPtrArray *shapes) {
    g_autofree CachedGrid *all = g_new(CachedGrid, shapes->len);
    const gint64 deadline = g_get_monotonic_time() + 60 * G_TIME_SPAN_SECOND;
    for (unsigned found = 0; found < shapes->len; g_usleep(G_TIME_SPAN_MILLISECOND)) {
        assert_true(g_get_monotonic_time() < deadline);
        sdf_cache_begin_frame(cache, 0);
        found = 0;
        for (unsigned i = 0; i < shapes->len; i++) {
            found += sdf_cache_find(cache, shapes->pdata[i], &all[i]);
        }
    }
    const int *size = sdf_cache_size(cache);
    g_autofree bool *taken = g_new0(bool, (size_t)size[0] * size[1]);
    for (const CachedGrid *stored = all; stored < all + shapes->len; stored++) {
        assert_true(stored->corner[0] + stored->grid->width <= size[0]);
        assert_true(stored->corner[1] + stored->grid->height <= size[1]);
        for (int y = stored->corner[1]; y < stored->corner[1] + stored->grid->height; y++) {
            bool *row = taken + (size_t)y * size[0] + stored->corner[0];
            assert_null(memchr(row, true, stored->grid->width));
            memset(row, true, stored->grid->width);
        }
    }
}

static void thousands_of_words_all_find_room(void **state G_GNUC_UNUSED) {
    SdfCache *cache = sdf_cache_new(NULL);
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)shape_unref);
    for (int i = 0; i < LIMIT_OBJECTS; i++) {
        add_word(shapes, g_strdup_printf("%d", i));
    }
    assert_all_stored(cache, shapes);
    assert_between(gpu_bytes(), 1, (gpu_is_software() ? 16 : 128) << 20);

    /* Once the crowd has gone it is forgotten. */
    const Shape *gone = shape_ref(shapes->pdata[1]);
    g_ptr_array_set_size(shapes, 1);
    assert_all_stored(cache, shapes);
    sdf_cache_begin_frame(cache, 0);
    assert_false(sdf_cache_find(cache, gone, &(CachedGrid){0}));
    shape_unref(gone);
    sdf_cache_free(cache);
}

/* Towers and banners pack badly together, and each is made while there are still few. */
static void awkward_texts_all_find_room(void **state G_GNUC_UNUSED) {
    SdfCache *cache = sdf_cache_new(NULL);
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)shape_unref);
    for (int i = 0; i < 12; i++) {
        g_autoptr(GString) text = g_string_new("I");
        for (int line = 0; line < i % 6; line++) {
            g_string_append(text, "\nI");
        }
        add_word(shapes, g_strdup_printf("%s%*d", text->str, i < 6 ? 1 : 500, i));
        assert_all_stored(cache, shapes);
    }
    sdf_cache_free(cache);
}

static const Shape *new_volume(float radius) {
    Shape models[2] = {shape_default(SHAPE_CONE), shape_default(SHAPE_UNION)};
    models[0].numbers[0].v[0] = radius;
    const Shape *cone = shape_new(&models[0]);
    models[1].children = &cone;
    models[1].child_count = 1;
    const Shape *volume = shape_new(&models[1]);
    shape_unref(cone);
    return volume;
}

static void volumes_share_the_room_and_are_forgotten(void **state G_GNUC_UNUSED) {
    SdfCache *cache = sdf_cache_new(NULL);
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)shape_unref);
    for (int i = 0; i < 40; i++) {
        g_ptr_array_add(shapes, (gpointer)new_volume(0.3f + 0.001f * (float)i));
    }
    assert_all_stored(cache, shapes);

    const Shape *first = shape_ref(shapes->pdata[0]);
    for (int i = 0; i < 6; i++) {
        g_ptr_array_set_size(shapes, 0);
        g_ptr_array_add(shapes, (gpointer)new_volume(0.29f - 0.001f * (float)i));
        assert_all_stored(cache, shapes);
    }
    assert_false(sdf_cache_find(cache, first, &(CachedGrid){0}));
    shape_unref(first);
    sdf_cache_free(cache);
}

static void the_pool_grows_before_it_forgets_a_shape(void **state G_GNUC_UNUSED) {
    SdfCache *cache = sdf_cache_new(NULL);
    const size_t at_first = gpu_bytes();
    assert_between(at_first, 1, 4 << 20);
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)shape_unref);
    add_word(shapes, g_strdup("first"));
    assert_all_stored(cache, shapes);
    const Shape *first = g_ptr_array_steal_index(shapes, 0);
    for (int i = 0; gpu_bytes() == at_first; i++) {
        assert_below(i, 100);
        add_word(shapes, g_strdup_printf("%d", i));
        assert_all_stored(cache, shapes);
    }

    CachedGrid stored;
    assert_true(sdf_cache_find(cache, first, &stored));
    const int *size = sdf_cache_size(cache);
    g_autofree uint32_t *texels = g_new(uint32_t, (size_t)size[0] * size[1]);
    glActiveTexture(GL_TEXTURE0 + UNIT_SDF_ATLAS);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RG, GL_SHORT, texels);
    const int row = stored.grid->height / 2;
    assert_memory_equal(texels + (size_t)(stored.corner[1] + row) * size[0] + stored.corner[0],
                        sdf_grid_row(stored.grid, row, 0), stored.grid->width * sizeof *texels);
    shape_unref(first);
    sdf_cache_free(cache);
}

static void a_pool_that_cannot_grow_makes_shapes_coarser(void **state G_GNUC_UNUSED) {
    Feedback *feedback = feedback_new();
    SdfCache *cache = sdf_cache_new(feedback);
    const size_t at_first = gpu_bytes();
    g_setenv("HEARTH_GPU_MEMORY", "5", TRUE);
    g_autoptr(GPtrArray) shapes = g_ptr_array_new_with_free_func((GDestroyNotify)shape_unref);
    for (int i = 0; i < 12; i++) {
        add_word(shapes, g_strdup_printf("I\nI\n%d", i));
    }
    assert_all_stored(cache, shapes);
    g_unsetenv("HEARTH_GPU_MEMORY");
    assert_int_equal(gpu_bytes(), at_first);
    g_auto(GStrv) problems = feedback_problems(feedback);
    assert_int_equal(g_strv_length(problems), 1);
    assert_non_null(strstr(problems[0], "shapes are coarser: the GPU has no memory left"));
    sdf_cache_free(cache);
    feedback_free(feedback);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thousands_of_words_all_find_room),
        cmocka_unit_test(awkward_texts_all_find_room),
        cmocka_unit_test(volumes_share_the_room_and_are_forgotten),
        cmocka_unit_test(the_pool_grows_before_it_forgets_a_shape),
        cmocka_unit_test(a_pool_that_cannot_grow_makes_shapes_coarser),
    };
    return fixture_run(tests);
}
