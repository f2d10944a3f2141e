"""sACN and Art-Net from the Open Lighting Architecture's daemon, over a virtual cable.

Run it as CTest does, under `unshare --map-root-user --net`: nothing here leaves that namespace.
"""

import json
import socket

import pytest
from console import CONSOLE, HEARTH, Console, run
from harness import Server
from stagehand import QUIET, params, problems, until

STRANGER = "10.77.0.3"
SACN, ARTNET = 7, 18  # Art-Net's is sub-net 1, universe 2


@pytest.fixture(scope="module")
def console(tmp_path_factory):
    with Console(tmp_path_factory.mktemp("ola")) as console:
        yield console


def sacn(source, priority, sequence, *levels, options=0, universe=SACN, start_code=0):
    def layer(body):
        return (0x7000 | len(body) + 2).to_bytes(2, "big") + body

    slots = bytes([start_code, *levels])
    values = layer(b"\x02\xa1\0\0\0\x01" + len(slots).to_bytes(2, "big") + slots)
    framing = layer(b"\0\0\0\x02" + b"backup".ljust(64, b"\0")
                    + bytes([priority, 0, 0, sequence % 256, options, 0, universe]) + values)
    return b"\0\x10\0\0ASC-E1.17\0\0\0" + layer(b"\0\0\0\x04" + bytes([source] * 16) + framing)


def unicast(packet, source=HEARTH):
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.bind((source, 0))
        sender.sendto(packet, (HEARTH, 5568))


def brightness(client):
    return params(client, "stage")["brightness"]


def dmx(client):
    return client.do("venue")["dmx"]


class TestTheBuiltInPatchOnEveryInterface:
    @pytest.fixture(scope="class")
    def client(self, console):
        run("ip", "link", "set", "near", "down")  # the cable is plugged in after the start
        with Server(*QUIET, "--sacn", str(SACN), "--artnet", str(ARTNET), "--dmx-bind",
                    "0.0.0.0") as server, server.connect() as client:
            run("ip", "link", "set", "near", "up")
            client.do("spawn", effect="flame", name="a")
            yield client

    def test_sacn_by_multicast(self, console, client):
        console.start("e131", SACN)
        console.drive(lambda: brightness(client) == 0.2, 51, 0, 0, 0, 0, 0, 0, 0)
        assert params(client, "a")["intensity"] == 1
        console.drive(lambda: params(client, "a")["core_color"] == [0, 0.2, 1],
                      51, 255, 0, 0, 0, 0, 51, 255)
        assert params(client, "a")["intensity"] == 2
        assert [(row["protocol"], row["from"], row["priority"]) for row in dmx(client)["sources"]
                ] == [("sacn", CONSOLE, 100)]

    def test_a_console_at_rest_leaves_the_scene_alone(self, console, client):
        console.drive(lambda: brightness(client) == 0.4, 102)
        rev = client.do("set", name="stage", params={"brightness": 0.9})["rev"]
        heard = dmx(client)["received"]
        console.drive(lambda: dmx(client)["received"] > heard + 3, 102)
        assert client.do("ping")["rev"] == rev and brightness(client) == 0.9

    def test_a_higher_priority_takes_over_and_hands_back(self, console, client):
        sequence = iter(range(1, 1 << 20))
        run(*console.there, "ola_set_priority", "-d", 1, "-p", 0, "-o", 150)
        until(lambda: brightness(client) == 0.2,
              lambda: (unicast(sacn(1, 149, next(sequence), 255)), console.send(51)))
        until(lambda: brightness(client) == 0,
              lambda: (unicast(sacn(1, 151, next(sequence), 0)), console.send(51)))
        unicast(sacn(1, 151, next(sequence), 255, options=0x40))
        console.drive(lambda: brightness(client) == 0.2, 51)

    def test_the_look_is_held_when_the_console_dies_and_then_its_backup(self, console, client):
        unicast(sacn(2, 50, 2, 50, start_code=0xdd))
        console.send(51)
        console.stop()
        unicast(sacn(2, 50, 3, 0))
        until(lambda: 50 in [row["priority"] for row in dmx(client)["sources"]])
        until(lambda: not dmx(client)["sources"])
        assert brightness(client) == 0.2

    def test_artnet_reaches_a_node_that_answered_the_poll(self, console, client):
        console.start("artnet", 2, "subnet = 1\nalways_broadcast = false\n")
        console.drive(lambda: brightness(client) == 0.6, 153, 0)
        assert dmx(client)["levels"] == {"1": 153}

    def test_a_source_takes_only_the_channels_that_it_owns(self, console, client):
        sequence = iter(range(1, 1 << 20))

        def send():
            unicast(sacn(3, 110, next(sequence), *[0] * 99, 110, start_code=0xdd))
            unicast(sacn(3, 110, next(sequence), *[0] * 99, 77))

        until(lambda: dmx(client)["levels"] == {"1": 153, "100": 77}, send)
        assert brightness(client) == 0.6
        assert [row["per_address"] for row in dmx(client)["sources"]].count(True) == 1

    def test_two_servers_on_one_port_both_say_so(self, client):
        assert "shares" not in problems(client, "dmx")
        with Server(*QUIET, "--sacn", str(SACN), "--dmx-bind", "0.0.0.0") as second:
            with second.connect() as other:
                for each in other, client:
                    until(lambda: "shares UDP port 5568" in problems(each, "dmx"))
        assert "shares UDP port 5568" in second.stderr
        assert "6454" not in problems(client, "dmx")


class TestAPatchFileOnOneInterface:
    PATCH = {"version": 1, "channels": [
        {"channel": 1, "name": "stage", "param": "brightness"},
        {"channel": 2, "bits": 16, "name": "stage", "param": "exposure", "min": 0, "max": 6.5535},
        {"channel": 4, "command": {"cmd": "spawn", "effect": "smoke"}},
        {"channel": 5, "name": "absent", "param": "speed", "pickup": True}]}

    @pytest.fixture(scope="class")
    def client(self, console, tmp_path_factory):
        patch = tmp_path_factory.mktemp("patch") / "bühne 1.json"
        patch.write_text(json.dumps(self.PATCH, indent=2), encoding="utf-8-sig", newline="\r\n")
        run("ip", "address", "add", f"{STRANGER}/24", "dev", "near")
        with Server(*QUIET, "--sacn", str(SACN), "--artnet", str(ARTNET), "--dmx-bind", HEARTH,
                    "--dmx-allow", f"{HEARTH},{CONSOLE}", "--dmx-patch", str(patch),
                    "--dmx-loss", "fade", "--dmx-fade", "0.1") as server:
            with server.connect() as client:
                yield client

    def test_it_binds_where_told(self, client):
        assert {line.split()[3] for line in run("ss", "-Huan").splitlines()} == {
            f"{HEARTH}:5568", f"239.255.0.{SACN}:5568",
            f"{HEARTH}:6454", "10.77.0.255%near:6454", "255.255.255.255%near:6454"}

    def test_strangers_and_rubbish_are_reported(self, client):
        unicast(sacn(2, 200, 1, 0), STRANGER)
        unicast(sacn(2, 200, 1, 0, universe=SACN + 1))
        unicast(b"hello")
        until(lambda: "not sACN" in problems(client, "dmx"))
        assert f"{STRANGER} is ignored" in problems(client, "dmx")
        assert "shares" not in problems(client, "dmx")
        assert dmx(client)["other_universe"] == SACN + 1 and brightness(client) == 1

    def test_sixteen_bits_and_a_trigger(self, console, client):
        console.start("e131", SACN)
        console.drive(lambda: params(client, "stage")["exposure"] == pytest.approx(0.0258),
                      255, 1, 2, 0, 0)
        console.drive(lambda: "channel 5: not_found" in problems(client, "dmx"), 255, 1, 2, 255, 9)
        console.drive(lambda: brightness(client) == 0.8, 204, 1, 2, 254, 9)
        assert len(client.do("state")["objects"]) == 1

    def test_it_fades_when_the_signal_is_lost_and_comes_back_by_broadcast(self, console, client):
        console.stop()
        until(lambda: brightness(client) == 0)
        console.start("artnet", 2, "subnet = 1\nalways_broadcast = true\n")
        console.drive(lambda: brightness(client) == 0.8, 204, 1, 2, 254, 9, 0)
        assert len(client.do("state")["objects"]) == 1
