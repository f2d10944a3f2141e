#include "output/calibration.h"

#include "render/gl/program.h"
#include "shaders/output/shared.h"

#include <math.h>
#include <string.h>

void calibration_pass_post(CalibrationPass *pass, const Calibration *calibration) {
    g_mutex_lock(&pass->lock);
    pass->posted = *calibration;
    g_mutex_unlock(&pass->lock);
    pass->fresh = true;
}

static void free_raster(CalibrationPass *self) {
    texture_free(&self->matte);
    texture_free(&self->raster);
}

static bool allocate_raster(CalibrationPass *self, Size size, GError **error) {
    free_raster(self);
    self->matte = texture_new(GL_R16F, size.width, size.height, 0, GL_CLAMP_TO_EDGE);
    self->raster = texture_new(GL_RGBA8, size.width, size.height, 0, GL_CLAMP_TO_EDGE);
    self->baked_for = (Size){0};
    return gpu_allocated("it", error);
}

/* Raster pixels for each of the picture's, before the corners are moved. */
static double zoom_of(const CalibrationPass *self, const Texture *picture) {
    const bool sideways = self->calibration.turns % 2;
    const Texture *raster = &self->raster;
    return fmin((double)(sideways ? raster->height : raster->width) / picture->width,
                (double)(sideways ? raster->width : raster->height) / picture->height);
}

/* Sets a mat3 that does `onward` from pixels of the raster, leaving out any bars. */
static void set_mapping(int location, const CalibrationPass *self, const Texture *picture,
                        Homography onward) {
    const bool sideways = self->calibration.turns % 2;
    const double width = zoom_of(self, picture) * (sideways ? picture->height : picture->width);
    const double height = zoom_of(self, picture) * (sideways ? picture->width : picture->height);
    const Homography to_shares = {{{1 / width, 0, (1 - self->raster.width / width) / 2},
                                   {0, 1 / height, (1 - self->raster.height / height) / 2},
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

static void bake(CalibrationPass *self, const Texture *picture) {
    const Calibration *calibration = &self->calibration;
    for (int i = 0; i < calibration->mask_count; i++) {
        const Mask *mask = &calibration->masks[i];
        GpuMask gpu = {
            .count = mask->count, .feather = mask->feather, .side = mask->invert ? -1 : 1};
        memcpy(gpu.points, mask->points, sizeof gpu.points);
        buffer_write(&self->masks, i * sizeof gpu, &gpu, sizeof gpu);
    }
    program_use(self->bake);
    buffer_bind(&self->masks);
    set_mapping(0, self, picture, calibration_to_picture(calibration));
    set_mapping(1, self, picture, calibration_to_frame(calibration));
    glUniform2f(2, (float)(zoom_of(self, picture) * picture->width),
                (float)(zoom_of(self, picture) * picture->height));
    glUniform4fv(3, 1, calibration->blend);
    glUniform1f(4, calibration->gamma);
    glUniform1i(5, calibration->mask_count);
    gpu_dispatch_over(&self->matte, GL_WRITE_ONLY);
    self->baked_for = (Size){picture->width, picture->height};
}

static void warp(CalibrationPass *self, const Texture *picture, Wall wall, bool grid) {
    program_use(grid ? self->warp_grid : self->warp);
    set_mapping(0, self, picture, calibration_to_picture(&self->calibration));
    if (grid) {
        wall = wall.width > 0 ? wall : (Wall){picture->width, picture->height, 0, 0};
        glUniform4f(1, (float)wall.width, (float)wall.height, (float)wall.x, (float)wall.y);
        glUniform1f(2, self->grid_opacity);
    }
    texture_sample(picture, UNIT_OWN);
    texture_sample(&self->matte, UNIT_OWN + 1);
    gpu_dispatch_over(&self->raster, GL_WRITE_ONLY);
}

static void open_pass(void *self, const Texture *scratch, GError **error) {
    CalibrationPass *pass = self;
    g_autofree char *limit = g_strdup_printf("#define MASK_POINTS_MAX %d", MASK_POINTS_MAX);
    pass->bake = program_build(&(ProgramDesc){"output/matte.comp", limit, NULL}, error);
    pass->warp = program_build(&(ProgramDesc){.path = "output/warp.comp"}, error);
    pass->warp_grid =
        program_build(&(ProgramDesc){"output/warp.comp", "#define GRID", NULL}, error);
    pass->masks = buffer_new(BUFFER_OWN, sizeof(GpuMask[MASKS_MAX]));

    if (allocate_raster(pass, (Size){2, 2}, error) && !*error) {
        bake(pass, scratch);
        warp(pass, scratch, (Wall){0}, false);
        warp(pass, scratch, (Wall){0}, true);
    }
    free_raster(pass);
}

static void close_pass(void *self) {
    free_raster(self);
    buffer_free(&((CalibrationPass *)self)->masks);
}

static void begin(void *self, SinkFrame *frame) {
    CalibrationPass *pass = self;
    if (atomic_exchange(&pass->fresh, false)) {
        g_mutex_lock(&pass->lock);
        pass->calibration = pass->posted;
        g_mutex_unlock(&pass->lock);
        pass->plain = calibration_is_plain(&pass->calibration);
        pass->baked_for = (Size){0};
    }
    frame->sideways = pass->calibration.turns % 2;
}

static void draw(void *self, SinkFrame *frame, GError **error) {
    CalibrationPass *pass = self;
    if (pass->plain && pass->raster.id) {
        free_raster(pass);
        frame->changed = true;
    }
    pass->current &= !frame->changed && pass->grid_opacity == 1 - frame->stage.blackout;
    if (pass->plain || !frame->needs_raster) {
        return;
    }
    const Texture *picture = frame->picture;
    if (!size_equal(frame->raster_size, (Size){pass->raster.width, pass->raster.height}) &&
        !allocate_raster(pass, frame->raster_size, error)) {
        return;
    }
    if (!size_equal(pass->baked_for, (Size){picture->width, picture->height})) {
        bake(pass, picture);
        pass->current = false;
    }
    if (!pass->current) {
        pass->grid_opacity = 1 - frame->stage.blackout;
        warp(pass, picture, frame->wall, pass->calibration.grid);
        pass->current = frame->changed = true;
    }
    frame->raster = &pass->raster;
}

static void draw_again(void *self, SinkFrame *frame, GError **error) {
    if (!frame->raster && ((CalibrationPass *)self)->raster.id) {
        draw(self, frame, error);
    }
}

const SinkType calibration_sink = {"the calibration", open_pass, close_pass, begin, .draw = draw};
const SinkType recalibration_sink = {"the calibration", .draw = draw_again};
