#include "render/warm_up.h"

#include "core/scene.h"
#include "render/frame/effect.h"

#include <malloc.h>

/* Long enough for a step of any simulation. */
static const Time FRAME = TIME_SECOND / 25;

/* Each is morphed to before the last has been reached, so that instances of one, two and three
 * SDFs are all drawn. They are small, to be quick. */
static const ShapeKind kinds[] = {SHAPE_TEXT, SHAPE_SPHERE, SHAPE_CAPSULE};

static void apply(Scene *scene, const Command *command, Time now) {
    Error error;
    if (!scene_apply(scene, command, now, NULL, &error)) {
        g_error("%s", error.message);
    }
}

static void fill_scene(Scene *scene, const EffectList *effects, size_t step, Time now) {
    Shape model = shape_default(kinds[step]);
    model.placing[COMMON_SCALE].v[0] = 0.1f;
    const Shape *shape = shape_new(&model);
    for (size_t i = 0; i < effects->count; i++) {
        const EffectType *type = &effects->effects[i]->type;
        const Command spawn = {.kind = COMMAND_SPAWN,
                               .name = type->name,
                               .effect = type,
                               .shape = shape,
                               .replace = true};
        const Command morph = {
            .kind = COMMAND_MORPH, .name = type->name, .shape = shape, .duration = TIME_SECOND};
        apply(scene, step == 0 ? &spawn : &morph, now);
    }
    /* A picture with a background is finished by another program. */
    const Setting stage[] = {{"background", {.kind = LITERAL_TRIPLE, .numbers = {step == 0}}},
                             /* And fires this small are streaked only by the longest shutter. */
                             {"shutter", {.kind = LITERAL_NUMBER, .numbers = {0.05}}}};
    apply(scene, &(Command){.kind = COMMAND_SET, .name = "stage", .params = {stage, 2}}, now);
    /* And only a picture that a signal drives is watched for flashes. */
    const ModulatorSpec drive = {"bloom", {SIGNAL_WAVE, .rate = 1}, .amount.kind = LITERAL_NUMBER};
    apply(scene, &(Command){.kind = COMMAND_MODULATE, .name = "stage", .modulator = drive}, now);
    shape_unref(shape);
}

/* Effects may keep other programs for a stage with obstacles. */
static void set_blocking(Scene *scene, const EffectList *effects, bool blocking, Time now) {
    for (size_t i = 0; i < effects->count; i++) {
        const EffectType *type = &effects->effects[i]->type;
        if (type->blocks) {
            const Setting blocks = {effect_param(type, (size_t)type->blocks)->name,
                                    {.kind = LITERAL_NUMBER, .numbers = {blocking}}};
            apply(scene,
                  &(Command){.kind = COMMAND_SET, .name = type->name, .params = {&blocks, 1}}, now);
        }
    }
}

void renderer_warm_up(Renderer *renderer, const EffectList *effects) {
    const Quality first = renderer_status(renderer).tier;
    Scene *scene = scene_new();
    Mailbox *mailbox = mailbox_new();
    Time now = 0;
    for (Quality tier = QUALITY_LOW; tier <= QUALITY_ULTRA; tier++) {
        for (size_t step = 0; step < G_N_ELEMENTS(kinds) && renderer_move_to(renderer, tier);
             step++) {
            fill_scene(scene, effects, step, now);
            for (int blocking = 0; blocking <= 1; blocking++) {
                set_blocking(scene, effects, blocking, now);
                mailbox_publish(mailbox, scene);
                now += FRAME;
                renderer_draw_whole(renderer, mailbox_latest(mailbox), now);
            }
        }
    }
    renderer_timings(renderer);
    renderer_move_to(renderer, first);
    renderer_restart(renderer);
    renderer_sleep(renderer);
    mailbox_free(mailbox);
    scene_free(scene);
    /* Compiling leaves much freed memory in the heap. */
    malloc_trim(0);
}
