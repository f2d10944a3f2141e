"""OBS takes the fire as docs/recipes.md says: with alpha from a FIFO, and by SRT."""

import base64
import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from children import Child
from harness import Client, Server, eventually
from launch import environment, xvfb
from still import BLUE, HEIGHT, SIZE, WHITE, WIDTH, difference, over, pixels, render, write_show

IDENTIFY, REQUEST = 1, 6  # obs-websocket's op codes
FPS = 30
# The blending method, "sRGB Off", is the one setting that obs-websocket cannot reach.
SCENES = {"name": "Untitled", "current_scene": "stage", "sources": [
    {"id": "color_source", "versioned_id": "color_source_v3", "name": "colour"},
    {"id": "ffmpeg_source", "name": "fire"},
    {"id": "scene", "name": "stage", "settings": {"items": [
        {"name": name, "visible": True, "scale": {"x": 1, "y": 1}, "blend_method": "srgb_off"}
        for name in ("colour", "fire")]}},
]}
SETTINGS = {
    "global.ini": "[General]\nFirstRun=true\n"
                  "[OBSWebSocket]\nFirstLoad=false\nServerEnabled=true\nAuthRequired=false\n",
    "basic/profiles/Untitled/basic.ini": f"[Video]\nBaseCX={WIDTH}\nBaseCY={HEIGHT}\n",
    "basic/scenes/Untitled.json": json.dumps(SCENES),
}


def connect():
    with suppress(OSError):
        return Client("ws://127.0.0.1:4455")


@pytest.fixture(scope="module")
def obs(tmp_path_factory):
    home = tmp_path_factory.mktemp("obs")
    for name, text in SETTINGS.items():
        (home / "obs-studio" / name).parent.mkdir(parents=True, exist_ok=True)
        (home / "obs-studio" / name).write_text(text)
    with xvfb(800, 600) as (display, _), Child(
            ["obs", "--disable-missing-files-check"], stdout=subprocess.DEVNULL,
            env=environment(DISPLAY=display, XDG_CONFIG_HOME=str(home))) as process:
        with eventually(connect, "OBS listens") as client:
            client.ask({"op": IDENTIFY, "d": {"rpcVersion": 1, "eventSubscriptions": 0}})

            def ask(kind, **data):
                reply = client.ask({"op": REQUEST, "d": {"requestType": kind, "requestId": "1",
                                                         "requestData": data}})["d"]
                assert reply["requestStatus"]["result"], json.dumps(reply)
                return reply.get("responseData")

            eventually(lambda: ask("GetInputList")["inputs"], "OBS has loaded its scene")
            yield ask
        process.kill()


def play(obs, **settings):
    obs("SetInputSettings", inputName="fire", overlay=False,
        inputSettings={"is_local_file": False, "buffering_mb": 0, **settings})


def look(obs, name):
    url = obs("GetSourceScreenshot", sourceName="stage", imageFormat="png")["imageData"]
    png = base64.b64decode(url.partition(",")[2])
    Path(os.environ["PICTURES"], f"obs-{name}.png").write_bytes(png)
    return pixels(png)[..., :3]


def test_obs_has_alpha_from_a_fifo_and_true_colours_by_srt(obs, tmp_path):
    show, fifo = write_show(tmp_path), tmp_path / "fire"
    os.mkfifo(fifo)
    cutout, picture = render(show, "--alpha"), render(show)[..., :3]
    with Server("--headless", *SIZE, f"--fps={FPS}", "--show", show, f"--video-out=raw:{fifo}",
                "--video-out=srt://127.0.0.1:9710?mode=listener"):
        play(obs, input=str(fifo), input_format="rawvideo",
             ffmpeg_options=f"pixel_format=rgba video_size={WIDTH}x{HEIGHT} framerate={FPS}")
        for color in WHITE, BLUE:
            abgr = int("ff" + bytes.fromhex(color[2:])[::-1].hex(), 16)
            obs("SetInputSettings", inputName="colour", inputSettings={"color": abgr})
            eventually(lambda: difference(look(obs, color), over(cutout, color))[1] <= 2, period=1)
        play(obs, input="srt://127.0.0.1:9710", input_format="mpegts")
        eventually(lambda: difference(look(obs, "srt"), picture)[0] < 2, period=1)
