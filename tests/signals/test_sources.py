"""The real program, with real GStreamer pipelines on files, FIFOs and loopback."""

import json
import os
import socket
import threading
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import numpy
import pytest
from children import free_port
from harness import HEADLESS, PATIENCE, Client, Server, eventually
from launch import failure
from media import (await_signal, await_source, ltc, make_fifo, room, tone, wav, write_clip,
                   writing)

RESTORING = [flag for flag in HEADLESS if flag != "--empty"]
WHITE_STAGE = {"ambient": "#ffffff", "exposure": 1, "bloom": 0}


def lit_columns(server):
    """The first and the last, as shares of the width."""
    lit = (numpy.asarray(server.snapshot()).max(axis=2) > 60).any(axis=0)
    return (lit.argmax() / len(lit), 1 - lit[::-1].argmax() / len(lit)) if lit.any() else None


def test_without_a_flag_gstreamer_is_never_started(server, client):
    assert "gstreamer-1.0/" not in Path(f"/proc/{server.process.pid}/maps").read_text()
    assert "sources" not in client.do("stats")
    assert client.ask({"cmd": "video.learn"})["error"]["code"] == "wrong_state"
    client.do("spawn", effect="flame", name="a", shape={"type": "video", "source": "door"})
    eventually(lambda: "--video-in door=" in str(client.do("stats")["storage"]["problems"]))
    assert client.do("state")["shapes"]["a"]["failed"]


def test_a_sound_that_is_missing_corrupt_stalled_and_unplugged_is_taken_up_again(tmp_path):
    path = tmp_path / "a 'feed' ! %20é"
    with Server(*HEADLESS, "--audio", str(path)) as server, server.connect() as client:
        client.do("modulate", name="stage", param="background", signal="audio.low", amount=1)
        await_source(client, "audio", "lost", "No such file")
        assert 'hearth_source_up{source="audio",kind="audio"} 0' in server.request(
            "GET", "/metrics").body.decode()
        path.write_bytes(numpy.random.default_rng(1).bytes(9000))
        await_source(client, "audio", "lost", "no sound that can be decoded")
        path.unlink()
        with writing(make_fifo(path), wav(tone(60, 60))) as flowing:
            await_signal(client, "audio.low", 0.8, 1)
            assert server.snapshot().getpixel((9, 9))[0] > 150
            assert client.ask({"cmd": "signal", "name": "audio.low", "value": 1})["ok"] is False
            flowing.clear()
            await_source(client, "audio", "lost", "stalled")
            assert server.snapshot().getpixel((9, 9)) == (0, 0, 0)
            flowing.set()
            await_signal(client, "audio.low", 0.8, 1)
        await_source(client, "audio", "lost", "ended")
        with writing(path, wav(tone(9000, 60))):
            await_signal(client, "audio.high", 0.8, 1)
            await_source(client, "audio", "live")
    assert server.stderr.count("No such file") == 1 and "decoded" not in server.stderr


def test_a_show_follows_the_ltc_in_a_file_and_holds_at_its_end(tmp_path):
    (tmp_path / "mix.wav").write_bytes(wav(tone(60, 2), ltc(3610, 2)))
    (tmp_path / "show.json").write_text(json.dumps({
        "timecode": {"start": "01:00:00:00", "fps": 25},
        "cues": [{"at": "01:00:11:00", "cmd": "spawn", "effect": "torch", "name": "a"},
                 {"at": "01:00:30:00", "cmd": "clear"}]}))
    (tmp_path / "config.json").write_text(json.dumps(
        {"audio": "mix.wav", "timecode": "ltc:2", "show": "show.json"}))
    with Server(*RESTORING, "--config", str(tmp_path / "config.json")) as server, \
            server.connect() as client:
        client.do("subscribe", topics=["signals"])
        heard = []
        while not heard or heard[-1]["timecode"]["lock"] != "stopped":
            heard.append(client.receive())
            assert len(heard) < 20 * PATIENCE
        locked = [event for event in heard if event["timecode"]["lock"] == "locked"]
        assert max(event["signals"]["audio.low"] for event in locked) > 0.8
        assert max(event["signals"]["audio.high"] for event in locked[len(locked) // 2:]) < 0.1
        state = server.post("state").json()
        assert state["timecode"]["code"] in ("01:00:11:24", "01:00:12:00")
        assert (state["show"]["state"], list(state["objects"])) == ("paused", ["a"])
        assert heard[-1]["sources"] == [{"name": "audio", "kind": "audio", "state": "ended"}]


def test_a_camera_on_loopback_burns_where_it_sees_and_keeps_its_secrets(tmp_path):
    port = free_port(socket.SOCK_DGRAM)
    camera = (f"cam=gst:udpsrc address=127.0.0.1 port={port} ! "
              "rawvideoparse format=rgba width=96 height=54")
    write_clip(tmp_path / "clip.mp4", [room(0.7)] * 20, "-pix_fmt", "yuv420p", "-movflags",
               "faststart")
    handler = type("Quiet", (SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
    with HTTPServer(("127.0.0.1", 0), partial(handler, directory=tmp_path)) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        site = f"http://user:hunter2@127.0.0.1:{web.server_port}"
        env = os.environ | {"LSAN_OPTIONS": "detect_leaks=0"}  # each souphttpsrc leaks 32 bytes
        with Server(*HEADLESS, "--video-in", camera, "--video-in", f"gone={site}/x?key=hunter2",
                    "--video-in", f"web={site}/clip.mp4", "--video-in",
                    f"clip={tmp_path}/clip.mp4", env=env) as server, server.connect() as client, \
                socket.socket(type=socket.SOCK_DGRAM) as sender:
            def sees(frame, columns):
                sender.sendto(frame.tobytes(), ("127.0.0.1", port))
                found = lit_columns(server)
                return found == columns or found and columns and numpy.allclose(
                    found, columns, atol=0.04)

            client.do("set", name="stage", params=WHITE_STAGE)
            client.do("spawn", effect="solid", name="a",
                      shape={"type": "video", "key": "difference"})
            eventually(lambda: sees(room(), None)
                       and client.do("stats")["sources"][0]["state"] == "live")
            eventually(lambda: sees(room(0.3), (0.24, 0.36)))
            client.do("video.learn", source="cam")
            eventually(lambda: sees(room(0.3), None))
            eventually(lambda: sees(room(0.3, 0.5), (0.44, 0.56)))
            await_source(client, "cam", "lost", "stalled")
            eventually(lambda: lit_columns(server) is None)
            for source in "web", "clip":
                client.do("morph", name="a", shape={
                    "type": "video", "source": source, "key": "dark", "mirror": source == "clip"})
                eventually(lambda: sees(room(), (0.24, 0.36) if source == "clip" else (0.64, 0.76)))

            await_source(client, "gone", "lost")
            assert "hunter2" not in json.dumps(client.do("stats"))
            client.do("guests", on=True)
            with Client(client.do("join.get")["guest"]["url"].replace("http:", "ws:")) as guest:
                assert "sources" not in guest.do("stats")
                assert guest.ask({"cmd": "signals"})["error"]["code"] == "forbidden"
            assert "Max core file size        0   " in Path(
                f"/proc/{server.process.pid}/limits").read_text()
            assert all(file.suffix in (".json", ".ini", "") and file.stat().st_size < 9000
                       for file in server.state_dir.rglob("*") if file.is_file())
        web.shutdown()
    assert "hunter2" not in server.stderr + server.stdout


def test_failed_tries_leak_nothing_and_it_stops_though_a_source_will_not(tmp_path):
    stuck = f"a=gst:filesrc location={make_fifo(tmp_path / 'fifo')} ! decodebin"
    env = os.environ | {"PULSE_SERVER": f"unix:{tmp_path}/none"}
    with Server(*HEADLESS, "--audio", "pulse:none", "--video-in", stuck, "--video-in",
                "b=gst:nothingsrc", "--video-in", "c=/dev/null", env=env) as server, \
            server.connect() as client:
        def fewest_files():
            return min(time.sleep(0.1) or server.descriptors() for _ in range(12))

        for name, words in [("audio", "PulseAudio"), ("b", "nothingsrc"), ("c", "v4l2")]:
            await_source(client, name, "lost", words)
        assert fewest_files() >= fewest_files()


def test_modulators_are_in_presets_scenes_recordings_and_a_restart(tmp_path):
    drive = {"param": "height", "signal": "door", "amount": 1, "attack": 0.1, "release": 0}
    sway = {"param": "wind", "signal": {"type": "sine", "rate": 0.01}, "amount": [1, 0]}
    show = {"cues": [{"cmd": "spawn", "effect": "torch", "name": "cued", "modulate": [drive]},
                     {"cmd": "modulate", "name": "stage", **drive, "param": "bloom"},
                     {"cmd": "modulate", "name": "stage", **drive, "param": "shimmer"},
                     {"at": 900}]}

    def driven(client):
        state = client.do("state")
        return {name: [each["param"] for each in owner.get("modulate", [])]
                for name, owner in {**state["objects"], "stage": state}.items()}

    with Server(*HEADLESS, state_dir=tmp_path) as server, server.connect() as client:
        client.do("spawn", effect="torch", name="a", modulate=[drive, sway])
        client.do("modulate", name="stage", **sway)
        client.do("preset.save", name="mine", **{"from": "a"})
        client.do("spawn", effect="torch", name="b", preset="mine",
                  modulate=[{"param": "wind", "signal": None}])
        wanted = driven(client)
        assert wanted == {"a": ["height", "wind"], "b": ["height"], "stage": ["wind"]}
        assert client.do("state")["objects"]["b"]["modulate"] == [drive]
        client.do("scene.save", name="look")
        client.do("show.record", on=True)
        client.do("show.record", on=False, name="take")
        for again in {"cmd": "show.play"}, {"cmd": "scene.load"}:
            client.do("clear")
            client.do("modulate", name="stage", signal=None)
            client.do(again["cmd"], name="take" if again["cmd"] == "show.play" else "look")
            assert driven(client) == wanted
            client.do("show.stop")
        client.do("show.load", show=show, play=True)
        client.do("modulate", name="cued", param="height", signal=None)
        client.do("modulate", name="cued", **sway)
        client.do("modulate", name="stage", param="bloom", signal=None)
        wanted |= {"cued": ["wind"], "stage": ["wind", "shimmer"]}
        phase = client.do("state")["modulate"][0]["signal"]["phase"]
    with Server(*RESTORING, state_dir=tmp_path) as server, server.connect() as client:
        assert driven(client) == wanted
        assert phase < client.do("state")["modulate"][0]["signal"]["phase"] < phase + 0.5


@pytest.mark.parametrize("flags, words", [
    (["--timecode", "ltc"], "needs --audio"),
    (["--audio", "default", "--timecode", "ltc:0"], "from 1 to 64"),
    (["--audio", ""], "cannot be empty"),
    (["--video-in", "/dev/video0"], "cam=/dev/video0"),
    (["--video-in", "rtsp://me:hunter2@127.0.0.1/a?b=c"], "got 'rtsp://127.0.0.1/a'"),
    (["--video-in", "a=x", "--video-in", "a=y"], "twice"),
])
def test_a_wrong_flag_is_explained(flags, words):
    assert words in failure(*flags, status=2)
