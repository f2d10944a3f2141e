#include "blaze/vortex.h"

static const float CLIMB = 1.7f;    /* stage units a second, for a size of 1 */
static const float WHIRL = 3.8f;    /* the speed up its middle, against that */
static const float SLOWING = 0.6f;  /* of both, by the end of its life */
static const float RAISED = 0.3f;   /* sizes above the fuel's centre, where it starts */
static const float RADIUS = 1.25f;  /* sizes */
static const float WIDENING = 0.4f; /* sizes a second */
static const float SPIN_UP = 0.25f; /* seconds, from half its speed */
static const float LIFE = 2.5f;     /* seconds */
static const float GRIP = 5;        /* a second; any more would smooth the lumps away */

static float climb_of(const Vortex *vortex) {
    return CLIMB * sqrtf(vortex->size) * glm_smoothstep(-SPIN_UP, SPIN_UP, vortex->age) *
           (1 - SLOWING * glm_smoothstep(0, LIFE, vortex->age));
}

Vortex vortex_about(vec3s centre, float size) {
    centre.y += RAISED * size;
    return (Vortex){.centre = centre, .size = size};
}

void vortex_advance(Vortex *vortex, vec3s wind, float dt) {
    wind.y += climb_of(vortex);
    vortex->centre = glms_vec3_muladds(wind, dt, vortex->centre);
    vortex->age += dt;
}

GpuVortex vortex_seen(const Vortex *vortex, const Camera *camera) {
    return (GpuVortex){.centre = camera_point(camera, vortex->centre),
                       .radius = vortex->size * (RADIUS + WIDENING * vortex->age) * camera->zoom,
                       .draught = camera_vector(camera, (vec3s){{0, WHIRL * climb_of(vortex), 0}}),
                       .grip = GRIP * (1 - glm_smoothstep(LIFE / 2, LIFE, vortex->age))};
}
