// Sums the members of the second probe, and gives the enums' values in the first.
#include "../tests/render/probe.h"

layout(local_size_x = 1) in;
layout(std430, binding = BUFFER_OWN) buffer Probes {
    ProbeResults probes[];
};

void main() {
    ProbeResults p = probes[1];
    probes[1].sum = p.a + p.b.x + p.b.y + p.c + dot(p.d + vec3(p.g), vec3(1.0)) + float(p.e + p.f);
    probes[0].sum = PROBE_LAST * 100 + PROBE_NEXT + SHAPE_TEXT * 1000;
}
