"""How long Mosquitto takes to bring a command to 100 subscribers, beside one alone, and how closely
three live servers start a cue. Usage: HEARTH_BUILD=DIR python3 tests/bench/wall.py [--help]"""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "venue")]

from children import Child  # noqa: E402
from harness import Server  # noqa: E402
from stagehand import Listener, Mosquitto, until  # noqa: E402

TOPIC = "hearth/all/cmd"
PAUSE = 0.05  # between commands, so that each finds every process asleep


def report(label, seconds):
    ordered = sorted(seconds)
    cells = (1000 * ordered[min(int(len(ordered) * share), len(ordered) - 1)]
             for share in (0.5, 0.99, 1))
    print(f"{label:<52}", *(f"{cell:8.2f}" for cell in cells), flush=True)


def running(*command, **options):
    return Child(command, **options)


def send(publisher, **command):
    publisher.stdin.write(json.dumps(command).encode() + b"\n")
    publisher.stdin.flush()


def brightness(when):
    return {"cmd": "set", "name": "stage", "params": {"brightness": 1}, "when": when}


def fan_out(broker, publisher, subscribers, rounds):
    """Each subscriber is a mosquitto_sub, which stamps what it gets."""
    with tempfile.NamedTemporaryFile("a") as log, contextlib.ExitStack() as stack:
        def lines():
            return Path(log.name).read_text().splitlines()

        broker.publish("ready", "{}", "-r")
        for _ in range(subscribers):
            stack.enter_context(running("mosquitto_sub", *broker.login, "--nodelay", "-q", "1",
                                        "-t", "ready", "-t", TOPIC, "-F", "%U %p", stdout=log))
        until(lambda: len(lines()) == subscribers)
        for _ in range(rounds):
            time.sleep(PAUSE)
            send(publisher, **brightness(time.time()))
        until(lambda: len(lines()) == subscribers * (rounds + 1))
        delays = defaultdict(list)
        for stamp, payload in (line.split(" ", 1) for line in lines()[subscribers:]):
            sent = json.loads(payload)["when"]
            delays[sent].append(float(stamp) - sent)
    return list(delays.values())


def cues(broker, publisher, rounds, size):
    with contextlib.ExitStack() as stack:
        clients = []
        for name in "abc":
            server = stack.enter_context(Server(
                "--headless", "--empty", "--size", size, "--quality", "low", "--fps", "60",
                "--mqtt", broker.url, "--mqtt-name", name))
            clients.append(stack.enter_context(server.connect()))
            until(lambda: clients[-1].do("venue")["mqtt"]["connected"])
            clients[-1].do("spawn", effect="flame")

        late = []
        with Listener(broker, "hearth/+/reply") as replies:
            for _ in range(rounds):
                time.sleep(PAUSE)
                send(publisher, **brightness(time.time()))
                late.append(max(replies.receive()["late"] for _ in clients))
        report("publish to running on the last of 3 servers", late)

        for client in clients:
            client.do("subscribe", topics=["changes"])
        behind = []
        for _ in range(rounds):
            when = time.time() + PAUSE
            send(publisher, **brightness(when))
            assert all(client.receive()["event"] == "change" for client in clients)
            behind.append(time.time() - when)
        report("`when` to the change event of the last of 3 servers", behind)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--subscribers", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--size", default="160x90", help="of each server's picture")
    options = parser.parse_args()
    print(f"{'milliseconds':<52}", *(f"{head:>8}" for head in ("p50", "p99", "most")))
    with Mosquitto() as broker:
        broker.start()
        with running("mosquitto_pub", *broker.login, "--nodelay", "-q", "1", "-t", TOPIC, "-l",
                     stdin=subprocess.PIPE) as publisher:
            with Listener(broker, TOPIC) as listener:
                send(publisher, cmd="ping")
                listener.receive()
            delays = fan_out(broker, publisher, 1, options.rounds)
            report("publish to 1 subscriber", map(max, delays))
            delays = fan_out(broker, publisher, options.subscribers, options.rounds)
            report(f"publish to each of {options.subscribers}", sum(delays, []))
            report(f"publish to the last of {options.subscribers}", map(max, delays))
            cues(broker, publisher, options.rounds, options.size)


if __name__ == "__main__":
    main()
