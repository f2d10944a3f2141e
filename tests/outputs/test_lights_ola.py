"""Lights, as the Open Lighting Architecture's daemon gets them over a virtual cable.

Run it as CTest does, under `unshare --map-root-user --net`: nothing here leaves that namespace.
"""

import json
import subprocess

import pytest
from children import Child, read_line
from console import CONSOLE, HEARTH, Console, run
from harness import Server
from stagehand import params, problems, until

SMALL = ("--headless", "--empty", "--size", "32x18", "--quality", "low", "--fps", "10")
ORANGE = "#ff8010"


@pytest.fixture(scope="module")
def console(tmp_path_factory):
    with Console(tmp_path_factory.mktemp("ola")) as console:
        yield console


@pytest.fixture
def lights(tmp_path):
    """A strip that runs from universe 17 on into 18."""
    path = tmp_path / "lights.json"
    path.write_text(json.dumps({"version": 1, "lights": [
        {"universe": 17, "channel": 508, "layout": "rgb", "from": [-1, 0], "to": [1, 0], "count": 3,
         "radius": 0.5}]}))
    return str(path)


@pytest.mark.parametrize("plugin, settings, flags", [
    ("e131", "", ("--sacn-out", "multicast", "--dmx-bind", HEARTH)),
    ("e131", "", ("--sacn-out", CONSOLE)),
    ("artnet", "subnet = 1\n", ("--artnet-out", CONSOLE)),
    ("artnet", "subnet = 1\n", ("--artnet-out", "10.77.0.255")),
])
def test_ola_gets_the_picture_and_then_black(console, lights, plugin, settings, flags):
    console.start(plugin, 18, settings, receives=True)
    with Child([*console.there, "stdbuf", "-oL", "ola_recorder", "-r", "/dev/stdout", "-u", "18"],
               stdout=subprocess.PIPE) as recorder:
        def sees(levels):
            until(lambda: read_line(recorder.stdout).strip() == "18 " + ",".join(
                map(str, levels + [0] * (512 - len(levels)))))

        with Server(*SMALL, "--lights", lights, *flags) as server:
            server.post("set", name="stage", params={"background": ORANGE})
            sees([255, 128, 16] * 2)
        sees([])


@pytest.mark.parametrize("plugin, settings, flags", [
    ("e131", "", ("--sacn", "18", "--sacn-out", "multicast", "--sacn-priority", "200")),
    ("artnet", "subnet = 1\nalways_broadcast = true\n",
     ("--artnet", "18", "--artnet-out", "10.77.0.255")),
])
def test_on_its_own_universe_it_hears_a_desk_alone(console, lights, plugin, settings, flags):
    console.start(plugin, 18, settings)
    with Server(*SMALL, "--lights", lights, "--dmx-bind", HEARTH, *flags) as server:
        with server.connect() as client:
            client.do("set", name="stage", params={"background": ORANGE})
            until(lambda: client.do("venue")["dmx"]["received"] > 10)
            assert client.do("venue")["dmx"]["sources"] == []
            console.drive(lambda: params(client, "stage")["brightness"] == pytest.approx(0.2), 51)
            assert [source["from"] for source in client.do("venue")["dmx"]["sources"]] == [CONSOLE]


def test_it_does_not_take_its_own_osc(console, lights):
    flags = ("--osc-port", "9000", "--osc-out", "127.0.0.1:9000")
    with Server(*SMALL, "--lights", lights, *flags) as server, server.connect() as client:
        until(lambda: client.do("venue")["osc"]["received"] > 1)
        assert problems(client, "osc") == ""


def test_a_host_that_cannot_be_reached_is_named_and_holds_up_no_other(console, lights):
    assert "default" not in run("ip", "route")
    with Server(*SMALL, "--lights", lights, "--sacn-out", "multicast", "--sacn-out", "no.invalid",
                "--sacn-out", CONSOLE) as server, server.connect() as client:
        until(lambda: "cannot send to no.invalid:5568" in problems(client, "lights"))
        assert "give --dmx-bind" in problems(client, "lights")
        multicast, unknown, good = client.do("venue")["lights"]["outputs"]
    assert "no.invalid" in unknown["problem"] and "problem" not in good
    assert multicast["sent"] == unknown["sent"] == good["dropped"] == 0 < good["sent"]
