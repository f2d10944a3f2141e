"""Wrong flags for the venue's protocols stop the program, and say why."""

import socket
import subprocess

import pytest
from harness import PATIENCE, assert_no_sanitizer_report, program
from stagehand import QUIET


def run(tmp_path, *args):
    done = subprocess.run([program("hearth"), *QUIET, "--bind", "127.0.0.1", "--port", "0",
                           "--state-dir", tmp_path / "state", *args],
                          capture_output=True, text=True, timeout=PATIENCE)
    assert_no_sanitizer_report(done.stderr)
    return done


@pytest.mark.parametrize("args, words", [
    ("--osc-port 70000", "--osc-port takes a number"),
    ("--osc-allow 127.0.0.1", "need --osc-port"),
    ("--tuio-port 0 --osc-reply-port 9001", "--osc-reply-port needs --osc-port"),
    ("--tuio-port -1", "--tuio-port takes a number"),
    ("--tuio-port 3333 --osc-port 3333", "must differ"),
    ("--osc-port 0 --osc-allow 127.0.0.1,desk", "got 'desk'"),
    ("--osc-port 0 --osc-allow 127.0.0.1/33", "got '127.0.0.1/33'"),
    ("--osc-port 0 --osc-allow ,", "cannot be empty"),
    ("--osc-port 0 --osc-bind eth0", "--osc-bind takes an IP address"),
    ("--sacn 0", "from 1 to 63999"),
    ("--artnet 32768", "from 0 to 32767"),
    ("--dmx-loss fade", "need --sacn or --artnet"),
    ("--sacn 1 --dmx-loss dim", "hold or fade"),
    ("--sacn 1 --dmx-fade 2", "needs --dmx-loss fade"),
    ("--sacn 1 --dmx-loss fade --dmx-fade nan", "takes seconds"),
    ("--sacn 1 --dmx-bind ::1", "IPv4"),
    ("--mqtt http://u:secret@127.0.0.1", "--mqtt takes mqtt://"),
    ("--mqtt mqtt://127.0.0.1 --mqtt-name all", "--mqtt-name"),
    ("--mqtt mqtt://127.0.0.1 --mqtt-name a/b", "--mqtt-name"),
    ("--mqtt mqtt://127.0.0.1 --mqtt-ca ca.pem", "mqtts://"),
    ("--mqtt mqtt://127.0.0.1 --mqtt-password-file p", "mqtt://USER@HOST"),
])
def test_wrong_usage(tmp_path, args, words):
    done = run(tmp_path, *args.split())
    assert done.returncode == 2
    assert words in done.stderr and "secret" not in done.stderr


@pytest.mark.parametrize("flag", ["--osc-port", "--tuio-port"])
def test_a_port_in_use_is_not_shared(tmp_path, flag):
    with socket.socket(type=socket.SOCK_DGRAM) as holder:
        holder.bind(("127.0.0.1", 0))
        done = run(tmp_path, flag, str(holder.getsockname()[1]))
    assert done.returncode == 1
    assert flag in done.stderr and "in use" in done.stderr


@pytest.mark.parametrize("entry, words", [
    ('{"channel": 1, "param": "sped"}', "patch.json: line 2, column 25: channels[0].param"),
    ('{"channel": 1, "param": "speed"}', "nothing to fade"),
])
def test_a_faulty_patch_is_found_at_the_start(tmp_path, entry, words):
    patch = tmp_path / "patch.json"
    patch.write_text('{"version": 1, "channels": [\n' + entry + "]}")
    done = run(tmp_path, "--sacn", "1", "--dmx-patch", patch, "--dmx-loss", "fade")
    assert done.returncode == 1 and words in done.stderr


def test_each_protocol_is_off_until_asked_for(server, client):
    assert client.do("venue") == {"ok": True}
    listed = subprocess.run(["ss", "-Huanp"], capture_output=True, text=True, check=True).stdout
    assert f"pid={server.process.pid}," not in listed
