"""The saved scene, through the real program and real kills."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import pytest
from harness import HEADLESS, PATIENCE, SMALL, Server, program

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'
LOOP = {"version": 1, "loop": True, "cues": [
    {"cmd": "spawn", "effect": "flame", "name": "cued", "replace": True},
    {"after": 0.05, "cmd": "set", "name": "stage", "params": {"bloom": 2}}]}


@pytest.fixture
def start(tmp_path):
    return lambda *flags: Server("--headless", *SMALL, *flags, state_dir=tmp_path)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)


def await_saved(client):
    until(lambda: client.do("stats")["storage"]["saved"])


def scene_of(client):
    state = client.do("state")
    return state["objects"], state["stage"], state["blackout"]


def test_every_preset_and_the_blackout_survive_a_kill(start, tmp_path):
    with start() as server, server.connect() as client:
        assert client.do("state")["show"]["demo"]
        assert not (tmp_path / "scene.json").exists()
        client.do("blackout", on=True, duration=600)
        for row, preset in enumerate(client.do("preset.list")["presets"]):
            client.do("spawn", effect=preset["effect"], preset=preset["name"],
                      params={"position": [99, 99 - 4 * row]})  # apart, so that nothing catches
        assert server.request("PUT", "/assets/dot.svg", SVG).status == 200
        client.do("set", name="stage", params={"background": "#808080",
                                               "background_image": "dot.svg"})
        client.do("spawn", effect="flame", name="logo", shape={"type": "image", "asset": "dot.svg"})
        client.do("steer", name="logo", point=[1, 0.5])
        await_saved(client)
        before = scene_of(client)

        second = subprocess.run([program("hearth"), *HEADLESS, "--bind", "127.0.0.1", "--port", "0",
                                 "--state-dir", tmp_path],
                                capture_output=True, text=True, timeout=PATIENCE)
        assert second.returncode == 1 and "another hearth is using it" in second.stderr
        server.kill()

    with start() as server, server.connect() as client:
        assert server.snapshot().getextrema() == ((0, 0),) * 3
        assert scene_of(client) == before and client.do("state")["show"] is None
        client.do("blackout", on=False)
        assert server.snapshot().getextrema() != ((0, 0),) * 3


def test_flags_take_precedence_and_the_demo_is_not_the_users(start, tmp_path):
    saved = tmp_path / "scene.json"
    with start() as server:
        server.post("set", name="stage", params={"exposure": 1})
    assert json.loads(saved.read_text())["objects"] == {}
    with start() as server, server.connect() as client:
        state = client.do("state")
        assert state["show"]["demo"] and state["stage"]["exposure"] == 1
        client.do("spawn", effect="smoke", name="mine")
        client.do("blackout", on=True)

    text = saved.read_text()
    with start("--empty") as server:
        state = server.post("state").json()
        assert (state["objects"], state["blackout"]) == ({}, False)
    assert saved.read_text() == text

    (tmp_path / "loop.json").write_text(json.dumps(LOOP))
    with start("--show", str(tmp_path / "loop.json")) as server:
        state = server.post("state").json()
        assert "mine" not in state["objects"] and state["show"] and state["blackout"]


def test_a_show_goes_on_where_it_was_and_a_loop_writes_nothing(start, tmp_path):
    with start("--empty") as server, server.connect() as client:
        client.do("spawn", effect="smoke", name="mine")
        client.do("show.load", show=LOOP, play=True)
        await_saved(client)
        written = (tmp_path / "scene.json").read_text()
        lap = client.do("state")["show"]["lap"] + 30
        until(lambda: client.do("state")["show"]["lap"] > lap)
        assert (tmp_path / "scene.json").read_text() == written
        server.kill()
    with start() as server, server.connect() as client:
        state = client.do("state")
        assert state["show"]["state"] == "playing" and state["show"]["lap"] > lap
        assert set(state["objects"]) == {"mine", "cued"}


def test_a_full_disk_is_reported_and_the_fire_burns_on(start, tmp_path):
    def limit_files(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with start("--empty") as server, server.connect() as client:
        client.do("spawn", effect="flame", name="a")
        client.do("preset.save", name="kept", **{"from": "a"})
        await_saved(client)
        files = {path: path.read_bytes() for path in tmp_path.rglob("*.json")}

        limit_files(2000)
        client.do("batch", commands=[{"cmd": "spawn", "effect": "flame"}] * 9)
        for response in (server.post("preset.save", name="kept", help="x" * 3000, **{"from": "a"}),
                         server.request("PUT", "/assets/a.svg", SVG.ljust(1 << 20))):
            assert (response.status, response.json()["error"]["code"]) == (507, "storage_full")
        until(lambda: client.do("stats")["storage"]["problems"])
        storage = client.do("stats")["storage"]
        assert not storage["saved"] and "the disk is full" in storage["problems"][0]
        assert server.snapshot().getextrema() != ((0, 0),) * 3
        assert {path: path.read_bytes() for path in tmp_path.rglob("*.json")} == files

        limit_files(resource.RLIM_INFINITY)
        await_saved(client)
        assert len(json.loads((tmp_path / "scene.json").read_text())["objects"]) == 10
    assert server.stderr.count("the scene is not saved: the disk is full") == 1


def test_a_few_kills_during_saves():
    script = Path(__file__).parents[1] / "bench" / "kills.py"
    subprocess.run([sys.executable, "-B", script, "--kills", "3"], check=True, timeout=5 * PATIENCE)
