/* What a camera's keys make of a room, its light and its visitors. */
#include "rig.h"
#include "room.h"
#include "signals/keyer.h"

enum {
    WIDTH = 96,
    HEIGHT = 54,
    FPS = 15
};

typedef struct {
    Room room;
    VideoFeed *feed;
    Keyer *keyer;
    Time now;
} Camera;

/* Of the last frame: the share of the visitor that is keyed, and how many other pixels are. */
typedef struct {
    double visitor;
    int others;
} Keyed;

static void film(Camera *camera, double seconds) {
    for (long i = 0; i < MAX(lround(seconds * FPS), 1); i++) {
        const Chunk chunk = room_film(&camera->room, camera->now += TIME_SECOND / FPS);
        keyer_see(camera->keyer, &chunk);
    }
}

/* The pixels that touch the visitor count as neither. */
static Keyed keyed(const Camera *camera, int plane) {
    const uint8_t *strengths = video_feed_latest(camera->feed)->planes[plane];
    Keyed found = {0};
    int pixels = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int near = 0;
        for (int j = 0; j < 9; j++) {
            near += room_is_visitor(&camera->room, i % WIDTH + j % 3 - 1, i / WIDTH + j / 3 - 1);
        }
        pixels += near == 9;
        found.visitor += near == 9 && strengths[i] >= 128;
        found.others += near == 0 && strengths[i] >= 128;
    }
    found.visitor /= MAX(pixels, 1);
    return found;
}

static void assert_just_the_visitor(const Camera *camera) {
    const Keyed found = keyed(camera, PLANE_DIFFERENCE);
    assert_near(found.visitor, camera->room.visited, 0.01);
    assert_int_equal(found.others, 0);
}

static int open_camera(void **state) {
    Camera *camera = *state = g_new0(Camera, 1);
    camera->room = room_new(WIDTH, HEIGHT);
    camera->room.visitor_x = 0.4f;
    camera->feed = video_feed_new("cam", WIDTH);
    camera->keyer = keyer_new(camera->feed);
    film(camera, 1);
    return 0;
}

static int close_camera(void **state) {
    g_autofree Camera *camera = *state;
    keyer_free(camera->keyer);
    video_feed_free(camera->feed);
    room_clear(&camera->room);
    return 0;
}

static void a_visitor_who_stands_still_is_keyed_and_leaves_no_ghost(void **state) {
    Camera *camera = *state;
    camera->room.visited = true;
    film(camera, 0);
    assert_just_the_visitor(camera);
    film(camera, 40);
    assert_just_the_visitor(camera);
    assert_near(keyed(camera, PLANE_MOTION).visitor, 0, 0);
    camera->room.visited = false;
    film(camera, 0);
    assert_just_the_visitor(camera);
}

static void daylight_that_drifts_keys_nothing_even_behind_a_visitor(void **state) {
    Camera *camera = *state;
    for (int step = 0; step < 20 * FPS; step++) {
        const float done = (float)step / (20 * FPS);
        camera->room.light[0] = 1 - 0.3f * done;
        camera->room.light[1] = 1 - 0.45f * done;
        camera->room.light[2] = 1 - 0.6f * done;
        camera->room.sun = step < 10 * FPS ? 120 * done : 60;
        camera->room.visited = done > 0.6f && done < 0.9f;
        film(camera, 0);
        assert_just_the_visitor(camera);
    }
}

static void a_lamp_that_is_switched_keys_nothing_though_the_window_stays(void **state) {
    Camera *camera = *state;
    for (int step = 0; step < 6; step++) {
        for (int color = 0; color < 3; color++) {
            camera->room.light[color] = step % 2 ? 1.3f : 0.5f;
        }
        film(camera, 0);
        assert_just_the_visitor(camera);
        assert_int_equal(keyed(camera, PLANE_MOTION).others, 0);
        film(camera, step);
    }
}

static void a_noisy_sensor_keys_nothing_and_still_finds_a_visitor(void **state) {
    Camera *camera = *state;
    camera->room.noise = 20;
    film(camera, 3);
    assert_just_the_visitor(camera);
    assert_int_equal(keyed(camera, PLANE_MOTION).others, 0);
    camera->room.visited = true;
    film(camera, 0);
    assert_just_the_visitor(camera);
    assert_near(keyed(camera, PLANE_MOTION).visitor, 1, 0.01);
}

static void the_room_is_learnt_again_when_asked_and_after_minutes(void **state) {
    Camera *camera = *state;
    camera->room.visited = true;
    video_feed_ask_to_learn(camera->feed);
    film(camera, 0);
    assert_near(keyed(camera, PLANE_DIFFERENCE).visitor, 0, 0);
    camera->room.visited = false;
    film(camera, 60);
    assert_true(keyed(camera, PLANE_DIFFERENCE).others > 400);
    film(camera, 70);
    assert_just_the_visitor(camera);
}

static void a_camera_that_starts_black_does_not_set_the_wall_alight(void **state) {
    Camera *camera = *state;
    static const uint8_t black[WIDTH * HEIGHT * 4];
    video_feed_ask_to_learn(camera->feed);
    keyer_see(camera->keyer,
              &(Chunk){camera->now, .rgba = black, .width = WIDTH, .height = HEIGHT});
    for (int step = 0; step < 2 * FPS; step++) {
        film(camera, 0);
        assert_just_the_visitor(camera);
    }
    camera->room.visited = true;
    film(camera, 0);
    assert_just_the_visitor(camera);
}

#define CAMERA_TEST(test) cmocka_unit_test_setup_teardown(test, open_camera, close_camera)

int main(void) {
    const struct CMUnitTest tests[] = {
        CAMERA_TEST(a_visitor_who_stands_still_is_keyed_and_leaves_no_ghost),
        CAMERA_TEST(daylight_that_drifts_keys_nothing_even_behind_a_visitor),
        CAMERA_TEST(a_lamp_that_is_switched_keys_nothing_though_the_window_stays),
        CAMERA_TEST(a_noisy_sensor_keys_nothing_and_still_finds_a_visitor),
        CAMERA_TEST(the_room_is_learnt_again_when_asked_and_after_minutes),
        CAMERA_TEST(a_camera_that_starts_black_does_not_set_the_wall_alight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
