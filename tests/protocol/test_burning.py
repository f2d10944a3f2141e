"""Fire that spreads in the real server, where shapes are made ready on other threads."""

from guest import connect_with, guest_token
from harness import HEADLESS, SMALL, Server, eventually


def solid(name, shape, **params):
    return {"cmd": "spawn", "effect": "solid", "name": name, "shape": shape,
            "params": {"flammable": 1, "spread": 4, "burn_time": 0.2, **params}}


def test_a_fuse_lights_a_word_and_subscribers_hear(client):
    client.do("subscribe", topics=["burns"])
    client.do("batch", commands=[
        solid("fuse", {"type": "line", "from": [-1, -0.3], "to": [0, -0.3], "radius": 0.02}),
        solid("word", {"type": "text", "text": "H"}), {"cmd": "ignite", "name": "fuse"}])
    news = [client.receive() for _ in range(4)]
    word = client.do("state")["objects"]["word"]
    assert [event["name"] for event in news[:2]] == ["fuse", "word"]
    assert [event["cause"] for event in news] == ["caught", "caught", "spent", "spent"]
    assert (word["burning"], word["burnt"]) == (0, 1)


def test_guests_need_tools_which_outlast_a_restart_as_the_burn_does(tmp_path):
    with Server(*HEADLESS, state_dir=tmp_path) as server, server.connect() as operator:
        assert operator.do("guests", on=True)["tools"] is False
        operator.do(**solid("log", "box", spread=0.001, burn_time=600))
        with connect_with(server, guest_token(server)) as guest:
            assert guest.ask({"cmd": "match", "point": [0, 0]})["error"]["code"] == "forbidden"
            assert "guest_tools" not in guest.do("stats")
            operator.do("guests", on=True, tools=True)
            assert operator.do("guests", on=True)["tools"] is True
            eventually(lambda: guest.do("match", point=[0, 0])["matched"], "the match")

    with Server("--headless", *SMALL, state_dir=tmp_path) as server:
        assert server.post("state").json()["objects"]["log"]["burning"] > 0
        with connect_with(server, guest_token(server)) as guest:
            assert guest.do("stats")["guest_tools"] is True
            eventually(lambda: guest.do("water", point=[0, 0])["matched"], "the water")
        assert server.post("state").json()["objects"]["log"]["burning"] == 0
