"""Times `hearth check`, loading, seeking and editing for shows of two sizes, and other clients'
replies meanwhile. The baselines are Python's JSON parser on the same file, and replies with no load
under way. HEARTH_BUILD names the build directory."""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from harness import Server, program  # noqa: E402

OBJECTS = 200


def make_show(count):
    """A cue every 0.1 s: fades, steers, morphs and respawns over 200 flames, and some globs."""
    chance = random.Random(6)

    def cue(index):
        name = f"fire{index if index < OBJECTS else chance.randrange(OBJECTS)}"
        point = [round(chance.uniform(-1, 1), 3) for _ in "xy"]
        kind = 0 if index < OBJECTS else index % 10
        if kind == 0:
            return {"cmd": "spawn", "effect": "flame", "name": name, "replace": True,
                    "params": {"position": point, "scale": 0.1}}
        if kind == 1:
            return {"cmd": "morph", "name": name, "shape": chance.choice(["torus", "box"])}
        if kind == 2:
            return {"cmd": "steer", "name": name, "point": point}
        return {"cmd": "set", "name": "fire1*" if index % 1000 == 999 else name,
                "params": {"height": round(chance.uniform(0.2, 1), 3), "position": point}}

    cues = (json.dumps({"at": index / 10, **cue(index), "duration": 2}) for index in range(count))
    return '{"version": 1, "cues": [\n' + ",\n".join(cues) + "\n]}\n"


def milliseconds(action, *args, **fields):
    start = time.perf_counter()
    action(*args, **fields)
    return (time.perf_counter() - start) * 1000


def cpu_milliseconds(command):
    """Unlike the time on the clock, this holds on a busy machine."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1000


def pings_during(server, action):
    """What `action` returns, and the time of each reply to another client meanwhile."""
    times = []
    done = threading.Event()

    def ping(client):
        while not done.wait(0.002) or not times:
            times.append(milliseconds(client.do, "ping"))

    with server.connect() as client:
        pinger = threading.Thread(target=ping, args=(client,))
        pinger.start()
        try:
            return action(), times
        finally:
            done.set()
            pinger.join()


def spread(times):
    return f"{statistics.median(times):.1f}, worst {max(times):.1f}"


def measure(server, folder, count, rounds):
    text = make_show(count)
    path = Path(folder, "bench.json")
    path.write_text(text)
    assert server.request("PUT", "/shows/bench", text).status == 200
    check = [program("hearth"), "check", "--state-dir", folder, str(path)]
    with server.connect() as client:
        loads, busy = pings_during(server, lambda: [
            milliseconds(client.do, "show.load", name="bench") for _ in range(rounds)])
        _, idle = pings_during(server, lambda: time.sleep(sum(loads) / 1000))
        chance = random.Random(7)
        seeks = [milliseconds(client.do, "show.seek", to=chance.uniform(0, count / 10))
                 for _ in range(10 * rounds)]
        client.do("show.play")
        edits = []
        for _ in range(4 * rounds):
            [cue] = client.ask({"cmd": "show.cues", "from": chance.randrange(1, count), "count": 1,
                                "whole": True})["cues"]
            edits.append(milliseconds(client.do, "cue.set", cue_id=cue["id"],
                                      cue=cue["cue_json"] | {"duration": 3}))
        client.do("show.stop", unload=True)
    print(f"{count:,} cues, {len(text) / 2**20:.1f} MiB; median in ms")
    for what, times in [
            ("json.loads (baseline)", [milliseconds(json.loads, text) for _ in range(rounds)]),
            ("hearth check, CPU", [cpu_milliseconds(check) for _ in range(rounds)]),
            ("show.load", loads), ("show.seek", seeks), ("cue.set, playing", edits),
            ("ping, idle (baseline)", idle), ("ping while loading", busy)]:
        print(f"  {what:24}{spread(times)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cues", type=int, default=100_000, help="in the larger show")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with (Server("--headless", "--empty", "--size", "160x90", "--quality", "low", "--fps", "1")
          as server, tempfile.TemporaryDirectory() as folder):
        server.snapshot()  # by when it has compiled its shaders
        for count in (options.cues // 10, options.cues):
            measure(server, folder, count, options.rounds)


if __name__ == "__main__":
    main()
