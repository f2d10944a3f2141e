"""A real X server whose monitors can be switched on and off, and whose background is white."""

import io
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from harness import PATIENCE, Server
from launch import environment, x_server
from PIL import Image, ImageGrab

CONFIG = """
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 16384
EndSection
"""
DESK, PROJECTOR = "DUMMY0", "DUMMY1"


def pixels(server, path="/output.png"):
    response = server.request("GET", path)
    assert response.status == 200, response.body
    return np.asarray(Image.open(io.BytesIO(response.body)).convert("RGB"), dtype=int)


class XServer:
    def __init__(self, xorg, display):
        self.xorg = xorg
        self.display = display
        self.env = environment(DISPLAY=display)

    def run(self, *command):
        return subprocess.run(command, env=self.env, check=True, timeout=PATIENCE, text=True,
                              stdout=subprocess.PIPE).stdout

    def light(self, name, width, height, x=0):
        mode = f"{width}x{height}"
        if mode not in self.run("xrandr").split():
            timing = [width * height * 60 / 1e6, *[width] * 4, *[height] * 4]
            self.run("xrandr", "--newmode", mode, *map(str, timing))
        self.run("xrandr", "--addmode", name, mode)
        self.run("xrandr", "--output", name, "--mode", mode, "--pos", f"{x}x0")
        self.run("xrandr", "--query")  # the driver notices a monitor only when it is asked

    def darken(self, name):
        self.run("xrandr", "--output", name, "--off")

    def start(self, *args, **env):
        return Server("--empty", "--quality", "low", "--fps", "4", *args, env=self.env | env)

    def grab(self):
        return np.asarray(ImageGrab.grab(xdisplay=self.display).convert("RGB"), dtype=int)

    def blue_box(self):
        """The left, top, width and height of what is blue; None unless that is one rectangle."""
        y, x = np.nonzero(np.abs(self.grab() - (0, 0, 255)).max(axis=2) < 8)
        box = len(x) and (x.min(), y.min(), np.ptp(x) + 1, np.ptp(y) + 1)
        return box if box and box[2] * box[3] == len(x) else None


@contextmanager
def open_xserver():
    command = ["/usr/lib/xorg/Xorg", "-config", "xorg.conf", "-configdir", ".", "-logfile", "log",
               "-verbose", "3", "-novtswitch", "-sharevts"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "xorg.conf").write_text(CONFIG)
        with x_server(command, cwd=folder) as (display, xorg):
            xserver = XServer(xorg, display)
            xserver.light(DESK, 200, 120)
            yield xserver
