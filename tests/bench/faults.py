"""Clients that misbehave, against the real server: its memory, its descriptors, and the operator.

usage: HEARTH_BUILD=build-test /usr/bin/python3 tests/bench/faults.py    (about two minutes)
"""

import resource
import socket
import struct
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "protocol")]

from harness import HEADLESS, Server, eventually  # noqa: E402
from raw import Raw, frame  # noqa: E402

EACH = 100
UNSIGNED = 5000
ROUNDS = 5
GROWTH_BYTES = 4 << 20  # from the second round to the last
PATIENCE = 50


def never_reads(raw):
    watch = frame({"cmd": "subscribe", "topics": ["preview", "changes", "stats"]})
    raw.upgrade().send(watch + frame({"cmd": "state"}) * 50)


def half_a_frame(raw):
    raw.upgrade().send(frame(b" " * 60000)[:30000])


def half_an_upload(raw):
    raw.request("PUT", "/assets/a.png", {"Content-Length": 1 << 20}, bytes(100_000))


def half_a_post(raw):
    raw.request("POST", "/api", {"Content-Length": 60000}, b" " * 30000)


def a_byte_a_second(raw):
    raw.send(b"GET /ws HTTP/1.1\r\nCookie: ")


def vanishes(raw):
    raw.upgrade().send(frame({"cmd": "touch", "points": [[0, 0]]}))


FAULTS = [never_reads, half_a_frame, half_an_upload, half_a_post, a_byte_a_second, vanishes]


def blackout_ms(server):
    """From a new connection until its blackout is answered."""
    start = time.monotonic()
    with Raw(server) as raw:
        raw.upgrade().send(frame({"cmd": "blackout", "on": True}))
        assert raw.message()["ok"]
    return 1000 * (time.monotonic() - start)


def misbehave(server, stack):
    crowd = {fault: [stack.enter_context(Raw(server)) for _ in range(EACH)] for fault in FAULTS}
    for fault, clients in crowd.items():
        for raw in clients:
            raw.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            fault(raw)
    return crowd


def report(name, server):
    delay = blackout_ms(server)
    megabytes = server.resident_bytes() / 1e6
    print(f"{name:<42}{megabytes:>12.1f}{server.descriptors():>13}{delay:>14.1f}", flush=True)


def come_and_reset(server, idle):
    memory = []
    for number in range(1, ROUNDS + 1):
        with ExitStack() as stack:
            misbehave(server, stack)
            report(f"round {number}: {EACH} of each fault", server)
        eventually(lambda: server.descriptors() <= idle)
        memory.append(server.resident_bytes())
    assert memory[-1] - memory[1] < GROWTH_BYTES, "memory grew from round to round"


def stay_until_dropped(server, idle):
    with ExitStack() as stack:
        crowd = misbehave(server, stack)
        start = time.monotonic()
        while server.descriptors() > idle:
            assert time.monotonic() < start + PATIENCE, f"{server.descriptors() - idle} never went"
            for raw in crowd[a_byte_a_second]:
                with suppress(OSError):
                    raw.send(b"a")
            time.sleep(1)
        report(f"all dropped by the server after {time.monotonic() - start:.0f} s", server)


def crowd_the_door(server):
    with ExitStack() as stack:
        for _ in range(UNSIGNED):
            a_byte_a_second(stack.enter_context(Raw(server)))
        report(f"{UNSIGNED} connections that never sign in", server)


def main():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    with Server(*HEADLESS) as server:
        server.post("spawn", effect="flame")
        server.snapshot()
        idle = server.descriptors()
        print(f"{'':<42}{'resident, MB':>12}{'descriptors':>13}{'blackout, ms':>14}")
        report("idle", server)
        come_and_reset(server, idle)
        stay_until_dropped(server, idle)
        crowd_the_door(server)


if __name__ == "__main__":
    main()
