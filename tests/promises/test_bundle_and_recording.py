"""A bundle and an unfinished recording of version 1. Neither file ever changes."""

import shutil
from pathlib import Path

from harness import SMALL, Server

HERE = Path(__file__).parent


def test_a_bundle_opens_whole_and_a_recording_goes_on(tmp_path):
    shutil.copy(HERE / "recording-1.json", tmp_path / "recording.json")
    with Server("--headless", "--empty", *SMALL, state_dir=tmp_path) as server:
        assert server.post("state").json()["recording"]["time"] >= 2
        take = server.post("show.record", on=False).json()["show"]
        assert [cue["name"] for cue in take["cues"] if cue.get("cmd") == "spawn"] == ["title"]
        assert server.post("show.load", show=take).json()["warnings"] == []

        reply = server.request("PUT", "/bundles", (HERE / "bundle-1.zip").read_bytes()).json()
        assert (reply["kind"], reply["name"], reply["renamed"]) == ("show", "Soirée", {})
        server.post("show.load", name="Soirée")
        server.post("show.go", label="crest")
        assert server.post("show.cues").json()["cues"][0]["after"] == 0.5
        server.post("show.seek", to=1)
        [crest] = server.post("state").json()["objects"].values()
        assert (crest["shape"]["asset"], crest["params"]["speed"]) == ("crest.svg", 2)
        assert server.post("stats").json()["storage"]["problems"] == []
