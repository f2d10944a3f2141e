/* What must hold for every effect in the registry, whatever its parameters and presets. */
#include "fixture.h"
#include "registry.h"

#include <cJSON.h>

enum {
    FPS = 15,
    STRONGEST = 4 /* of steers */
};

/* What else is going on while a parameter is tried. */
typedef enum {
    ALONE,
    AMONG_OTHERS, /* every other effect burns in the same place */
    ALL_RAISED,   /* every other number is turned up, since some only scale another's work */
    RAISED_AMONG_OTHERS,
    BY_ITS_LIKE,  /* another of its kind stands beside it, all raised */
    AS_A_PICTURE, /* its shape has colours of its own */
    ALIGHT,       /* if it can be lit; and hurried, so that it gets as far as ash */
    COMPANY_COUNT
} Company;

#define EACH_EFFECT(type)                                                                          \
    for (const EffectType *const *each = registry_catalog()->types, *(type);                       \
         each < registry_catalog()->types + registry_catalog()->count && ((type) = *each); each++)

static Offline *small_stage(void) {
    return fixture_stage(96, 60, QUALITY_LOW);
}

static void light(const EffectType *type, const char *name) {
    spawn(type->name, name, BLOCK(0.5, 0.3, 0.3), "'position':[0,-0.4]");
}

static void set_param(const char *name, const Param *param, double value) {
    if (param_components(param->type) == 3) {
        set(name, "'%s':[%.9g,%.9g,%.9g]", param->name, value, value, value);
    } else {
        set(name, "'%s':%.7g", param->name, param->type == PARAM_INTEGER ? round(value) : value);
    }
}

/* An uneven share of the way from its default to a limit, so never a whole number of turns. */
static double toward(const Param *param, double limit) {
    return param->initial.v[0] + 0.613 * (limit - param->initial.v[0]);
}

static void raise_numbers(const EffectType *type, const char *name) {
    for (size_t i = 0; i < type->own.count; i++) {
        const Param *row = &type->own.rows[i];
        if (row->type == PARAM_NUMBER) {
            set_param(name, row, toward(row, row->max));
        }
    }
}

/* `param` may be NULL. */
static const Picture *trial(const EffectType *type, Company company, const Param *param,
                            double value) {
    small_stage();
    light(type, "a");
    EACH_EFFECT(other) {
        if (other != type && (company == AMONG_OTHERS || company == RAISED_AMONG_OTHERS)) {
            light(other, other->name);
        }
    }
    if (company == ALL_RAISED || company == RAISED_AMONG_OTHERS) {
        raise_numbers(type, "a");
    }
    if (company == BY_ITS_LIKE) {
        spawn(type->name, "b", BLOCK(0.5, 0.3, 0.3), "'position':[0,-0.75]");
        raise_numbers(type, "b");
    }
    if (company == AS_A_PICTURE) {
        say("{'cmd':'morph','name':'a','shape':{'type':'image','asset':'red.svg'}}");
    }
    if (param) {
        set_param("a", param, value);
    }
    if (company == ALIGHT && type->burning) {
        set("a", "'flammable':1,'speed':8");
        say("{'cmd':'ignite','name':'a','radius':0.3}");
    }
    if (type->bursts) {
        say("{'cmd':'burst','name':'a'}");
    }
    /* Not one moment for all: a flicker may be passing through zero just then. */
    return simulate_and_draw(0.6 + 0.05 * company);
}

/* `plain` keeps the pictures without any change, as far as they have been needed. */
static bool changes_the_picture(const EffectType *type, const Param *param,
                                const Picture *plain[COMPANY_COUNT]) {
    const double middle = (param->min + param->max) / 2;
    const bool low = param->initial.v[0] <= middle;
    const double limits[2] = {low ? param->max : param->min, low ? param->min : param->max};
    const Company likeliest = g_str_equal(param->group, "burning") ? ALIGHT : ALONE;
    for (int tried = 0; tried < COMPANY_COUNT; tried++) {
        const Company company = (likeliest + tried) % COMPANY_COUNT;
        if (!plain[company]) {
            plain[company] = trial(type, company, NULL, 0);
        }
        for (int i = 0; i < 2; i++) {
            const Picture *picture = trial(type, company, param, toward(param, limits[i]));
            if (difference(picture, plain[company]) > 0.003) {
                return true;
            }
        }
    }
    return false;
}

static void every_parameter_changes_the_picture(void **state G_GNUC_UNUSED) {
    upload("red.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 4'><circle cx='2' "
                      "cy='2' r='1' fill='red'/></svg>");
    EACH_EFFECT(type) {
        /* Were two runs not the same, any parameter would seem to do something. */
        const Picture *plain[COMPANY_COUNT] = {trial(type, ALONE, NULL, 0)};
        assert_near(difference(trial(type, ALONE, NULL, 0), plain[ALONE]), 0, 0);
        for (size_t i = 0; i < effect_param_count(type); i++) {
            if (!changes_the_picture(type, effect_param(type, i), plain)) {
                fail_msg("%s's %s changes nothing", type->name, effect_param(type, i)->name);
            }
        }
    }
}

static void intensity_0_is_black(void **state G_GNUC_UNUSED) {
    EACH_EFFECT(type) {
        assert_black(trial(type, ALONE, &common_params.rows[COMMON_INTENSITY], 0));
    }
}

static void every_preset_draws(void **state G_GNUC_UNUSED) {
    static const char request[] = "{\"cmd\":\"describe\"}";
    g_autoptr(GString) text = g_string_new(NULL);
    control_handle(small_stage()->control, NULL, request, strlen(request), 0, text);
    cJSON *reply = cJSON_Parse(text->str);
    int presets = 0;
    EACH_EFFECT(type) {
        small_stage();
        say("{'cmd':'spawn','effect':'%s'}", type->name);
        const Picture *plain = simulate_and_draw(1.2);
        assert_above(survey(plain, EVERYWHERE).peak, 0.15);

        const cJSON *effect =
            cJSON_GetObjectItem(cJSON_GetObjectItem(reply, "effects"), type->name);
        const cJSON *preset = NULL;
        cJSON_ArrayForEach(preset, cJSON_GetObjectItem(effect, "presets")) {
            small_stage();
            say("{'cmd':'spawn','effect':'%s','preset':'%s'}", type->name, preset->string);
            const Picture *picture = simulate_and_draw(1.2);
            assert_above(survey(picture, EVERYWHERE).peak, 0.15);
            assert_above(difference(picture, plain), 0.05);
            presets++;
        }
    }
    assert_above(presets, 0);
    cJSON_Delete(reply);
}

/* Extremes fill the picture, and a blaze's grid is as wide as that. */
static Offline *narrow_stage(void) {
    return fixture_stage(24, 60, QUALITY_LOW);
}

static void assert_sound(void) {
    play_frames(2.0 / FPS, FPS);
    assert_between(canvas_is_sound(), true, true);
}

static void try_limits(const char *name, const Param *param) {
    set_param(name, param, param->min);
    assert_sound();
    set_param(name, param, param->max);
    assert_sound();
}

static void no_limit_of_a_parameter_breaks_the_canvas(void **state G_GNUC_UNUSED) {
    EACH_EFFECT(type) {
        for (size_t i = 0; i < effect_param_count(type); i++) {
            narrow_stage();
            light(type, "a");
            try_limits("a", effect_param(type, i));
        }
        for (int top = 0; top < 2; top++) {
            narrow_stage();
            light(type, "a");
            for (size_t i = 0; i < type->own.count; i++) {
                const Param *row = &type->own.rows[i];
                set_param("a", row, top ? row->max : row->min);
            }
            set("a", "'intensity':10,'speed':8");
            for (size_t i = 0; i < stage_params.count; i++) {
                if (stage_params.rows[i].type != PARAM_IMAGE) {
                    try_limits("stage", &stage_params.rows[i]);
                }
            }
        }
    }
}

static void no_shape_or_place_breaks_the_canvas(void **state G_GNUC_UNUSED) {
    static const char *const shapes[] = {
        BALL(0.001),
        BALL(100),
        BLOCK(100, 0.001, 100),
        BLOCK(0.001, 0.001, 100),
        "{'type':'torus','radius':0.001,'thickness':100}",
        "{'type':'cone','radius':100,'height':0.001}",
        "{'type':'text','size':100,'depth':0.001}",
        INKLESS,
    };
    static const char *const instances[] = {"'scale':0.01", "'scale':100",
                                            "'scale':1,'position':[0,0,6]"};
    EACH_EFFECT(type) {
        for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
            narrow_stage();
            spawn(type->name, "a", shapes[i], "'seed':0");
            assert_sound();
            say("{'cmd':'morph','name':'a','shape':%s,'duration':1}",
                shapes[(i + 1) % G_N_ELEMENTS(shapes)]);
            for (size_t place = 0; place < G_N_ELEMENTS(instances); place++) {
                set("a", "%s", instances[place]);
                assert_sound();
            }
        }
    }
}

static void no_steer_breaks_the_canvas(void **state G_GNUC_UNUSED) {
    static const char *const points[] = {"0,-0.4", "0,-100", "100,100,100", "0,0,6"};
    EACH_EFFECT(type) {
        for (size_t i = 0; i < 2 * G_N_ELEMENTS(points); i++) {
            Offline *offline = narrow_stage();
            light(type, "a");
            say("{'cmd':'steer','name':'a','point':[%s],'strength':%d}", points[i / 2],
                i % 2 ? STRONGEST : -STRONGEST);
            offline_advance(offline, 2);
            assert_sound();
        }
    }
}

/* The least and the greatest change from one frame to the next. */
static void measure_motion(double *least, double *most) {
    const Picture *before = simulate_and_draw(1);
    *least = INFINITY;
    *most = 0;
    for (int frame = 0; frame < 8; frame++) {
        const Picture *picture = draw_frame(1.0 / 30);
        *least = fmin(*least, difference(before, picture));
        *most = fmax(*most, difference(before, picture));
        before = picture;
    }
}

static void day_90_is_as_smooth_as_the_first_minute(void **state G_GNUC_UNUSED) {
    EACH_EFFECT(type) {
        Offline *offline = small_stage();
        light(type, "a");
        if (effect_param_index(type, "glow") >= 0) {
            set("a", "'glow':0.6"); /* nothing else of a solid moves */
        }
        double least[2];
        double most[2];
        measure_motion(&least[0], &most[0]);
        offline_advance(offline, 90 * 86400.0);
        measure_motion(&least[1], &most[1]);
        assert_above(least[1], least[0] / 2);
        assert_below(most[1], most[0] * 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_parameter_changes_the_picture),
        cmocka_unit_test(intensity_0_is_black),
        cmocka_unit_test(every_preset_draws),
        cmocka_unit_test(no_limit_of_a_parameter_breaks_the_canvas),
        cmocka_unit_test(no_shape_or_place_breaks_the_canvas),
        cmocka_unit_test(no_steer_breaks_the_canvas),
        cmocka_unit_test(day_90_is_as_smooth_as_the_first_minute),
    };
    return fixture_run(tests);
}
