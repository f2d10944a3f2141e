"""OSC from liblo's own tools."""

import json
import socket
import subprocess
import time

import pytest
from harness import PATIENCE, Server
from stagehand import QUIET, bundle, padded, params, problems, until


def message(*words):
    return subprocess.run(["oscsend", "-", *map(str, words)], capture_output=True,
                          check=True).stdout


class Desk:
    """Sends from 127.0.0.1, where it also takes the replies."""

    def __init__(self, replies, server):
        self.replies = replies
        self.server = server
        self.port = server.post("venue").json()["osc"]["port"]

    def reply(self):
        address, _, text = self.replies.recv(65536).partition(b",s\0\0")
        assert address == padded("/hearth/reply")
        return json.loads(text.rstrip(b"\0"))

    def send(self, *words):
        subprocess.run(["oscsend", "127.0.0.1", str(self.port), *map(str, words)], check=True)
        return self.reply()

    def send_bytes(self, packet, source="127.0.0.1", times=1):
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.bind((source, 0))
            for _ in range(times):
                sender.sendto(packet, ("127.0.0.1", self.port))


@pytest.fixture(scope="module")
def desk():
    with socket.socket(type=socket.SOCK_DGRAM) as replies:
        replies.bind(("127.0.0.1", 0))
        replies.settimeout(PATIENCE)
        with Server(*QUIET, "--osc-port", "0", "--osc-allow", "127.0.0.1", "--osc-allow",
                    "127.0.1.9/24", "--osc-reply-port", str(replies.getsockname()[1])) as server:
            yield Desk(replies, server)
        assert "/hearth/a/sped from 127.0.0.1: unknown_param" in server.stderr
        assert "\x1b" not in server.stderr and len(server.stderr.splitlines()) < 30


@pytest.fixture
def client(desk):
    with desk.server.connect() as client:
        client.do("spawn", effect="flame", name="a", replace=True)
        yield client


def test_a_refusal_is_answered_and_can_be_found(desk, client):
    assert desk.send("/hearth/a/sped", "f", 1)["error"]["code"] == "unknown_param"
    assert desk.send("/hearth/a/speed", "f", 99)["error"]["code"] == "out_of_range"
    assert desk.send("/\x1b[2J\nforged")["error"]["code"] == "unknown_command"
    assert "did you mean 'speed'" in problems(client, "osc")
    assert params(client, "a")["speed"] == 1


def test_a_sensor_may_have_any_name(desk, client):
    for name, value in ("height", 0.25), ("burst", 1), ("burst", 0), ("door", 0.5):
        assert desk.send(f"/hearth/signal/{name}", "f", value)["ok"]
        assert client.do("signals")["signals"][name] == value
    assert desk.send("/hearth/signal/door", "ff", 1, 0.05)["ok"]
    until(lambda: client.do("signals")["signals"]["door"] == 0)
    assert desk.send("/hearth/signal/height", "f", 2)["error"]["code"] == "out_of_range"
    assert "a value from 0 to 1" in desk.send("/hearth/signal/door")["error"]["message"]
    assert "signal/NAME" in desk.send("/hearth/signal", "f", 1)["error"]["message"]


def test_an_object_called_signal_keeps_its_addresses(desk, client):
    desk.send_bytes(bundle(
        0, message("/hearth/cmd", "s", '{"cmd": "spawn", "effect": "sparks", "name": "signal"}'),
        message("/hearth/signal/intensity", "f", 1.5), message("/hearth/signal/burst", "f", 1),
        message("/hearth/signal/burst", "f", 0), message("/hearth/signal/pedal", "f", 0.75)))
    assert [desk.reply().get("matched") for _ in range(4)][1:] == [1, 1, None]
    assert params(client, "signal")["intensity"] == 1.5
    signals = client.do("signals")["signals"]
    assert signals["pedal"] == 0.75 and "intensity" not in signals and not signals.get("burst")
    assert desk.send("/hearth/signal/remove")["matched"] == 1
    assert desk.send("/hearth/signal/intensity", "f", 0.5)["ok"]
    assert client.do("signals")["signals"]["intensity"] == 0.5


def test_it_binds_where_told(desk):
    listed = subprocess.run(["ss", "-Huan", f"sport = :{desk.port}"], capture_output=True,
                            text=True, check=True).stdout
    assert [line.split()[3] for line in listed.splitlines()] == [f"127.0.0.1:{desk.port}"]


def test_parameters_take_ints_and_floats(desk, client):
    assert desk.send("/hearth/a/speed", "i", 2)["matched"] == 1
    desk.send("/hearth/*/height", "f", 0.7)
    desk.send("/hearth/a/position", "fi", 0.5, -1)
    desk.send("/hearth/a/core_color", "s", "#0000ff")
    desk.send("/hearth/stage/bloom", "d", 1.5)
    got = params(client, "a")
    assert [got[key] for key in ("speed", "height", "position", "core_color")] == [
        2, 0.7, [0.5, -1, 0], [0, 0, 1]]
    assert params(client, "stage")["bloom"] == 1.5


def test_objects_and_the_stage_each_have_their_own_wind(desk, client):
    client.do("spawn", effect="solid", name="windless", replace=True)
    desk.send("/hearth/stage/wind", "ff", 1, 0)
    assert desk.send("/hearth/*/wind", "fff", -2, 0, 0.5)["ok"]
    assert params(client, "stage")["wind"] == [1, 0, 0]
    desk.send("/hearth/stage/wind", "ff", 0, 0)
    assert params(client, "a")["wind"] == [-2, 0, 0.5]
    client.do("remove", name="windless", duration=0)


def test_steer_and_blackout(desk, client):
    desk.send("/hearth/a/steer", "ff", 1, 0.5)
    desk.send("/hearth/blackout")
    state = client.do("state")
    assert state["objects"]["a"]["steer"]["point"] == [1, 0.5, 0] and state["blackout"]
    desk.send("/hearth/a/steer")
    desk.send("/hearth/blackout", "f", 0)
    state = client.do("state")
    assert state["objects"]["a"]["steer"] is None and not state["blackout"]


def test_go_fires_one_cue_for_a_press_and_its_release(desk, client):
    cues = [{"wait": "go", "cmd": "spawn", "effect": "smoke", "name": name} for name in "xy"]
    client.do("show.load", show={"version": 1, "guard": 0, "cues": cues}, play=True)
    desk.send_bytes(bundle(0, message("/hearth/go", "f", 1), message("/hearth/go", "f", 0)))
    assert desk.reply()["ok"]
    assert desk.send("/hearth/pause")["show"]["state"] == "paused"
    assert set(client.do("state")["objects"]) == {"a", "x"}
    assert desk.send("/hearth/stop")["ok"]


def test_json_drives_the_scene_but_not_files_or_tokens(desk, client):
    spawn = {"id": 7, "cmd": "spawn", "effect": "smoke", "name": "brume-é", "lifetime": 0.001}
    assert desk.send("/hearth/cmd", "s", json.dumps(spawn, ensure_ascii=False))["name"] == "brume-é"
    closed = [name for name in client.do("describe")["commands"]
              if name.startswith(("token", "join", "guests", "asset."))
              or name.endswith((".save", ".delete", ".get", ".record"))]
    assert len(closed) > 4
    for name in closed:
        desk.send_bytes(padded("/hearth/cmd") + padded(",s") + padded(json.dumps({"cmd": name})))
        assert desk.reply()["error"]["code"] == "forbidden", name


def test_a_bundle_from_liblo(desk, client, tmp_path):
    script = tmp_path / "cue"
    script.write_text("0.0 /hearth/a/speed f 3\n0.0 /hearth/a/scale i 2\n")
    subprocess.run(["oscsendfile", "127.0.0.1", str(desk.port), script], check=True,
                   timeout=PATIENCE)
    assert desk.reply()["ok"] and desk.reply()["ok"]
    until(lambda: params(client, "a")["scale"] == 2)
    assert params(client, "a")["speed"] == 3


def test_a_timed_bundle_waits(desk, client):
    moment = int(time.time()) + 3600.5
    desk.send_bytes(bundle(moment, message("/hearth/a/speed", "f", 5)))
    assert desk.reply()["wait"] > 3000
    assert client.do("when.list")["commands"] == [{"when": moment, "cmd": "set"}]
    assert params(client, "a")["speed"] == 1
    client.do("when.clear")


def test_a_sender_whose_clock_is_ahead_is_named_and_holds_up_nobody(desk, client):
    fader = message("/hearth/a/speed", "f", 5)

    def fill(source, waiting):
        until(lambda: client.do("when.list")["waiting"] == waiting,
              lambda: desk.send_bytes(bundle(time.time() + 3600, *[fader] * 256), source))

    fill("127.0.1.1", 1024)
    desk.send_bytes(bundle(time.time() + 3600, *(
        padded(f"/hearth/a{i}/speed") + fader[16:] for i in range(20))), "127.0.1.1")
    until(lambda: "/hearth/a19/speed from 127.0.1.1: limit" in problems(client, "osc"))
    assert problems(client, "osc").count("127.0.1.1: limit") == 1
    assert problems(client, "osc").count("from 127.0.1.1 are 60 minutes ahead") == 1
    desk.send_bytes(bundle(time.time() + 600, fader))
    assert desk.reply()["ok"]

    for host, waiting in (2, 2049), (3, 3073), (4, 4096):
        fill(f"127.0.1.{host}", waiting)
    assert client.do("blackout", on=True, when=time.time() + 600)["wait"] > 0
    assert client.do("when.clear")["dropped"] == 4097


def test_chatter_leaves_real_problems_on_the_list(desk, client):
    ignored = client.do("venue")["osc"]["ignored"]
    assert not desk.send("/hearth/a/hieght", "f", 1)["ok"]
    for i in range(20):
        desk.send_bytes(padded(f"/eos/out/softkey/{i}") + padded(",s") + padded("Live"))
        desk.send_bytes(padded(f"/gma3/Page1/Fader{i}") + padded(",i") + bytes(4))
        assert desk.reply()["error"]["code"] == "unknown_command"
    listed = problems(client, "osc")
    assert "hieght" in listed and "/eos" not in listed and listed.count("/gma3") == 1
    assert client.do("venue")["osc"]["ignored"] == ignored + 20


def test_a_numbered_go_points_to_the_address_of_a_cue(desk, client):
    desk.send("/hearth/go", "i", 5)
    assert "for cue 5, send /hearth/cue/5/go" in problems(client, "osc")


def test_only_listed_senders_get_in(desk, client):
    desk.send_bytes(message("/hearth/a/speed", "f", 4), source="127.0.0.2")
    desk.send_bytes(message("/hearth/a/scale", "f", 4), source="127.0.1.200")
    until(lambda: params(client, "a")["scale"] == 4)
    assert params(client, "a")["speed"] == 1
    assert "127.0.0.2 is ignored; to let it in, add it to --osc-allow" in problems(client, "osc")


def test_a_flood_shuts_out_neither_clients_nor_the_log(desk, client):
    for round in range(20):
        faults = [padded(f"/hearth/a/no{round}x{i}") + padded(",i") + bytes(4) for i in range(50)]
        desk.send_bytes(bundle(0, *faults), source="127.0.1.1", times=20)
        client.do("ping")
    last = message("/hearth/a/speed", "f", 6)
    until(lambda: params(client, "a")["speed"] == 6, lambda: desk.send_bytes(last, "127.0.1.1"))
    assert len(client.do("venue")["osc"]["problems"]) == 16
