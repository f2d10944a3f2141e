/* Every sink that the server has, and the order in which a frame goes down them. Render thread, but
 * for what each sink's own header says. */
#pragma once

#include "output/calibration.h"
#include "output/cutout.h"
#include "output/lights.h"
#include "output/preview.h"
#include "output/probes.h"
#include "output/qr_overlay.h"
#include "output/screen.h"
#include "output/sinks.h"
#include "output/snapshots.h"
#include "output/video.h"

typedef struct {
    Feedback *feedback;
    Surface *surface;
    const VideoOut *video; /* these two may be NULL */
    const ProbeFollower *lights;
} SinkChainDesc;

typedef struct {
    Sinks *sinks;
    Cutout cutout;
    LightsSink lights;
    Probes *probes;
    QrOverlay qr_overlay;
    VideoSink *video;
    Preview *previews[PREVIEW_KINDS];
    CalibrationPass calibration;
    Snapshots *snapshots;
    Screen screen;
} SinkChain;

/* It must stay where it is from then on. */
void sink_chain_init(SinkChain *chain, const SinkChainDesc *desc);

/* The sinks must be closed, and those that answer requests stopped. */
void sink_chain_clear(SinkChain *chain);
