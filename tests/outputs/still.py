"""A scene that stands still, so that a live frame can be held against a rendered one."""

import io
import json
import subprocess
from pathlib import Path

import numpy
from harness import PATIENCE, program
from PIL import Image

WIDTH, HEIGHT = 160, 90
SIZE = ("--size", f"{WIDTH}x{HEIGHT}", "--quality", "low")
WHITE, BLUE = "0xffffff", "0x0000ff"
SHOW = {"version": 1, "cues": [
    {"cmd": "set", "name": "stage", "params": {"background": "#006000"}},
    {"cmd": "spawn", "effect": "flame", "name": "fire", "duration": 0,
     "params": {"speed": 0, "position": [0.6, -0.4]}},
    {"cmd": "spawn", "effect": "solid", "name": "prop", "duration": 0,
     "shape": {"type": "sphere", "radius": 0.3}, "params": {"speed": 0, "position": [-0.9, 0.3]}},
]}


def write_show(folder):
    (folder / "still.json").write_text(json.dumps(SHOW))
    return str(folder / "still.json")


def pixels(png):
    return numpy.asarray(Image.open(io.BytesIO(png))).astype(int)


def render(show, *flags):
    out = Path(show).with_name("rendered.png")
    subprocess.run([program("hearth"), "render", show, *SIZE, "--at", "1", "--lead-in", "0", *flags,
                    "--out", out, "--state-dir", out.parent], check=True, timeout=PATIENCE)
    return pixels(out.read_bytes())


def over(rgba, color):
    alpha = rgba[..., 3:] / 255
    return rgba[..., :3] * alpha + numpy.array(list(bytes.fromhex(color[2:]))) * (1 - alpha)


def difference(a, b):
    """The mean and the greatest, in levels."""
    assert a.shape == b.shape
    apart = numpy.abs(a - b)
    return apart.mean(), apart.max()


def ffmpeg(*arguments):
    """One picture from it, and what it said."""
    result = subprocess.run(
        ["ffmpeg", "-nostdin", "-hide_banner", *map(str, arguments), "-frames:v", "1", "-f",
         "image2pipe", "-c:v", "png", "-pix_fmt", "rgb24", "-"], capture_output=True,
        timeout=PATIENCE)
    assert result.returncode == 0, result.stderr.decode()
    return pixels(result.stdout), result.stderr.decode()
