"""Sound and video made on the spot, and the ways to hand them to hearth."""

import io
import os
import subprocess
import threading
import time
import wave
from contextlib import contextmanager, suppress

import numpy

from harness import PATIENCE, eventually

RATE = 48000
WIDTH, HEIGHT = 96, 54


def tone(hertz, seconds, level=0.3):
    return level * numpy.sin(2 * numpy.pi * hertz * numpy.arange(int(seconds * RATE)) / RATE)


def kicks(moments, seconds):
    sound, t = numpy.zeros(int(seconds * RATE)), numpy.arange(RATE // 3) / RATE
    turns = 50 * t - 3 * numpy.expm1(-t / 0.03)
    kick = 0.6 * numpy.exp(-t / 0.06) * numpy.sin(2 * numpy.pi * turns)
    for moment in moments:
        sound[int(moment * RATE):][:len(kick)] += kick
    return sound


def ltc(first, seconds):
    """At 25 frames a second, from that second of the day, as SMPTE 12M lays the bits out."""
    bits = []
    for frame in range(25 * first, 25 * (first + seconds)):
        word = [0] * 64
        parts = [frame % 25, frame // 25 % 60, frame // 1500 % 60, frame // 90000]
        for at, part in enumerate(parts):
            for digit, value in enumerate([part % 10, part // 10]):
                for bit in range(4):
                    word[16 * at + 8 * digit + bit] = value >> bit & 1
        bits += word + [0, 0] + [1] * 12 + [0, 1]
    flips = numpy.stack([numpy.ones(len(bits), int), bits], axis=1).ravel()
    return numpy.repeat(flips.cumsum() % 2 - 0.5, RATE // (25 * 160))


def wav(*channels):
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((len(channels), 2, RATE, 0, "NONE", ""))
        file.writeframes((numpy.stack(channels, axis=1) * 32767).astype("<i2").tobytes())
    return data.getvalue()


def ffmpeg(*args, data=None):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, args)], input=data, check=True,
                          stdout=subprocess.PIPE, timeout=PATIENCE).stdout


def room(*visitors, light=1.0, size=(WIDTH, HEIGHT)):
    """A grey wall. Each visitor is a dark upright bar, at that share of the width."""
    width, height = size
    frame = numpy.full((height, width, 4), 255, numpy.uint8)
    frame[..., :3] = 180 * light
    for x in visitors:
        frame[height // 3:, round((x - 0.06) * width):round((x + 0.06) * width), :3] = 30 * light
    return frame


def write_clip(path, frames, *flags, fps=10):
    height, width, _ = frames[0].shape
    ffmpeg("-f", "rawvideo", "-pix_fmt", "rgba", "-s", f"{width}x{height}", "-r", fps, "-i", "-",
           *flags or ("-c:v", "png"), path, data=numpy.array(frames).tobytes())


@contextmanager
def writing(fifo, data):
    """Plays a mono WAV into a FIFO in real time. Clearing the event that it gives stalls it."""
    flowing, done = threading.Event(), threading.Event()

    def write():
        with suppress(BrokenPipeError), open(fifo, "wb", buffering=0) as pipe:
            for at in range(0, len(data), RATE // 25):
                flowing.wait()
                if not done.is_set():
                    pipe.write(data[at:at + RATE // 25])
                    time.sleep(0.02)

    flowing.set()
    thread = threading.Thread(target=write, daemon=True)
    thread.start()
    try:
        yield flowing
    finally:
        done.set()
        flowing.set()
        thread.join(PATIENCE)


def make_fifo(path):
    os.mkfifo(path)
    return path


def await_source(client, name, state, words=""):
    def found():
        [source] = [each for each in client.do("stats")["sources"] if each["name"] == name]
        return source["state"] == state and words in source.get("problem", "")

    eventually(found, f"{name} {state} {words}")


def await_signal(client, name, low, high):
    eventually(lambda: low <= client.do("signals")["signals"][name] <= high, name)
