"""TUIO over UDP, packed by hand and by liblo's `oscsend`."""

import json
import socket
import struct
import subprocess
import time

import pytest
from harness import PATIENCE, Server
from stagehand import QUIET, bundle, padded, problems, until


def message(address, *arguments):
    tags = "".join({str: "s", int: "i", float: "f"}[type(one)] for one in arguments)
    return padded(address) + padded("," + tags) + b"".join(
        padded(one) if tag == "s" else struct.pack(">" + tag, one)
        for tag, one in zip(tags, arguments))


class Tracker:
    def __init__(self, server, client):
        self.client = client
        self.port = server.post("venue").json()["tuio"]["port"]
        self.frame = 0

    def send(self, packet, source="127.0.0.1"):
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.bind((source, 0))
            sender.sendto(packet, ("127.0.0.1", self.port))

    def tell(self, profile, places, **options):
        """One frame of `places` by session ID, in bundles of at most six."""
        address, rest = f"/tuio/{profile}", [0.0] * (3 if profile == "2Dcur" else 9)
        sets = [message(address, "set", id, *place, *rest) for id, place in places.items()]
        self.frame += 1
        for start in range(0, len(sets) or 1, 6):
            self.send(bundle(0, message(address, "source", "wall@test"),
                             message(address, "alive", *places), *sets[start:start + 6],
                             message(address, "fseq", self.frame)), **options)

    def touches(self):
        return self.client.do("venue")["tuio"]["touches"]

    def pulls(self):
        """Where each object that is held is pulled to, as a recording tells it."""
        self.client.do("show.record", on=True)
        time.sleep(0.05)
        cues = self.client.do("show.record", on=False)["show"]["cues"]
        return {step["name"]: step["point"][:2] for cue in cues
                for step in cue.get("commands", [cue])
                if step.get("cmd") == "steer" and step.get("point")}


@pytest.fixture(scope="module")
def viewport(tmp_path_factory):
    """The right quarter of a wall that is four times as wide as it is high."""
    config = tmp_path_factory.mktemp("tuio") / "config.json"
    config.write_text(json.dumps({"version": 1, "tuio-port": 0, "osc-allow": ["127.0.0.1"]}))
    with Server("--headless", "--empty", "--quality", "low", "--fps", "1", "--wall", "360x90",
                "--viewport", "90x90+270+0", "--config", str(config)) as server:
        yield server


@pytest.fixture
def tracker(viewport):
    with viewport.connect() as client:
        tracker = Tracker(viewport, client)
        yield tracker
        for profile in "2Dcur", "2Dblb":
            tracker.send(bundle(0, *(message(f"/tuio/{profile}", *words) for words in [
                ("source", "wall@test"), ("alive",), ("fseq", 0)])))
        client.do("clear", duration=0)
        client.do("set", name="stage", params={"camera_zoom": 1, "camera_target": [0, 0]})


def test_twenty_touches_each_pull_their_own_object_and_lift_in_silence(tracker):
    places = {i: (0.05 + i % 10 / 10, 0.2 + i // 10 * 0.6) for i in range(20)}
    points = {f"f{i}": [(2 * x - 1) * 4, 1 - 2 * y] for i, (x, y) in places.items()}
    for name, (x, y) in points.items():
        tracker.client.do("spawn", effect="flame", name=name,
                          params={"position": [x + 0.1, y - 0.1], "intensity": 0})

    def tell():
        tracker.tell("2Dcur", dict(list(places.items())[:13]))
        tracker.tell("2Dblb", dict(list(places.items())[10:]))

    expected = {name: pytest.approx(point, abs=0.02) for name, point in points.items()}
    until(lambda: tracker.pulls() == expected, tell)
    began = time.monotonic()
    tell()
    assert tracker.client.do("venue")["tuio"]["trackers"] == [
        {"from": "127.0.0.1", "source": "wall@test", "touches": 20}]
    until(lambda: not tracker.touches())
    assert time.monotonic() - began >= 2
    until(lambda: not tracker.pulls())


def test_a_touch_goes_through_the_camera_and_lifts_with_its_finger(tracker):
    tracker.client.do("spawn", effect="flame", name="a", params={"intensity": 0})
    tracker.client.do("set", name="stage", params={"camera_zoom": 2, "camera_target": [1, 0]})
    until(lambda: list(tracker.pulls().values()) == [pytest.approx([2, 0.25])],
          lambda: tracker.tell("2Dcur", {1: (0.75, 0.25)}))
    until(lambda: not tracker.pulls(), lambda: tracker.tell("2Dcur", {}))


def test_it_follows_osc_allow_and_bind_and_opens_no_osc(tracker):
    tracker.tell("2Dcur", {1: (0.5, 0.5)}, source="127.0.0.2")
    until(lambda: "127.0.0.2 is ignored; to let it in, add it to --osc-allow"
          in problems(tracker.client, "tuio"))
    assert tracker.touches() == [] and "osc" not in tracker.client.do("venue")
    listed = subprocess.run(["ss", "-Huan", f"sport = :{tracker.port}"], capture_output=True,
                            text=True, check=True, timeout=PATIENCE).stdout
    assert f"127.0.0.1:{tracker.port}" in listed


def test_messages_may_come_one_by_one_to_a_picture_of_its_own_aspect():
    with Server(*QUIET, "--tuio-port", "0") as server, server.connect() as client:
        tracker = Tracker(server, client)
        client.do("spawn", effect="flame", name="a", params={"intensity": 0})

        def tell():
            for words in "si alive 4", "sifffff set 4 1 1 0 0 0", "si fseq -1":
                subprocess.run(["oscsend", "127.0.0.1", str(tracker.port), "/tuio/2Dcur",
                                *words.split()], check=True, timeout=PATIENCE)

        until(lambda: list(tracker.pulls().values()) == [pytest.approx([16 / 9, -1])], tell)
        assert problems(client, "tuio") == ""


def test_a_resting_touch_lets_the_idle_show_start_and_a_moving_one_ends_it(tmp_path):
    config = tmp_path / "config.json"
    config.write_text(json.dumps({"version": 1, "idle": {"show": "fireplace", "after": 3}}))
    with Server(*QUIET, "--tuio-port", "0", "--config", str(config)) as server:
        tracker = Tracker(server, None)

        def idling():
            return server.post("schedule.get").json()["idle"]["playing"]

        until(idling, lambda: tracker.tell("2Dcur", {1: (0.5, 0.5)}))
        until(lambda: not idling(), lambda: tracker.tell("2Dcur", {1: (0.6, 0.5)}))
