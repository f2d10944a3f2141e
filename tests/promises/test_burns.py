"""Burns that version 1 stored. Like its neighbours, `burning-1` never changes."""

import shutil
from pathlib import Path

import pytest
from harness import SMALL, Server


def test_stored_burns_come_back(tmp_path):
    state = shutil.copytree(Path(__file__).parent / "burning-1", tmp_path / "state")
    with Server("--headless", *SMALL, state_dir=state) as server:
        objects = server.post("state").json()["objects"]
        shares = {name: (each["burning"], each["burnt"])
                  for name, each in objects.items() if "burnt" in each}
        assert shares == {"fuse": (0, 1), "keg": (0, 1), "rag": (0, pytest.approx(0.5, abs=0.1)),
                          "cued": pytest.approx((0.03, 0.5), abs=0.1)}
        assert server.post("ignite", name="candle").json()["matched"] == 1
        assert server.post("join.get").json()["tools"] is True
        assert server.post("stats").json()["storage"]["problems"] == []
    assert not list(state.glob("damaged/*"))
