"""Times what spreading fire costs the control thread: with 64 solids that burn and touch, after a
seek, and to load an hour of it. The baseline is the same scene with nothing lit. The master is at
0, so nothing is drawn. HEARTH_BUILD names the build directory."""

import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from harness import Server  # noqa: E402
from shows import milliseconds, pings_during, spread  # noqa: E402

LIGHT = {"cmd": "ignite", "name": "*"}


def solid(name, preset, **params):
    return {"cmd": "spawn", "effect": "solid", "preset": preset, "name": name, "params": params,
            "replace": True}


def wall():
    """Sheets of the most nodes, edge to edge, whose fronts take a minute to cross them."""
    return [{**solid(f"s{i}", "paper", position=[i % 8 - 4, i // 8 - 4], spread=0.01, burn_time=8),
             "shape": {"type": "box", "size": [1, 1, 0.004]}} for i in range(64)]


def hour():
    """A log is laid every 30 s on five others, over a flame."""
    flame = {"cmd": "spawn", "effect": "flame", "params": {"position": [0, -0.6]}}
    logs = [{**solid(f"log{i % 6}", "wood", burn_time=90, rotation=[0, 67 * i % 360, 0],
                     position=[0, -0.4 + 0.1 * (i % 3)]), "at": 30 * i} for i in range(120)]
    return {"cues": [flame, *logs, {"at": 3600}]}


def control_seconds(server):
    for task in Path(f"/proc/{server.process.pid}/task").iterdir():
        if "control" in (task / "comm").read_text():
            return int((task / "schedstat").read_text().split()[0]) / 1e9
    raise AssertionError("there is no control thread")


def watch(server, what, seconds, action=lambda: None):
    """Pings cost that thread too, so the baseline has them as well."""
    before = control_seconds(server)
    _, pings = pings_during(server, lambda: (action(), time.sleep(seconds)))
    busy = (control_seconds(server) - before) * 1000 / seconds
    print(f"{what:28}control thread {busy:.0f} ms a second; ping {spread(pings)} ms")


def time_a_word(do, word):
    do("clear")
    spawn = {**solid("word", "paper"), "shape": {"type": "text", "text": word}}
    return milliseconds(lambda: (do("batch", commands=[spawn, LIGHT]), do("state")))


def main():
    def do(cmd, **fields):
        assert server.post(cmd, **fields).status == 200

    with Server("--headless", "--empty", "--size", "160x90", "--quality", "low",
                "--fps", "1") as server:
        do("master", level=0)
        words = [time_a_word(do, word) for word in "FIRE PHOENIX HAMLET Ashes EMBER".split()]
        print(f"{'a word, lit and in `state`':28}{spread(words)} ms")
        do("clear")
        do("show.load", show={"cues": [*wall(), {"at": 5, **LIGHT}, {"at": 90}]}, play=True)
        time.sleep(1)
        watch(server, "64 unlit (baseline)", 4)
        watch(server, "64 burning", 20)
        print(f"{'`state`':28}{milliseconds(do, 'state'):.0f} ms")
        watch(server, "after a seek", 2, lambda: do("show.seek", to=45))
        watch(server, "as the wind rises", 4,
              lambda: do("set", name="stage", params={"wind": [1, 0]}, duration=3))
        do("show.stop", unload=True)
        assert server.request("PUT", "/shows/hour", json.dumps(hour())).status == 200
        print(f"{'loading an hour':28}{milliseconds(do, 'show.load', name='hour'):.0f} ms")


if __name__ == "__main__":
    main()
