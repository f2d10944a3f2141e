"""What systemd hears, on a socket that stands in for it."""

import select
import socket

import pytest
from harness import PATIENCE, Server
from launch import environment

TINY = ("--headless", "--empty", "--size", "36x20", "--quality", "low")


@pytest.fixture
def manager(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path / "notify"))
        listener.settimeout(PATIENCE)
        yield listener


def test_only_frames_make_it_ready_and_feed_the_watchdog(manager):
    env = environment(NOTIFY_SOCKET=manager.getsockname(), WATCHDOG_USEC="4")
    with Server(*TINY, "--fps", "0.01", env=env) as server:
        assert manager.recv(99) == b"WATCHDOG_USEC=100000004"
        assert manager.recv(99) == b"READY=1"
        for _ in range(20):
            assert server.post("ping").status == 200
        assert not select.select([manager], [], [], 0)[0]
        server.snapshot()  # the second frame
        assert manager.recv(99) == b"WATCHDOG=1"
    assert manager.recv(99) == b"STOPPING=1"
