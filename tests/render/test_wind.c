/* Each object's own wind, in the effects that are not simulated. */
#include "fixture.h"

static const char *const effects[] = {"flame", "torch", "smoke", "sparks"};
#define EACH_EFFECT(effect)                                                                        \
    for (const char *const *each = effects, *(effect);                                             \
         each < effects + G_N_ELEMENTS(effects) && ((effect) = *each); each++)

static void stage(void) {
    fixture_stage(192, 72, QUALITY_MEDIUM);
    set("stage", "'bloom':0");
}

static void light(const char *effect, const char *name, double x) {
    spawn(effect, name, BALL(0.15), "'position':[%f,-0.7]", x);
}

static double middle_of(Region region) {
    return survey(draw_frame(0), region).x;
}

static void it_leans_its_object_and_leaves_a_neighbour_alone(void **state G_GNUC_UNUSED) {
    const Region left = {-3, -1, -0.2, 1};
    const Region right = {0.2, -1, 3, 1};
    EACH_EFFECT(effect) {
        stage();
        light(effect, "a", -1.3);
        light(effect, "b", 1.5);
        const Picture *calm = draw_frame(2);
        set("a", "'wind':[-1.5,0]");
        const Picture *blown = draw_frame(0);
        assert_below(survey(blown, left).x, survey(calm, left).x - 0.05);
        assert_near(survey(blown, right).x, survey(calm, right).x, 0.002);
        assert_near(survey(blown, right).y, survey(calm, right).y, 0.002);
    }
}

static void it_adds_to_the_stages(void **state G_GNUC_UNUSED) {
    EACH_EFFECT(effect) {
        stage();
        light(effect, "a", 0);
        const Picture *calm = draw_frame(2);
        set("stage", "'wind':[1.5,0.5,-1]");
        const Picture *blown = draw_frame(0);
        assert_above(difference(calm, blown), 0.1);
        set("a", "'wind':[-1.5,-0.5,1]");
        assert_below(difference(calm, draw_frame(0)), 1e-3);
        set("stage", "'wind':[0.5,0,-1]");
        set("a", "'wind':[1,0.5,0]");
        assert_below(difference(blown, draw_frame(0)), 1e-3);
    }
}

static void it_turns_with_the_orbit_and_ignores_zoom_and_rotation(void **state G_GNUC_UNUSED) {
    EACH_EFFECT(effect) {
        stage();
        light(effect, "a", 0);
        set("a", "'wind':[3,0]");
        assert_above(survey(draw_frame(2), EVERYWHERE).x, 0.05);
        set("stage", "'camera_orbit':180");
        assert_below(middle_of(EVERYWHERE), -0.05);

        set("stage", "'camera_orbit':50,'camera_zoom':1.3");
        set("a", "'rotation':[0,70,0]");
        const Picture *own = draw_frame(0);
        set("a", "'wind':[0,0]");
        set("stage", "'wind':[3,0]");
        assert_below(difference(own, draw_frame(0)), 1e-3);
    }
}

static void it_takes_the_sparks_and_smoke_of_a_fire_along(void **state G_GNUC_UNUSED) {
    static const char *const followers[] = {"sparks", "smoke"};
    const Region beyond_the_flames = {0.75, -1, 3, 1};
    for (int i = 0; i < 4; i++) {
        stage();
        spawn(effects[i / 2], "a", BALL(0.2), "'position':[-0.3,-0.7],'height':0.6,'smoke':0");
        set("a", "'wind':[3,0]");
        assert_near(survey(draw_frame(2), beyond_the_flames).peak, 0, 0);
        set("a", "'%s':1", followers[i % 2]);
        const Picture *own = draw_frame(0);
        assert_above(survey(own, beyond_the_flames).peak, 0);
        set("a", "'wind':[0,0]");
        assert_near(survey(draw_frame(0), beyond_the_flames).peak, 0, 0);
        set("stage", "'wind':[3,0]");
        assert_below(difference(own, draw_frame(0)), 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_leans_its_object_and_leaves_a_neighbour_alone),
        cmocka_unit_test(it_adds_to_the_stages),
        cmocka_unit_test(it_turns_with_the_orbit_and_ignores_zoom_and_rotation),
        cmocka_unit_test(it_takes_the_sparks_and_smoke_of_a_fire_along),
    };
    return fixture_run(tests);
}
