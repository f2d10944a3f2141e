"""Starts the real programs, and talks to them through clients that are not ours."""

import asyncio
import ctypes
import http.client
import io
import json
import os
import re
import select
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable, NamedTuple, Optional

import websockets
from children import PATIENCE
from PIL import Image

TOKEN = "right-token"
SMALL = ("--size", "160x90", "--quality", "low", "--fps", "10")
HEADLESS = ("--headless", "--empty", *SMALL)

FIVE_MESSAGES = [
    {"id": 1, "cmd": "spawn", "effect": "flame", "name": "title",
     "shape": {"type": "text", "text": "FIRE", "size": 0.5}, "params": {"position": [0, -0.3]}},
    {"id": 2, "cmd": "morph", "name": "title", "shape": {"type": "sphere", "radius": 0.3},
     "duration": 2},
    {"id": 3, "cmd": "steer", "name": "title", "point": [1.2, 0.6], "strength": 1},
    {"id": 4, "cmd": "spawn", "effect": "smoke", "name": "haze"},
    {"id": 5, "cmd": "set", "name": "haze", "params": {"density": 0.8, "speed": 0.5},
     "duration": 3, "ease": "in_out"},
]

os.environ["no_proxy"] = "*"  # websockets 15 would ask a proxy for the way to 127.0.0.1

# No user's hearth can raise a thread's priority, so the superuser's tests give that up too.
PR_CAPBSET_DROP, CAP_SYS_NICE = 24, 23
ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_SYS_NICE)


def eventually(condition: Callable[[], Any], what: str = "it", patience: float = PATIENCE,
               period: float = 0.02) -> Any:
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"never came about: {what}"
        time.sleep(period)
    return value


def program(name: str) -> str:
    """The path of a program in the build directory, which HEARTH_BUILD names."""
    return str(Path(os.environ["HEARTH_BUILD"], name).resolve())


def assert_no_sanitizer_report(stderr: str) -> None:
    assert not re.search(r"Sanitizer|runtime error:|-CRITICAL", stderr), stderr


class Response(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    """A blocking face on the websockets package, whose Debian 12 version has none."""

    def __init__(self, url: str, **options: Any) -> None:
        async def connect() -> Any:
            return await websockets.connect(
                url, max_size=None, ping_interval=None, close_timeout=1, **options)

        self.loop = asyncio.new_event_loop()
        try:
            self.socket = self.wait(connect())
        except BaseException:
            self.loop.close()
            raise
        self.hello = self.receive()

    def wait(self, awaitable: Any) -> Any:
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def send(self, message: Any) -> None:
        """Sends a dict as JSON, and anything else as it is."""
        self.wait(self.socket.send(json.dumps(message) if isinstance(message, dict) else message))

    def receive(self) -> Any:
        return json.loads(self.wait(self.socket.recv()))

    def ask(self, message: Any) -> Any:
        """Sends a message and returns the next one to arrive."""
        self.send(message)
        return self.receive()

    def do(self, cmd: str, **fields: Any) -> Any:
        """Runs a command that must succeed."""
        reply = self.ask({"cmd": cmd, **fields})
        assert reply.get("ok") is True, reply
        return reply

    def close(self) -> None:
        with suppress(websockets.ConnectionClosed):  # it answers pings only while it reads
            self.wait(self.socket.close())
        self.loop.close()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()


class Server:
    """`hearth ARGS` on a loopback port of its own. Leaving a `with` block checks its exit.

    `token` is passed as --token; with None the arguments decide. `options` go to Popen.
    """

    def __init__(self, *args: str, token: Optional[str] = TOKEN, state_dir: Optional[Path] = None,
                 bind: str = "127.0.0.1", name: str = "hearth", **options: Any) -> None:
        self.token = token
        self.scratch = tempfile.TemporaryDirectory()
        self.state_dir = state_dir or Path(self.scratch.name, "state")
        self.stdout = ""
        self.stderr = ""
        self.log = Path(self.scratch.name, "stderr")
        command = [program(name), "--bind", bind, "--port", "0", "--state-dir", str(self.state_dir),
                   *(("--token", token) if token else ()), *args]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, bufsize=0, **options)
        self.host = "::1" if bind == "::1" else "127.0.0.1"
        self.port = self.await_port()
        self.address = f"[::1]:{self.port}" if bind == "::1" else f"127.0.0.1:{self.port}"

    def await_port(self) -> int:
        pipe = self.process.stdout
        assert pipe
        while select.select([pipe], [], [], PATIENCE)[0] and (line := pipe.readline()):
            self.stdout += line.decode()
            if found := re.search(r"https?://\S+?:(\d+)/", self.stdout):
                return int(found[1])
        self.process.kill()
        self.process.communicate()
        raise AssertionError(f"hearth did not start:\n{self.stdout}{self.log.read_text()}")

    def stop(self, sign: int = signal.SIGTERM) -> None:
        """Fails unless the server ends cleanly. Afterwards `stdout` and `stderr` are complete."""
        if not self.log.exists():
            return
        self.process.send_signal(sign)
        try:
            self.stdout += self.process.communicate(timeout=PATIENCE)[0].decode()
        finally:
            self.process.kill()
            self.stderr = self.log.read_text()
            self.scratch.cleanup()
        assert_no_sanitizer_report(self.stderr)
        assert self.process.returncode == 0, self.stderr

    def kill(self) -> None:
        """As `kill -9` does."""
        self.process.kill()
        self.process.communicate()
        self.stderr = self.log.read_text()
        self.scratch.cleanup()
        assert_no_sanitizer_report(self.stderr)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: Any) -> None:
        self.stop()

    def connect(self, path: str = "/ws", **options: Any) -> Client:
        query = f"?token={self.token}" if self.token else ""
        return Client(f"ws://{self.address}{path}{query}", **options)

    def request(self, method: str, path: str, body: Any = None,
                headers: Optional[dict[str, str]] = None) -> Response:
        """One HTTP request. It carries the token unless `headers` are given."""
        if headers is None:
            headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        connection = http.client.HTTPConnection(self.host, self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())
        finally:
            connection.close()

    def post(self, cmd: str, **fields: Any) -> Response:
        return self.request("POST", "/api", json.dumps({"cmd": cmd, **fields}))

    def snapshot(self) -> Image.Image:
        response = self.request("GET", "/snapshot.png")
        assert response.status == 200, response.body
        return Image.open(io.BytesIO(response.body)).convert("RGB")

    def descriptors(self) -> int:
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")
