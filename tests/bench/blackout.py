"""Times a blackout, from its sending until a subscriber hears of it, behind what may hold it up."""

import argparse
import base64
import json
import os
import socket
import statistics
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from harness import Server  # noqa: E402
from protocol.raw import PING, PONG, Raw, frame  # noqa: E402

ON = {"cmd": "blackout", "on": True}
FAR = {"effect": "flame", "params": {"position": [99, 99]}}
HEAVY = frame({"cmd": "set", "name": "*", "params": {"seed": 1}})


class Venue:
    """A server with a full scene, and the ways to it."""

    def __init__(self, server, stack, size):
        self.server = server
        self.stack = stack
        self.size = size
        self.osc_port = server.post("venue").json()["osc"]["port"]
        self.sender = self.connect()
        self.sent = 0.0

    def connect(self):
        raw = self.stack.enter_context(Raw(self.server).upgrade())
        raw.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return raw

    def start_upload(self):
        svg = ('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 999 999"><filter id="f">'
               '<feGaussianBlur stdDeviation="20"/></filter>'
               + '<circle cx="500" cy="500" r="400" filter="url(#f)"/>' * 10 * self.size
               + "</svg>")
        self.sender.send(frame({"cmd": "asset.save", "name": "slow.svg",
                                "data": base64.b64encode(svg.encode()).decode()}))
        time.sleep(0.05)

    def osc(self, command):
        text = json.dumps(command).encode()
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.sendto(b"/hearth/cmd\0,s\0\0" + text + bytes(4 - len(text) % 4),
                          ("127.0.0.1", self.osc_port))

    def black_out(self, raw):
        self.sent = time.time()
        raw.send(frame(ON))


def alone(venue):
    venue.black_out(venue.sender)


def behind_its_own_slow_upload(venue):
    venue.start_upload()
    venue.black_out(venue.sender)


def by_osc_behind_a_word_during_an_upload(venue):
    venue.start_upload()
    venue.osc({"cmd": "morph", "name": "0", "shape": {"type": "text", "text": "Café"}})
    venue.sent = time.time()
    venue.osc(ON)


def timed_behind_a_show_during_an_upload(venue):
    venue.start_upload()
    venue.sent = time.time() + 0.1
    venue.osc({"cmd": "show.play", "name": "title", "when": venue.sent - 0.001})
    venue.osc({**ON, "when": venue.sent})


def behind_its_own_heavy_commands(venue):
    venue.sender.send(HEAVY * venue.size)
    venue.black_out(venue.sender)


def behind_a_long_backlog_of_them(venue):
    venue.sender.send(HEAVY * 20 * venue.size)
    venue.black_out(venue.sender)


def among_senders_of_heavy_commands(venue):
    for other in [venue.connect() for _ in range(venue.size // 4)]:
        other.send(HEAVY * 2)
    venue.black_out(venue.sender)


def while_a_full_scene_is_being_lit(venue):
    """Sends blackouts all through the load, so that the longest gap is the load's own."""
    venue.connect().send(frame({"cmd": "scene.load", "name": "full"}))
    worst, until = 0, time.time() + 1
    while time.time() < until:
        began = time.time()
        venue.sender.send(frame(ON))
        venue.sender.message()
        worst = max(worst, time.time() - began)
    return worst


CASES = [alone, behind_its_own_slow_upload, by_osc_behind_a_word_during_an_upload,
         timed_behind_a_show_during_an_upload, behind_its_own_heavy_commands,
         behind_a_long_backlog_of_them, among_senders_of_heavy_commands,
         while_a_full_scene_is_being_lit]


def measure(case, size):
    with Server("--headless", "--empty", "--size", "20x20", "--quality", "low", "--fps", "0.01",
                "--osc-port", "0") as server, ExitStack() as stack:
        scene = {"objects": {str(name): FAR for name in range(min(4096, 41 * size))}}
        assert server.post("scene.save", name="full", scene=scene).status == 200
        assert server.post("scene.load", name="full").status == 200
        while not server.post("stats").json()["storage"]["saved"]:
            time.sleep(0.05)
        venue = Venue(server, stack, size)
        listener = venue.connect()
        listener.send(frame({"cmd": "subscribe", "topics": ["changes"]}))
        listener.message()
        heard = []

        def listen():
            payload = b""
            while b'"cmd":"blackout"' not in payload:
                opcode, payload = listener.frame()
                if opcode == PING:
                    listener.send(frame(payload, PONG))
            heard.append(time.time())

        thread = threading.Thread(target=listen)
        thread.start()
        seconds = case(venue)
        thread.join()
        return 1000 * (seconds or heard[0] - venue.sent)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", help="another build directory, measured in turn with this")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--size", type=int, default=100, help="100 is a scene of 4,096 objects")
    options = parser.parse_args()
    builds = [os.environ["HEARTH_BUILD"], *filter(None, [options.baseline])]
    print("ms, median and most:", " | ".join(builds))
    for each in CASES:
        times = {build: [] for build in builds}
        for build in builds * options.rounds:
            os.environ["HEARTH_BUILD"] = build
            times[build].append(measure(each, options.size))
        print(f"{each.__name__.replace('_', ' '):42}", " | ".join(
            f"{statistics.median(ms):8.1f} {max(ms):8.1f}" for ms in times.values()), flush=True)
