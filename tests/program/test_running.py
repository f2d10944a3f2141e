"""The frame loop, and how it ends."""

import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import HEADLESS, Server, eventually
from launch import environment, stats

# The next regular frame comes long after the tests' patience has run out.
STALLED = (*HEADLESS, "--fps", "0.01")


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly_without_waiting_for_a_frame(sign):
    with Server(*STALLED) as server, server.connect():
        eventually(lambda: stats(server)["frames"] == 1)
        server.stop(sign)
    assert (server.process.returncode, server.stderr) == (0, "")


def test_a_viewport_shows_its_own_part_of_the_wall():
    part = ("--wall", "192x48", "--viewport", "64x32+128+16")
    with Server("--headless", "--quality", "low", "--empty", *part) as server:
        assert stats(server)["wall"] == {"width": 192, "height": 48, "x": 128, "y": 16}
        server.post("spawn", effect="flame", name="a", duration=0)
        assert server.snapshot().convert("L").getextrema()[1] < 10
        server.post("set", name="a", params={"position": [2.7, -0.5]})
        picture = server.snapshot().convert("L")
        assert picture.size == (64, 32)
        assert picture.getpixel((32, 19)) > 100


def test_sigpipe_is_harmless():
    with Server(*HEADLESS) as server:
        server.process.send_signal(signal.SIGPIPE)
        assert server.post("ping").status == 200


def test_frames_come_no_faster_than_asked():
    began = time.monotonic()
    with Server(*HEADLESS, "--fps", "7.5") as server:
        eventually(lambda: stats(server)["frames"] >= 10)
        now = stats(server)
        assert now["frames"] <= 1 + 7.5 * (time.monotonic() - began)
        assert now["fps"] > 0


def test_a_snapshot_gets_a_frame_of_its_own_with_every_shape_in_it():
    with Server(*STALLED) as server, server.connect() as client:
        assert server.snapshot().getbbox() is None
        client.do("spawn", effect="flame", shape={"type": "text", "text": "FIRE"}, duration=0)
        assert server.snapshot().getbbox()
        assert server.request("GET", "/snapshot.png").body[24:26] == bytes([8, 2])  # 8-bit RGB


def test_snapshots_asked_for_together_share_frames():
    count = 32
    with Server(*STALLED) as server, ThreadPoolExecutor(count) as pool:
        pictures = list(pool.map(lambda _: server.snapshot(), range(count)))
        assert {picture.size for picture in pictures} == {(160, 90)}
        assert stats(server)["frames"] < count


def test_a_software_renderer_has_more_threads_than_cores_unless_it_is_told():
    def threads(**told):
        env = {name: value for name, value in environment(LIBGL_ALWAYS_SOFTWARE="1").items()
               if name != "LP_NUM_THREADS"}
        with Server(*HEADLESS, env=env | told) as server:
            server.snapshot()
            return sum(name.read_text().startswith("llvmpipe-")
                       for name in Path(f"/proc/{server.process.pid}/task").glob("*/comm"))

    cores = len(os.sched_getaffinity(0))
    assert threads() >= (min(4 * cores, 16) if cores > 1 else 0)
    assert threads(LP_NUM_THREADS="3") == 3


def test_only_a_software_renderer_yields_to_the_control_thread():
    with Server(*HEADLESS) as server:
        server.snapshot()
        software = "llvmpipe" in stats(server)["renderer"]
        nice = {(task / "comm").read_text().strip(): os.getpriority(os.PRIO_PROCESS, int(task.name))
                for task in Path(f"/proc/{server.process.pid}/task").iterdir()}
    usual = os.getpriority(os.PRIO_PROCESS, 0)
    assert nice["control"] == usual
    drawing = {value for name, value in nice.items() if re.match("hearth$|llvmpipe", name)}
    assert drawing == {min(usual + 10, 19) if software else usual}
