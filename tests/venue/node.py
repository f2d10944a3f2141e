"""A receiver of sACN, Art-Net or OSC, on loopback."""

import socket
import struct
from contextlib import suppress

from harness import PATIENCE, eventually


class Node(socket.socket):
    def __init__(self):
        super().__init__(type=socket.SOCK_DGRAM)
        self.bind(("127.0.0.1", 0))
        self.address = f"localhost:{self.getsockname()[1]}"

    def waiting(self):
        self.settimeout(0)
        with suppress(BlockingIOError):
            while True:
                yield self.recv(65536)

    def next(self):
        self.settimeout(PATIENCE)
        return self.recv(65536)

    def levels(self, universe):
        """From now on, by either protocol."""
        list(self.waiting())
        while True:
            packet = self.next()
            artnet = packet.startswith(b"Art-Net\0\0\x50\0\x0e")
            if struct.unpack_from(*(("<14xH",) if artnet else (">113xH",)), packet) == (universe,):
                yield list(packet[18 if artnet else 126:])

    def until(self, universe, wanted):
        levels = self.levels(universe)
        return eventually(lambda: wanted(now := next(levels)) and now, period=0)
