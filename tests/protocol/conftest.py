"""Starts the long waits of test_when_stalled.py first, to pass while the other tests run."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from children import Child
from guest import guest_token
from harness import Server, program
from raw import Raw


@pytest.fixture
def guests(server):
    """The guests' token, with guests switched on."""
    assert server.post("guests", on=True).status == 200
    yield guest_token(server)
    server.post("join.hide")
    server.post("guests", on=False)


@pytest.fixture(scope="session")
def idlers():
    """Connections that do nothing more, to a server that never draws."""
    with Server(name="stalled-server") as server, ExitStack() as stack:
        def connect():
            return stack.enter_context(Raw(server))

        watcher = stack.enter_context(Child(
            [program("hearthctl"), "--url", f"ws://{server.address}", "--token", "none", "watch"]))
        yield SimpleNamespace(
            server=server,
            mute=connect(),
            half_posted=connect().request("POST", "/api", {"Content-Length": 9}, b"{"),
            snapshot=connect().request("GET", "/snapshot.png"),
            deaf=connect().upgrade(),
            watcher=watcher)


@pytest.fixture(scope="session", autouse=True)
def start_waiting(request):
    if any("idlers" in test.fixturenames for test in request.session.items):
        request.getfixturevalue("idlers")
