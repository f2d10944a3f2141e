#include "render/projection.h"

#include "render/program.h"

#include <math.h>
#include <string.h>

/* As in output/matte.comp. */
typedef struct {
    int count;
    float feather, side, unused;
    Spot points[MASK_POINTS_MAX];
} GpuMask;

static void free_sized(Projection *self) {
    texture_free(&self->matte);
    texture_free(&self->raster);
}

void projection_clear(Projection *projection) {
    free_sized(projection);
    buffer_free(&projection->masks);
    glDeleteFramebuffers(1, &projection->framebuffer);
    glDeleteProgram(projection->bake);
    glDeleteProgram(projection->warp);
    glDeleteProgram(projection->warp_grid);
    *projection = (Projection){0};
}

void projection_outdate(Projection *projection) {
    projection->baked_for[0] = 0;
}

static bool equip(Projection *self, const Beam *beam, GError **error) {
    if (!self->framebuffer) {
        g_autofree char *limit = g_strdup_printf("#define MASK_POINTS_MAX %d", MASK_POINTS_MAX);
        self->bake = program_build(&(ProgramDesc){"output/matte.comp", limit, NULL}, error);
        self->warp = program_build(&(ProgramDesc){.path = "output/warp.comp"}, error);
        self->warp_grid =
            program_build(&(ProgramDesc){"output/warp.comp", "#define GRID", NULL}, error);
        self->masks = buffer_new(BUFFER_OWN, sizeof(GpuMask[MASKS_MAX]));
        glGenFramebuffers(1, &self->framebuffer);
    }
    if (*error || (self->raster.width == beam->width && self->raster.height == beam->height)) {
        return !*error;
    }
    free_sized(self);
    self->matte = texture_new(GL_R16F, beam->width, beam->height, 0, GL_CLAMP_TO_EDGE);
    self->raster = texture_new(GL_RGBA8, beam->width, beam->height, 0, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->framebuffer);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, self->raster.id, 0);
    projection_outdate(self);
    return gpu_allocated("the calibration", error);
}

/* Raster pixels for each of the picture's, before the corners are moved. */
static double zoom_of(const Beam *beam) {
    const bool sideways = beam->calibration->turns % 2;
    return fmin((double)(sideways ? beam->height : beam->width) / beam->picture->width,
                (double)(sideways ? beam->width : beam->height) / beam->picture->height);
}

/* Sets a mat3 that does `onward` from pixels of the raster, leaving out any bars. */
static void set_mapping(int location, const Beam *beam, Homography onward) {
    const bool sideways = beam->calibration->turns % 2;
    const Texture *picture = beam->picture;
    const double width = zoom_of(beam) * (sideways ? picture->height : picture->width);
    const double height = zoom_of(beam) * (sideways ? picture->width : picture->height);
    const Homography to_shares = {{{1 / width, 0, (1 - beam->width / width) / 2},
                                   {0, 1 / height, (1 - beam->height / height) / 2},
                                   {0, 0, 1}}};
    const Homography whole = homography_chain(to_shares, onward);
    double largest = 0;
    for (int i = 0; i < 3; i++) {
        largest = fmax(largest, fabs(onward.m[2][i]));
    }
    float rows[9];
    for (int i = 0; i < 9; i++) {
        rows[i] = (float)(whole.m[i / 3][i % 3] / largest);
    }
    glUniformMatrix3fv(location, 1, GL_TRUE, rows);
}

static void bake(Projection *self, const Beam *beam) {
    const Calibration *calibration = beam->calibration;
    for (int i = 0; i < calibration->mask_count; i++) {
        const Mask *mask = &calibration->masks[i];
        GpuMask gpu = {
            .count = mask->count, .feather = mask->feather, .side = mask->invert ? -1 : 1};
        memcpy(gpu.points, mask->points, sizeof gpu.points);
        buffer_write(&self->masks, i * sizeof gpu, &gpu, sizeof gpu);
    }
    glUseProgram(self->bake);
    buffer_bind(&self->masks);
    set_mapping(0, beam, calibration_to_picture(calibration));
    set_mapping(1, beam, calibration_to_frame(calibration));
    glUniform2f(2, (float)(zoom_of(beam) * beam->picture->width),
                (float)(zoom_of(beam) * beam->picture->height));
    glUniform4fv(3, 1, calibration->blend);
    glUniform1f(4, calibration->gamma);
    glUniform1i(5, calibration->mask_count);
    gpu_dispatch_over(&self->matte, GL_WRITE_ONLY);
    self->baked_for[0] = beam->picture->width;
    self->baked_for[1] = beam->picture->height;
}

bool projection_draw(Projection *projection, const Beam *beam, GError **error) {
    if (!equip(projection, beam, error)) {
        return false;
    }
    const Texture *picture = beam->picture;
    if (projection->baked_for[0] != picture->width || projection->baked_for[1] != picture->height) {
        bake(projection, beam);
    }
    glUseProgram(beam->calibration->grid ? projection->warp_grid : projection->warp);
    set_mapping(0, beam, calibration_to_picture(beam->calibration));
    if (beam->calibration->grid) {
        const Wall wall =
            beam->wall.width > 0 ? beam->wall : (Wall){picture->width, picture->height, 0, 0};
        glUniform4f(1, (float)wall.width, (float)wall.height, (float)wall.x, (float)wall.y);
        glUniform1f(2, beam->grid_opacity);
    }
    texture_sample(picture, UNIT_OWN);
    texture_sample(&projection->matte, UNIT_OWN + 1);
    gpu_dispatch_over(&projection->raster, GL_WRITE_ONLY);
    return true;
}

void projection_present(const Projection *projection) {
    const Texture *raster = &projection->raster;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, projection->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, raster->width, raster->height, 0, raster->height, raster->width, 0,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
