"""The token that can only watch, and the large previews."""

from contextlib import ExitStack
from urllib.parse import parse_qs, urlsplit

import numpy
import pytest
import websockets
from guest import await_preview, close_code, connect_with, next_preview, post_with
from harness import Server

ALLOWED = {"ping", "stats", "subscribe", "probe"}


def viewer_token(server):
    url = urlsplit(server.post("join.watch").json()["viewer"]["url"])
    assert url.path == "/watch"
    return parse_qs(url.query)["token"][0]


def refuses(client, topic):
    return client.ask({"cmd": "subscribe", "topics": [topic]})["error"]["code"] == "forbidden"


def test_a_viewer_can_only_watch(server, client):
    token = viewer_token(server)
    with connect_with(server, token) as viewer:
        assert viewer.hello["role"] == "viewer"
        for name, command in client.do("describe")["commands"].items():
            code = viewer.ask({"cmd": name}).get("error", {}).get("code")
            assert (code != "forbidden") == ("viewer" in command["roles"]) == (name in ALLOWED)
        for topic in "changes", "show", "shapes", "burns", "store", "signals":
            assert refuses(viewer, topic)
        assert viewer.ask({"cmd": "ping", "id": "x" * 3000})["error"]["code"] == "too_large"
        assert "storage" not in viewer.do("stats")
    assert post_with(server, token, {"cmd": "clear"}).status == 403
    for path in "/snapshot.png", "/metrics", "/assets/logo.png", "/shows/demo":
        assert server.request("GET", f"{path}?token={token}", headers={}).status == 403


def test_there_are_sixteen_places_and_a_new_token_empties_them(server):
    token = viewer_token(server)
    with ExitStack() as stack:
        viewers = [stack.enter_context(connect_with(server, token)) for _ in range(16)]
        with pytest.raises(websockets.InvalidHandshake, match="503"):
            connect_with(server, token)
        changed = server.post("token.change", role="viewer").json()
        assert changed["stored"] and changed["token"] == viewer_token(server) != token
        assert {close_code(viewer) for viewer in viewers} == {4401}


def test_its_code_is_not_for_the_output_and_its_streams_are_not_for_guests(server, guests):
    assert server.post("join.show", role="viewer").json()["error"]["path"] == "role"
    with connect_with(server, guests) as guest:
        for topic in "picture", "keyfill":
            assert refuses(guest, topic)
    reply = server.post("join.watch", base="https://example.org/fire/").json()
    assert reply["viewer"]["url"].startswith("https://example.org/fire/watch?token=")


def test_the_large_streams_and_a_token_that_outlasts_a_restart(tmp_path):
    flags = ("--headless", "--empty", "--size", "800x450", "--quality", "low", "--fps", "5")
    with Server(*flags, state_dir=tmp_path) as server:
        token = viewer_token(server)
    with Server(*flags, state_dir=tmp_path) as server, connect_with(server, token) as viewer:
        both = viewer.ask({"cmd": "subscribe", "topics": ["preview", "picture"]})
        assert "only one of" in both["error"]["message"]
        server.post("set", name="stage", params={"background": "#0000c0"})
        server.post("spawn", effect="solid", duration=0, shape={"type": "sphere", "radius": 0.5})
        viewer.do("subscribe", topics=["picture"])
        picture = await_preview(viewer, lambda frame: frame.getpixel((0, 0))[2] > 180)
        assert picture.size == (800, 450)
        viewer.send({"cmd": "subscribe", "topics": ["keyfill"]})
        await_preview(viewer, lambda frame: frame.size == (1600, 450))
        fill, key = numpy.hsplit(numpy.asarray(next_preview(viewer)).astype(int), 2)
        assert fill[0, 0].max() == key[0, 0].max() == 0 and key[225, 400].min() > 250
        assert abs(fill[225, 400] - picture.getpixel((400, 225))).max() < 6
        viewer.send({"cmd": "subscribe", "topics": ["preview"]})
        await_preview(viewer, lambda frame: frame.size == (640, 360))
