"""Usage: first_fire.py PICTURES COMMAND...

Follows the README as a new user, on a screen and off it, and checks what that user sees. COMMAND
runs its arguments in the user's copy of the project. Pictures are kept as PICTURES-*.png.
It needs a network namespace of its own, since hearth takes its usual port on every interface.
"""

import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlopen

import numpy as np
from children import Child
from launch import xvfb
from PIL import Image, ImageGrab

PATIENCE = 600  # seconds; a first start compiles every shader on the CPU
PICTURES, *AS_USER = sys.argv[1:]
README = Path(__file__).parents[2] / "README.md"
COMMANDS = re.search(r"```json\n(.*?)```", README.read_text("utf-8"), re.S)[1].splitlines()


class View:
    """A picture, and its bright warm pixels in stage units: the height is 2, and y points up."""

    def __init__(self, image):
        self.image = image.convert("RGB")
        self.red, self.green, self.blue = np.asarray(self.image, dtype=int).transpose(2, 0, 1)
        self.fire = (self.red > 128) & (self.red > self.blue + 40)
        rows, columns = np.nonzero(self.fire)
        self.x = (2 * columns - image.width) / image.height
        self.y = 1 - 2 * rows / image.height


def burns(view):
    red, green, blue = view.red[view.fire], view.green[view.fire], view.blue[view.fire]
    assert 0.003 < view.fire.mean() < 0.4, f"fire covers {view.fire.mean():.1%}"
    assert ((red >= green) & (green >= blue)).mean() > 0.9, "it has not the colours of fire"
    assert np.ptp(np.percentile(green / red, [5, 95])) > 0.2, "it does not run from red to yellow"
    assert np.percentile(view.red, 20) < 128, "there is no dark round it"


def is_the_word(view):
    burns(view)
    left, right = np.percentile(view.x, [1, 99])
    assert 1 < right - left < 2.4 and abs(left + right) < 0.3, f"it spans {left} to {right}"
    assert -0.7 < np.percentile(view.y, 1) < -0.4, "it does not stand where it was put"
    assert np.median(view.red) < 16, "something else is on stage"


def is_a_leaning_ball_in_smoke(view):
    burns(view)
    foot, top = view.x[view.y < -0.3], view.x[view.y > np.percentile(view.y, 90)]
    assert len(foot) and np.ptp(np.percentile(foot, [2, 98])) < 0.9, "it is too wide for the ball"
    assert top.mean() > foot.mean() + 0.15, "it does not lean to the right"
    grey = (view.blue > 12) & (view.blue > view.red / 3)
    assert grey[:view.image.height // 4].mean() > 0.06, "there is no smoke above it"


def await_picture(look, name, check):
    """Waits for two pictures that pass the check, between which the fire has moved."""
    deadline, before = time.monotonic() + PATIENCE / 5, None
    while True:
        view = View(look())
        view.image.save(f"{PICTURES}-{name}.png")
        try:
            check(view)
            first, before = before, view
            assert first and (first.fire ^ view.fire).sum() > view.fire.sum() / 20, "it is still"
            return print(f"{name}: fire covers {view.fire.mean():.1%} of the picture", flush=True)
        except AssertionError as fault:
            if time.monotonic() > deadline:
                sys.exit(f"{PICTURES}-{name}.png: {fault}")
        time.sleep(0.5)


def paste(commands):
    replies = subprocess.run([*AS_USER, "build/hearthctl", "-"], input="\n".join(commands),
                             stdout=subprocess.PIPE, text=True, timeout=PATIENCE, check=True).stdout
    assert [json.loads(reply)["ok"] for reply in replies.splitlines()] == [True] * len(commands)


def follow_the_readme(look, mode):
    assert len(COMMANDS) == 5
    await_picture(look, f"{mode}-demo", burns)
    paste(COMMANDS[:1])
    await_picture(look, f"{mode}-word", is_the_word)
    paste(COMMANDS[1:])
    await_picture(look, f"{mode}-ball", is_a_leaning_ball_in_smoke)


@contextmanager
def first_start(*command):
    """The process, and the token that it prints."""
    subprocess.run([*AS_USER, "rm", "-rf", "../.local/state"], check=True)
    limit = ["timeout", "--signal", "KILL", str(2 * PATIENCE)]
    with Child([*limit, *AS_USER, *command], stdout=subprocess.PIPE, text=True) as run:
        try:
            print(run.stdout.readline(), end="", flush=True)
            address = re.search(r":8451/\?token=(\S+)", run.stdout.readline())
            assert address, "hearth did not start"
            yield run, address[1]
        finally:
            if run.poll() is None:
                os.killpg(run.pid, signal.SIGKILL)  # `timeout` leads a group


def on_a_screen():
    with xvfb(640, 360) as (display, _):
        with first_start("env", f"DISPLAY={display}", "./run") as (run, _):
            follow_the_readme(lambda: ImageGrab.grab(xdisplay=display), "screen")
            subprocess.run(["env", f"DISPLAY={display}", "xdotool", "key", "Escape"], check=True)
            assert run.wait(PATIENCE) == 0


def off_screen():
    with first_start("./run", "--headless") as (_, token):
        def look():
            url = f"http://127.0.0.1:8451/snapshot.png?token={token}"
            with urlopen(url, timeout=PATIENCE) as response:
                return Image.open(io.BytesIO(response.read()))
        follow_the_readme(look, "headless")


if __name__ == "__main__":
    assert socket.if_nameindex() == [(1, "lo")], "run this under `unshare --net`"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    on_a_screen()
    off_screen()
