"""What live video and lights add to a frame of a burning word, beside a server that sends neither.
What is added is timed on a bare stage, since a fire's own frames differ by more. The delay runs
from the start of a frame until it has entered the pipeline, or has been written to the FIFO.
HEARTH_BUILD names the build directory. It needs no Python package."""

import argparse
import json
import os
import re
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from children import free_port  # noqa: E402

WORD = {"effect": "blaze", "shape": {"type": "text", "text": "HEARTH", "size": 0.5},
        "params": {"position": [0, -0.3]}}
UNIVERSES = 32
PATIENCE = 120


def strips():
    return [{"universe": 1 + i, "channel": 1, "layout": "rgb", "count": 170,
             "from": [-1.7, i / 16 - 0.97], "to": [1.7, i / 16 - 0.97]} for i in range(UNIVERSES)]


def wide_dimmers():
    """The most points that so many universes hold, each of which sees much of the picture."""
    return [strip | {"layout": "dimmer", "count": 512, "radius": 0.5} for strip in strips()]


class Hearth:
    def __init__(self, process):
        self.url = re.search(r"http\S+", next(line for line in process.stdout if "http" in line))[0]

    def get(self, path, data=None):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.url + path, data, PATIENCE) as response:
            return response.read().decode()

    def do(self, cmd, **fields):
        return json.loads(self.get("api", json.dumps({"cmd": cmd, **fields}).encode()))

    def counts(self):
        lines = (line.rsplit(" ", 1) for line in self.get("metrics").splitlines() if line[0] != "#")
        return {name.partition("{")[0]: float(value) for name, value in reversed(list(lines))}


class RawReader(threading.Thread):
    """Reads whole frames as fast as it can, and notes whether the last was lit or black."""

    def __init__(self, path, frame_bytes):
        super().__init__(daemon=True)
        self.path, self.frame = path, bytearray(frame_bytes)
        self.lit, self.black = threading.Event(), threading.Event()

    def run(self):
        stride = 4 * (1 + len(self.frame) // 40000)
        with open(self.path, "rb") as pipe:
            while pipe.readinto(self.frame) == len(self.frame):
                lit = any(self.frame[::stride])
                (self.black if lit else self.lit).clear()
                (self.lit if lit else self.black).set()


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def time_blackouts(hearth, reader, rounds):
    """From the command until the reader has all of a black frame, with the wait for that frame."""
    for i in range(rounds):
        assert reader.lit.wait(PATIENCE)
        time.sleep(0.2 + 0.0023 * i)
        began = time.monotonic()
        hearth.do("blackout", on=True, duration=0)
        assert reader.black.wait(PATIENCE)
        yield (time.monotonic() - began) * 1000
        hearth.do("blackout", on=False, duration=0)


def measure(hearth, seconds):
    before, delays = hearth.counts(), []
    end = time.monotonic() + seconds
    while (after := hearth.counts()) and (time.monotonic() < end or (
            after["hearth_frame_seconds_count"] == before["hearth_frame_seconds_count"])):
        delays += [video["delay_ms"] for video in hearth.do("stats").get("video_out", [])[:1]]
        time.sleep(0.037)
    rise = {name.removeprefix("hearth_"): after[name] - before[name] for name in after}
    return {"frame": [1000 * rise["frame_seconds_sum"] / rise["frame_seconds_count"]],
            "frames": [rise["frame_seconds_count"]], "missed": [rise["frames_dropped_total"]],
            "dropped": [rise.get("video_out_dropped_total", 0)], "delay": delays}


def run_case(options, folder, targets=(), lights=None):
    flags = [f"--video-out={target}" for target in targets]
    with ExitStack() as stack:
        node = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        node.bind(("127.0.0.1", 0))
        if lights:
            (folder / "lights.json").write_text(json.dumps({"version": 1, "lights": lights}))
            flags += ["--lights", folder / "lights.json", "--sacn-out",
                      f"127.0.0.1:{node.getsockname()[1]}"]
        stalled = os.open(folder / "stalled", os.O_RDONLY | os.O_NONBLOCK)
        stack.callback(os.close, stalled)
        hearth = Hearth(stack.enter_context(running(
            Path(os.environ["HEARTH_BUILD"], "hearth"), "--headless", "--empty", "--no-auth",
            "--bind", "127.0.0.1", "--port", "0", "--state-dir", folder / "state", "--size",
            options.size, "--quality", options.quality, "--fps", options.fps, *flags)))
        first, reader = "".join(targets[:1]), None
        if "raw:" in first:
            width, height = map(int, options.size.split("x"))
            reader = RawReader(folder / "fifo", 4 * width * height)
            reader.start()
        elif "srt:" in first:
            stack.enter_context(running("gst-launch-1.0", "-q", "srtsrc",
                                        f"uri={first.partition('?')[0]}", "!", "fakesink"))
        deadline = time.monotonic() + PATIENCE
        while targets and hearth.do("stats")["video_out"][0]["state"] != "live":
            assert time.monotonic() < deadline, hearth.do("stats")["video_out"]
            time.sleep(0.05)
        # What an output adds is less than a fire's frames differ, so it is timed with none.
        time.sleep(min(options.seconds, 0.5))
        bare = measure(hearth, options.seconds / 2)["frame"]
        hearth.do("spawn", **WORD)
        hearth.do("probe", points=[[0, 0]])  # which waits for the word
        time.sleep(min(options.seconds, 1.2))
        result = measure(hearth, options.seconds)
        rounds = round(1 + 2 * options.seconds)
        blackouts = list(time_blackouts(hearth, reader, rounds)) if reader else []
        return result | {"bare": bare, "blackout": blackouts}


def spread(times):
    return f"{statistics.median(times):.1f}, {max(times):.1f}" if times else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="3840x2160")
    parser.add_argument("--quality", default="high")
    parser.add_argument("--fps", default="60")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="a pattern for the cases beside the baseline")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.mkfifo(folder / "fifo")
        os.mkfifo(folder / "stalled")
        srt = f"srt://127.0.0.1:{free_port(socket.SOCK_DGRAM)}?mode=listener"
        cases = {"raw, with alpha": {"targets": [f"raw:{folder}/fifo"]},
                 "raw, beside a stalled reader": {"targets": [f"raw:{folder}/fifo",
                                                              f"raw:{folder}/stalled"]},
                 "a pipeline, with alpha": {"targets": ["gst:fakesink"]},
                 "a pipeline, key and fill": {"targets": ["keyfill:gst:fakesink"]},
                 "SRT": {"targets": [srt]},
                 "32 universes of strips": {"lights": strips()},
                 "32 universes of wide dimmers": {"lights": wide_dimmers()}}
        cases = {"baseline": {}} | {name: case for name, case in cases.items()
                                    if re.search(options.only, name)}
        results = {name: {} for name in cases}
        for _ in range(options.rounds):
            for name, case in cases.items():
                for key, values in run_case(options, folder, **case).items():
                    results[name].setdefault(key, []).extend(values)

    print(f"{'':30}{'frame, ms':>10}{'bare':>7}{'added':>7}{'frames':>8}{'missed':>8}{'dropped':>8}"
          f"{'delay: p50, most':>18}{'blackout: p50, most':>21}")
    baseline = statistics.mean(results["baseline"]["bare"])
    for name, result in results.items():
        frame, bare = statistics.mean(result["frame"]), statistics.mean(result["bare"])
        print(f"{name:30}{frame:10.2f}{bare:7.2f}{bare - baseline:7.2f}{sum(result['frames']):8.0f}"
              f"{sum(result['missed']):8.0f}{sum(result['dropped']):8.0f}"
              f"{spread(result['delay']):>18}{spread(result['blackout']):>21}")


if __name__ == "__main__":
    main()
