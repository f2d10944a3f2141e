"""What the venue's tests share: patience, OSC's framing, and a real Mosquitto on loopback."""

import getpass
import json
import queue
import shutil
import struct
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from children import free_port, read_line
from harness import PATIENCE

# Nothing here looks at many frames, and each costs CPU.
QUIET = ("--headless", "--empty", "--size", "160x90", "--quality", "low", "--fps", "1")


def until(look, nudge=lambda: None):
    """Returns what `look` gives once that is true. `nudge` runs before each look."""
    deadline = time.monotonic() + PATIENCE
    while True:
        nudge()
        if seen := look():
            return seen
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


def problems(client, protocol):
    return "\n".join(row["message"] for row in client.do("venue")[protocol]["problems"])


def params(client, name):
    state = client.do("state")
    return state["stage"] if name == "stage" else state["objects"][name]["params"]


def padded(text):
    return text.encode() + b"\0" * (4 - len(text.encode()) % 4)


def bundle(unix_time, *elements):
    tag = int((unix_time + 2208988800) * 2**32) if unix_time else 1
    return b"#bundle\0" + struct.pack(">Q", tag) + b"".join(
        struct.pack(">I", len(element)) + element for element in elements)


class Mosquitto:
    """A broker that asks for a password. `settings` are further lines for its listener."""

    USER, PASSWORD = "stage", "s3cr@t/word"

    def __init__(self, *settings):
        self.scratch = tempfile.TemporaryDirectory()
        self.port = free_port()
        self.process = None
        passwords = Path(self.scratch.name, "passwords")
        subprocess.run(["mosquitto_passwd", "-b", "-c", passwords, self.USER, self.PASSWORD],
                       check=True)
        self.config = Path(self.scratch.name, "mosquitto.conf")
        self.config.write_text("\n".join([
            f"user {getpass.getuser()}", f"password_file {passwords}", "set_tcp_nodelay true",
            "connection_messages false",
            f"listener {self.port} 127.0.0.1", *settings, ""]))
        self.login = ["-h", "127.0.0.1", "-p", str(self.port), "-u", self.USER, "-P", self.PASSWORD]
        self.url = f"mqtt://{self.USER}:s3cr%40t%2Fword@127.0.0.1:{self.port}"

    def start(self):
        program = shutil.which("mosquitto") or "/usr/sbin/mosquitto"
        self.process = subprocess.Popen([program, "-c", self.config], stderr=subprocess.PIPE)
        said = ""
        while " running" not in said:
            line = read_line(self.process.stderr)
            assert line, f"Mosquitto did not start:\n{said}"
            said += line

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.scratch.cleanup()

    def publish(self, topic, message, *flags):
        text = json.dumps(message) if isinstance(message, dict) else message
        subprocess.run(["mosquitto_pub", *self.login, "-q", "1", "-t", topic,
                        *(flags if "-l" in flags else (*flags, "-s" if text else "-n"))],
                       input=text.encode(), check=True, timeout=PATIENCE)


class Listener:
    """mosquitto_sub, subscribed by the time that this returns."""

    def __init__(self, broker, topic):
        broker.publish("ready", "{}", "-r")
        self.process = subprocess.Popen(
            ["mosquitto_sub", *broker.login, "-t", "ready", "-t", topic, "-F", "%r %t %p"],
            stdout=subprocess.PIPE, text=True)
        self.lines = queue.Queue()
        threading.Thread(target=lambda: list(map(self.lines.put, self.process.stdout))).start()
        assert self.receive() == {}

    def receive(self):
        retained, self.topic, payload = self.lines.get(timeout=PATIENCE).split(" ", 2)
        self.retained = retained == "1"
        return json.loads(payload)

    def wait_for(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not wanted(message := self.receive()):
            assert time.monotonic() < deadline, message
        return message

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
