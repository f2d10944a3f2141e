"""The half of mantaflow.py that runs inside Blender. It burns the word as the JSON after `--` says,
and writes each step's time, and what the fire came to, to result.json in the folder named there."""

import json
import os
import re
import sys
import time
from pathlib import Path
from types import FrameType
from typing import Any

import bpy  # type: ignore[import]
import numpy

# Blender calls these for a step. They neither voxelise the word, nor light or save the smoke.
SOLVER = re.compile(r"(smoke_adaptive_step|smoke_step_noise)_\d+")
ALIGHT = 0.1  # of `flame`, which runs from 0 to 1


class Stopwatch:
    """A profiler, since an adaptive domain defines the solver's functions anew as it grows."""

    def __init__(self) -> None:
        self.clock = self.cpu = 0.0
        self.calls = 0

    def __call__(self, frame: FrameType, event: str, _: object) -> None:
        if event in ("call", "return") and SOLVER.fullmatch(frame.f_code.co_name):
            sign = 1 if event == "return" else -1
            self.clock += sign * time.perf_counter()
            self.cpu += sign * time.process_time()
            self.calls += event == "return"


def add_fluid(kind: str) -> Any:
    modifier = bpy.context.object.modifiers.new("fluid", "FLUID")
    modifier.fluid_type = kind
    return modifier


def letters(text: str, font: str) -> Any:
    bpy.ops.object.text_add(rotation=(1.5707963, 0, 0))
    word = bpy.context.object
    word.data.font = bpy.data.fonts.load(font)
    word.data.body = text
    word.data.extrude = 0.1
    bpy.ops.object.convert(target="MESH")
    bpy.ops.object.transform_apply()
    return word


def add_word(plan: dict[str, Any]) -> None:
    """In capitals, so that its height is its size. Blender's z is up."""
    word = letters(plan["text"], plan["font"])
    bpy.ops.object.origin_set(type="ORIGIN_GEOMETRY", center="BOUNDS")
    width, _, height = word.dimensions
    word.dimensions = [plan["size"] * side for side in (width / height, plan["depth"], 1)]
    word.location = (0, 0, plan["y"])
    flow = add_fluid("FLOW").flow_settings
    flow.flow_type = "FIRE"
    flow.flow_behavior = "INFLOW"


def add_domain(plan: dict[str, Any]) -> Any:
    across, up, deep = plan["cells"]
    bpy.ops.mesh.primitive_cube_add(size=plan["cell"], scale=(across, deep, up))
    domain = add_fluid("DOMAIN").domain_settings
    domain.resolution_max = max(plan["cells"])
    domain.use_noise = plan["noise"]
    domain.noise_scale = 2
    domain.use_adaptive_domain = plan["adaptive"]
    domain.use_adaptive_timesteps = False
    domain.timesteps_min = domain.timesteps_max = 1
    domain.cache_directory = plan["folder"]
    domain.openvdb_cache_compress_type = "NONE"
    domain.cache_frame_end = plan["steps"] + 1
    return bpy.context.object


def survey(box: Any) -> dict[str, Any]:
    box = box.evaluated_get(bpy.context.evaluated_depsgraph_get())
    domain = box.modifiers["fluid"].domain_settings
    across, deep, up = domain.domain_resolution
    fineness = domain.noise_scale if domain.use_noise else 1
    flame = numpy.empty(len(domain.flame_grid), numpy.float32)
    domain.flame_grid.foreach_get(flame)
    rows = numpy.flatnonzero(flame.reshape(up * fineness, -1).max(axis=1) > ALIGHT)
    foot = min(corner[2] for corner in box.bound_box)
    top = foot + (rows[-1] + 1) / fineness * domain.cell_size[2] if rows.size else -1
    return {"cells": [across, up, deep], "flame_top": float(top)}


def main() -> None:
    plan = json.loads(sys.argv[-1])
    os.chdir(plan["folder"])  # Mantaflow leaves its tile of noise where it runs
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = plan["rate"]
    add_word(plan)
    box = add_domain(plan)
    steps = []
    for frame in range(1, plan["steps"] + 2):
        watch = Stopwatch()
        sys.setprofile(watch)
        bpy.context.scene.frame_set(frame)
        sys.setprofile(None)
        if frame > 1:  # the first may have been taken as the domain was added
            assert watch.calls == 1 + plan["noise"], f"{watch.calls} solver calls in frame {frame}"
            steps.append([watch.clock, watch.cpu])
    Path(plan["folder"], "result.json").write_text(json.dumps({"steps": steps, **survey(box)}))


main()
