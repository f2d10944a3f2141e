"""Shows how quality `auto` follows a load: sheets of fire are laid over a burning word until it
has fallen to the lowest tier, and are then cleared away.

usage: HEARTH_BUILD=build-test /usr/bin/python3 tests/bench/auto.py [--size WxH] [--fps N]
"""

import argparse
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from harness import Server  # noqa: E402

WORD = {"type": "text", "text": "FIRE", "size": 0.5}


def send(server, cmd, **fields):
    reply = server.post(cmd, **fields).json()
    assert reply["ok"], reply
    return reply


def report(server, sheets, seconds):
    """The rate is taken over the last third of the time, once it has settled."""
    time.sleep(2 * seconds / 3)
    before = send(server, "stats")
    time.sleep(seconds / 3)
    now = send(server, "stats")
    rate = (now["frames"] - before["frames"]) / (now["uptime"] - before["uptime"])
    print(f"{sheets:6} {now['quality']:>8} {now['resolution']:11.2f} {now['gpu_ms']:7.1f} "
          f"{rate:6.1f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="3840x2160")
    parser.add_argument("--fps", default="60")
    parser.add_argument("--seconds", type=float, default=3, help="at each load")
    parser.add_argument("--sheets", type=int, nargs="+", default=[0, 2, 3, 4, 8, 16, 32, 96])
    given = parser.parse_args()
    print("sheets     tier  resolution  GPU ms    fps")
    with Server("--headless", "--empty", "--size", given.size, "--fps", given.fps) as server:
        send(server, "spawn", effect="blaze", shape=WORD, params={"position": [0, -0.3]})
        laid = 0
        for sheets in given.sheets:
            # Each is too faint to hide another, and has a layer of its own.
            for layer in range(laid, sheets):
                send(server, "spawn", effect="flame", name=f"sheet{layer}", duration=0,
                     shape={"type": "box", "size": [4, 2.2, 0.3]},
                     params={"intensity": 0.02, "sparks": 0, "layer": layer + 1})
            laid = sheets
            report(server, sheets, given.seconds)
        if laid:
            send(server, "remove", name="sheet*", duration=0)
        for _ in range(3):
            report(server, 0, 3 * given.seconds)


if __name__ == "__main__":
    main()
