#include "bench/scenes.h"

#include "bench/plain.h"
#include "bench/puffing.h"
#include "bench/report.h"
#include "bench/shapes.h"
#include "blaze/blaze.h"

#include <math.h>

extern const Effect flame_effect, solid_effect, sparks_effect, torch_effect;

G_GNUC_PRINTF(3, 4) static void cue(GArray *cues, double at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const BenchCue item = {at, g_strdelimit(g_strdup_vprintf(format, arguments), "'", '"')};
    va_end(arguments);
    g_array_append_val(cues, item);
}

/* A default flame on a sphere stands about this many radii high. */
static const double RADII_HIGH = 4;

static void sphere_at(GArray *cues, const char *effect, double x, double y, double height) {
    cue(cues, -0.2,
        "{'cmd':'spawn','effect':'%s','shape':{'type':'sphere','radius':%f},"
        "'params':{'position':[%f,%f]}}",
        effect, height / RADII_HIGH, x, y - height / 4);
}

static void nothing(GArray *cues, const char *effect, int count) {
    (void)effect;
    (void)count;
    cue(cues, -0.2, "{'cmd':'clear'}");
}

static void one_sphere(GArray *cues, const char *effect, int count) {
    (void)count;
    sphere_at(cues, effect, 0, 0, 1);
}

/* A grid over a 16:9 picture, each flame an eighth of its height when there are 256. */
static void grid(GArray *cues, const char *effect, int count) {
    const int side = (int)lround(sqrt(count));
    for (int row = 0; row < side; row++) {
        for (int column = 0; column < side; column++) {
            const double x = (column + 0.25 + 0.5 * (row % 2)) / side * 2 - 1;
            const double y = (row + 0.5) / side * 2 - 1;
            sphere_at(cues, effect, 1.7 * x, 0.9 * y, 4.0 / side);
        }
    }
}

/* Rows of torches at their defaults but for size, each about a tenth of the picture high. */
static void torch_rows(GArray *cues, const char *effect, int count) {
    const int columns = 40;
    for (int i = 0; i < count; i++) {
        const div_t place = div(i, columns);
        const double x = (place.rem + 0.25 + 0.5 * (place.quot % 2)) / columns * 2 - 1;
        cue(cues, -0.2, "{'cmd':'spawn','effect':'%s','params':{'position':[%f,%f],'scale':0.2}}",
            effect, 1.7 * x, 1.75 * place.quot * columns / count - 0.95);
    }
}

/* With no lulls, and room to live out their lives in sight, so that every one is drawn. */
static void spark_field(GArray *cues, const char *effect, int count) {
    cue(cues, -0.2,
        "{'cmd':'spawn','effect':'%s','shape':{'type':'box','size':[2.7,0.7,0.3]},'params':"
        "{'position':[0,-0.4],'count':%d,'lifetime':1.2,'flicker':0}}",
        effect, count);
}

static void word_at(GArray *cues, const char *effect, double at) {
    cue(cues, at,
        "{'cmd':'spawn','effect':'%s','name':'title','params':{'position':[0,-0.3]},"
        "'shape':{'type':'text','text':'FIRE','size':0.5}}",
        effect);
}

static void word(GArray *cues, const char *effect, int count) {
    (void)count;
    word_at(cues, effect, -3);
}

static void gone_out(GArray *cues, const char *effect, int count) {
    (void)count;
    word_at(cues, effect, -5);
    cue(cues, -4.5, "{'cmd':'set','name':'title','params':{'fuel':0}}");
}

static void inferno(GArray *cues, const char *effect, int count) {
    (void)count;
    cue(cues, -3, "{'cmd':'spawn','effect':'%s','preset':'inferno'}", effect);
}

static void car(GArray *cues, const char *effect, int count) {
    (void)count;
    cue(cues, -3,
        "{'cmd':'spawn','effect':'%s','shape':'car','params':{'position':[0,-0.35],"
        "'rotation':[0,35,0]}}",
        effect);
}

/* Everything here is the first of its kind, which is when a hitch would come. */
static void changes(GArray *cues, const char *effect, int count) {
    static const char *const effects[] = {"flame", "smoke"};
    nothing(cues, effect, count);
    word_at(cues, effect, 0.25);
    for (int i = 0; i < count; i++) {
        cue(cues, 0.5 * (i + 1),
            "{'cmd':'morph','name':'title','shape':{'type':'text','text':'ACT %d'},'duration':0.7}",
            i + 1);
        cue(cues, 0.5 * (i + 1.5),
            "{'cmd':'spawn','effect':'%s','params':{'position':[1.3,0]},'lifetime':0.5}",
            effects[i % 2]);
    }
}

/* The smoke comes first here, so that every frame bears its cost. */
static void five_messages(GArray *cues, const char *effect, int count) {
    (void)count;
    word_at(cues, effect, -0.2);
    cue(cues, -0.2, "{'cmd':'spawn','effect':'smoke','name':'haze'}");
    cue(cues, 0,
        "{'cmd':'set','name':'haze','params':{'density':0.8,'speed':0.5},'duration':3,"
        "'ease':'in_out'}");
    cue(cues, 2,
        "{'cmd':'morph','name':'title','shape':{'type':'sphere','radius':0.3},'duration':2}");
    cue(cues, 4, "{'cmd':'steer','name':'title','point':[1.2,0.6],'strength':1}");
}

static const char dusk[] =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 9'><linearGradient id='sky' x2='0' "
    "y2='1'><stop stop-color='#081028'/><stop offset='0.6' stop-color='#58486a'/></linearGradient>"
    "<rect width='16' height='9' fill='url(#sky)'/><path d='M0 9V3l2-1 2 1.5 3-2 3 2.2 2-1.2 "
    "4 2V9z' fill='#10101c'/></svg>";

static void prop(GArray *cues, const char *effect, const char *preset, double x, double z) {
    cue(cues, -1.5,
        "{'cmd':'spawn','effect':'%s','preset':'%s','params':{'position':[%f,-0.1,%f]}}", effect,
        preset, x, z);
}

/* The camera moves, so that nothing could be kept from one frame for the next. */
static void props(GArray *cues, const char *effect, int count) {
    word_at(cues, "flame", -1.5);
    cue(cues, -1.5, "{'cmd':'spawn','effect':'%s','preset':'floor'}", effect);
    cue(cues, -1.5,
        "{'cmd':'spawn','effect':'%s','preset':'bricks','shape':{'type':'box','size':[9,1.4,0.2]},"
        "'params':{'position':[0,-0.5,-1.3]}}",
        effect);
    for (int i = 0; i < count; i++) {
        const double x = i % 2 ? 1.3 - 0.1 * i : 0.1 * i - 1.4;
        const double z = 0.25 * i - 0.2;
        prop(cues, effect, i < 2 ? "candle" : "taper", x, z);
        prop(cues, effect, i < 2 ? "wick" : "candlestick", x, z);
        prop(cues, "torch", "candle", x, z);
    }
    cue(cues, -1.5, "{'cmd':'set','name':'stage','params':{'camera_tilt':8,'camera_orbit':-15}}");
    cue(cues, 0, "{'cmd':'set','name':'stage','params':{'camera_orbit':15},'duration':6}");
}

static void still_life(GArray *cues, const char *effect, int count) {
    (void)count;
    cue(cues, -1.5, "{'cmd':'set','name':'stage','params':{'ambient':'#c0b8b0','camera_tilt':8}}");
    cue(cues, -1.5, "{'cmd':'spawn','effect':'%s','preset':'floor'}", effect);
    cue(cues, -1.5, "{'cmd':'spawn','effect':'%s','preset':'bricks'}", effect);
}

/* Changes nothing, but gives a show's blazes a lead-in. */
static void time_to_stand(GArray *cues, const char *effect, int count) {
    (void)effect;
    (void)count;
    cue(cues, -3, "{'cmd':'ping'}");
}

/* Wooden words in rows. Each is alight at the start, and its front is on its way throughout. */
static void burning_words(GArray *cues, const char *effect, int count) {
    const int side = (int)lround(sqrt(count));
    for (int i = 0; i < count; i++) {
        const div_t place = div(i, side);
        cue(cues, -3,
            "{'cmd':'spawn','effect':'%s','preset':'wood','shape':{'type':'text','text':'FIRE',"
            "'size':0.7},'params':{'position':[%f,%f],'scale':%f,'spread':%f,'ash':0.5,"
            "'burn_time':4,'ember_time':6}}",
            effect, (2 * place.rem + 1 - side) * 1.7 / side,
            (2 * place.quot + 0.6 - side) * 0.9 / side, 1.0 / side, 0.2 / side);
    }
    cue(cues, -3, "{'cmd':'ignite','name':'*'}");
}

const BenchScene bench_scenes[] = {
    {"empty", "an empty stage", &flame_effect, .write = nothing},
    {"still", "a wall and a floor in a steady light, with nothing moving", &solid_effect,
     .write = still_life},
    {"sphere", "one flame, half the picture high", &flame_effect, 1, one_sphere,
     .baseline = &plain_effect, "flame", "plain", "a march of 64 steps at every pixel"},
    {"five", "a word that morphs and leans, with smoke", &flame_effect, .write = five_messages},
    {"flames-16", "16 flames over the picture", &flame_effect, 16, .write = grid},
    {"flames-256", "256 flames, each an eighth of the picture high", &flame_effect, 256, grid,
     .baseline = &plain_effect, "flame", "plain"},
    {"flames-4096", "4,096 flames over the same area", &flame_effect, 4096, .write = grid},
    {"torches-1000", "1,000 torches, each a tenth of the picture high", &torch_effect, 1000,
     .write = torch_rows},
    {"sparks-million", "a million sparks in the air; fewer below quality high", &sparks_effect,
     1000000, .write = spark_field},
    {"props", "a burning word and four candles on a floor, before a wall and a backdrop",
     &solid_effect, 4, props, .backdrop = dusk},
    {"blaze", "a simulated burning word with its smoke", &blaze_effect, 1, word,
     .baseline = &blaze_dense_effect, "blaze step", "blaze step",
     "the same step over every cell of the grid"},
    {"blaze-out", "a blaze whose fuel has been cut", &blaze_effect, .write = gone_out},
    {"blaze-smoke", "an inferno under dense smoke", &blaze_effect, .write = inferno},
    {"blaze-car", "a burning car, whose char shows", &blaze_effect, .write = car},
    {"burning", "a word of wood that burns", &solid_effect, 1, .write = burning_words},
    {"burning-64", "64 such words over the picture", &solid_effect, 64, .write = burning_words},
    {"fireplace", "the show of that name, 40 seconds in, with three logs alight", &solid_effect,
     .write = time_to_stand, .show = "fireplace", 40},
    {"changes", "spawns, new words and changes of tier, to find hitches", &blaze_effect, 10,
     changes, .changes_tier = true},
    {"new-word", "how soon a new word of ten letters is on screen", &flame_effect, 100,
     .measure = bench_new_words, report_waits},
    {"new-logo", "how soon a new PNG of 2,000 x 2,000 pixels is on screen", &flame_effect, 12,
     .measure = bench_new_logos, report_waits},
    {"nodes-256", "a ball of 256 nodes, beside a sphere of its size", &flame_effect, 256,
     .measure = bench_many_nodes, report_nodes},
    {"puffing", "whether the light of a pool fire follows the rhythm that it is fed at",
     &blaze_effect, .measure = bench_puffing, report_puffing},
};

const size_t bench_scene_count = G_N_ELEMENTS(bench_scenes);
