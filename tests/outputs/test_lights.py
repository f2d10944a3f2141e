"""`probe`, and lights by sACN, Art-Net, OSC and MQTT on loopback."""

import codecs
import json
import os
import struct
import subprocess
import time
from contextlib import ExitStack

import numpy
import pytest
from harness import PATIENCE, Server, eventually, program
from launch import failure
from node import Node
from stagehand import Listener, Mosquitto, padded, problems
from still import HEIGHT, SIZE, WIDTH, pixels

EDGE = (WIDTH - 1) / HEIGHT  # the middle of the last pixel
ROW = 55
ROW_Y = 1 - (2 * ROW + 1) / HEIGHT
LIGHTS = [
    {"name": "near", "universe": 1, "channel": 1, "layout": "rgb", "at": [0.6, -0.2],
     "radius": 0.4},
    {"name": "far", "universe": 1, "channel": 4, "layout": "rgb", "at": [-1.5, 0.8]},
    {"name": "ember", "universe": 1, "channel": 7, "layout": "dimmer", "at": [9, 0], "floor": 0.4},
    {"name": "strip", "universe": 300, "channel": 301, "layout": "grb", "from": [-EDGE, ROW_Y],
     "to": [EDGE, ROW_Y], "count": WIDTH},
]
STILL_FIRE = {"effect": "flame", "name": "fire", "duration": 0,
              "params": {"speed": 0, "position": [0.6, -0.4]}}


def write_lights(folder, lights=LIGHTS):
    """As Notepad would save it."""
    path = folder / "lamps é.json"
    text = json.dumps({"version": 1, "lights": lights}, indent=1).replace("\n", "\r\n")
    path.write_bytes(codecs.BOM_UTF8 + text.encode())
    return str(path)


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with ExitStack() as stack:
        sacn, artnet, osc = (stack.enter_context(Node()) for _ in range(3))
        broker = stack.enter_context(Mosquitto())
        broker.start()
        server = stack.enter_context(Server(
            "--headless", "--empty", *SIZE, "--fps", "15", "--lights",
            write_lights(tmp_path_factory.mktemp("lights")), "--sacn-out", sacn.address,
            "--artnet-out", artnet.address, "--osc-out", osc.address, "--mqtt",
            broker.url, "--mqtt-name", "hall", "--mqtt-lights"))
        client = stack.enter_context(server.connect())
        client.do("spawn", **STILL_FIRE)
        client.sacn, client.artnet, client.osc, client.broker = sacn, artnet, osc, broker
        client.server = server
        client.picture = pixels(server.request("GET", "/snapshot.png").body)
        client.near = [round(255 * part) for part in
                       client.do("probe", points=[[0.6, -0.2]], radius=0.4)["colors"][0]]
        yield client


def light_round(picture, x, y, radius):
    """The documented measure, worked out from every pixel."""
    linear = (picture / 255) ** 2.2
    rows, columns = (numpy.indices(picture.shape[:2]) + 0.5) * 2 / HEIGHT
    away = (columns - WIDTH / HEIGHT - x) ** 2 + (1 - rows - y) ** 2
    weight = numpy.maximum(1 - away / radius ** 2, 0)[..., None]
    return ((linear * weight).sum(axis=(0, 1)) / max(weight.sum(), 1e-9)) ** (1 / 2.2)


@pytest.mark.parametrize("radius", [0.03, 0.1, 0.5, 3])
def test_probe_gives_the_mean_light_round_each_point(rig, radius):
    random = numpy.random.default_rng(18)
    points = [[0.6, -0.3], [0.6, -1.2], [30, 0], *random.uniform(-1, 1, (60, 2)).tolist()]
    expected = numpy.array([light_round(rig.picture, *point, radius) for point in points])
    assert expected[0, 0] > 0.1
    assert abs(rig.do("probe", points=points, radius=radius)["colors"] - expected).max() < 0.005


def test_probe_refuses_what_is_no_list_of_points(rig):
    assert rig.do("probe", points=[])["colors"] == []
    assert rig.ask({"cmd": "probe", "points": [0, 0]})["error"]["path"] == "points[0]"
    assert rig.ask({"cmd": "probe", "points": [[0, 0]] * 1025})["error"]["code"] == "limit"


def test_a_viewport_probes_its_own_part_of_the_wall(rig):
    with Server("--headless", "--empty", "--quality", "low", "--fps", "5", "--wall",
                f"{WIDTH}x{HEIGHT}", "--viewport", "70x60+90+30") as part:
        part.post("spawn", **STILL_FIRE)
        inside, outside = part.post("probe", points=[[0.6, -0.3], [0, 0]]).json()["colors"]
    assert inside == pytest.approx(light_round(rig.picture, 0.6, -0.3, 0.1), abs=0.02)
    assert outside == [0, 0, 0]


@pytest.mark.parametrize("protocol", ["sacn", "artnet"])
def test_a_lamp_has_what_probe_gives_and_a_strip_shows_the_fire(rig, protocol):
    node = getattr(rig, protocol)
    assert rig.near[0] > rig.near[1] > rig.near[2] > 9
    assert node.until(1, lambda now: now[0]) == [*rig.near, 0, 0, 0, 102] + [0] * 505
    first, second = next(node.levels(300)), next(node.levels(301))
    assert not any(first[:300] + first[510:] + second[270:])
    strip = numpy.reshape(first[300:510] + second[:270], (WIDTH, 3))[:, [1, 0, 2]]
    assert strip.max() > 200 and (strip == rig.picture[ROW]).all()


def test_the_master_and_the_blackout_reach_every_lamp(rig):
    rig.do("master", level=0.5, duration=0)
    half = rig.sacn.until(1, lambda now: now[6] == 51)
    assert half[:3] == pytest.approx([part / 2 for part in rig.near], abs=1.5)
    rig.do("blackout", on=True, duration=0)
    assert rig.do("lights.identify", name="far", duration=60)["blackout"]
    rig.artnet.until(1, lambda now: not any(now))
    levels = rig.artnet.levels(1)
    assert not any(any(next(levels)) for _ in range(8))
    assert rig.do("probe", points=[[0.6, -0.3]])["colors"] == [[0, 0, 0]]
    rig.do("master", level=1, duration=0)
    rig.do("blackout", on=False, duration=0)
    rig.sacn.until(1, lambda now: now[:6] == [*rig.near, 255, 255, 255])
    rig.sacn.until(1, lambda now: now[:6] == [*rig.near, 0, 0, 0])
    rig.do("lights.identify", name="far", duration=0)
    assert rig.ask({"cmd": "lights.identify", "name": "nobody"})["error"]["code"] == "not_found"


def test_the_list_says_where_each_lies(rig):
    near, _, ember, strip = rig.do("lights")["lights"]
    assert near == {"name": "near", "layout": "rgb", "bits": 8, "universe": 1, "channel": 1,
                    "last": {"universe": 1, "channel": 3}, "from": [0.6, -0.2], "to": [0.6, -0.2],
                    "columns": 1, "rows": 1, "radius": 0.4, "outside": False}
    assert ember["outside"] and strip["last"] == {"universe": 301, "channel": 270}
    outputs = rig.do("venue")["lights"]["outputs"]
    assert [(each["protocol"], each["sent"] > 0) for each in outputs] == [
        ("sacn", True), ("artnet", True), ("osc", True)]
    assert problems(rig, "lights") == ""


def test_the_levels_go_out_by_osc_and_mqtt(rig):
    strip = rig.picture[ROW][:, [1, 0, 2]].flatten().tolist()
    expected = {
        padded("/lights/near") + padded(",fff") + struct.pack(">3f", *numpy.divide(rig.near, 255)),
        padded("/lights/far") + padded(",fff") + bytes(12),
        padded("/lights/ember") + padded(",f") + struct.pack(">f", 0.4),
        padded("/lights/strip") + padded(",b") + struct.pack(">i", len(strip)) + bytes(strip)}
    list(rig.osc.waiting())
    eventually(lambda: expected.discard(rig.osc.next()) or not expected, period=0)
    with Listener(rig.broker, "hearth/hall/lights/near") as listener:
        assert listener.receive() == rig.near
    with Listener(rig.broker, "hearth/hall/lights/strip") as listener:
        assert listener.receive() == strip


def test_a_lamp_flickers_with_the_very_frames_of_the_video(tmp_path):
    with Node() as node, Server(
            "--headless", "--empty", *SIZE, "--fps", "10", "--artnet-out", node.address,
            "--lights", write_lights(tmp_path, LIGHTS[:1]),
            "--video-out", f"opaque:raw:{tmp_path}/film") as server:
        server.post("spawn", **STILL_FIRE | {"params": {"position": [0.6, -0.4]}})
        levels = node.levels(1)
        eventually(lambda: next(levels)[0], period=0)
        lamp = numpy.array([next(levels)[:3] for _ in range(12)])
        [next(levels) for _ in range(3)]
    film = numpy.fromfile(tmp_path / "film", numpy.uint8).reshape(-1, HEIGHT, WIDTH, 4)
    frames = iter([255 * light_round(frame[..., :3], 0.6, -0.2, 0.4) for frame in film])
    frame = next(frames)
    for color in lamp:  # in order, each is that of one frame, with nothing of those before
        while abs(frame - color).max() > 0.6:
            frame = next(frames)
    assert len({tuple(color) for color in lamp}) > 5


def test_sacn_keeps_its_name_and_its_pace_and_ends_properly(tmp_path):
    cids = set()
    for fps in "100", "0.01":
        with Node() as node:
            with Server("--headless", "--empty", "--size", "16x10", "--quality", "low",
                        "--lights", write_lights(tmp_path, LIGHTS[2:3]), "--sacn-out", node.address,
                        "--sacn-priority", "150", "--fps", fps, state_dir=tmp_path / "state"):
                node.until(1, any)
                began = time.monotonic()
                list(node.waiting())
                packets = [node.next() for _ in range(30 if fps == "100" else 2)]
                assert len(packets) - 2 <= 44 * (time.monotonic() - began)
            packets += node.waiting()
        assert [packet[111] for packet in packets] == [
            (packets[0][111] + i) % 256 for i in range(len(packets))]
        assert [(packet[112], packet[132]) for packet in packets[-7:]] == [
            (0, 102), *[(0, 0)] * 3, *[(0x40, 0)] * 3]
        assert {packet[108] for packet in packets} == {150}
        cids |= {packet[22:38] for packet in packets}
    assert len(cids) == 1 and any(cids.pop())


@pytest.mark.parametrize("flags, cause", [
    (["--lights", "LIGHTS"], "together with at least one of"),
    (["--artnet-out", "node"], "give --lights together"),
    (["--lights", "nowhere.json", "--artnet-out", "node"], "nowhere.json"),
    (["--lights", "LIGHTS", "--artnet-out", "multicast"], "--artnet-out takes HOST[:PORT]"),
    (["--lights", "LIGHTS", "--artnet-out", "node:99999"], "got 'node:99999'"),
    (["--lights", "LIGHTS", "--osc-out", "node"], "--osc-out takes HOST:PORT"),
    (["--lights", "LIGHTS", "--sacn-out", "multicast"], "has universes from 1 to 63999, and"),
    (["--lights", "LIGHTS", "--artnet-out", "node", "--sacn-priority", "9"], "needs --sacn-out"),
    (["--lights", "LIGHTS", "--mqtt-lights"], "need --mqtt"),
])
def test_flags_that_make_no_sense_are_refused(tmp_path, flags, cause):
    path = write_lights(tmp_path, [LIGHTS[0] | {"universe": 0}])
    assert cause in failure(*(path if flag == "LIGHTS" else flag for flag in flags), status=2)


@pytest.mark.parametrize("how", [[], ["--lights"], ["--config"]])
def test_check_names_overlaps(tmp_path, how):
    def check(lights):
        path = write_lights(tmp_path, lights)
        config = tmp_path / "config.json"
        config.write_text(json.dumps({"lights": os.path.basename(path), "artnet-out": "node"}))
        result = subprocess.run(
            [program("hearth"), "check", *how, config if "--config" in how else path],
            capture_output=True, encoding="utf-8", timeout=PATIENCE)
        return result.returncode, result.stdout

    status, said = check(LIGHTS)
    assert status == 0 and "lamps é.json: no faults; 4 lights, 163 points, 3 universes" in said
    status, said = check([*LIGHTS, LIGHTS[0] | {"name": "twin", "channel": 3}])
    assert status == 1 and "'twin' overlaps light 'near', from channel 3 of universe 1" in said
    assert "'twin' overlaps light 'far', from channel 4" in said
