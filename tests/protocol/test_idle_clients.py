"""Idle clients are left to epoll, and are heard all the same."""

from contextlib import ExitStack, suppress
from pathlib import Path

from harness import eventually
from raw import UPGRADE, Raw, frame

CROWD = 60


def watched_by_epoll(server):
    count = 0
    for info in Path(f"/proc/{server.process.pid}/fdinfo").iterdir():
        with suppress(OSError):  # it has just been closed
            count += info.read_text().count("tfd:")
    return count


def test_a_crowd_falls_asleep_and_wakes(server, client):
    # The second crowd gets the descriptors of the first.
    for _ in range(2):
        with ExitStack() as stack:
            crowd = [stack.enter_context(Raw(server)) for _ in range(CROWD)]
            for raw in crowd:
                assert raw.request("GET", "/ws", UPGRADE).response().status == 101
                assert raw.message()["event"] == "hello"
            eventually(lambda: client.do("ping") and watched_by_epoll(server) >= CROWD)
            for raw in crowd:
                raw.send(frame({"cmd": "ping"}))
                assert raw.message()["ok"]
        eventually(lambda: client.do("stats")["clients"] < CROWD / 2)
