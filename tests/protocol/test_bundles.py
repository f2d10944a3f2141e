"""Bundles between two real servers, read and made by Python's zipfile."""

import io
import json
import stat
import zipfile
from pathlib import Path
from urllib.parse import quote

import pytest
from harness import HEADLESS, Server
from PIL import Image

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf").read_bytes()
NAME = "Ophélie's Act 1.5"
SHOW = """{"version": 1,   "comment": "image.png stays here", "cues": [
  {"cmd": "spawn", "effect": "solid", "shape": {"type": "image", "asset" : "image.png"}},
  {"cmd": "spawn", "effect": "flame", "preset": "mine", "disabled": true},
  {"cmd": "spawn", "effect": "flame", "shape": {"type": "text", "text": "A", "font": "a.ttf"}},
  {"cmd": "set", "name": "stage", "params": {"background_image": "back.png"}}
]}"""


def png(side):
    file = io.BytesIO()
    picture = Image.new("L", (side, side), 255)
    picture.paste(0, (2, 2, 6, 6))
    picture.save(file, "PNG")
    return file.getvalue()


def put(server, path, body, status=200):
    response = server.request("PUT", quote(path), body)
    assert response.status == status, response.body
    return response.json()


def get(server, path):
    response = server.request("GET", quote(path))
    assert response.status == 200, response.body
    return response.body


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def stored(server):
    return {kind: [entry["name"] for entry in server.post(f"{kind}.list").json()[f"{kind}s"]
                   if not entry.get("built_in")] for kind in ("asset", "preset", "scene", "show")}


def save_preset(server, name, **fields):
    assert server.post("preset.save", name=name, preset={"effect": "flame", **fields}).status == 200


@pytest.fixture(scope="module")
def home():
    with Server(*HEADLESS) as server:
        for name, content in {"image.png": png(8), "back.png": png(9), "inner.png": png(10),
                              "unused.png": png(11), "a.ttf": FONT}.items():
            put(server, f"/assets/{name}", content)
        save_preset(server, "mine", shape={"type": "image", "asset": "inner.png"})
        put(server, f"/shows/{NAME}", SHOW.encode())
        yield server


@pytest.fixture(scope="module")
def other_server():
    with Server(*HEADLESS) as server:
        yield server


@pytest.fixture
def away(other_server):
    """A server with nothing stored."""
    yield other_server
    other_server.post("show.stop", unload=True, duration=0)
    for kind, names in stored(other_server).items():
        for name in names:
            assert other_server.post(f"{kind}.delete", name=name).status == 200


def test_a_bundle_holds_what_the_show_needs_and_opens_whole(home, away):
    bundle = get(home, f"/bundles/shows/{NAME}")
    files = unzipped(bundle)
    assert sorted(files) == ["assets/a.ttf", "assets/back.png", "assets/image.png",
                             "assets/inner.png", "bundle.json", "presets/mine.json",
                             f"shows/{NAME}.json"]
    assert json.loads(files["bundle.json"]) == {"version": 1, "document": f"shows/{NAME}.json"}
    for _ in "once", "again":
        assert put(away, "/bundles", bundle) == {
            "ok": True, "name": NAME, "kind": "show", "renamed": {}, "warnings": []}
    assert get(away, f"/shows/{NAME}").decode() == SHOW
    assert stored(away)["show"] == [NAME]
    assert away.post("show.load", name=NAME).status == 200


def test_a_clash_replaces_nothing_and_the_names_follow(home, away):
    for name in "image.png", "image-2.png", "inner.png":
        put(away, f"/assets/{name}", png(20))
    save_preset(away, "mine")
    put(away, f"/shows/{NAME}", b'{"cues": []}')
    reply = put(away, "/bundles", get(home, f"/bundles/shows/{NAME}"))
    assert reply["renamed"] == {
        "assets/image.png": "image-3.png", "assets/inner.png": "inner-2.png",
        "presets/mine": "mine-2", f"shows/{NAME}": f"{NAME}-2"}
    assert get(away, f"/shows/{reply['name']}").decode() == SHOW.replace(
        ': "image.png"', ': "image-3.png"').replace('"mine"', '"mine-2"')
    preset = away.post("preset.get", name="mine-2").json()["preset"]
    assert get(away, f"/assets/{preset['shape']['asset']}") == png(10)
    assert (get(away, "/assets/image.png"), get(away, "/assets/image-3.png")) == (png(20), png(8))
    assert get(away, f"/shows/{NAME}") == b'{"cues": []}'


def test_a_design_takes_a_font_that_it_names_by_family(home, away):
    text = {"type": "text", "text": "A", "font": "dejavu serif Bold"}
    home.post("scene.save", name="plain", scene={"objects": {"a": {"effect": "flame"}}})
    home.post("scene.save", name="set",
              scene={"objects": {"a": {"effect": "flame", "shape": text}}})
    assert sorted(unzipped(get(home, "/bundles/scenes/plain"))) == [
        "bundle.json", "scenes/plain.json"]
    assert put(away, "/bundles", get(home, "/bundles/scenes/set"))["kind"] == "scene"
    assert stored(away) == {"asset": ["a.ttf"], "preset": [], "scene": ["set"], "show": []}


def test_a_playlist_and_the_stage_take_a_built_in_shows_own_logo(home, away):
    put(away, "/assets/logo.svg", png(20))
    put(away, "/shows/logo", b'{"cues": []}')
    put(home, "/shows/evening", b'{"playlist": ["logo"], "loop_from": "logo"}')
    put(away, "/bundles", get(home, "/bundles/shows/evening"))
    assert get(away, "/shows/evening") == b'{"playlist": ["logo-2"], "loop_from": "logo-2"}'
    assert b'"asset": "logo-2.svg"' in get(away, "/shows/logo-2")

    home.post("show.load", name="logo")
    home.post("show.seek", to=5)
    live = unzipped(get(home, "/bundles/stage"))
    assert home.post("show.stop", unload=True, duration=0).status == 200
    assert live["assets/logo.svg"] == get(away, "/assets/logo-2.svg")


def test_a_playlist_does_not_replace_its_own_show_of_the_same_name(away):
    put(away, "/bundles/shows/hamlet", zipped({
        "bundle.json": '{"version": 1, "document": "shows/list.json"}',
        "shows/list.json": '{"playlist": ["hamlet"]}', "shows/hamlet.json": '{"cues": []}'}))
    assert get(away, "/shows/hamlet") == b'{"playlist": ["hamlet-2"]}'
    assert away.post("show.load", name="hamlet").status == 200


def test_one_that_was_zipped_again_on_a_mac_opens(home, away):
    files = unzipped(get(home, f"/bundles/shows/{NAME}"))
    again = {f"Act/{name}".replace("é", "e\u0301"): content for name, content in files.items()}
    litter = {"Act/": b"", "Act/assets/.DS_Store": b"x", "__MACOSX/Act/._bundle.json": b"x",
              "Act/assets/desktop.ini": b"x", "Act/assets/old/image.png": png(1)}
    assert put(away, "/bundles", zipped(litter | again))["name"] == NAME


def link_to(target):
    link = zipfile.ZipInfo("assets/link.png")
    link.create_system, link.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
    return {link: target}


def test_a_bad_bundle_is_refused_by_its_cause_and_leaves_nothing(home, away):
    good = get(home, f"/bundles/shows/{NAME}")
    files = unzipped(good)
    cases = {
        "not a zip": SHOW.encode(),
        "not the whole": good[:len(good) // 2],
        "damaged": good[:500] + bytes(20) + good[520:],
        "no bundle.json": zipped({"a.txt": "a"}),
        "newer hearth": zipped(files | {"bundle.json": '{"version": 2}'}),
        "must name": zipped(files | {"bundle.json": '{"version": 1, "document": "shows/x.json"}'}),
        "leads out": zipped(files | {"assets/../../x.png": png(1)}),
        "not a plain file": zipped(files | link_to("token.ini")),
        "'image.png' is no picture": zipped(files | {"assets/image.png": b"text"}),
        "1000 files": zipped(files | {f"assets/{n}.png": b"" for n in range(1000)}),
        "128 MiB in all": zipped(files | {"padding": bytes(130 << 20)}),
        "the asset 'back.png'": zipped(files | {"assets/back.png": png(9)[:40]}),
        "did you mean 'spawn'": zipped(files | {f"shows/{NAME}.json": SHOW.replace("wn", "w")}),
    }
    for cause, data in cases.items():
        response = away.request("PUT", "/bundles", data)
        assert response.status >= 400 and cause in response.json()["error"]["message"], cause
        assert stored(away) == {"asset": [], "preset": [], "scene": [], "show": []}, cause
    assert len(response.json()["faults"]) == 3


def test_bundles_are_the_operators_and_say_what_is_missing(home):
    assert home.request("GET", "/bundles/shows/logo", headers={}).status == 401
    assert home.request("PUT", "/bundles", b"x", headers={}).status == 401
    for path in "/bundles", "/bundles/assets/image.png", "/bundles/shows/absent":
        assert home.request("GET", path).status == 404
    put(home, "/assets/gone.png", png(3))
    save_preset(home, "holed", shape={"type": "image", "asset": "gone.png"})
    home.post("asset.delete", name="gone.png")
    assert "gone.png" in home.request("GET", "/bundles/presets/holed").json()["error"]["message"]


def test_subscribers_hear_what_is_saved_and_deleted(away):
    with away.connect() as client:
        client.do("subscribe", topics=["store"])
        put(away, "/assets/new.png", png(4))
        assert client.receive() == {"event": "stored", "folder": "assets"}
        away.post("scene.save", name="a")
        assert client.receive()["folder"] == "scenes"
        away.post("scene.delete", name="a")
        assert client.receive()["folder"] == "scenes"
