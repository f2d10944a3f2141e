"""Each recipe, followed from its first line to its last, gives what it promises."""

import re
import shutil
import time

import numpy
import pytest
from harness import Client
from media import room, tone, wav, write_clip
from node import Node
from pages import RECIPES, ROOT, blocks, blocks_in
from stagehand import until

SECTIONS = re.split(r"^## ", RECIPES.read_text("utf-8"), flags=re.M)[1:]
NAMES = ["2027", "Zoë \"Z\" O'Brien-Łukasiewicz of $HOME \\ Kraków"]


def begin(terminal, title):
    """Saves the recipe's files, and returns its shell blocks."""
    [text] = [section for section in SECTIONS if title in section.partition("\n")[0]]
    for name, content in zip(re.findall(r"as `(\w+\.json)`", text), blocks_in(text, "json"),
                             strict=True):
        (terminal.folder / name).write_text(content)
    return blocks_in(text, "sh")


def state(server):
    return server.post("state").json()


def light(*servers):
    """Where their pictures, side by side, are lit."""
    return numpy.hstack([numpy.asarray(server.snapshot()) for server in servers]).max(axis=2) > 60


def test_every_block_is_in_one_of_the_eight():
    assert len(SECTIONS) == 8
    assert blocks_in("".join(SECTIONS), "sh") == blocks(RECIPES, "sh")


def test_a_theatre_title(terminal):
    start, desk = begin(terminal, "theatre")
    terminal.type(start)
    [server] = terminal.servers.values()
    assert "hamlet.json: no faults; 4 cues, 3 GOs" in terminal.output.read_text()

    def colour():
        red, _, blue = numpy.asarray(server.snapshot()).mean(axis=(0, 1))
        return ("black" if red + blue < 0.1 else "warm" if red > blue + 3 else
                "cold" if blue > red + 3 else "dim")

    def standing_by():
        return (state(server)["show"]["next_wait"] or {}).get("label")

    assert (standing_by(), colour()) == ("10", "black")
    promised = [("10.5", "warm"), ("11", "cold"), ("10.5", "warm"), ("11", "cold"),
                (None, "black"), ("10", "black")]
    for line, expected in zip(desk.splitlines(), promised, strict=True):
        time.sleep(state(server)["show"]["guard"])
        terminal.type(line)
        until(lambda: (standing_by(), colour()) == expected)
    assert server.post("venue").json()["osc"]["problems"] == []


@pytest.mark.parametrize("hour", [12, 22])
def test_a_gallery_piece(terminal, monkeypatch, hour):
    monkeypatch.setenv("TZ", f"Etc/GMT{(time.gmtime().tm_hour - hour + 12) % 24 - 12:+d}")
    start, after_hours = begin(terminal, "gallery")
    terminal.type(start)
    now = terminal.servers["8451"].post("schedule.get").json()
    assert int(now["time"][11:13]) in (hour, hour + 1)
    assert state(terminal.servers["8451"])["blackout"] == ("blackout" in now["current"])
    terminal.type(after_hours)
    assert "embers: no faults" in terminal.output.read_text()
    terminal.close()
    terminal.type(start.splitlines()[0])
    [server] = terminal.servers.values()

    join = server.post("join.get").json()
    assert join["showing"] == "guest" and list(state(server)["objects"]) == ["fire", "embers"]
    with Client(join["guest"]["url"].replace("http:", "ws:")) as guest:
        def touch():
            assert "blackout" not in guest.do("touch", points=[[-1.2, 0.5]])

        def lean():
            """Of the light that is left of the code, in stage units."""
            columns = light(server)[:, :120].nonzero()[1]
            return (columns.mean() - 80) / 45 if len(columns) > 100 else 0

        until(lambda: lean() < -0.3, touch)


@pytest.mark.parametrize("projectors", [1, 2])
def test_a_logo_and_names_on_a_wall(terminal, projectors):
    one, loop, two = begin(terminal, "wall")
    shutil.copy(ROOT / "clients/shows/logo.svg", terminal.folder)
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", terminal.folder / "brand.ttf")
    terminal.type(one if projectors == 1 else two)
    servers = terminal.servers.values()
    assert len(servers) == projectors

    def spans():
        """The first and last lit x, of the logo and of the name."""
        x = (light(*servers).any(axis=0).nonzero()[0] - 160) / 45
        return [(part.min(), part.max()) for part in (x[x < -1.6], x[x >= -1.6]) if len(part)]

    until(lambda: len(spans()) == 2)
    first = state(terminal.servers["8451"])["objects"]["guest"]["shape"]
    for name in NAMES:
        terminal.type(loop if projectors == 1 else loop.replace("hearthctl", "both"), name + "\n")
        for server in servers:
            assert state(server)["objects"]["guest"]["shape"] == first | {"text": name}
    assert "missing_" not in terminal.output.read_text("utf-8")
    until(lambda: len(seen := spans()) == 2 and numpy.allclose(
        seen, [(-3.2, -1.8), (-1.35, 3.25)], atol=0.2))


def test_a_concert(terminal):
    start, desk = begin(terminal, "concert")
    (terminal.folder / "band.wav").write_bytes(wav(tone(60, 60)))
    terminal.type(start.replace("plughw:1", "band.wav"))
    [server] = terminal.servers.values()
    until(lambda: server.post("signals").json()["levels"].get("floor", {}).get("height", 0) > 0.8)
    terminal.type(desk)
    assert re.search(r'"state":\s*"live"', terminal.output.read_text())
    until(lambda: server.post("signals").json()["levels"]["floor"]["height"] == 0.8)
    assert server.post("signals").json()["levels"].keys() == {"stage", "floor", "embers", "jets"}


def test_a_camera_piece(terminal):
    start, learn = begin(terminal, "camera")
    write_clip(terminal.folder / "room.mov", [room()] * 5 + [room(0.25)] * 600)
    terminal.type(start.replace("/dev/video0", "room.mov"))
    [server] = terminal.servers.values()
    until(lambda: (lit := light(server)).sum() > 300 and lit.nonzero()[1].min() > 80)
    terminal.type(learn)
    until(lambda: not light(server).any())


def test_into_obs(terminal):
    start, browser = begin(terminal, "OBS")
    terminal.type(start)
    until((terminal.folder / "fire.rgba").is_fifo)
    with open(terminal.folder / "fire.rgba", "rb") as fifo:
        def alpha():
            return numpy.frombuffer(fifo.read(4 * 160 * 90), numpy.uint8)[3::4]

        until(lambda: (seen := alpha()).max() > 100 and seen[0] == 0)
    terminal.type(browser)
    assert "/watch?token=" in terminal.output.read_text()


def test_a_stage_fireplace(terminal):
    [lines] = begin(terminal, "fireplace")
    with Node() as node:
        terminal.type(lines.replace("10.0.0.20", node.address))
        assert "lamps.json: no faults; 3 lights" in terminal.output.read_text()
        terminal.type("hearthctl lights.identify name=left duration=0")
        terminal.servers["8451"].post("show.seek", to=100)
        node.until(1, lambda now: now[8] > 120)
        levels = node.levels(1)
        seen = numpy.array([next(levels)[:9] for _ in range(8)])
    red, blue, amber = seen[:, [0, 4]], seen[:, [2, 6]], seen[:, [3, 7]]
    assert (red + amber > 3 * blue).all() and numpy.ptp(red + amber, axis=0).min() > 10


def test_a_wled_strip(terminal):
    [lines] = begin(terminal, "WLED")
    with Node() as node:
        terminal.type(lines.replace("wled.local", node.address))
        node.until(1, lambda now: max(now[::3]) > 200)
        node.until(2, lambda now: any(now[:210]) and not any(now[210:]))
