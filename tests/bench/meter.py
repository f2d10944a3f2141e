"""What a piece of work costs a server: CPU time, which holds on a busy machine, and peak memory."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harness import PATIENCE, Server

QUIET_SECONDS = 0.7  # longer than a change waits to be saved
QUIET_CPU = 0.003


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    control_seconds: float  # of `seconds`, those in which no other client is answered


def metered_server():
    """llvmpipe is kept to the main thread, so that drawing can be left out of the count."""
    server = Server("--headless", "--empty", "--size", "20x20", "--quality", "low", "--fps", "5",
                    env={**os.environ, "LP_NUM_THREADS": "0"})
    server.post("spawn", effect="flame", shape="text")  # loads the fonts and compiles the shaders
    settle(server)
    server.snapshot()
    server.post("clear")
    return server


def thread_seconds(pid, thread):
    return int(Path(f"/proc/{pid}/task/{thread}/schedstat").read_text().split()[0]) / 1e9


def control_seconds(pid):
    return thread_seconds(pid, next(task.name for task in Path(f"/proc/{pid}/task").iterdir()
                                    if (task / "comm").read_text() == "control\n"))


def cpu_seconds(pid):
    """Of every thread but the one that draws, and of the children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
    own = time.clock_gettime(~pid << 3 | 2)  # the clock that clock_getcpuclockid() gives
    return own - thread_seconds(pid, pid) + children


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def children_megabytes(pid):
    total = 0
    for task in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError, TypeError):  # it has just ended
            for child in (task / "children").read_text().split():
                if Path(f"/proc/{child}/comm").read_text() == "hearth-svg\n":
                    total += peak_megabytes(child)
    return total


def settle(server):
    """Waits for what a command leaves to the workers: baking its shapes, and saving the scene."""
    deadline = time.monotonic() + PATIENCE
    before = -1
    while (now := cpu_seconds(server.process.pid)) > before + QUIET_CPU:
        assert time.monotonic() < deadline, "the server never came to rest"
        before = now
        time.sleep(QUIET_SECONDS)


def measure(server, work):
    """The memory is how far the server's peak rose, and the peak of any process that it started."""
    pid = server.process.pid
    settle(server)
    Path(f"/proc/{pid}/clear_refs").write_text("5")  # forgets the peak so far
    before = Cost(cpu_seconds(pid), peak_megabytes(pid), control_seconds(pid))
    children = 0
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(lambda: (work(), settle(server)))
        while not wait([job], 0.01).done:
            children = max(children, children_megabytes(pid))
        job.result()
    return Cost(cpu_seconds(pid) - before.seconds,
                peak_megabytes(pid) - before.megabytes + children,
                control_seconds(pid) - before.control_seconds)
