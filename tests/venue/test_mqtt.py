"""MQTT through a real Mosquitto and its own clients."""

import json
import os
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from harness import Server
from stagehand import QUIET, Listener, Mosquitto, params, problems, until

STALE = {"cmd": "spawn", "effect": "smoke", "name": "stale"}


def connected(client):
    return client.do("venue")["mqtt"]["connected"]


def assert_keeps_secrets(server):
    assert "s3cr" not in server.stdout + server.stderr


@pytest.fixture(scope="module")
def broker():
    with Mosquitto() as broker:
        yield broker


@pytest.fixture(scope="module")
def node(broker):
    """It starts before its broker does."""
    with Server(*QUIET, "--mqtt", f"{broker.url}/hall", "--mqtt-name", "left") as server:
        with server.connect() as client:
            until(lambda: "cannot connect to 127.0.0.1" in problems(client, "mqtt"))
            server.process.send_signal(signal.SIGSTOP)
            try:
                broker.start()
                broker.publish("hall/all/cmd", STALE, "-r")
                broker.publish("hall/left/signal/door", "1", "-r")
            finally:
                server.process.send_signal(signal.SIGCONT)
            until(lambda: connected(client))
            assert "s3cr" not in json.dumps(client.do("venue"))
            yield client
    assert_keeps_secrets(server)


def ask(broker, replies, command, topic="hall/left/cmd", *flags):
    broker.publish(topic, command, *flags)
    return replies.receive()


@pytest.fixture
def replies(broker, node):
    with Listener(broker, "hall/left/reply") as listener:
        yield listener


def test_commands_come_in_and_replies_go_out(broker, node, replies):
    spawn = {"id": 1, "cmd": "spawn", "effect": "flame", "name": "a"}
    assert ask(broker, replies, spawn, "hall/all/cmd")["name"] == "a"
    broker.publish("hall/right/cmd", {"cmd": "clear"})
    assert list(ask(broker, replies, {"cmd": "state"})["objects"]) == ["a"]
    assert "a retained command is not run" in problems(node, "mqtt")
    assert "flame" in ask(broker, replies, {"cmd": "describe"})["effects"]


def test_a_bare_number_feeds_a_signal_and_gets_no_reply(broker, node, replies):
    for topic, payload in [("left/signal/near", "0.25"), ("all/signal/wind", " .5\r\n"),
                           ("right/signal/far", "1"), ("left/signal/near", "0,75"),
                           ("left/signal/wind", "nan"), ("left/signal/lux", "800")]:
        broker.publish(f"hall/{topic}", payload)
    signals = ask(broker, replies, {"cmd": "signals"})["signals"]
    assert {name: value for name, value in signals.items() if not name.startswith("audio.")} == {
        "door": 1, "near": 0.25, "wind": 0.5}
    told = problems(node, "mqtt")
    assert "hall/left/signal/near: bad_value: a signal's topic takes a bare number" in told
    assert "hall/left/signal/lux: out_of_range" in told


def test_a_solid_is_lit_and_put_out(broker, node, replies):
    steps = [{"cmd": "spawn", "effect": "solid", "preset": "wood", "name": "log", "from": [0, 0]},
             {"cmd": "ignite", "name": "log"}]
    assert ask(broker, replies, {"cmd": "batch", "commands": steps})["ok"]
    assert node.do("state")["objects"]["log"]["burning"] > 0
    assert ask(broker, replies, {"cmd": "douse", "name": "log"})["matched"] == 1
    assert node.do("state")["objects"]["log"]["burning"] == 0
    node.do("remove", name="log")


@pytest.mark.parametrize("payload, code", [
    ("ON", "bad_json"), ('{"cmd": "ping"}\0', "bad_json"), (" " * (2 << 20), "too_large"),
    ('{"cmd": "subscribe", "topics": []}', "bad_request")], ids=range(4))
def test_refusals_are_replies(broker, replies, payload, code):
    assert ask(broker, replies, payload)["error"]["code"] == code


def test_a_burst_keeps_its_order_around_slow_commands(broker, node, replies):
    commands = [{"id": i, "cmd": "asset.list"} if i % 100 == 50 else
                {"id": i, "cmd": "set", "name": "stage", "params": {"bloom": i / 1000}}
                for i in range(500)]
    broker.publish("hall/left/cmd", "\n".join(map(json.dumps, commands)) + "\n", "-l")
    assert [(reply["id"], reply["ok"]) for reply in (replies.receive() for _ in commands)] == [
        (i, True) for i in range(500)]
    assert params(node, "stage")["bloom"] == 0.499


def test_the_status_is_retained_and_follows_other_clients(broker, node):
    with Listener(broker, "hall/left/status") as status:
        assert status.receive()["online"] and status.retained
        rev = node.do("blackout", on=True)["rev"]
        assert status.wait_for(lambda status: status["rev"] == rev)["blackout"]


def test_it_reconnects_and_does_not_run_a_retained_command_again(broker, node):
    once = {"cmd": "spawn", "effect": "smoke"}
    with Listener(broker, "hall/left/reply") as replies:
        rev = ask(broker, replies, once, "hall/left/cmd", "-r")["rev"]
        # A client with the same id takes the connection away, and the broker keeps what it holds.
        broker.publish("elsewhere", "", "-i", "hall-left")
        until(lambda: "hall/left/cmd: a retained command is not run" in problems(node, "mqtt"))
        assert ask(broker, replies, {"id": "same", "cmd": "ping"}) == {
            "id": "same", "ok": True, "rev": rev}

    broker.stop()
    until(lambda: not connected(node))
    broker.start()
    with Listener(broker, "hall/left/status") as status:
        assert status.receive()["online"]


def test_a_killed_server_leaves_its_will(broker, node):
    url = f"mqtt://{broker.USER}@127.0.0.1:{broker.port}"
    with Listener(broker, "hearth/doomed/status") as status:
        server = Server(*QUIET, "--mqtt", url, "--mqtt-name", "doomed",
                        env={**os.environ, "HEARTH_MQTT_PASSWORD": broker.PASSWORD})
        try:
            assert status.receive()["online"]
            assert b"s3cr" not in Path(f"/proc/{server.process.pid}/cmdline").read_bytes()
        finally:
            server.process.kill()
            server.process.communicate()
        status.wait_for(lambda status: status == {"online": False})
    with Listener(broker, "hearth/doomed/status") as status:
        assert status.receive() == {"online": False} and status.retained


def test_a_wrong_password_is_named_but_not_shown(broker, node):
    with Server(*QUIET, "--mqtt", broker.url.replace("word", "ward")) as server:
        with server.connect() as client:
            until(lambda: "not authorised" in problems(client, "mqtt"))
    assert "not authorised" in server.stderr
    assert_keeps_secrets(server)


def test_a_broker_that_never_answers_holds_nothing_up():
    with socket.create_server(("127.0.0.1", 0)) as mute:
        with Server(*QUIET, "--mqtt", f"mqtt://127.0.0.1:{mute.getsockname()[1]}") as server:
            with mute.accept()[0], server.connect() as client:
                assert not connected(client)
                server.stop()


def certificate(folder, name):
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={name}", "-addext",
                    "subjectAltName=IP:127.0.0.1", "-keyout", folder / f"{name}.key", "-out",
                    folder / f"{name}.pem"], check=True, capture_output=True)
    return folder / f"{name}.pem"


def test_tls_with_a_password_file_and_a_clean_goodbye(tmp_path):
    trusted = certificate(tmp_path, "broker")
    secret = tmp_path / "password"
    secret.write_bytes(b"\xef\xbb\xbf" + Mosquitto.PASSWORD.encode() + b"\r\n")
    with Mosquitto(f"certfile {trusted}", f"keyfile {tmp_path / 'broker.key'}") as broker:
        broker.start()
        broker.login += ["--cafile", str(trusted)]
        flags = (*QUIET, "--mqtt", f"mqtts://{broker.USER}@127.0.0.1:{broker.port}",
                 "--mqtt-name", "n", "--mqtt-password-file", str(secret))
        with Server(*flags) as doubter, doubter.connect() as client:
            until(lambda: "TLS" in problems(client, "mqtt"))
            assert not connected(client)
        with Listener(broker, "hearth/n/#") as heard:
            with Server(*flags, "--mqtt-ca", str(trusted)):
                heard.wait_for(lambda status: status.get("online"))
                broker.publish("hearth/all/cmd", json.dumps({"cmd": "describe"}) + " " * 50000)
                heard.wait_for(lambda reply: "effects" in reply)
            heard.wait_for(lambda status: status == {"online": False})


def test_it_reconnects_when_it_trusts_the_system_s_authorities(tmp_path):
    trusted = certificate(tmp_path, "broker")
    with Mosquitto(f"certfile {trusted}", f"keyfile {tmp_path / 'broker.key'}") as broker:
        broker.start()
        with Server(*QUIET, "--mqtt", broker.url.replace("mqtt:", "mqtts:"),
                    env=os.environ | {"SSL_CERT_FILE": str(trusted)}) as server, \
                server.connect() as client:
            until(lambda: connected(client))
            broker.stop()
            until(lambda: not connected(client))
            broker.start()
            until(lambda: connected(client))
