"""Keeps a server busy with all that it does, and fails if its memory or handles creep up.
From the third fifth of the run to the last, resident memory may rise by under 4 MB, and GPU
memory, GL objects, descriptors and threads not at all. Other work on the machine can fail it.

usage: HEARTH_BUILD=build-test /usr/bin/python3 tests/bench/soak.py [--minutes M]
"""

import argparse
import io
import itertools
import os
import random
import statistics
import string
import sys
import time
from pathlib import Path

from PIL import Image, ImageDraw

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from harness import HEADLESS, Server  # noqa: E402

EFFECTS = ["flame", "blaze", "torch", "smoke", "sparks", "solid"]
STRETCHES = 5
ALL_ON = str(Path(__file__).with_name("all-on.json"))
# The most that each may rise from the third stretch to the last. Caches fill before that.
GROWTH = {"resident MB": 4, "GPU MB": 0, "GL objects": 0, "descriptors": 0, "threads": 0}


def word(chance):
    return {"type": "text", "text": "".join(chance.choices(string.ascii_letters + "éßЖ", k=6))}


def logo(chance, width):
    picture = Image.new("L", (width, 200), 255)
    ImageDraw.Draw(picture).regular_polygon((50, 100, 45), chance.randint(3, 9), fill=0)
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def visit(server, chance, number):
    """One visitor, who connects, watches, makes things with new names, and leaves."""
    name, asset, slot = f"thing{number}", f"logo{number}.png", f"slot{number % 3}"
    backdrop = f"backdrop{number}.png"
    # Backgrounds are cached, so GPU memory would waver with the widths of the last few.
    for file, width in ((asset, chance.randint(100, 400)), (backdrop, 300)):
        assert server.request("PUT", f"/assets/{file}", logo(chance, width)).status == 200
    with server.connect() as client, server.connect(max_queue=None) as viewer:
        viewer.do("subscribe", topics=["preview", "changes", "show"])
        client.do("spawn", effect=chance.choice(EFFECTS), name=name, shape=word(chance))
        client.do("morph", name=name, shape=word(chance), duration=0.2)
        client.do("touch", points=[[chance.uniform(-1, 1), 0.5]])
        client.do("preset.save", name=slot, **{"from": name})
        client.do("preset.delete", name=slot)
        client.do("morph", name=name, shape={"type": "image", "asset": asset}, duration=0.2)
        client.do("set", name="stage", params={"background_image": backdrop}, duration=0.1)
        client.do("show.save", name=slot, show={"version": 1, "loop": True, "cues": [
            {"cmd": "spawn", "effect": "flame", "shape": word(chance), "lifetime": 0.2}]})
        client.do("show.play", name=slot)
        client.do("calibration.set", mirror=True)
        server.snapshot()
        assert server.request("GET", "/output.png").status == 200
        client.do("calibration.reset")
        client.do("show.stop", duration=0)
        client.do("set", name="stage", params={"background_image": ""})
        client.do("remove", name=name)
        client.do("asset.delete", name=asset)
        client.do("asset.delete", name=backdrop)
        assert client.ask({"cmd": "remove", "name": name})["error"]["code"] == "not_found"


def measure(server):
    server.snapshot()  # the renderer lets go of things when it next draws
    lines = server.request("GET", "/metrics").body.decode().splitlines()
    metrics = dict(line.rsplit(" ", 1) for line in lines)
    return {"resident MB": server.resident_bytes() / 1e6,
            "GPU MB": int(metrics["hearth_gpu_memory_bytes"]) / 1e6,
            "GL objects": int(metrics["hearth_gpu_objects"]),
            "descriptors": server.descriptors()}


def threads_at_rest(server):
    """Workers outlast their jobs by a moment, and some start unasked, so this takes the fewest."""
    counts = []
    for _ in range(100):
        time.sleep(0.05)
        counts.append(len(os.listdir(f"/proc/{server.process.pid}/task")))
    return min(counts)


def soak(minutes):
    """Yields the medians of each stretch, and the threads that are left after it."""
    chance, numbers = random.Random(1), itertools.count(1)
    print(f"{'visits':>8}", *(f"{key:>12}" for key in GROWTH))
    with Server(*HEADLESS, "--config", ALL_ON) as server:
        with server.connect() as client:
            client.do("spawn", effect="flame", name="seen",
                      shape={"type": "video", "source": "cam"})
            client.do("modulate", name="seen", param="height", signal="audio.level", amount=1)
        for _ in range(STRETCHES):
            samples, end = [], time.monotonic() + minutes * 60 / STRETCHES
            while not samples or time.monotonic() < end:
                visit(server, chance, number := next(numbers))
                samples.append(measure(server))
            row = {key: statistics.median_low(each[key] for each in samples) for key in samples[0]}
            row["threads"] = threads_at_rest(server)
            print(f"{number:>8}", *(f"{row[key]:>12.1f}" for key in GROWTH), flush=True)
            yield row
        stats = server.post("stats").json()
        assert stats["storage"]["problems"] == []
        assert stats["video_out"][0]["sent"] > 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--any-growth", action="store_true",
                        help="for a sanitized build, or a run too short to fill the caches")
    given = parser.parse_args()
    rows = list(soak(given.minutes))
    grew = [key for key, most in GROWTH.items() if rows[-1][key] - rows[2][key] > most]
    if grew and not given.any_growth:
        sys.exit(f"These grew: {', '.join(grew)}")
