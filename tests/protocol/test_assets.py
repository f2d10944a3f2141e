"""Uploading, downloading and listing assets."""

import base64
import gzip
import io
import os
import random
import subprocess
from urllib.parse import quote

import pytest
from harness import PATIENCE, eventually, program
from PIL import Image
from raw import Raw, refusal

MOST_BYTES = 32 << 20
SVG = (b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">'
       b'<circle cx="10" cy="10" r="9"/></svg>')


def picture(width=30, height=20, form="PNG"):
    noise = random.Random(width).randbytes(width * height * 3)
    out = io.BytesIO()
    Image.frombytes("RGB", (width, height), noise).save(out, form, compress_level=0)
    return out.getvalue()


def route(name):
    return "/assets/" + quote(name, safe="")


def stored(server):
    return sorted(path.name for path in server.state_dir.glob("assets/*"))


def drafts(server):
    return list(server.state_dir.glob("drafts/*"))


@pytest.fixture(autouse=True)
def empty_store(server):
    yield
    for path in server.state_dir.glob("assets/*"):
        path.unlink()


@pytest.mark.parametrize("name, body, kind", [
    ("logo.png", picture(), "image/png"),
    ("Théâtre d'été 火 #1 & 2+3?=;%.jpg", picture(form="JPEG"), "image/jpeg"),
    ("no suffix", SVG, "image/svg+xml"),
    ("large.png", picture(900, 700), "image/png"),
    ("logo.webp", picture(form="WEBP"), "image/webp"),
    ("logo.svgz", gzip.compress(SVG), "image/svg+xml"),
], ids=["png", "jpeg", "svg", "large", "webp", "svgz"])
def test_what_is_put_can_be_got(server, name, body, kind):
    reply = server.request("PUT", route(name), body).json()
    assert (reply["ok"], reply["name"], reply["bytes"]) == (True, name, len(body))
    assert reply["type"] == kind and reply["width"] > reply["height"]
    assert (server.state_dir / "assets" / name).read_bytes() == body

    got = server.request("GET", route(name))
    assert (got.status, got.headers["Content-Type"], got.body) == (200, kind, body)
    assert "sandbox" in got.headers["Content-Security-Policy"]
    head = server.request("HEAD", route(name))
    assert (head.headers["Content-Length"], head.body) == (str(len(body)), b"")


def test_the_commands(client):
    data = base64.b64encode(picture()).decode()
    saved = client.do("asset.save", name="é.png", data=data)
    assert (saved["width"], saved["height"]) == (30, 20)
    assert client.do("asset.get", name="e\u0301.png")["bytes"] == saved["bytes"]
    assert [(row["name"], row["bytes"]) for row in client.do("asset.list")["assets"]] == [
        ("é.png", len(picture()))]
    for bad, code in [("data:image/png;base64," + data, "bad_value"), (data[:200], "bad_asset")]:
        error = client.ask({"cmd": "asset.save", "name": "é.png", "data": bad})["error"]
        assert (error["code"], error["path"]) == (code, "data")
    client.do("asset.delete", name="é.png")
    for cmd in "asset.get", "asset.delete":
        assert client.ask({"cmd": cmd, "name": "é.png"})["error"]["code"] == "not_found"


def test_a_blank_picture_is_kept_with_a_warning_and_its_inks_are_shown(server, client):
    black = io.BytesIO()
    Image.new("1", (48, 27)).save(black, "PNG")
    [warning] = server.request("PUT", route("black.png"), black.getvalue()).json()["warnings"]
    assert warning["message"].startswith("'black.png' has nothing to burn: it is one colour")
    shape = {"type": "image", "asset": "black.png"}
    spawned = client.do("spawn", effect="flame", name="blank", shape=shape)
    assert spawned["warnings"] == [warning | {"path": "shape"}]
    assert "warnings" not in client.do("morph", name="blank", shape=shape | {"ink": "opaque"})
    client.do("remove", name="blank")
    assert "did you mean 'black.png'?" in client.ask(
        {"cmd": "asset.inks", "name": "Black.PNG"})["error"]["message"]

    assert "warnings" not in server.request("PUT", route("disc.svg"), SVG).json()
    inks = client.do("asset.inks", name="disc.svg")["inks"]
    assert inks.pop("light") is None
    middles = {ink: Image.open(io.BytesIO(base64.b64decode(address.split(",")[1]))).getpixel(
        (120, 120)) for ink, address in inks.items()}
    assert middles == {"auto": 255, "opaque": 255, "dark": 255, "edges": 0}


def test_an_unknown_route_is_told_those_of_files(server):
    message = server.request("GET", "/nowhere").json()["error"]["message"]
    assert all(path in message for path in ("/assets/NAME", "/shows/NAME", "/bundles/shows/NAME"))


@pytest.mark.parametrize("body", [b"", b"words", picture()[:400]], ids=["empty", "text", "cut"])
def test_a_bad_file_is_refused_by_name_and_replaces_nothing(server, body):
    assert server.request("PUT", route("mine.png"), picture()).status == 200
    response = server.request("PUT", route("mine.png"), body)
    assert refusal(response) == (422, "bad_asset") and b"'mine.png'" in response.body
    assert server.request("GET", route("mine.png")).body == picture()
    eventually(lambda: not drafts(server))


@pytest.mark.parametrize("tail", ["", "..%2Fout.png", "../out.png", "a/b.png", "a%5Cb", ".hidden",
                                  "a%0Ab", "a%FF", "x" * 129, "a&b.png", "a;b.png"])
def test_a_bad_name_stores_nothing(server, tail):
    before = set(server.state_dir.parent.rglob("*.png"))
    assert refusal(server.request("PUT", "/assets/" + tail, picture()))[0] in (400, 404, 422)
    assert stored(server) == [] and set(server.state_dir.parent.rglob("*.png")) == before


def test_refusals_that_need_no_body(server):
    assert refusal(server.request("PUT", route("a"), picture(), headers={}))[0] == 401
    assert refusal(server.request("GET", route("a"), headers={}))[0] == 401
    assert refusal(server.request("GET", route("a"))) == (404, "not_found")
    assert server.request("POST", route("a"), b"").headers["Allow"] == "GET, HEAD, PUT"
    with Raw(server) as raw:
        headers = {"Content-Length": MOST_BYTES + 1, "Expect": "100-continue"}
        response = raw.request("PUT", route("vast.png"), headers).response()
        assert refusal(response) == (413, "too_large") and b"vast.png" in response.body
    with Raw(server) as raw:
        response = raw.request("PUT", route("a"), {"Transfer-Encoding": "chunked"}).response()
        assert refusal(response) == (411, "length_required")


def test_the_largest_file_goes_to_disk_as_it_comes(server):
    body = picture().ljust(MOST_BYTES, b"\0")
    with Raw(server) as raw:
        headers = {"Content-Length": len(body), "Expect": "100-continue"}
        raw.request("PUT", route("full.png"), headers)
        assert raw.response().status == 100
        raw.send(body[:-1])
        eventually(lambda: sum(path.stat().st_size for path in drafts(server)) > len(body) - 300e3)
        assert stored(server) == [] and server.post("ping").status == 200
        raw.send(body[-1:] + b"\r\n")
        assert raw.response().json()["bytes"] == MOST_BYTES


def test_an_abandoned_transfer_leaves_nothing(server):
    assert server.request("PUT", route("big.png"), picture().ljust(8 << 20, b"\0")).status == 200
    with Raw(server) as upload, Raw(server) as download:
        upload.request("PUT", route("half.png"), {"Content-Length": 1 << 20}, bytes(500000))
        download.request("GET", route("big.png")).input.readline()
        eventually(lambda: drafts(server))
    eventually(lambda: not drafts(server))
    assert stored(server) == ["big.png"]


def test_an_abandoned_download_is_hung_up_on(server):
    assert server.request("PUT", route("big.png"), picture().ljust(8 << 20, b"\0")).status == 200
    before = server.descriptors()
    for _ in range(20):  # since only some end in the middle of a write
        with Raw(server) as download:
            download.request("GET", route("big.png")).input.readline()
    # Sooner than a response times out.
    eventually(lambda: server.descriptors() <= before, patience=15)


def test_hearthctl_upload(server, tmp_path):
    def upload(*words, token=server.token):
        return subprocess.run(
            [program("hearthctl"), "--url", f"ws://{server.address}", "--token", token, "upload",
             *words], capture_output=True, text=True, timeout=PATIENCE, cwd=tmp_path,
            env={**os.environ, "LC_ALL": "C"})

    (tmp_path / "é & co.png").write_bytes(picture(900, 700))
    (tmp_path / "bad.png").write_bytes(b"words")
    assert '"width":900' in upload("é & co.png").stdout
    assert upload(str(tmp_path / "é & co.png"), "other").returncode == 0
    assert (server.state_dir / "assets" / "other").read_bytes() == picture(900, 700)
    for words, cause in [(["bad.png"], "'bad.png' cannot be used"), (["none.png"], "none.png"),
                         (["."], "not a plain file")]:
        result = upload(*words)
        assert result.returncode == 1 and cause in result.stderr
    assert "wants a token" in upload("é & co.png", token="wrong").stderr
    assert upload().returncode == 2
    assert stored(server) == ["other", "é & co.png"]


def test_a_mask_keeps_its_frame_in_presets_scenes_and_shows(server):
    server.request("PUT", route("mask.svg"), SVG)
    spawn = {"effect": "flame", "name": "mask",
             "shape": {"type": "image", "asset": "mask.svg", "frame": True}}
    with server.connect() as client:
        def is_framed():
            objects = client.do("state")["objects"]
            return "mask" in objects and objects["mask"]["shape"]["frame"]

        client.do("spawn", **spawn)
        client.do("preset.save", **{"name": "Masked", "from": "mask"})
        client.do("scene.save", name="Masked")
        client.do("clear", duration=0)
        client.do("spawn", effect="flame", name="mask", preset="Masked")
        assert is_framed()
        client.do("morph", name="mask", shape={"type": "image", "asset": "mask.svg"})
        assert not is_framed()
        client.do("scene.load", name="Masked")
        assert is_framed()
        client.do("clear", duration=0)
        client.do("show.load", show={"version": 1, "cues": [{"at": 0, "cmd": "spawn", **spawn}]})
        client.do("show.play")
        eventually(is_framed)
        client.do("show.stop", unload=True)
        client.do("clear", duration=0)
        client.do("preset.delete", name="Masked")
        client.do("scene.delete", name="Masked")
