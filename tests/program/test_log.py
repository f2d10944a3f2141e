"""The log: its levels, and that nobody has to read it."""

import os
import subprocess

import pytest
from children import Child, read_line
from harness import HEADLESS, PATIENCE, Server, eventually, program
from launch import environment, failure


@pytest.mark.parametrize("level, expected", [
    ("error", set()), ("warning", {"warning"}), ("info", {"warning", "info"}),
    ("debug", {"warning", "info", "debug"})])
def test_a_level_leaves_out_what_matters_less(tmp_path, level, expected):
    (tmp_path / "calibration.json").write_text("damaged")
    with Server(*HEADLESS, "--osc-port", "0", "--log-level", level, state_dir=tmp_path) as server:
        server.post("no\x1b[2Jsuch\ncommand")
    lines = [line.split(": ") for line in server.stderr.splitlines()]
    assert {line[1] for line in lines if line[0] == "hearth"} == expected
    assert "\x1b" not in server.stderr
    assert ("no?[2Jsuch command" in server.stderr) == (level == "debug")


def test_an_error_is_logged_at_every_level_and_a_wrong_level_is_refused():
    assert failure("--headless", "--show", "none", "--log-level", "error").startswith(
        "hearth: error: ")
    assert "error, warning, info or debug" in failure("--log-level", "loud", status=2)


def test_a_log_that_nobody_reads_holds_up_no_command(tmp_path):
    reader, writer = os.pipe()
    with Child(
            [program("hearth"), *HEADLESS, "--bind", "127.0.0.1", "--port", "0", "--no-auth",
             "--state-dir", tmp_path, "--log-level", "debug"],
            stdout=subprocess.PIPE, stderr=writer, env=environment(), text=True) as server:
        os.close(writer)
        with open(reader) as log:
            url = next(word for line in iter(lambda: read_line(server.stdout), "")
                       for word in line.split() if "://" in word)
            replies = subprocess.run([program("hearthctl"), "--url", url, "-"], text=True,
                                     input='{"cmd": "wrong"}\n' * 5000, capture_output=True,
                                     env=environment(), timeout=PATIENCE).stdout
            assert replies.count("unknown_command") == 5000
            server.terminate()
            assert 100 < len(list(iter(lambda: read_line(log), ""))) < 5000


def test_the_render_thread_logs_and_loads_a_background_at_its_lower_priority(tmp_path):
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets/broken.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><g')
    with Server(*HEADLESS, state_dir=tmp_path) as server, server.connect() as client:
        client.do("set", name="stage", params={"background_image": "broken.svg"})
        eventually(lambda: "broken.svg" in server.log.read_text())
    assert all(line.startswith("hearth: ") for line in server.stderr.splitlines())
