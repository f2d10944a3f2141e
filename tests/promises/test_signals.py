"""Modulators, timecode and video shapes as version 1 stored them. `signals-1` never changes."""

import shutil
from pathlib import Path

import pytest
from harness import SMALL, Server

KICK = {"param": "height", "signal": "audio.kick", "amount": 1, "attack": 0, "release": 0.2}
CAMERA = {"type": "video", "source": "cam", "key": "difference", "mirror": True, "crop_top": 0.1}


def test_they_come_back(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "signals-1", tmp_path / "state")
    with Server("--headless", *SMALL, state_dir=folder) as server:
        state = server.post("state").json()
    objects = state["objects"]
    kick, wind = objects["a"]["modulate"]
    assert (kick, wind["signal"]["type"], wind["amount"]) == (KICK, "sine", [1, 0, 0])
    assert objects["cued"]["modulate"] == [KICK]
    assert objects["visitor"]["shape"].items() >= CAMERA.items()
    assert {each["param"]: each["signal"] for each in state["modulate"]} == {
        "exposure": "audio.low", "bloom": "door"}
    assert state["show"]["timecode"]["start"] == "01:00:00;00"
    assert (state["show"]["time"], state["show"]["length"]) == pytest.approx((65, 70.07), abs=0.001)
    assert not list(folder.glob("damaged/*"))
