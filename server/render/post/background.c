#include "render/post/background.h"

#include "core/framing.h"
#include "render/frame/light_map.h"
#include "render/frame/noise.h"
#include "render/gl/program.h"
#include "render/post/background_cache.h"
#include "shaders/post/shared.h"

/* Noise tiles a second. */
static const vec3s AIR_VELOCITY = {{0.06f, 1.15f, 0.7f}};

/* A picture that was made late takes this long to catch up with its fade. */
static const Time CATCH_UP = TIME_SECOND / 4;

struct Background {
    GLuint program;
    BackgroundCache *cache;
    LightMap *heat;
    bool lacking; /* whether the last frame was drawn without the newest picture */
    Time arrived; /* when that ended, until it has caught up */
    bool catching_up;

    Value color;
    vec4s air; /* how far it has drifted, and how much it bends light */
    const Texture *pictures[BACKDROP_IMAGES];
    vec3s placings[BACKDROP_IMAGES]; /* from the wall to the picture, and its weight */
};

Background *background_new(Feedback *feedback, GError **error) {
    Background *self = g_new0(Background, 1);
    self->cache = background_cache_new(feedback);
    self->heat = light_map_new(error);
    self->program =
        program_build(&(ProgramDesc){"post/finish.comp", "#define BACKGROUND", NULL}, error);
    return self;
}

void background_free(Background *background) {
    background_cache_free(background->cache);
    light_map_free(background->heat);
    g_free(background);
}

bool background_ready(Background *background, const StagePose *stage, Viewport wall) {
    background_cache_begin_frame(background->cache);
    bool ready = true;
    /* The newest comes first, and is made even before it has any weight. */
    for (int i = 0; i < BACKDROP_IMAGES; i++) {
        if (i == 0 || stage->backdrop[i].weight > 0) {
            ready &= background_cache_prepare(background->cache, stage->backdrop[i].image,
                                              wall.wall_width, wall.wall_height);
        }
    }
    return ready;
}

void background_settle(Background *background) {
    background->lacking = background->catching_up = false;
}

/* The share of its weight that the newest picture can take. */
static float arrival(Background *self, bool lacking, Time now) {
    if (self->lacking && !lacking) {
        self->catching_up = true;
        self->arrived = now;
    }
    self->lacking = lacking;
    self->catching_up &= now >= self->arrived && now < self->arrived + CATCH_UP;
    if (lacking) {
        return 0;
    }
    return self->catching_up ? (float)(now - self->arrived) / (float)CATCH_UP : 1;
}

static vec3s placing_of(const Texture *picture, const Frame *frame, float weight) {
    const float aspect = (float)picture->width / (float)picture->height;
    const float wider = aspect / frame->view.aspect;
    const float height = framing_height(framing_of(&frame->stage, frame->view.aspect), aspect);
    return (vec3s){{1 / (height * wider), -1 / height,
                    weight * frame->stage.params[STAGE_BACKGROUND_OPACITY].v[0]}};
}

bool background_prepare(Background *background, const Frame *frame, Viewport wall, double phase) {
    const ImageShare *shares = frame->stage.backdrop;
    const bool ready = background_ready(background, &frame->stage, wall);
    const bool lacking =
        !ready && shares[0].image && !background_cache_find(background->cache, shares[0].image);
    const float withheld = shares[0].weight * (1 - arrival(background, lacking, frame->now));
    const float handed_back[BACKDROP_IMAGES] = {-withheld, withheld};
    bool pictured = false;
    for (int i = 0; i < BACKDROP_IMAGES; i++) {
        const float weight = shares[i].weight + handed_back[i];
        const Texture *picture =
            weight > 0 ? background_cache_find(background->cache, shares[i].image) : NULL;
        background->pictures[i] = picture;
        background->placings[i] = picture ? placing_of(picture, frame, weight) : glms_vec3_zero();
        pictured |= background->placings[i].z > 0;
    }
    background->color = frame->stage.params[STAGE_BACKGROUND];
    background->air = glms_vec4_zero();
    if (pictured) {
        background->air =
            glms_vec4(noise_drift(AIR_VELOCITY, phase, 0), frame->stage.params[STAGE_SHIMMER].v[0]);
        light_map_update(background->heat, frame->lights, &frame->view);
        timer_lap(frame->timer, "heat map");
    }
    return ready && withheld == 0;
}

bool background_shows(const Background *background) {
    float most = glms_vec3_max(vec3_of(background->color.v));
    for (int i = 0; i < BACKDROP_IMAGES; i++) {
        most = fmaxf(most, background->placings[i].z);
    }
    return most > 0;
}

void background_use(const Background *background) {
    program_use(background->program);
    glUniform3fv(AT_COLOR, 1, background->color.v);
    glUniform4fv(AT_AIR, 1, background->air.raw);
    texture_sample(light_map_colors(background->heat), UNIT_HEAT);
    for (int i = 0; i < BACKDROP_IMAGES; i++) {
        const Texture *picture = background->pictures[i];
        glUniform3fv(AT_PLACINGS + i, 1, background->placings[i].raw);
        /* One without weight is sampled all the same, so any texture will do. */
        texture_sample(picture ? picture : light_map_colors(background->heat), UNIT_PICTURES + i);
    }
}
