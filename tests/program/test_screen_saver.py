"""Holding off the screen saver, on a private session bus with mock desktops."""

import json
import select
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from children import Child
from harness import PATIENCE, SMALL, Server, eventually
from launch import environment, stats, xvfb

FREEDESKTOP = "org.freedesktop.ScreenSaver /org/freedesktop/ScreenSaver org.freedesktop.ScreenSaver"
GNOME = "org.gnome.SessionManager /org/gnome/SessionManager org.gnome.SessionManager"
OTHERS = ["org.mate.ScreenSaver /org/mate/ScreenSaver org.mate.ScreenSaver",
          "org.xfce.ScreenSaver /org/xfce/ScreenSaver org.xfce.ScreenSaver",
          "org.freedesktop.PowerManagement /org/freedesktop/PowerManagement/Inhibit "
          "org.freedesktop.PowerManagement.Inhibit"]
SUSPEND, IDLE = 4, 8


def running(*command, **options):
    return Child(command, stdout=subprocess.PIPE, bufsize=0, **options)


def next_line(process):
    assert select.select([process.stdout], [], [], PATIENCE)[0]
    return process.stdout.readline().decode().strip()


def heard(saver):
    return json.loads(next_line(saver))


def is_silent(saver):
    return not select.select([saver.stdout], [], [], 0)[0]


def await_frames(server):
    frames = stats(server)["frames"]
    eventually(lambda: stats(server)["frames"] > frames + 3)


def threads(server):
    return [path.read_text().strip()
            for path in Path(f"/proc/{server.process.pid}/task").glob("*/comm")]


class Desktop:
    def __init__(self, display, bus):
        self.bus = bus
        self.env = environment(DISPLAY=display, DBUS_SESSION_BUS_ADDRESS=next_line(bus))

    def start(self, mode="--fullscreen"):
        return Server(mode, "--empty", *SMALL, env=self.env)

    @contextmanager
    def saver(self, service, signature="ss"):
        script = Path(__file__).with_name("mock_saver.py")
        with running(sys.executable, script, *service.split(), signature, env=self.env) as process:
            assert heard(process) == "ready"
            yield process


@pytest.fixture(scope="module")
def display():
    with xvfb(160, 90) as (name, _):
        yield name


@pytest.fixture
def desktop(display, tmp_path):
    with running("dbus-daemon", "--session", "--nofork", "--print-address",
                 f"--address=unix:path={tmp_path}/bus") as bus:
        yield Desktop(display, bus)


def test_every_desktops_saver_is_held_off_until_hearth_ends(desktop):
    with ExitStack() as stack:
        plain = [stack.enter_context(desktop.saver(name)) for name in (FREEDESKTOP, *OTHERS)]
        gnome = stack.enter_context(desktop.saver(GNOME, "susu"))
        with desktop.start() as server:
            name, _, reason, flags = heard(gnome)
            assert (name, flags) == ("hearth", SUSPEND | IDLE) and reason
            assert all(heard(saver) == [name, reason] for saver in plain)
            await_frames(server)
            assert all(heard(saver) == "held" and is_silent(saver) for saver in (gnome, *plain))
            assert "inhibitor" in threads(server)
        assert all(heard(saver) == "released" for saver in (gnome, *plain))
    assert "saver" not in server.stderr


def test_a_saver_that_starts_late_or_again_is_asked_and_a_refusal_is_logged(desktop):
    with desktop.start() as server:
        await_frames(server)
        with desktop.saver(GNOME, "refuses"):
            eventually(lambda: "may come on: org.gnome.SessionManager" in server.log.read_text())
        for _ in range(2):
            with desktop.saver(FREEDESKTOP) as saver:
                assert heard(saver)[0] == "hearth"
        desktop.bus.kill()
        await_frames(server)


@pytest.mark.parametrize("mode", ["--window", "--headless"])
def test_only_fullscreen_asks(desktop, mode):
    with desktop.saver(FREEDESKTOP) as saver, desktop.start(mode) as server:
        await_frames(server)
        assert is_silent(saver) and "inhibitor" not in threads(server)


def test_a_frozen_bus_holds_up_neither_frames_nor_the_end(desktop):
    desktop.bus.send_signal(signal.SIGSTOP)
    with desktop.start() as server:
        await_frames(server)
    assert "saver" not in server.stderr


def test_a_dead_bus_is_one_line_and_no_bus_is_nothing(desktop):
    desktop.bus.kill()
    desktop.bus.wait(PATIENCE)
    with desktop.start() as server:
        eventually(lambda: "saver" in server.log.read_text())
        await_frames(server)
    assert server.stderr.count("saver") == 1

    del desktop.env["DBUS_SESSION_BUS_ADDRESS"]
    with desktop.start() as server:
        await_frames(server)
        assert "inhibitor" not in threads(server)
    assert "saver" not in server.stderr
