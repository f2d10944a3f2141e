"""What `hearth check` finds beyond a show's faults: what will not show as meant, and a config's."""

import json
import shutil

from rendering import FLAME, hearth, render, write_show
from harness import HEADLESS, Server

UNASSIGNED = "\u0378"  # no font has it


def text(words, **fields):
    return {"type": "text", "text": words, **fields}


def morph(shape):
    return {"cmd": "morph", "name": "fire", "shape": shape}


def check(folder, *args, **options):
    return hearth(folder, "check", *args, **options).stdout.decode().splitlines()


def test_missing_characters_and_fonts_are_warnings(tmp_path):
    nested = {"type": "outline", "shape": text("B", font="Nonesuch")}
    show = write_show(tmp_path, FLAME | {"shape": text("Été")}, morph(text(f"A{UNASSIGNED}")),
                      {"cmd": "batch", "commands": [morph(nested)]}, morph(text(f"A{UNASSIGNED}")))
    glyph, font, summary = check(tmp_path, show)
    column = (tmp_path / show).read_text().index('{"type": "text", "text": "A') + 1
    assert glyph.startswith(f"show.json:1:{column}: cue 2: no font has {UNASSIGNED},")
    assert "cue 3: there is no font 'Nonesuch'" in font
    assert summary.startswith("show.json: no faults, but 2 warnings; 4 cues")


def test_a_warning_names_its_file_in_a_playlist_and_comes_with_faults(tmp_path):
    write_show(tmp_path, FLAME, name="one.json")
    write_show(tmp_path, FLAME | {"shape": text(f"A{UNASSIGNED}")}, {"aftr": 1}, name="two.json")
    (tmp_path / "list.json").write_text('{"playlist": ["one", "two"]}')
    fault, warning, summary = check(tmp_path, "list.json", status=1)
    assert "cue 2: a cue has no field 'aftr'" in fault
    assert "two.json:1:" in warning and f"cue 1: no font has {UNASSIGNED}," in warning
    assert summary == "list.json: 1 fault"


def test_a_font_beside_the_show_counts(tmp_path):
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", tmp_path / "brand.ttf")
    show = write_show(tmp_path, FLAME | {"shape": text("Été", font="brand.ttf")})
    assert check(tmp_path, show) == ["show.json: no faults; 1 cue, 0 GOs, 0:00.0 long"]


def test_rendering_and_loading_give_the_same_warning(tmp_path):
    cue = FLAME | {"shape": text(f"A{UNASSIGNED}")}
    result = render(tmp_path, write_show(tmp_path, cue), "--at", "0", "--out", "a.png")
    assert f"cue 1: no font has {UNASSIGNED}," in result.stderr
    with Server(*HEADLESS) as server:
        [warning] = server.post("show.load", show={"cues": [cue]}).json()["warnings"]
    assert warning["path"] == "cues[0].shape" and UNASSIGNED in warning["message"]


def logo(asset):
    return morph({"type": "image", "asset": asset})


def test_a_file_is_found_by_its_name_as_a_mac_spells_it_or_is_suggested(tmp_path):
    (tmp_path / "Gra\u0308fik").mkdir()
    for name in "Gra\u0308fik/cafe\u0301.svg", "\u00e9t\u00e9.svg", "Logo.SVG":
        (tmp_path / name).write_text('<svg viewBox="0 0 9 9"><circle r="5"/></svg>')
    write_show(tmp_path, FLAME, logo("Gr\u00e4fik/caf\u00e9.svg"), logo("e\u0301te\u0301.svg"),
               name="the\u0301a\u0302tre.json")
    (tmp_path / "list.json").write_text(json.dumps({"playlist": ["th\u00e9\u00e2tre"]}))
    assert check(tmp_path, "list.json")[0].startswith("list.json: no faults;")

    slips = "logo.svg", "logo.png", "Lgoo.SVG", "gr\u00e4fik\\caf\u00e9.svg"
    report = check(tmp_path, write_show(tmp_path, FLAME, *map(logo, slips)), status=1)
    assert [line.split("did you mean ")[-1] for line in report[:-1]] == [
        *["'Logo.SVG'?"] * 3, "'Gr\u00e4fik/caf\u00e9.svg'?"]


def test_a_picture_with_nothing_to_burn_is_a_warning(tmp_path):
    (tmp_path / "art.svg").write_text('<svg viewBox="0 0 9 9"><image href="art.png"/></svg>')
    background = {"cmd": "set", "name": "stage", "params": {"background_image": "art.svg"}}
    blank, linked, summary = check(
        tmp_path, write_show(tmp_path, FLAME, logo("art.svg"), background))
    assert "cue 2: 'art.svg' has nothing to burn: it links to 'art.png'" in blank
    assert "cue 3: 'art.svg' links to 'art.png'" in linked
    assert summary.startswith("show.json: no faults, but 2 warnings")


def test_idle_globs_and_objects_off_the_picture_are_warnings(tmp_path):
    def spawn(name, position, **fields):
        return FLAME | {"name": name, "params": {"position": position}, **fields}

    show = write_show(
        tmp_path, {"cmd": "remove", "name": "*"}, spawn("right", [3, 0]),
        spawn("placed", [0, 0], shape=text("A", position=[0, 4])),
        spawn("wide", [3, 0], shape=text("WIDE WORDS")), spawn("below", [0, -1.3]),
        spawn("flyer", [-9, 0]), {"cmd": "move", "name": "flyer", "path": [[9, 0]], "duration": 4},
        spawn("sought", [0, -5]), {"cmd": "set", "name": "fly*", "params": {"intensity": 2}},
        {"cmd": "set", "name": "torch*", "params": {"intensity": 2}},
        {"at": 9, "cmd": "set", "name": "stage", "params": {"camera_target": [0, -5]}})
    right, placed, glob, summary = check(tmp_path, show)
    assert "cue 2: 'right' is off the picture" in right
    assert "cue 3: 'placed' is off the picture" in placed
    assert "cue 10: the glob 'torch*' matches nothing" in glob
    assert summary.startswith("show.json: no faults, but 3 warnings")


def test_a_config_is_checked_with_the_shows_that_it_names(tmp_path):
    config = {"state-dir": "kept", "idle": {"show": "fireplace"}, "schedule": [
        {"at": "10:00", "show": "day"}, {"at": "14:00", "show": "day"}]}
    (tmp_path / "config.json").write_text(json.dumps(config))
    write_show(tmp_path, FLAME, name="day.json")  # the schedule would not look here
    report = check(tmp_path, "--config", "config.json", status=1)
    assert sum("no stored show named 'day'" in line for line in report) == 1

    (tmp_path / "kept/shows").mkdir(parents=True)
    shutil.move(tmp_path / "day.json", tmp_path / "kept/shows")
    report = check(tmp_path, "--config", "config.json")
    assert [line.partition(": no faults")[0] for line in report] == [
        "config.json", "day", "fireplace"]


def test_a_fault_in_a_config_has_its_place(tmp_path):
    (tmp_path / "config.json").write_text('{\n"fps": "fast"}')
    [fault] = check(tmp_path, "--config", "config.json", status=1)
    assert fault.startswith("config.json:2:8: --fps takes")
