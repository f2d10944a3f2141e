"""The manual's `oscsend` and Mosquitto lines do what it says, to the servers that it starts."""

import json
import re

from pages import PAGES, RECIPES, ROOT, blocks
from stagehand import Listener, until


def examples(page, pattern):
    return [block for block in blocks(page, "sh") if re.search(pattern, block)]


def state(server):
    return server.post("state").json()


INTEGRATIONS, WALLS = ROOT / "docs/integrations.md", ROOT / "docs/walls.md"


def test_no_page_with_such_lines_is_left_out():
    assert [page for page in PAGES if examples(page, "oscsend|mosquitto_")] == [
        INTEGRATIONS, RECIPES, WALLS]


def test_osc_lights_a_flame_and_raises_it(terminal):
    [block] = examples(INTEGRATIONS, "oscsend")
    terminal.type(block)
    [server] = terminal.servers.values()
    until(lambda: state(server)["objects"].get("title", {}).get("params", {}).get("height") == 2.5)
    assert server.post("venue").json()["osc"]["problems"] == []


def test_mqtt_answers_and_tells_its_status(terminal):
    [block] = examples(INTEGRATIONS, "mosquitto_")
    with Listener(terminal.broker, "hearth/foyer/reply") as replies:
        terminal.type(block)
        assert replies.receive().items() >= {"id": 1, "ok": True}.items()
    status = until(lambda: re.search(r"^hearth/foyer/status (.*)\n", terminal.output.read_text(),
                                     re.M))
    assert json.loads(status[1])["online"]


def test_a_wall_takes_a_command_and_a_show(terminal):
    servers, command, show = examples(WALLS, "--mqtt|mosquitto_")
    terminal.type(servers)
    assert list(terminal.servers) == ["left", "right"]
    terminal.type(command)
    for node in terminal.servers.values():
        until(lambda: "title" in state(node)["objects"])
        node.post("show.save", name="opening", show={"cues": [
            {"wait": "go", "cmd": "spawn", "effect": "flame", "name": "crown"}, {"at": 100}]})

    terminal.type(show)
    for node in terminal.servers.values():
        until(lambda: (state(node)["show"] or {}).get("state") == "paused")
        assert "crown" in state(node)["objects"]
        assert node.post("when.list").json()["failed"] == 0
