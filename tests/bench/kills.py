"""Kills hearth at random moments while it saves, and checks that nothing acknowledged is lost.

HEARTH_BUILD=build-test /usr/bin/python3 tests/bench/kills.py [--kills N] [--seed N]
"""

import argparse
import http.client
import json
import random
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from harness import SMALL, Server  # noqa: E402
from soak import ALL_ON  # noqa: E402

OBJECTS = 200
NAMES = ["one", "deux é", "三"]


def posted(server, cmd, **fields):
    response = server.post(cmd, **fields)
    assert response.status == 200, response.body
    return response.json()


def put(server, path, body):
    response = server.request("PUT", path, body)
    assert response.status == 200, response.body


def svg(number):
    return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/>'
            f'<!--|{number}|{"x" * 300000}--></svg>').encode()


def read_asset(server, name):
    body = server.request("GET", f"/assets/{NAMES.index(name)}.svg").body
    number = int(body.split(b"|")[1])
    assert body == svg(number), "an asset is torn"
    return number


def flame(number):
    return {"effect": "flame", "params": {"seed": number}}


# For each kind of file: how to store a number under a name, and how to read it back.
KINDS = {
    "preset": (
        lambda server, name, number: posted(server, "preset.save", name=name, preset=flame(number)),
        lambda server, name: posted(server, "preset.get", name=name)["preset"]["params"]["seed"]),
    "scene": (
        lambda server, name, number: posted(
            server, "scene.save", name=name, scene={"objects": {"a": flame(number)}}),
        lambda server, name: posted(
            server, "scene.get", name=name)["scene"]["objects"]["a"]["params"]["seed"]),
    "show": (
        lambda server, name, number: posted(
            server, "show.save", name=name,
            show={"version": 1, "seed": number, "cues": [{"cmd": "clear"}]}),
        lambda server, name: posted(server, "show.get", name=name)["show"]["seed"]),
    "asset": (
        lambda server, name, number: put(server, f"/assets/{NAMES.index(name)}.svg", svg(number)),
        read_asset),
}


def is_dark(number):
    return number // 100 % 2 == 1


class Ledger:
    """What was sent and what was acknowledged. Every number is greater than the last."""

    def __init__(self):
        self.sent = {}
        self.acknowledged = {}
        self.writes = 0
        self.changes = []  # of the live scene: when each was acknowledged, and its number
        self.scene_sent = 0
        self.scene_saved = 0
        self.longest_loss = 0.0

    def store(self, server, kind, name):
        number = self.sent[kind, name] = self.sent.get((kind, name), 0) + 1
        KINDS[kind][0](server, name, number)
        self.acknowledged[kind, name] = number
        self.writes += 1

    def change_scene(self, server):
        self.scene_sent += 1
        posted(server, "batch", commands=[
            {"cmd": "set", "name": "*", "params": {"seed": self.scene_sent}},
            {"cmd": "blackout", "on": is_dark(self.scene_sent)}])
        self.changes.append((time.monotonic(), self.scene_sent))
        if posted(server, "stats")["storage"]["saved"]:
            self.scene_saved = self.scene_sent

    def check(self, server, killed_at):
        assert posted(server, "stats")["storage"]["problems"] == []
        for (kind, name), number in self.acknowledged.items():
            found = KINDS[kind][1](server, name)
            assert number <= found <= self.sent[kind, name], f"{kind} {name}: {found}, not {number}"
        state = posted(server, "state")
        seeds = [each["params"]["seed"] for each in state["objects"].values()]
        assert len(seeds) == OBJECTS and len(set(seeds)) == 1, "the scene is torn"
        assert self.scene_saved <= seeds[0] <= self.scene_sent, "a saved scene is lost"
        # The blackout has a file of its own, so it may be later than the scene, but never earlier.
        assert state["blackout"] in {is_dark(n) for n in range(seeds[0], self.scene_sent + 1)}
        self.scene_saved = seeds[0]
        lost = [killed_at - at for at, number in self.changes if number > seeds[0]]
        self.longest_loss = max([self.longest_loss, *lost])
        self.changes = []


def hammer(server, ledger, chance):
    """Writes without a pause until the kill, and returns when that was."""
    faults = []

    def repeat(step):
        try:
            while True:
                step()
        except (OSError, http.client.HTTPException):
            pass
        except Exception as fault:
            faults.append(fault)

    steps = [lambda kind=kind: ledger.store(server, kind, chance.choice(NAMES)) for kind in KINDS]
    threads = [threading.Thread(target=repeat, args=[step])
               for step in [*steps, lambda: ledger.change_scene(server)]]
    delay = chance.uniform(0, 1.3) * chance.choice([0.05, 1])
    for thread in threads:
        thread.start()
    time.sleep(delay)
    killed_at = time.monotonic()
    server.kill()
    for thread in threads:
        thread.join()
    assert not faults, faults
    return killed_at


def run(kills, seed):
    chance = random.Random(seed)
    ledger = Ledger()
    killed_at = 0.0
    mid_write = 0
    with tempfile.TemporaryDirectory() as scratch:
        def start(*flags):
            return Server("--headless", *SMALL, "--fps", "1", "--config", ALL_ON, *flags,
                          state_dir=Path(scratch))

        with start("--empty") as server:
            posted(server, "batch", commands=[
                {"cmd": "spawn", "effect": "flame", "params": {"position": [99, 99]}}] * OBJECTS)
        for done in range(kills):
            with start() as server:
                ledger.check(server, killed_at)
                print(f"{done} kills checked", file=sys.stderr, flush=True)
                killed_at = hammer(server, ledger, chance)
            mid_write += any(Path(scratch).glob("drafts/*"))
        with start() as server:
            ledger.check(server, killed_at)
    return {"kills": kills, "kills_during_a_write": mid_write, "files_acknowledged": ledger.writes,
            "oldest_unsaved_scene_change_s": round(ledger.longest_loss, 3)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print("Nothing acknowledged was lost:", json.dumps(run(options.kills, options.seed)))
