#!/usr/bin/python3
"""Writes effects.md, and renders its pictures with `hearth render`.

The phone page shows the same pictures. Without a GPU, give --quality medium.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Iterator, NamedTuple

from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parent.parent
PAGE = Path("docs/effects.md")
PICTURES = Path("clients/web/pictures")

LIT = 7  # seconds from a spawn to its picture
SLOT = 20  # and to the next spawn; the render seeks over the gap, which clears the last one's smoke

Command = dict[str, Any]


class Entry(NamedTuple):
    section: str
    name: str
    picture: str
    help: str
    commands: list[Command]


def spawn(effect: str, preset: str = "", **fields: Any) -> Command:
    return {"cmd": "spawn", "effect": effect, **({"preset": preset} if preset else {}), **fields}


def camera(zoom: float, y: float, tilt: float = 0) -> Command:
    params = {"camera_zoom": zoom, "camera_target": [0, y]}
    return {"cmd": "set", "name": "stage",
            "params": {**params, **({"camera_tilt": tilt} if tilt else {})}}


def word(effect: str) -> Command:
    return spawn(effect, shape="text", params={"position": [0, -0.4], "scale": 1.3})


LOW = {"position": [0, -0.5], "scale": 1.2}
CANDLE = spawn("torch", "candle")
CAMPFIRE = spawn("torch", "campfire")
GROUNDED = spawn("torch", "campfire", params={"position": [0, -0.84]})


def burning(preset: str, seconds: float, zoom: float, y: float, tilt: float = 0) -> list[Command]:
    """Lit that long before its picture."""
    return [spawn("solid", preset, name=preset), camera(zoom, y, tilt),
            {"after": round(LIT - seconds, 1), "cmd": "ignite", "name": preset}]


# What a picture needs in place of a bare spawn: a prop needs a light, a comet a flight.
STAGED: dict[str, list[Command]] = {
    "blaze": [word("blaze")],
    "blaze-explosion": [spawn("blaze", "explosion", after=LIT - 0.75)],
    "flame": [word("flame")],
    "flame-classic": [spawn("flame", "classic", params={"scale": 2})],
    "smoke": [spawn("smoke", params={"position": [0, -0.6]})],
    "torch": [spawn("torch", params=LOW)],
    "sparks": [spawn("sparks", params=LOW)],
    "torch-candle": [CANDLE, spawn("solid", "candle"), spawn("solid", "wick"), camera(2.6, -0.1)],
    "torch-comet": [spawn("torch", "comet", name="comet"),
                    {"cmd": "move", "name": "comet", "path": [[1.1, 0], [0, 0.6], [-1.1, 0],
                                                              [0, -0.6]], "duration": 2,
                     "loop": True}],
    "sparks-firework": [spawn("sparks", "firework", name="shell"),
                        {"after": LIT - 1, "cmd": "burst", "name": "shell"}],
    "solid": [spawn("solid", shape="teddy", params={"scale": 1.4}),
              spawn("torch", params={"position": [-1, -0.5, 0.8]})],
    "solid-floor": [spawn("solid", "floor"), GROUNDED, camera(1, -0.4, 18)],
    "solid-table": [spawn("solid", "table"), GROUNDED, camera(1, -0.4, 18)],
    "solid-wall": [spawn("solid", "wall"), CAMPFIRE],
    "solid-bricks": [spawn("solid", "bricks"), CAMPFIRE],
    "solid-candle": [spawn("solid", "candle"), CANDLE, camera(1.7, -0.28)],
    "solid-wick": [spawn("solid", "wick"), spawn("solid", "candle"), CANDLE, camera(5, -0.04)],
    "solid-taper": [spawn("solid", "taper"), CANDLE, camera(2.6, -0.1)],
    "solid-candlestick": [spawn("solid", "candlestick"), spawn("solid", "taper"), CANDLE,
                          camera(1.7, -0.28)],
    "solid-logs": [spawn("solid", "floor", params={"blocks": 1}),
                   spawn("solid", "logs", params={"blocks": 1}), spawn("blaze", "campfire"),
                   camera(1.3, -0.3, 10)],
    "solid-paper": burning("paper", 4.5, 1.1, 0.1),
    "solid-cloth": burning("cloth", 4.5, 1, 0.1),
    "solid-wood": [spawn("solid", "wood", name="wood", params={"spread": 0.14, "burn_time": 5}),
                   camera(1.5, -0.2, 10), {"cmd": "ignite", "name": "wood"}],
    "solid-fuse": burning("fuse", 2.2, 1.5, -0.4),
    "solid-coals": burning("coals", 7, 2.2, -0.6, 15),
}

SHAPES: dict[str, Any] = {"image": {"type": "image", "asset": "logo.svg"},
                          "video": {"type": "video", "scale": 0.6}}
SHAPE_LOOK = {"position": [0, -0.15], "scale": 1.4, "height": 0.6}

INTRODUCTION = """\
# Gallery

Every effect, preset and shape, with the commands that made its picture.
[methods.md](methods.md) says how each effect works and where it stops, and
[reference.md](reference.md) lists the parameters. `docs/gallery.py build/hearth` makes this page.

## Live and traced

![A fire between a car and a teddy, twice](pictures/traced.jpg)

[One scene](pictures/traced.json): live on the left, and [`--trace 512`](trace.md) on the right.
"""


def describe(hearth: str) -> Any:
    with tempfile.TemporaryDirectory() as state, subprocess.Popen(
            [hearth, "--headless", "--empty", "--size", "20x20", "--quality", "low", "--no-auth",
             "--bind", "127.0.0.1", "--port", "0", "--state-dir", state],
            stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = server.stdout or ()
            url = next(found[0] for line in lines if (found := re.search(r"http://\S+/", line)))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return json.load(direct.open(url + "api", b'{"cmd": "describe"}'))
        finally:
            server.kill()  # it has nothing to save, and the wait for it must end


def entries(described: Any) -> Iterator[Entry]:
    for effect, about in sorted(described["effects"].items()):
        yield Entry(effect, "default", effect, about["help"], STAGED.get(effect, [spawn(effect)]))
        for preset, details in about["presets"].items():
            picture = f"{effect}-{preset}"
            yield Entry(effect, preset, picture, details["help"],
                        STAGED.get(picture, [spawn(effect, preset)]))
    for shape, about in described["shapes"].items():
        yield Entry("Shapes", shape, f"shape-{shape}", about["help"],
                    [spawn("flame", shape=SHAPES.get(shape, shape), params=SHAPE_LOOK)])


def page(gallery: list[Entry]) -> str:
    text, section = INTRODUCTION, ""
    for entry in gallery:
        if entry.section != section:
            section = entry.section
            text += f"\n## {section}\n\n| picture | what |\n|---|---|\n"
        commands = "<br>".join(f"`{json.dumps(command)}`" for command in entry.commands)
        text += (f"| ![{entry.picture}](../{PICTURES}/{entry.picture}.jpg) "
                 f"| **{entry.name}**: {entry.help}<br>{commands} |\n")
    return text


def cues(gallery: list[Entry]) -> Iterator[Command]:
    for index, entry in enumerate(gallery):
        yield from ({"at": index * SLOT}, *entry.commands)
        yield {"at": index * SLOT + LIT + 0.1, "cmd": "clear"}
        yield {"cmd": "set", "name": "stage",
               "params": {"camera_zoom": 1, "camera_target": [0, 0], "camera_tilt": 0}}


def draw_visitor(path: Path) -> None:
    """What a camera might see, for the video shape."""
    picture = Image.new("L", (640, 360))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((296, 50, 344, 104), 255)
    pen.line((320, 112, 320, 225), 255, 58)
    pen.line((205, 75, 250, 130, 320, 128, 385, 150, 440, 120), 255, 22, "curve")
    pen.line((262, 350, 285, 280, 320, 205, 352, 280, 385, 350), 255, 28, "curve")
    picture.save(path)


def render(hearth: str, gallery: list[Entry], quality: str) -> None:
    """Plays every entry in one show, and shrinks a frame of each."""
    with tempfile.TemporaryDirectory() as folder:
        show = Path(folder, "gallery.json")
        show.write_text(json.dumps({"version": 1, "cues": list(cues(gallery))}))
        shutil.copy(ROOT / "clients/shows/logo.svg", folder)
        frames, visitor = Path(folder, "frames"), Path(folder, "visitor.png")
        draw_visitor(visitor)
        subprocess.run(
            [hearth, "render", str(show), "--out", str(frames), "--size", "960x540", "--fps",
             str(1 / SLOT), "--from", str(LIT), "--to", str(len(gallery) * SLOT), "--lead-in",
             str(LIT), "--quality", quality, "--state-dir", folder, "--video-in",
             f"camera={visitor}"], check=True)
        for entry, frame in zip(gallery, sorted(frames.iterdir()), strict=True):
            Image.open(frame).convert("RGB").reduce(3).save(
                ROOT / PICTURES / f"{entry.picture}.jpg", quality=82, optimize=True)


def render_traced(hearth: str, quality: str) -> None:
    pair = Image.new("RGB", (2 * 960, 540))
    with tempfile.TemporaryDirectory() as folder:
        for side, flags in enumerate((["--samples", "16"], ["--trace", "512"])):
            subprocess.run([hearth, "render", str(ROOT / "docs/pictures/traced.json"), "--at", "6",
                            "--size", "960x540", "--quality", quality, "--state-dir", folder,
                            "--out", f"{folder}/side.png", *flags], check=True)
            pair.paste(Image.open(f"{folder}/side.png"), (side * 960, 0))
    pair.save(ROOT / "docs/pictures/traced.jpg", quality=88, subsampling=0, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hearth", help="the program to run")
    parser.add_argument("--quality", default="high")
    parser.add_argument("--only", nargs="+", default=["*"], metavar="GLOB",
                        help="the pictures to render")
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if the page is old or a picture is missing")
    arguments = parser.parse_args()
    gallery = list(entries(describe(arguments.hearth)))
    if arguments.check:
        stored = {path.stem for path in (ROOT / PICTURES).glob("*.jpg")}
        odd = sorted(stored ^ {entry.picture for entry in gallery})
        if odd or (ROOT / PAGE).read_text() != page(gallery):
            sys.exit(f"{PAGE} is out of date, or {PICTURES} lacks or has no use for {odd}; run "
                     f"docs/gallery.py {arguments.hearth} --only {' '.join(odd) or 'none'}")
        return
    chosen = [e for e in gallery if any(fnmatch(e.picture, glob) for glob in arguments.only)]
    if chosen:
        render(arguments.hearth, chosen, arguments.quality)
    if any(fnmatch("traced", glob) for glob in arguments.only):
        render_traced(arguments.hearth, arguments.quality)
    (ROOT / PAGE).write_text(page(gallery))


if __name__ == "__main__":
    main()
