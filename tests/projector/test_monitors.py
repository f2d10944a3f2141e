"""Projectors that come late, go away and come back, judged by screenshots of the X server."""

import ctypes
from contextlib import contextmanager

import pytest
from xserver import DESK, PROJECTOR, open_xserver, pixels
from children import Child
from harness import eventually, program
from launch import failure, stats


@pytest.fixture
def xserver():
    with open_xserver() as opened:
        yield opened


def running(xserver, *command):
    return Child(command, env=xserver.env)


@contextmanager
def managed(xserver):
    with running(xserver, "openbox", "--sm-disable"):
        eventually(lambda: "FULLSCREEN" in xserver.run("xprop", "-root", "_NET_SUPPORTED"))
        yield


def paint_blue(server):
    assert server.post("set", name="stage", params={"background": "#0000ff"}).status == 200


def await_on(xserver, server, monitor, box):
    eventually(lambda: stats(server)["monitor"] == monitor and xserver.blue_box() == box)
    if box:
        eventually(lambda: (stats(server)["width"], stats(server)["height"]) == box[2:])


def await_waiting(xserver, server):
    await_on(xserver, server, None, None)
    assert server.snapshot().getpixel((0, 0))[2] > 250
    assert server.request("GET", "/health").status == 200


class CursorImage(ctypes.Structure):
    _fields_ = [("place", ctypes.c_short * 2), ("size", ctypes.c_ushort * 2),
                ("hot_spot", ctypes.c_ushort * 2), ("serial", ctypes.c_ulong),
                ("pixels", ctypes.POINTER(ctypes.c_ulong))]


def cursor_shows_at(xserver, x, y):
    xserver.run("xdotool", "mousemove", str(x), str(y))
    xlib, xfixes = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXfixes.so.3")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    xfixes.XFixesGetCursorImage.restype = ctypes.POINTER(CursorImage)
    display = ctypes.c_void_p(xlib.XOpenDisplay(xserver.display.encode()))
    image = xfixes.XFixesGetCursorImage(display).contents
    xlib.XCloseDisplay(display)
    return any(image.pixels[:image.size[0] * image.size[1]])


def test_a_named_projector_under_a_window_manager(xserver):
    listed = xserver.run(program("hearth"), "monitors").splitlines()
    assert listed[0].split(None, 1) == [DESK, "200x120+0+0, 60 Hz, primary"]
    assert listed[1].split(None, 1) == [PROJECTOR, "off or unplugged"]
    assert f"'{PROJECTOR}'" in failure("--no-auth", "--monitor", "HDMI-9", DISPLAY=xserver.display)

    with managed(xserver), xserver.start("--monitor", PROJECTOR) as server:
        paint_blue(server)
        await_waiting(xserver, server)
        xserver.light(PROJECTOR, 160, 90, x=200)
        await_on(xserver, server, PROJECTOR, (200, 0, 160, 90))

        xserver.darken(PROJECTOR)
        await_waiting(xserver, server)
        xserver.light(PROJECTOR, 192, 108, x=200)
        await_on(xserver, server, PROJECTOR, (200, 0, 192, 108))
        assert cursor_shows_at(xserver, 50, 50) and not cursor_shows_at(xserver, 250, 50)

        with running(xserver, "xlogo", "-geometry", "40x40+0+0"):
            window = xserver.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "xlogo")
            xserver.run("xdotool", "windowactivate", "--sync", window.strip())
            frames = stats(server)["frames"]
            eventually(lambda: stats(server)["frames"] > frames + 2)
            assert xserver.blue_box() == (200, 0, 192, 108)

        xserver.light(PROJECTOR, 160, 90, x=220)
        await_on(xserver, server, PROJECTOR, (220, 0, 160, 90))


def test_with_no_name_it_returns_to_its_first_monitor_even_if_a_manager_starts_late(xserver):
    xserver.light(PROJECTOR, 160, 90, x=200)
    xserver.run("xrandr", "--output", PROJECTOR, "--primary")
    with xserver.start() as server:
        paint_blue(server)
        await_on(xserver, server, PROJECTOR, (200, 0, 160, 90))
        xserver.run("xrandr", "--output", DESK, "--primary")
        xserver.darken(PROJECTOR)
        await_on(xserver, server, DESK, (0, 0, 200, 120))
        with managed(xserver):
            xserver.light(PROJECTOR, 160, 90, x=200)
            await_on(xserver, server, PROJECTOR, (200, 0, 160, 90))

        server.post("calibration.set", rotation=90, grid=True, corners={"top_left": [0.2, 0.1]})
        output = pixels(server)
        eventually(lambda: (xserver.grab()[:90, 200:] == output).all())

        server.post("join.show", role="operator", size=0.8)
        eventually(lambda: (xserver.grab()[:90, 200:] != output).any())
        assert (pixels(server) == output).all()


def test_a_plain_window_knows_which_monitor_it_was_moved_to(xserver):
    xserver.light(PROJECTOR, 160, 90, x=200)
    with xserver.start("--window", "--size", "60x36") as server:
        paint_blue(server)
        await_on(xserver, server, DESK, (70, 42, 60, 36))
        window = xserver.run("xdotool", "search", "--onlyvisible", "--name", "hearth").strip()
        xserver.run("xdotool", "windowmove", window, "250", "10")
        await_on(xserver, server, PROJECTOR, (250, 10, 60, 36))
