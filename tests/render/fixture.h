/* One offline renderer with every effect, which the tests of a program share because shaders are
 * slow to compile. In every JSON text given to these functions, ' stands for ". Main thread only.
 */
#pragma once

#include "display/display.h"
#include "offline/offline.h"
#include "picture.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* Runs an array of cmocka tests with a GL context current, in which any GL error aborts. */
#define fixture_run(tests) cmocka_run_group_tests(tests, fixture_open, fixture_close)
int fixture_open(void **state);
int fixture_close(void **state);

/* Headless, and 160x90. */
Surface *fixture_surface(void);

/* An empty stage with its clock at 0. A change of quality costs a new renderer. */
Offline *fixture_stage(int width, int height, Quality quality);

/* The same for any description; its effects and rate are filled in. */
Offline *fixture_stage_as(RendererDesc desc);

/* Stores an asset, unchecked. The first must come before the stage that is to find it. */
void upload(const char *name, const char *text);

/* One that would be drawn for the whole minute that an SVG is allowed. */
void upload_slow_svg(const char *name);

/* An SVG of small black and white squares. */
#define CHECKS                                                                                     \
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 40'><pattern id='p' width='2' "       \
    "height='2' patternUnits='userSpaceOnUse'><path d='M0 0h1v2h1v-1h-2z' fill='#fff'/></pattern>" \
    "<rect width='40' height='40' fill='url(#p)'/></svg>"

/* Shapes. */
#define BALL(radius) "{'type':'sphere','radius':" #radius "}"
#define BLOCK(x, y, z) "{'type':'box','size':[" #x "," #y "," #z "]}"
#define WORD(text, size) "{'type':'text','text':'" text "','size':" #size "}"
#define INKLESS WORD("\\u2800", 0.5)

/* Parameters for a flame that hugs its shape and holds still. */
#define EMBER "'height':0.05,'turbulence':0,'detail':0,'tongues':0,'flicker':0,'base_height':0"

/* Fails unless the command is accepted. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Spawns an object that is fully alight at once. `shape` is JSON, and `params` the members of an
 * object. A fire has no sparks unless they ask for some. */
void spawn(const char *effect, const char *name, const char *shape, const char *params, ...)
    G_GNUC_PRINTF(4, 5);

/* Sets parameters at once. */
void set(const char *name, const char *params, ...) G_GNUC_PRINTF(2, 3);

/* The last picture that a renderer of that size drew, for the caller to free. */
Picture *picture_of(const Offline *offline, int width, int height);

/* The last picture drawn. Pictures last until the program ends. */
Picture *read_picture(void);

/* Moves the clock on and draws one frame. */
const Picture *draw_frame(double seconds);

/* The same, but it draws every frame on the way, as a simulated effect needs. */
const Picture *play_frames(double seconds, double fps);

/* As play_frames(), but it only simulates on the way. */
const Picture *simulate_and_draw(double seconds);

/* The mean of that many frames, far enough apart that a flame's flicker evens out. */
const Picture *average_frames(int frames);

/* One frame as the live program draws it, which does not wait for shapes that are being made. */
const Picture *draw_live(double seconds, bool *complete);

/* Whether the last frame's HDR canvas is finite, not negative, and nowhere more than covered. */
bool canvas_is_sound(void);

/* Unlike cmocka's own, these work in doubles and fail on NaN. A failure prints the latest
 * commands. */
#define assert_between(actual, low, high)                                                          \
    check_between(#actual, actual, low, high, __FILE__, __LINE__)
#define assert_above(actual, low)                                                                  \
    assert_between(actual, nextafter((double)(low), INFINITY), INFINITY)
#define assert_below(actual, high)                                                                 \
    assert_between(actual, -INFINITY, nextafter((double)(high), -INFINITY))
#define assert_near(actual, expected, slack)                                                       \
    assert_between(actual, (expected) - (slack), (expected) + (slack))
#define assert_black(picture) assert_between(survey(picture, EVERYWHERE).peak, 0, 0)

void check_between(const char *what, double actual, double low, double high, const char *file,
                   int line);
