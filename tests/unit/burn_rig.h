/* A rig with the real effects, and ways to look at what burns in it. */
#pragma once

#include "burn/fuel.h"
#include "burn/spread.h"
#include "registry.h"
#include "rig.h"

/* The fields of commands. A strip lies along x, is 1 long, and has few nodes. */
#define SOLID(name, shape, params)                                                                 \
    "'cmd':'spawn','effect':'solid','name':'" name "','shape':" shape                              \
    ",'params':{'flammable':1," params "}"
#define STRIP(name, params) SOLID(name, "{'type':'box','size':[1,0.02,0.004]}", params)
#define TORCH(name, position)                                                                      \
    "'cmd':'spawn','effect':'torch','name':'" name "','params':{'position':" position              \
    ",'height':0.3,'width':0.1}"
#define IGNITE(name, point) "'cmd':'ignite','name':'" name "','point':" point

/* Fire runs along the first from its left end, and after 4 s or so lights the second above it. */
#define CORD STRIP("cord", "'spread':0.2,'burn_time':1,'flame_height':0.2")
#define KEG STRIP("keg", "'spread':0.02,'burn_time':9000,'position':[0.9,0.1]")
#define LIGHT_CORD IGNITE("cord", "[-0.5,0]")

static inline Rig *burn_rig_new(void) {
    Rig *rig = rig_new(registry_catalog(), NULL);
    accepted(rig, "{'cmd':'subscribe','topics':['burns']}");
    return rig;
}

static inline Rig *rig_with(Rig *rig, const char *steps) {
    accepted(rig, "{'cmd':'batch','commands':[%s]}", steps);
    return rig;
}

static inline int burn_setup(void **state) {
    *state = burn_rig_new();
    return 0;
}

#define BURN_TEST(test) cmocka_unit_test_setup_teardown(test, burn_setup, rig_teardown)

static inline const Object *object_of(const Rig *rig, const char *name) {
    const Object *object = scene_find(rig->scene, name);
    assert_non_null(object);
    return object;
}

static inline BurnShares shares_of(const Rig *rig, const char *name) {
    return fuel_shares_of(object_of(rig, name), rig->now);
}

/* The share that the front has passed, and not left unburnt for water. */
static inline float reached(const Rig *rig, const char *name) {
    const BurnShares shares = shares_of(rig, name);
    return shares.burning + shares.burnt;
}

/* Of BurnSpot, for every node. */
static inline GArray *spots_of(const Rig *rig, const char *name) {
    g_auto(Fuel) fuel = {0};
    assert_true(fuel_follow(&fuel, object_of(rig, name), rig->now, true));
    GArray *spots = g_array_new(FALSE, FALSE, sizeof(BurnSpot));
    for (int i = 0; i < fuel.bed->count; i++) {
        const BurnSpot spot = front_spot(fuel.front, i);
        g_array_append_val(spots, spot);
    }
    return spots;
}

static inline void assert_spots(const Rig *rig, const char *name, const GArray *expected) {
    g_autoptr(GArray) spots = spots_of(rig, name);
    assert_int_equal(spots->len, expected->len);
    for (guint i = 0; i < spots->len; i++) {
        const BurnSpot *spot = &g_array_index(spots, BurnSpot, i);
        const BurnSpot *wanted = &g_array_index(expected, BurnSpot, i);
        assert_near(spot->wear, wanted->wear, 1e-5);
        assert_near(spot->scorch, wanted->scorch, 1e-5);
        assert_near(spot->flame + spot->heat + spot->steam,
                    wanted->flame + wanted->heat + wanted->steam, 1e-4);
    }
}

static inline void assert_same_burns(const Rig *rig, const Rig *model) {
    assert_int_equal(scene_fuel_count(rig->scene), scene_fuel_count(model->scene));
    g_autoptr(GPtrArray) objects = scene_list(model->scene);
    for (guint i = 0; i < objects->len; i++) {
        const Object *object = objects->pdata[i];
        if (object_is_fuel(object)) {
            g_autoptr(GArray) spots = spots_of(model, object->name);
            assert_spots(rig, object->name, spots);
        }
    }
}

/* The events since the last call, such as "cord caught, cord spent". */
static inline void assert_news(Rig *rig, const char *expected) {
    g_autoptr(GString) news = g_string_new("");
    for (cJSON *event; (event = cJSON_DetachItemFromArray(rig->events, 0)); cJSON_Delete(event)) {
        assert_json(event, "event", "'burn'");
        g_string_append_printf(news, "%s%s %s", news->len > 0 ? ", " : "",
                               json_text_at(event, "name"), json_text_at(event, "cause"));
    }
    assert_string_equal(news->str, expected);
}
