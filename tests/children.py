"""Processes that a test starts, and waits for them that cannot last for ever."""

import os
import select
import signal
import socket
import subprocess
import time
from contextlib import suppress

PATIENCE = 60  # seconds for anything at all; only a failing test waits that long
SPARE_PORTS = iter(range(20000 + os.getpid() % 100 * 100, 32768))


class Child(subprocess.Popen):
    """A process that is ended as its `with` block is left. Popen would wait for it without end."""

    def end(self, patience=PATIENCE):
        """Asks it to stop, and kills it if it has not within `patience`. Returns its status."""
        self.terminate()
        self.send_signal(signal.SIGCONT)  # one that is stopped would not hear
        with suppress(subprocess.TimeoutExpired):
            return self.wait(patience)
        self.kill()
        return self.wait(PATIENCE)

    def __exit__(self, *exception):
        # A test that has failed has nothing more to learn from a clean exit.
        self.end(1 if exception[0] else PATIENCE)
        super().__exit__(*exception)


def read_line(pipe, patience=PATIENCE):
    """The next line, or "" if the pipe closes or time runs out first. It reads no further, and
    does not see what the pipe's own `read` has buffered."""
    deadline = time.monotonic() + patience
    line = b""
    while not line.endswith(b"\n"):
        ready = select.select([pipe], [], [], max(deadline - time.monotonic(), 0))[0]
        if not (byte := ready and os.read(pipe.fileno(), 1)):
            return ""
        line += byte
    return line.decode()


def free_port(kind=socket.SOCK_STREAM):
    """For a child to bind. It is below those that the kernel hands out, so none takes it first."""
    for port in SPARE_PORTS:
        with socket.socket(type=kind) as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError("no spare port is free")
