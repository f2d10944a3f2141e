/* The camera: where it shows each effect, and that it fades. */
#include "fixture.h"
#include "render/frame/camera.h"

#include <cglm/struct.h>

typedef struct {
    double target[3], orbit, tilt, zoom, distance;
} Shot;

static const Shot shots[] = {
    {{0.4, -0.2, 0.1}, 0, 0, 1.6, 6},
    {{0, 0, 0}, 90, 0, 1, 6},
    {{0, 0, 0}, 0, 45, 1, 3},
    {{0.2, 0.1, -0.3}, -140, -30, 1.3, 2.5},
};

static void take(const Shot *shot) {
    fixture_stage(160, 96, QUALITY_MEDIUM);
    set("stage",
        "'bloom':0,'camera_target':[%f,%f,%f],'camera_orbit':%f,'camera_tilt':%f,'camera_zoom':%f,"
        "'camera_distance':%f",
        shot->target[0], shot->target[1], shot->target[2], shot->orbit, shot->tilt, shot->zoom,
        shot->distance);
}

/* By a look-at matrix, which shares nothing with the renderer's way. In z, the magnification. */
static vec3s pinhole(const Shot *shot, vec3s point) {
    const float orbit = glm_rad((float)shot->orbit);
    const float tilt = glm_rad((float)shot->tilt);
    const vec3s target = {{(float)shot->target[0], (float)shot->target[1], (float)shot->target[2]}};
    const vec3s back = {{sinf(orbit) * cosf(tilt), sinf(tilt), cosf(orbit) * cosf(tilt)}};
    const vec3s eye = glms_vec3_muladds(back, (float)(shot->distance / shot->zoom), target);
    const vec3s at = glms_mat4_mulv3(glms_lookat(eye, target, (vec3s){{0, 1, 0}}), point, 1);
    return glms_vec3_scale((vec3s){{at.x, at.y, 1}}, (float)shot->distance / -at.z);
}

static void things_are_where_a_pinhole_camera_shows_them(void **state G_GNUC_UNUSED) {
    static const char *const things[][2] = {{"flame", EMBER}, {"solid", "'intensity':10"}};
    for (const Shot *shot = shots; shot < shots + G_N_ELEMENTS(shots); shot++) {
        const vec3s seen = pinhole(shot, (vec3s){{0.5f, 0.2f, -0.4f}});
        for (size_t i = 0; i < G_N_ELEMENTS(things); i++) {
            take(shot);
            spawn(things[i][0], "a", BALL(0.15), "%s,'position':[0.5,0.2,-0.4]", things[i][1]);
            const Region found = survey(draw_frame(1), EVERYWHERE).extent;
            assert_near((found.left + found.right) / 2, seen.x, 0.03);
            assert_near((found.bottom + found.top) / 2, seen.y, 0.03);
            assert_near(found.right - found.left, 0.3 * seen.z, 0.08);
            assert_near(found.top - found.bottom, 0.3 * seen.z, 0.08);
        }
    }
}

static void rising_things_start_where_it_shows_their_source(void **state G_GNUC_UNUSED) {
    static const char *const things[][2] = {
        {"blaze", "'smoke':0,'tongues':0"},
        {"torch", "'height':0.3,'width':0.1"},
        {"smoke", "'density':1,'intensity':6,'spread':0,'height':2"}};
    const Shot *shot = &shots[3];
    const vec3s seen = pinhole(shot, (vec3s){{0.5f, -0.2f, -0.4f}});
    for (size_t i = 0; i < G_N_ELEMENTS(things); i++) {
        take(shot);
        spawn(things[i][0], "a", BALL(0.06), "%s,'position':[0.5,-0.2,-0.4]", things[i][1]);
        const Survey found = survey(play_frames(0.3, 10), EVERYWHERE);
        assert_near(found.x, seen.x, 0.1);
        assert_near(found.extent.bottom, seen.y - 0.06 * seen.z, 0.12);
        assert_above(found.y, seen.y);
    }
}

/* The formula of docs/stage.md. */
static void a_touch_lands_under_the_finger(void **state G_GNUC_UNUSED) {
    const double u = -0.9;
    const double v = 0.55;
    for (const Shot *shot = shots; shot < shots + G_N_ELEMENTS(shots); shot++) {
        const double t = shot->tilt * G_PI / 180;
        const double o = shot->orbit * G_PI / 180;
        const double k = shot->distance / (shot->distance * cos(t) + v * sin(t)) / shot->zoom;
        take(shot);
        spawn("flame", "a", BALL(0.1), EMBER ",'position':[%f,%f,%f]",
              shot->target[0] + u * k * cos(t) * cos(o), shot->target[1] + v * k,
              shot->target[2] - u * k * cos(t) * sin(o));
        const Survey found = survey(draw_frame(1), EVERYWHERE);
        assert_near(found.x, u, 0.03);
        assert_near(found.y, v, 0.03);
    }
}

static void wind_and_steering_turn_with_the_stage(void **state G_GNUC_UNUSED) {
    for (int steered = 0; steered < 2; steered++) {
        take(&shots[1]);
        spawn("flame", "a", BALL(0.15), "'position':[0,-0.4]");
        say(steered ? "{'cmd':'steer','name':'a','point':[0,0,1]}"
                    : "{'cmd':'set','name':'stage','params':{'wind':[0,0,2]}}");
        draw_frame(2);
        assert_below(survey(average_frames(2), EVERYWHERE).x, -0.05);
    }
}

static void it_fades_like_any_parameter(void **state G_GNUC_UNUSED) {
    take(&(Shot){.zoom = 1, .distance = 6});
    spawn("flame", "a", BALL(0.1), EMBER);
    say("{'cmd':'set','name':'stage','params':{'camera_target':[1,0]},'duration':2,"
        "'ease':'linear'}");
    assert_near(survey(draw_frame(0.5), EVERYWHERE).x, -0.25, 0.02);
    assert_near(survey(draw_frame(1.5), EVERYWHERE).x, -1, 0.02);
}

static mat3s turn_of(const Value *degrees) {
    const vec3s angles = {{degrees->v[0], degrees->v[1], degrees->v[2]}};
    return glms_mat4_pick3(glms_euler_zyx(glms_vec3_scale(angles, GLM_PIf / 180)));
}

/* Whole quarter turns are among them, where angles lose a degree of freedom. */
static void an_orbit_turns_any_rotation_rigidly(void **state G_GNUC_UNUSED) {
    static const EffectType type = {.name = "any"};
    g_autoptr(GRand) dice = g_rand_new_with_seed(4);
    for (int trial = 0; trial < 2000; trial++) {
        const float unit = trial % 2 ? 90 : 7;
        const float orbit = glm_rad(unit * (float)g_rand_int_range(dice, -50, 50));
        const Camera camera = {.orbit = {{cosf(orbit), sinf(orbit)}}, .zoom = 1};
        Pose pose = {.type = &type};
        Value *rotation = &pose.params[COMMON_ROTATION];
        for (int axis = 0; axis < 3; axis++) {
            rotation->v[axis] = unit * (float)g_rand_int_range(dice, -50, 50);
        }
        const mat3s before = turn_of(rotation);
        camera_pose(&camera, &pose);
        for (int axis = 0; axis < 3; axis++) {
            assert_below(glms_vec3_distance(turn_of(rotation).col[axis],
                                            camera_direction(&camera, before.col[axis])),
                         1e-4);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_are_where_a_pinhole_camera_shows_them),
        cmocka_unit_test(rising_things_start_where_it_shows_their_source),
        cmocka_unit_test(a_touch_lands_under_the_finger),
        cmocka_unit_test(wind_and_steering_turn_with_the_stage),
        cmocka_unit_test(it_fades_like_any_parameter),
        cmocka_unit_test(an_orbit_turns_any_rotation_rigidly),
    };
    return fixture_run(tests);
}
