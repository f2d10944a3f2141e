"""The shows in clients/shows, run by name from a folder that holds nothing."""

import json
import re
import shutil
from pathlib import Path

import pytest

from rendering import NARROW, frames, hearth

ROOT = Path(__file__).parents[2]
# A moment at which each is alight; the logo's is one at which only its asset burns.
MOMENTS = {"demo": 0.5, "title": 6.9, "countdown": 1.3, "logo": 6, "fireplace": 7 * 24 * 3600,
           "phoenix": 19, "facade": 17, "concert": 5}


def test_these_are_all_of_them():
    assert {path.stem for path in ROOT.glob("clients/shows/*.json")} == set(MOMENTS)


@pytest.mark.parametrize("name", MOMENTS)
def test_each_has_no_faults_and_burns(tmp_path, name):
    assert b"no faults" in hearth(tmp_path, "check", name).stdout
    (frame,) = frames(tmp_path, name, "--at", str(MOMENTS[name]), "--lead-in", "0", width=NARROW)
    assert (frame[..., 0] > 160).mean() > 0.015


def test_the_demo_loops_through_every_effect_and_leaves_the_stage_alone(tmp_path):
    assert hearth(tmp_path, "check", "demo").stdout.endswith(b" 0 GOs, 0:45.0 long, loops\n")
    cues = json.loads((ROOT / "clients/shows/demo.json").read_text())["cues"]
    effects = {path.parent.name for path in ROOT.glob("effects/*/presets.json")}
    assert {cue["effect"] for cue in cues if "effect" in cue} == effects
    assert "stage" not in {cue.get("name") for cue in cues}


def test_the_manual_s_extracts_have_no_faults(tmp_path):
    manual = (ROOT / "docs/shows.md").read_text()
    extracts = re.findall(r'```json\n(\{[^`]*"cues"[^`]*)```', manual)
    assert len(extracts) >= 4
    shutil.copy(ROOT / "clients/shows/logo.svg", tmp_path)
    for number, text in enumerate(extracts):
        (tmp_path / f"{number}.json").write_text(text)
    hearth(tmp_path, "check", *tmp_path.glob("*.json"))
