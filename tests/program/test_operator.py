"""What may not hold up, undo or crash the operator, through the real program."""

import base64
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from children import Child, read_line
from harness import HEADLESS, PATIENCE, SMALL, Server, eventually
from launch import environment, failure, stats

SLOW_SVG = ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 999 999"><filter id="f">'
            '<feGaussianBlur stdDeviation="20"/></filter>'
            + '<circle cx="500" cy="500" r="400" filter="url(#f)"/>' * 400 + "</svg>").encode()


def svg(shape, padding=0):
    return (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><!--{"x" * padding}-->'
            f'{shape}</svg>').encode()


def state(server):
    return server.post("state").json()


def is_running(pid):
    return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"


@contextmanager
def svg_held_up(server):
    """Stops the server's child that is drawing an SVG, so that it takes as long as the block."""
    def children():
        return [int(pid) for task in Path(f"/proc/{server.process.pid}/task").glob("*/children")
                for pid in task.read_text().split()
                if b"hearth-svg" in Path(f"/proc/{pid}/cmdline").read_bytes()]

    child = eventually(children)[0]
    os.kill(child, signal.SIGSTOP)
    try:
        yield
        assert is_running(child)
    finally:
        os.kill(child, signal.SIGKILL)


def send_osc(port, command):
    def padded(text):
        return text.encode() + b"\0" * (4 - len(text.encode()) % 4)

    packet = padded(command) if command[0] == "/" else (
        padded("/hearth/cmd") + padded(",s") + padded(command))
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(packet, ("127.0.0.1", port))


def test_a_slow_upload_holds_up_no_other_sender_and_no_blackout():
    with Server(*HEADLESS, "--osc-port", "0") as server, server.connect() as client:
        osc = client.do("venue")["osc"]["port"]
        client.do("spawn", effect="flame", name="title")
        client.send({"id": 1, "cmd": "asset.save", "name": "slow.svg",
                     "data": base64.b64encode(SLOW_SVG).decode()})
        with svg_held_up(server):
            send_osc(osc, json.dumps({"cmd": "morph", "name": "title",
                                      "shape": {"type": "text", "text": "Café"}}))
            send_osc(osc, json.dumps({"cmd": "show.play", "name": "title"}))
            eventually(lambda: state(server)["show"])
            assert server.request("PUT", "/assets/quick.svg", svg('<circle r="9"/>')).status == 200
            send_osc(osc, "/hearth/blackout")
            eventually(lambda: state(server)["blackout"])
            server.post("blackout", on=False)

            client.send({"id": 2, "cmd": "blackout", "on": False})
            client.send({"id": 3, "cmd": "blackout", "on": True})
            eventually(lambda: state(server)["blackout"])
        replies = [client.receive() for _ in range(3)]
        assert [reply["id"] for reply in replies] == [1, 2, 3]
        assert replies[1]["overruled"] and state(server)["blackout"]


def test_the_last_save_does_not_wait_for_an_upload(tmp_path):
    with Server(*HEADLESS, state_dir=tmp_path) as server, server.connect() as client:
        client.send({"cmd": "asset.save", "name": "slow.svg",
                     "data": base64.b64encode(SLOW_SVG).decode()})
        with svg_held_up(server):
            for name in "first", "last":
                server.post("spawn", effect="flame", name=name)
            server.process.terminate()
            saved = tmp_path / "scene.json"
            eventually(lambda: saved.exists()
                       and "last" in json.loads(saved.read_text())["objects"])
        assert server.process.wait(PATIENCE) == 0


def test_a_blackout_overtakes_its_senders_own_heavy_commands():
    with Server(*HEADLESS, "--fps", "1") as server, server.connect() as client:
        far = {"cmd": "spawn", "effect": "flame", "params": {"position": [99, 99]}}
        client.do("batch", commands=[far] * 4096)
        for seed in range(200):
            client.send({"cmd": "set", "name": "*", "params": {"seed": seed}})
        client.send({"cmd": "blackout", "on": True})
        *sets, blackout = (client.receive()["rev"] for _ in range(201))
        assert sets == sorted(sets) and blackout < sets[-1]


def test_what_was_sent_before_a_close_still_runs():
    with Server(*HEADLESS) as server:
        with server.connect() as client:
            client.send({"cmd": "describe"})
            client.send({"cmd": "scene.save", "name": "slow"})
            for _ in range(300):
                client.send({"cmd": "spawn", "effect": "flame", "params": {"position": [99, 99]}})
        eventually(lambda: stats(server)["objects"] == 300)


def test_a_blackout_is_saved_though_the_scene_is_too_large(tmp_path):
    def start():
        return Server("--headless", *SMALL, "--fps", "1", state_dir=tmp_path)

    far = {"cmd": "spawn", "effect": "flame", "params": {"position": [99, 99]}}
    with start() as server, server.connect() as client:
        client.do("batch", commands=[far] * 1200)
        eventually(lambda: stats(server)["storage"]["saved"])
        points = [[round(n / 4099 - 0.5, 6), round(n % 7 / 13, 6)] for n in range(4096)]
        client.do("morph", name="*", shape={"type": "path", "points": points})
        client.do("blackout", on=True)
        eventually((tmp_path / "master.json").exists)
        server.kill()
    with start() as server:
        restored = state(server)
        assert restored["blackout"] and len(restored["objects"]) == 1200


def test_a_logo_may_be_written_over_while_a_show_uses_it(tmp_path):
    with Server(*HEADLESS, state_dir=tmp_path) as server:
        logo = svg('<rect x="1" y="1" width="7" height="7"/>', padding=100000)
        assert server.request("PUT", "/assets/logo.svg", logo).status == 200
        assert server.post("show.load", play=True, show={"cues": [
            {"wait": "go", "cmd": "spawn", "effect": "flame",
             "shape": {"type": "image", "asset": "logo.svg"}}]}).status == 200
        (tmp_path / "assets/logo.svg").write_bytes(svg('<circle cx="4" cy="4" r="3"/>'))
        assert server.post("show.go").status == 200
        assert server.snapshot().getbbox()


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and path.parent.name != "drafts"}


def test_a_deleted_state_directory_is_made_again(tmp_path):
    folder = tmp_path / "state"
    (folder / "shows/art").mkdir(parents=True)
    for own in "shows/art/logo.svg", "cert.pem":
        (folder / own).write_text(own)
    with Server(*HEADLESS, token=None, state_dir=folder) as server:
        server.token = re.search(r"token=(\w+)", server.stdout)[1]
        with server.connect() as client:
            client.do("spawn", effect="flame", name="a")
            client.do("master", level=0.5)
            client.do("guests", on=True)
            client.do("calibration.set", mirror=True)
            client.do("preset.save", name="p", **{"from": "a"})
            client.do("scene.save", name="kept")
            client.do("scene.save", name="deleted")
            client.do("scene.delete", name="deleted")
            client.do("show.save", name="act", show={"cues": []})
        assert server.request("PUT", "/assets/logo.svg", svg('<circle r="9"/>')).status == 200
        eventually(lambda: stats(server)["storage"]["saved"])
        before = files_in(folder)
        assert len(before) == 12

        shutil.rmtree(folder)
        eventually(lambda: any("made again" in line
                               for line in stats(server)["storage"]["problems"]))
        assert files_in(folder) == before
        assert "another hearth" in failure("--headless", "--state-dir", folder)
        assert server.post("scene.save", name="later").status == 200


@pytest.mark.parametrize("cues, padding, times, code", [
    (1, 10 << 20, 256, "too_large"), (60000, 0, 2, "limit")])
def test_a_playlist_that_is_too_long_takes_the_blame(cues, padding, times, code):
    with Server(*HEADLESS, "--fps", "1") as server:
        show = {"version": 1, "comment": "x" * padding, "cues": [{"at": 1}] * cues}
        assert server.request("PUT", "/shows/long", json.dumps(show)).status == 200
        error = server.post("show.load", playlist=["long"] * times).json()["error"]
        assert (error["code"], error["path"]) == (code, "playlist")
        assert "playlist" in error["message"] and not error["message"].startswith("long")


def test_the_control_thread_touches_no_file(tmp_path):
    trace = tmp_path / "trace"
    with Server(*HEADLESS, state_dir=tmp_path / "state", env=environment()) as server:
        control = next(task.parent.name for task in Path(f"/proc/{server.process.pid}/task").glob(
            "*/comm") if task.read_text() == "control\n")
        with Child(["strace", "-p", control, "-o", trace, "-e",
                    "trace=%file,fsync,getdents64,sendto"], stderr=subprocess.PIPE) as strace:
            assert "attached" in read_line(strace.stderr)
            assert server.request("PUT", "/assets/a.svg", svg('<circle r="9"/>')).status == 200
            image = {"type": "image", "asset": "a.svg"}
            with server.connect() as client:
                client.do("spawn", effect="flame", name="a", shape=image)
                client.do("preset.save", name="p", **{"from": "a"})
                client.do("spawn", effect="flame", preset="p")
                client.do("morph", name="a", shape={"type": "text", "text": "Café"})
                client.do("set", name="stage", params={"background_image": "a.svg"})
                client.do("morph", name="a", shape=image, when=1.7e9)
                client.do("show.play", name="logo")
                client.do("blackout", on=True)
                client.do("schedule.get")
                assert server.request("GET", "/assets/a.svg").status == 200
    calls = trace.read_text().splitlines()
    assert any(call.startswith("sendto(") for call in calls)
    # The C library asks the kernel about its memory, which is no disk.
    assert [call for call in calls if not re.match(r'sendto\(|.*"/(proc|sys)/', call)] == []
