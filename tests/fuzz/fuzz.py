"""Runs the libFuzzer targets, from seeds and a dictionary that come from the product.

usage: HEARTH_BUILD=build-asan /usr/bin/python3 tests/fuzz/fuzz.py [--seconds S] [TARGET...]

An input that fails is kept in the build directory; give it to fuzz_TARGET to see it fail again.
"""

import argparse
import functools
import io
import json
import math
import os
import re
import shlex
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from harness import program  # noqa: E402

PROMISES = ROOT / "tests/promises"
SHOWS = sorted(ROOT.glob("clients/shows/*.json"))
ODD_VALUES = ["-0", "1e-45", "1e38", "1e999", "4294967296", "null", "true", "[]", "{}", '"*"',
              '"\\u0000"', '"\\ud800"', '"1:30"', '"1800K"', '"#ff8000"', "[100,-100,100]"]

# Leaks are looked for once, at the end, and not after each input that fills a cache. Slow inputs
# get fewer turns.
ENGINE_FLAGS = ["-timeout=30", "-reload=0", "-print_funcs=0", "-detect_leaks=0",
                "-entropic_scale_per_exec_time=1"]


def examples():
    """The JSON objects in the manual."""
    for page in sorted(ROOT.glob("docs/*.md")):
        for block in re.findall(r"^```json\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
            while block := block.lstrip():
                value, end = json.JSONDecoder().raw_decode(block)
                block = block[end:]
                yield value


def lines(*values):
    return "\n".join(map(json.dumps, values)).encode()


def own_seeds(name):
    """Paragraphs of commands, for what neither the manual nor the release's transcript sends."""
    return (ROOT / "tests/fuzz" / name).read_bytes().strip().split(b"\n\n")


def command_seeds(described):
    transcript = (PROMISES / "protocol-1.jsonl").read_text("utf-8").splitlines()
    sent = [json.loads(line)["send"] for line in transcript]
    seeds = [lines(sent[0], *sent[start:start + 4]) for start in range(1, len(sent), 3)]
    seeds += [lines(value) for value in examples() if "cmd" in value] + own_seeds("commands.txt")
    unseeded = [name for name in described["commands"] if lines(name) not in b"".join(seeds)]
    yield from seeds + [lines({"cmd": name}) for name in unseeded]


def show_seeds(described):
    yield from (path.read_bytes() for path in SHOWS)
    yield from (lines(value) for value in examples() if "cues" in value or "playlist" in value)


def shape_seeds(described):
    yield from (lines({"type": name}) for name in described["shapes"])
    yield from (lines(value) for value in examples() if "type" in value)
    yield from (path.read_bytes() for path in sorted(ROOT.glob("server/protocol/shapes/*")))


def dmx_seeds(described):
    levels = bytes(range(0, 240, 12))
    artnet = b"Art-Net\0\0\x50\0\x0e\1\0\0\0" + struct.pack("!H", len(levels)) + levels

    def sacn(source, priority, sequence, start_code=0, options=0):
        dmp = struct.pack("!HBBHHHB", 0x700b + len(levels), 2, 0xa1, 0, 1, len(levels) + 1,
                          start_code) + levels
        framing = struct.pack("!HI64sBHBBH", 0x704d + len(dmp), 2, b"desk", priority, 0, sequence,
                              options, 1) + dmp
        return b"\0\x10\0\0ASC-E1.17\0\0\0" + struct.pack(
            "!HIB15x", 0x7016 + len(framing), 4, source) + framing

    desks = [sacn(1, 100, 1), sacn(2, 50, 1), sacn(1, 100, 2, start_code=0xdd), sacn(1, 100, 3),
             sacn(2, 50, 2), sacn(1, 100, 4, options=0x40), sacn(2, 50, 3), sacn(3, 100, 0)]
    for packets in [artnet], desks[:1], desks, [artnet] + [sacn(i, i, 1) for i in range(9)]:
        for fifths in 1, 4:
            yield b"".join(struct.pack("!H", fifths << 10 | len(one)) + one for one in packets)


def padded(*texts):
    return b"".join(text.encode() + bytes(4 - len(text) % 4) for text in texts)


def bundle(messages):
    return b"#bundle\0" + b"\xff" * 8 + b"".join(struct.pack("!I", len(m)) + m for m in messages)


def osc_seeds(described):
    messages = [padded("/hearth/go", ","), padded("/hearth/cmd", ",s", '{"cmd": "clear"}'),
                padded("/hearth/{a,b}[1-3]/steer", ",fi") + struct.pack("!fi", 0.5, 1),
                padded("/hearth/stage/bloom", ",d") + struct.pack("!d", 2),
                padded("/hearth/a/color", ",rs") + b"\xff\x80\0\xff" + padded("1.5"),
                padded("/hearth/signal/color", ",[fff]TI") + struct.pack("!3f", 1, 0.5, 0),
                padded("/hearth/cue/5/go", ",s", "bang"), padded("/eos/out/ping", ",N")]
    yield from messages
    yield bundle(messages)


def tuio_seeds(described):
    frames = [bundle([padded(address, ",ss", "source", "a@b"),
                      padded(address, ",sii", "alive") + struct.pack("!ii", 1, 2),
                      padded(address, ",siff", "set") + struct.pack("!iff", 1, 0.25, 1),
                      padded(address, ",si", "fseq") + struct.pack("!i", number)])
              for number in (7, 6, -1) for address in ("/tuio/2Dcur", "/tuio/2Dblb")]
    for packets in frames[:1], frames:
        yield b"".join(struct.pack("!H", len(packet)) + packet for packet in packets)


def patch_seeds(described):
    yield (ROOT / "server/venue/patch.json").read_bytes()
    yield from (lines(value) for value in examples() if "channels" in value)


def bundle_seeds(described):
    yield (PROMISES / "bundle-1.zip").read_bytes()
    with zipfile.ZipFile(PROMISES / "bundle-1.zip") as given:
        files = {name: given.read(name) for name in given.namelist()}
    nested = {"bundle.json": lines({"version": 1, "document": "shows/all.json"}),
              "shows/all.json": lines({"version": 1, "playlist": ["act", "act"]}),
              "shows/act.json": lines({"version": 1, "cues": [
                  {"cmd": "spawn", "effect": "flame", "preset": "é"}]}),
              "presets/é.json": lines({"version": 1, "effect": "flame", "shape": {
                  "type": "image", "asset": "a.png"}}), "assets/a.png": b"PNG"}
    for each, folder in (files, ""), (nested, "unpacked/"):
        yield b"".join(f"{folder}{name}\n".encode() + data + b"\0" for name, data in each.items())


def cue_seeds(described):
    edits = own_seeds("commands.txt")[0].splitlines()[1:]
    cues = [{"cmd": "clear", "label": "a"}, {"wait": "go"}, {"at": 1, "cmd": "burst", "name": "é"}]
    for count, indent in (0, None), (3, None), (3, 1):
        text = json.dumps({"version": 1, "cues": cues[:count]}, indent=indent).encode()
        for written in text, b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"):
            yield written + b"\0" + b"\n".join(edits)


def state_seeds(described):
    yield from (path.read_bytes() for path in sorted(PROMISES.glob("*/scene.json")))


def time_seeds(described):
    for fps in 24, 25, 29.97, 30:
        for time in "01:00:59:23", "23:10:00;00", "1:30,5", " 00:01:30.25", 1.5:
            yield lines({"start": "01:00:00:00", "fps": fps}, time)


def ltc_seeds(described):
    for pace in 9, 11, 12:
        for flags in 0, 4:
            yield bytes([pace]) + b"".join(
                bytes([frame % 10, frame // 10 | flags, second, 0, 0, 0, 1, 0, 0xfc, 0xbf])
                for second, frame in [(0, 20), (0, 21), (0, 22), (0, 23), (0, 24), (1, 0), (1, 1)])


def capture_seeds(described):
    for channels in 0, 1:
        yield bytes([channels, 40]) + struct.pack("8f", 0, 1, -1, 0.5, 1e30, 1e-40, math.nan, 0)
        yield bytes([channels, 9]) + struct.pack("300f", *(math.sin(i / 48) for i in range(300)))


def mqtt_seeds(described):
    yield b"door\n 0.42\r\n"
    play = lines({"cmd": "show.play", "name": "act", "when": 1800000000})
    yield play + b"\n" + play + lines({"cmd": "show.go", "when": 1800000001.5})


def flag_seeds(described):
    for page in sorted(ROOT.glob("docs/*.md")):
        text = page.read_text("utf-8")
        for flags in re.findall(r"^hearth ((?:--|render ).*?)[\\&|]?$", text, re.M):
            yield "\n".join(shlex.split(flags, comments=True)).encode()
    yield b"--audio\ngst:a ! b\n--timecode=ltc:2\n--video-in\ncam=rtsp://me:word@host/a?key"


def config_seeds(described):
    yield (PROMISES / "config-1.json").read_bytes()
    yield lines({"version": 1, "audio": "a.wav", "video-in": ["cam=a.mp4", "b=http://a/b"],
                 "timecode": "ltc", "sacn": 1, "show": "a.json", "mqtt": "mqtts://a:b@c:1/d"})
    yield from (lines(value) for value in examples() if "schedule" in value)


def picture_seeds(described):
    exif = Image.Exif()
    exif[0x0112] = 6  # the orientation
    for mode, kind in zip(["RGBA", "P", "1", "RGB", "CMYK"], ["PNG"] * 3 + ["JPEG"] * 2):
        file = io.BytesIO()
        Image.radial_gradient("L").resize((19, 9)).convert(mode).save(
            file, kind, exif=exif, progressive=mode == "CMYK")
        yield file.getvalue()


def logo_seeds(described):
    yield from (path.read_bytes() for path in sorted(ROOT.glob("tests/unit/logos/*"))
                if path.stat().st_size < 20000)


def light_seeds(described):
    yield (PROMISES / "lights-1/lights.json").read_bytes()
    yield from (lines(value) for value in examples() if "lights" in value)


SEEDS = {"command": command_seeds, "show": show_seeds, "shape": shape_seeds, "dmx": dmx_seeds,
         "osc": osc_seeds, "tuio": tuio_seeds, "patch": patch_seeds, "bundle": bundle_seeds,
         "cues": cue_seeds, "state": state_seeds, "time": time_seeds, "ltc": ltc_seeds,
         "capture": capture_seeds, "mqtt": mqtt_seeds, "flags": flag_seeds, "config": config_seeds,
         "picture": picture_seeds, "logo": logo_seeds, "lights": light_seeds}


@functools.cache
def description():
    return subprocess.run([program("unit_talk")], input=b'{"cmd": "describe"}\n', check=True,
                          stdout=subprocess.PIPE).stdout.decode()


def cpu_seconds():
    return os.times().children_user + os.times().children_system


def fuzz(target, flags):
    talk = description()
    words = sorted({*re.findall(r'"[\w.]+"', talk), *ODD_VALUES})
    with tempfile.TemporaryDirectory() as folder:
        corpus, dictionary = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS[target](json.loads(talk.splitlines()[1]))):
            (corpus / str(number)).write_bytes(seed)
        dictionary.write_text("\n".join(map(json.dumps, words)))
        began = cpu_seconds()
        result = subprocess.run(
            [program(f"fuzz_{target}"), corpus, f"-dict={dictionary}", *ENGINE_FLAGS,
             f"-artifact_prefix={program(f'fuzz_{target}')}-", *flags],
            env=os.environ | {"G_SLICE": "always-malloc", "G_DEBUG": "fatal-criticals",
                              "TMPDIR": folder},
            stderr=subprocess.PIPE, errors="replace")
    log = result.stderr.splitlines()
    if result.returncode:
        print(f"{target}:", *log[-70:], sep="\n", flush=True)
    else:
        runs, edges = re.findall(r"^#(\d+)\s+DONE\s+cov: (\d+)", result.stderr, re.M)[-1]
        spent = cpu_seconds() - began
        print(f"{target}: {int(runs):,} inputs in {spent:.1f} s of CPU, {int(runs) / spent:,.0f} a "
              f"second; {edges} edges", flush=True)
    return result.returncode == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=SEEDS, metavar="TARGET",
                        help=", ".join(SEEDS))
    parser.add_argument("--seconds", type=int, default=300, help="for each target")
    parser.add_argument("--runs", type=int, default=-1, help="the most inputs for each target")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    flags = [f"-max_total_time={given.seconds}", f"-runs={given.runs}", f"-seed={given.seed}"]
    sys.exit(not all([fuzz(target, flags) for target in given.targets]))
