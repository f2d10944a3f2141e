#include "render/post/post.h"

#include "render/gl/program.h"
#include "shaders/post/shared.h"

/* The share of the light that the lens scatters, at `bloom` 1. Any more would veil the dark gaps
 * in a fire. It goes with this power of `bloom`, so that the highest still gives a haze. */
static const float SCATTER = 0.01f, SCATTER_POWER = 1.5f;

/* Levels finer than this add no glow, so the glow is as wide on any canvas. */
static const float GLOW_ROWS = 200.0f;

static GLuint build(const char *path, const char *defines, GError **error) {
    return program_build(&(ProgramDesc){.path = path, .defines = defines}, error);
}

PostPrograms post_new(bool alpha, bool cutouts, bool subframes, bool linear, GError **error) {
    PostPrograms post = {0};
    post.clear = build("post/clear.comp", NULL, error);
    post.shrink = build("post/bloom_shrink.comp", NULL, error);
    post.grow = build("post/bloom_grow.comp", NULL, error);
    post.finish = build("post/finish.comp", alpha ? "#define ALPHA" : NULL, error);
    if (cutouts) {
        post.cutout = build("post/finish.comp", "#define ALPHA", error);
    }
    if (subframes) {
        post.add = build("post/add.comp", NULL, error);
    }
    if (linear) {
        post.linear = build("post/linear.comp", NULL, error);
    }
    return post;
}

void post_clear(const PostPrograms *post, const Texture *texture) {
    program_use(post->clear);
    gpu_dispatch_over(texture, GL_WRITE_ONLY);
}

void post_add_subframe(const PostPrograms *post, const Canvas *canvas, int index) {
    program_use(post->add);
    glUniform1i(0, index);
    texture_image(&canvas->sum, 1, GL_READ_WRITE);
    gpu_dispatch_over(&canvas->light, GL_READ_WRITE);
    for (Pass pass = 0; pass < PASS_KINDS && canvas->passes[pass].sum.id; pass++) {
        texture_image(&canvas->passes[pass].sum, 1, GL_READ_WRITE);
        gpu_dispatch_over(&canvas->passes[pass].light, GL_READ_WRITE);
    }
}

static void take(int source, const Texture *texture, Viewport viewport) {
    const float columns[3][2] = {{(float)viewport.wall_width, (float)viewport.wall_height},
                                 {(float)viewport.x, (float)viewport.y},
                                 {1 / (float)texture->width, 1 / (float)texture->height}};
    texture_sample(texture, UNIT_OWN + source);
    glUniformMatrix3x2fv(AT_FIRST_SOURCE + source, 1, GL_FALSE, columns[0]);
}

static void fill(const Texture *target, Viewport viewport) {
    glUniform4i(AT_TARGET, viewport.x, viewport.y, viewport.wall_width, viewport.wall_height);
    gpu_dispatch_over(target, GL_WRITE_ONLY);
}

static void bloom(const PostPrograms *post, const Canvas *canvas) {
    const BloomLevel *coarsest = &canvas->levels[canvas->level_count - 1];
    program_use(post->shrink);
    take(0, &canvas->light, canvas->viewport);
    for (const BloomLevel *level = canvas->levels; level <= coarsest; level++) {
        fill(&level->down, level->viewport);
        take(0, &level->down, level->viewport);
    }
    program_use(post->grow);
    take(0, &coarsest->down, coarsest->viewport);
    for (int i = canvas->level_count - 1; i >= 0; i--) {
        const BloomLevel *level = &canvas->levels[i];
        const float rows = (float)level->viewport.wall_height;
        texture_sample(&level->down, UNIT_OWN + 1);
        glUniform2f(AT_OWN, fminf(GLOW_ROWS / rows, 1) * fminf(sqrtf(rows / 64), 1),
                    level != coarsest);
        fill(&level->up, level->viewport);
        take(0, &level->up, level->viewport);
    }
}

/* Runs the current build of post/finish.comp, or post/linear.comp. */
static void finish(const PostDesc *desc) {
    const Canvas *canvas = desc->canvas;
    const StagePose *stage = desc->stage;
    take(0, &canvas->light, canvas->viewport);
    take(1, &canvas->levels[0].up, canvas->levels[0].viewport);
    glUniform3f(AT_OWN, exp2f(stage->params[STAGE_EXPOSURE].v[0]),
                SCATTER * powf(stage->params[STAGE_BLOOM].v[0], SCATTER_POWER), stage_level(stage));
    Viewport from_top = desc->viewport;
    from_top.y = from_top.wall_height - from_top.y - desc->picture->height;
    fill(desc->picture, from_top);
}

void post_run(const PostPrograms *post, const PostDesc *desc) {
    bloom(post, desc->canvas);
    timer_lap(desc->timer, "bloom");

    const Texture *toned = &desc->canvas->toned;
    if (desc->background && background_shows(desc->background)) {
        background_use(desc->background);
        finish(desc);
    } else if (toned->id) {
        PostDesc small = *desc;
        small.picture = toned;
        small.viewport = desc->canvas->viewport;
        program_use(post->finish);
        finish(&small);
        texture_stretch(toned, desc->picture);
    } else {
        program_use(post->finish);
        finish(desc);
    }
    timer_lap(desc->timer, "tone");
}

void post_cut_out(const PostPrograms *post, const PostDesc *desc) {
    program_use(post->cutout);
    finish(desc);
}

void post_expose(const PostPrograms *post, const PostDesc *desc, Pass pass, float guarded) {
    Canvas canvas = *desc->canvas;
    canvas.light = pass == PASS_WHOLE ? canvas.light : canvas.passes[pass].light;
    PostDesc part = *desc;
    part.canvas = &canvas;
    bloom(post, &canvas);
    program_use(post->linear);
    glUniform1f(AT_GUARDED, guarded);
    glUniform1i(AT_GLOWS, pass == PASS_FIRE || pass == PASS_SPARKS);
    finish(&part);
}
