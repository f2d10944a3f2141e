"""Times a first start with no GPU: the demo, fullscreen on a virtual screen of 1920x1080, with
nothing in Mesa's cache of shaders.

usage: /usr/bin/python3 tests/bench/first_start.py BUILD...
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS), str(TESTS / "program")]

from harness import Server, eventually  # noqa: E402
from launch import environment, stats, xvfb  # noqa: E402

SPANS, SPAN_SECONDS = 8, 5


def shows_a_flame(display):
    red, _, blue = ImageGrab.grab(xdisplay=display).reduce(8).convert("RGB").getextrema()
    return red[1] > 128 and blue[0] < 128


def main():
    for build in sys.argv[1:]:
        os.environ["HEARTH_BUILD"] = build
        with xvfb(1920, 1080) as (display, _), tempfile.TemporaryDirectory() as cache:
            env = environment(DISPLAY=display, MESA_SHADER_CACHE_DIR=cache,
                              LIBGL_ALWAYS_SOFTWARE="1")
            began = time.monotonic()
            with Server(env=env) as server:
                print(f"{build}: its first word after {time.monotonic() - began:.1f} s")
                eventually(lambda: shows_a_flame(display), "a flame", period=0.25)
                print(f"  a flame after {time.monotonic() - began:.1f} s")
                for _ in range(SPANS):
                    before = stats(server)
                    time.sleep(SPAN_SECONDS)
                    now = stats(server)
                    rate = (now["frames"] - before["frames"]) / (now["uptime"] - before["uptime"])
                    print(f"  to {now['uptime']:3.0f} s: {rate:4.1f} frames a second, at "
                          f"{now['quality']}, resolution {now.get('resolution', '?')}", flush=True)


if __name__ == "__main__":
    main()
