"""hearthctl against the real server. No test lets it use its default URL."""

import base64
import hashlib
import io
import json
import os
import pty
import re
import socket
import subprocess
import threading
from contextlib import contextmanager

import pytest
from children import Child, read_line
from harness import (HEADLESS, PATIENCE, TOKEN, Server, assert_no_sanitizer_report, eventually,
                     program)
from PIL import Image
from raw import CLOSE, TEXT

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


class Hearthctl:
    def __init__(self, server, home):
        self.environment = {**os.environ, "HEARTH_URL": f"ws://{server.address}",
                            "HEARTH_TOKEN": TOKEN, "XDG_STATE_HOME": str(home)}

    def start(self, *args, **environment):
        return Child([program("hearthctl"), *args], env=self.environment | environment, **PIPES)

    def __call__(self, *args, stdin=b"", status=0, **environment):
        """Runs it to the end, checks its exit status, and returns its standard output."""
        with self.start(*args, **environment) as process:
            stdout, stderr = process.communicate(stdin, PATIENCE)
        self.stderr = stderr.decode()
        assert_no_sanitizer_report(self.stderr)
        assert process.returncode == status, self.stderr
        assert bool(self.stderr) == bool(status) or args[0] == "play"
        return stdout


@pytest.fixture
def ctl(server, tmp_path):
    return Hearthctl(server, tmp_path)


def test_it_lights_and_douses(ctl, client):
    client.do("subscribe", topics=["changes"])
    for words, field, value in [
            ("spawn effect=solid preset=paper name=a from=letters", "from", "letters"),
            ("ignite name=a point=0,-0.5", "point", [0, -0.5, 0]),
            ("douse name=a point=0,0 radius=2", "radius", 2),
            ("remove name=a from=-1,0.5", "from", [-1, 0.5, 0])]:
        ctl(*words.split())
        assert client.receive()["command"][field] == value


@contextmanager
def canned_server(response):
    """Gives a URL that answers one request with `response`, and a list that gets the request.
    A function makes the response from the request, and the client is then left to hang up."""
    requests = []

    def answer():
        with listener.accept()[0] as connection:
            requests.append(connection.recv(65536))
            connection.sendall(response(requests[0]) if callable(response) else response)
            while callable(response) and connection.recv(65536):
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}", requests


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_help_and_version(ctl):
    assert b"snapshot FILE" in ctl("--help")
    assert ctl("--version").startswith(b"hearthctl 0.")


def test_json_prints_the_reply_alone(ctl):
    [reply] = lines(ctl(' {"id": 3,\n "cmd": "describe"}'))
    assert reply["id"] == 3 and reply["ok"]


def test_a_refusal_is_printed_and_explained(ctl):
    [reply] = lines(ctl("set", "name=stage", "params.blom=1", status=1))
    assert reply["error"]["code"] == "unknown_param"
    assert "bloom" in ctl.stderr


@pytest.mark.parametrize("text", ["2027", "true", "1,2", '"hi"', "a=b.c", "Grüße 火", "-1"])
def test_text_stays_text(ctl, client, text):
    ctl("spawn", "effect=flame", "name=7", "shape.type=text", f"shape.text={text}", LC_ALL="C")
    assert client.do("state")["objects"]["7"]["shape"]["text"] == text


def test_a_label_stays_text(ctl, client):
    cues = [{"wait": "go", "label": label} for label in ("1.1", "1.10")]
    client.do("show.load", show={"cues": cues})
    assert json.loads(ctl("show.seek", "label=1.10"))["show"]["next"]["label"] == "1.10"
    client.do("show.stop", unload=True)


def test_values_are_json_where_they_parse(ctl, client):
    ctl("spawn", "effect=flame", "name=a", 'shape={"type": "sphere", "radius": 0.5}',
        "params.height=0.6", "params.position=-1,0.5", "params.rotation=[0, 0, 90]")
    flame = client.do("state")["objects"]["a"]
    assert flame["shape"]["radius"] == 0.5
    assert [flame["params"][name] for name in ["height", "position", "rotation"]] == [
        0.6, [-1, 0.5, 0], [0, 0, 90]]
    ctl("steer", "name=a", "point=null")
    ctl("blackout", "on=true")
    ctl("subscribe", "topics=changes,stats")


@pytest.mark.parametrize("args, cause", [
    ([], "COMMAND"),
    (["--nonsense"], "--nonsense"),
    (["set", "name"], "key=value"),
    (["set", "params..a=1"], "key=value"),
    (["set", "name=a", "name=b"], "second value"),
    (["spawn", "shape=text", "shape.text=A"], "second value"),
    (["{", "}"], "single quotes"),
    (["set", b"name=\xff"], "UTF-8"),
    (["snapshot"], "one file"),
    (["-", "ping"], "follow"),
    (["--url", "127.0.0.1:1", "ping"], "ws://"),
    (["--url", "ftp://127.0.0.1:1", "ping"], "ws://"),
    (["--token", "a\r\nb: c", "ping"], "line break"),
])
def test_wrong_usage(ctl, args, cause):
    assert ctl(*args, status=2) == b""
    assert cause in ctl.stderr


def test_urls_as_people_paste_them(ctl, server):
    for url in [f"http://{server.address}/", f"ws://localhost:{server.port}/ws"]:
        ctl("--url", url, "ping", http_proxy="http://127.0.0.1:1")
    [printed] = [word for word in server.stdout.split() if word.startswith("http://")]
    ctl("--url", printed, "ping", HEARTH_TOKEN="")


@pytest.mark.parametrize("action", [["ping"], ["-"], ["watch"], ["snapshot", "-"]])
def test_unreachable_or_not_let_in(ctl, action):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        ctl("--url", f"ws://{address}", *action, status=1)
    assert f"cannot reach {address}" in ctl.stderr
    ctl("--token", "mistaken", *action, status=1)
    assert "--token" in ctl.stderr and "mistaken" not in ctl.stderr


def test_the_stored_token(ctl, server, tmp_path):
    ctl("ping", HEARTH_TOKEN="", status=1)
    assert "token.ini" in ctl.stderr

    state_dir = tmp_path / "hearth"
    state_dir.mkdir()
    saved_by_notepad = f"\ufeff[hearth]\r\nversion = 1\r\ntoken = {TOKEN} \r\n"
    (state_dir / "token.ini").write_bytes(saved_by_notepad.encode())
    ctl("ping", HEARTH_TOKEN="")
    ctl("--state-dir", state_dir, "ping", HEARTH_TOKEN="", XDG_STATE_HOME=str(tmp_path / "other"))
    ctl("ping", HEARTH_TOKEN="mistaken", status=1)

    # This spelling reaches our own server, but hearthctl does not know it for a loopback address.
    ctl("--url", f"ws://127.1:{server.port}", "ping")
    ctl("--url", f"ws://127.1:{server.port}", "ping", HEARTH_TOKEN="", status=1)
    assert "only to loopback" in ctl.stderr


def test_lines_as_editors_save_them(ctl):
    script = b'\xef\xbb\xbf{"id": 1, "cmd": "ping"}\r\n\r\n \t\n{"id": 2, "cmd": "ping"}'
    assert [reply["id"] for reply in lines(ctl("-", stdin=script))] == [1, 2]
    assert ctl("-", stdin=b"") == b""


def test_many_lines_and_long_ones(ctl):
    commands = [json.dumps({"id": i, "cmd": "ping"}) for i in range(10_000)]
    commands[5] = commands[5].replace(" ", " " * 300_000)
    replies = lines(ctl("-", stdin="\n".join(commands).encode()))
    assert [reply["id"] for reply in replies] == list(range(10_000))


def test_lines_go_on_after_a_refusal(ctl):
    replies = lines(ctl("-", stdin=b'nonsense\n{"cmd": "ping"}\n', status=1))
    assert [reply["ok"] for reply in replies] == [False, True]
    assert "1 of 2" in ctl.stderr


def test_lines_stop_at_another_encoding(ctl):
    script = '{"cmd": "ping"}\n{"id": "é", "cmd": "ping"}\n{"cmd": "ping"}\n'.encode("latin-1")
    assert len(lines(ctl("-", stdin=script, status=1))) == 1
    assert "line 2 is not UTF-8" in ctl.stderr


def test_a_live_pipe_is_answered_line_by_line(ctl):
    with ctl.start("-") as process:
        for i in range(3):
            process.stdin.write(b'{"id": %d, "cmd": "ping"}\n' % i)
            process.stdin.flush()
            assert json.loads(read_line(process.stdout))["id"] == i
        assert process.communicate(timeout=PATIENCE) == (b"", b"")
    assert process.returncode == 0


def test_watch_prints_events_until_the_server_stops(tmp_path):
    with Server(*HEADLESS) as server:
        ctl = Hearthctl(server, tmp_path)
        ctl("watch", "gossip", status=1)
        with ctl.start("watch", "stats", "changes") as watcher, ctl.start("-") as pipe:
            assert json.loads(read_line(watcher.stdout))["event"] == "stats"
            ctl("spawn", "effect=flame", "name=seen")
            eventually(lambda: '"seen"' in read_line(watcher.stdout))
            eventually(lambda: server.post("stats").json()["clients"] == 2)
            server.stop()
            for process in [watcher, pipe]:
                assert process.wait(PATIENCE) == 1
                assert process.stderr.read().endswith(b"the server is stopping\n")


def test_watch_ends_when_nobody_reads_it(ctl):
    with ctl.start("watch", "stats") as watcher:
        watcher.stdout.close()
        assert watcher.wait(PATIENCE) != 0


def test_snapshot(ctl, client, tmp_path):
    client.do("spawn", effect="flame", duration=0)
    path = tmp_path / "feu à l'écran.png"
    assert ctl("snapshot", path) == b""
    assert Image.open(path).convert("RGB").getbbox()
    assert Image.open(io.BytesIO(ctl("snapshot", "-"))).size == (160, 90)
    ctl("snapshot", tmp_path, status=1)
    ctl("snapshot", tmp_path / "absent" / "a.png", status=1)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("response", [
    b"HTTP/1.1 200 OK\r\nContent-Type: image/png\r\nContent-Length: 99\r\n\r\n\x89PNG",
    b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 2\r\n\r\nhi",
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n",
    b"HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n",
    b"",
], ids=["cut short", "not a picture", "unavailable", "redirect", "nothing"])
def test_a_failed_snapshot_leaves_the_old_file(ctl, tmp_path, response):
    path = tmp_path / "old.png"
    path.write_bytes(b"old")
    with canned_server(response) as (url, requests):
        ctl("--url", f"{url}/prefix/", "snapshot", path, status=1)
    assert requests[0].startswith(b"GET /prefix/snapshot.png ")
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]


# Sets the title, clears the screen by a C1 control, and rubs out what came before.
ESCAPES = 'a\x1b]0;title\x07 \\"\x9b2J\x7f\x08\r\nÛ火\\'
REFUSAL = {"ok": False, "error": {"code": "bad_value", "message": ESCAPES}, ESCAPES: [1.5]}


def assert_inert(output):
    """It is UTF-8, and its only control characters end its lines."""
    text = output if isinstance(output, str) else output.decode()
    assert text and not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", text)


def spelt(value):
    """As JSON allows: with DEL and C1 controls as they are, and a line for each member."""
    return json.dumps(value, ensure_ascii=False, indent="\t").replace("\n", "\r\n").encode()


def websocket(*frames):
    def respond(request):
        key = re.search(rb"(?i)sec-websocket-key: (\S+)", request)[1]
        proof = hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest()
        return (b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                b"Sec-WebSocket-Accept: %s\r\n\r\n" % base64.b64encode(proof)
                + b"".join(bytes([0x80 | opcode]) + length(body) + body for opcode, body in frames))

    def length(body):
        return bytes([len(body)]) if len(body) < 126 else b"\x7e" + len(body).to_bytes(2, "big")

    return respond


def test_no_escape_comes_through_an_event_or_a_close_reason(ctl):
    event = {"event": "change", "name": ESCAPES}
    with canned_server(websocket((TEXT, spelt(event)), (TEXT, b'"raw \x1b[2J \x9b"'),
                                 (TEXT, ESCAPES.encode()),
                                 (CLOSE, b"\x03\xe9" + ESCAPES.encode()))) as (url, _):
        output = ctl("--url", url, "watch", status=1)
    assert_inert(output)
    assert lines(b"\n".join(output.splitlines()[:2])) == [event, "raw \x1b[2J \ufffd"]
    assert len(output.splitlines()) == 3
    assert_inert(ctl.stderr)
    assert "closed the connection: a?]0;title?" in ctl.stderr and ctl.stderr.count("\n") == 1


@pytest.mark.parametrize("transport", ["websocket", "http"])
def test_no_escape_comes_through_a_refusal(ctl, tmp_path, transport):
    body = spelt(REFUSAL)
    (tmp_path / "a.svg").write_text("<svg/>")
    head = b"HTTP/1.1 400 Bad Request\r\nContent-Length: %d\r\n\r\n" % len(body)
    response, args = {"websocket": (websocket((TEXT, body)), ["ping"]),
                      "http": (lambda _: head + body, ["upload", tmp_path / "a.svg"])}[transport]
    with canned_server(response) as (url, _):
        output = ctl("--url", url, *args, status=1)
    assert_inert(output)
    assert lines(output) == [REFUSAL]
    assert_inert(ctl.stderr)
    assert "Û火" in ctl.stderr and ctl.stderr.count("\n") == 1


def test_no_escape_comes_through_what_another_client_wrote(ctl, client):
    client.do("show.load", show={"cues": [{"wait": "go", "comment": "a\x7f\x9b2J"}]})
    client.do("spawn", effect="flame", name="a", shape={"type": "text", "text": "b\x7f\x9b2J"})
    state, cues = ctl("state"), ctl("show.cues")
    client.do("show.stop", unload=True)
    assert_inert(state + cues)
    assert json.loads(state)["objects"]["a"]["shape"]["text"] == "b\x7f\x9b2J"
    assert json.loads(cues)["cues"][0]["comment"] == "a\x7f\x9b2J"
    for args in [("spawn", "effect=flame", f"name={ESCAPES}"), ("spawn", f"effect={ESCAPES}"),
                 ("remove", "name=b\x9b2J")]:
        assert_inert(ctl(*args, status=1))
        assert_inert(ctl.stderr)


def test_a_picture_is_not_written_to_a_terminal(ctl):
    screen, terminal = pty.openpty()
    with open(screen, "rb"), open(terminal, "wb") as stdout:
        result = subprocess.run([program("hearthctl"), "snapshot", "-"], env=ctl.environment,
                                stdout=stdout, stderr=subprocess.PIPE, timeout=PATIENCE)
    assert result.returncode == 1 and b"terminal" in result.stderr


def test_play_takes_along_what_lies_beside_and_a_bundle_comes_back(ctl, server, tmp_path):
    (tmp_path / "acts/art").mkdir(parents=True)
    for path, side in ("acts/art/mark.png", 5), ("mark.png", 6):
        Image.new("L", (side, side), 255).save(tmp_path / path)
    ctl("upload", str(tmp_path / "mark.png"))
    (tmp_path / "acts/one.json").write_text(json.dumps({"cues": [
        {"wait": "go", "label": "1"},
        {"wait": "go", "label": "2", "cmd": "spawn", "effect": "solid", "name": "mark",
         "shape": {"type": "image", "asset": "art/mark.png"}}]}))
    (tmp_path / "night.json").write_text('{"playlist": ["acts/one.json"]}')

    ctl("play", str(tmp_path / "night.json"))
    assert "playing a copy, stored as 'night'" in ctl.stderr
    ctl("go", "2")
    asset = server.post("state").json()["objects"]["mark"]["shape"]["asset"]
    assert server.post("asset.get", name=asset).json()["width"] == 5
    assert server.post("asset.get", name="mark.png").json()["width"] == 6

    bundle = str(tmp_path / "one.zip")
    ctl("download", "show", "one", bundle)
    ctl("show.stop", "unload=true")
    ctl("show.delete", "name=one")
    ctl("asset.delete", f"name={asset}")
    assert json.loads(ctl("upload", bundle))["name"] == "one"
    assert server.post("asset.get", name=asset).json()["width"] == 5
    ctl("download", "show", "absent", bundle, status=1)
    assert "no stored show named 'absent'" in ctl.stderr
