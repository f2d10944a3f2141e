"""Runs `hearth render` and `hearth check` in a folder, with no display and nothing stored."""

import json
import os
import subprocess

import numpy

from harness import PATIENCE, assert_no_sanitizer_report, program

WIDTH, HEIGHT = 96, 54
NARROW = 16  # a blaze is simulated over the whole picture, so this width is the cheapest
SIZE = ("--size", f"{WIDTH}x{HEIGHT}")
FLAME = {"cmd": "spawn", "effect": "flame", "name": "fire", "params": {"scale": 1.5}}


def environment(folder, **extra):
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    return kept | {"XDG_STATE_HOME": str(folder / "state")} | extra


def write_show(folder, *cues, name="show.json", **fields):
    (folder / name).write_text(json.dumps({"version": 1, "cues": cues, **fields}))
    return name


def hearth(folder, *args, status=0, env=None, **options):
    options.setdefault("stdout", subprocess.PIPE)
    result = subprocess.run([program("hearth"), *args], cwd=folder, stderr=subprocess.PIPE,
                            env=environment(folder, **env or {}), timeout=3 * PATIENCE, **options)
    result.stderr = result.stderr.decode()
    assert_no_sanitizer_report(result.stderr)
    assert result.returncode == status, result.stderr
    return result


def render(folder, show, *args, width=WIDTH, **options):
    size = () if "--wall" in args else ("--size", f"{width}x{HEIGHT}")
    return hearth(folder, "render", "--quality", "low", *size, *args, "--", show, **options)


def as_frames(rgba, width=WIDTH):
    return numpy.frombuffer(rgba, numpy.uint8).reshape(-1, HEIGHT, width, 4).astype(int)


def frames(folder, show, *args, width=WIDTH, **options):
    """Indexed by frame, row, column and channel."""
    result = render(folder, show, "--out", "-", *args, width=width, **options)
    return as_frames(result.stdout, width)
