"""The tests' own helpers give up on a process that hangs, and say what it logged."""

import signal
import subprocess

import pytest
from children import Child, read_line
from launch import x_server

DEAF = "trap '' TERM; echo ready; exec sleep 600"


def test_a_child_that_will_not_stop_is_killed():
    with Child(["sh", "-c", DEAF], stdout=subprocess.PIPE) as child:
        assert read_line(child.stdout) == "ready\n"
        assert read_line(child.stdout, 0.01) == ""
        assert child.end(0.05) == -signal.SIGKILL


@pytest.mark.parametrize("then", ["exit 1", DEAF])
def test_an_x_server_that_dies_or_hangs_at_its_start_fails_with_its_log(then):
    with pytest.raises(AssertionError, match="Fatal server error"):
        with x_server(["sh", "-c", f"echo Fatal server error >&2; {then}", "X"], patience=1):
            pass
