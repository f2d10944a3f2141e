"""Runs the libFuzzer targets, from seeds and a dictionary that come from the product.

usage: HEARTH_BUILD=build-asan /usr/bin/python3 tests/fuzz/fuzz.py [--seconds S] [TARGET...]

An input that fails is kept in the build directory; give it to fuzz_TARGET to see it fail again.
"""

import argparse
import json
import os
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))

from harness import program  # noqa: E402

SHOWS = sorted(ROOT.glob("clients/shows/*.json"))
ODD_VALUES = ["-0", "1e-45", "1e38", "1e999", "4294967296", "null", "true", "[]", "{}", '"*"',
              '"\\u0000"', '"\\ud800"', '"1:30"', '"1800K"', '"#ff8000"', "[100,-100,100]"]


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


def command_seeds(described):
    transcript = (ROOT / "tests/promises/protocol-1.jsonl").read_text("utf-8").splitlines()
    sent = [json.loads(line)["send"] for line in transcript]
    yield from (lines(sent[0], *sent[start:start + 4]) for start in range(1, len(sent), 3))
    yield from (lines(value) for value in examples() if "cmd" in value)
    burnt = json.loads((ROOT / "tests/promises/burning-1/scene.json").read_text())["objects"]["rag"]
    yield lines({"cmd": "spawn", "effect": "solid", "preset": "fuse", "name": "a", "shape": "line"},
                {"cmd": "ignite", "name": "a", "history": burnt["ignite"][0]["history"]},
                {"cmd": "match", "point": [0, 0]}, {"cmd": "douse", "name": "a", "duration": 1})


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
    dmp = struct.pack("!HBBHHHB", 0x700b + len(levels), 2, 0xa1, 0, 1, len(levels) + 1, 0) + levels
    framing = struct.pack("!HI64sBHBBH", 0x704d + len(dmp), 2, b"desk", 100, 0, 1, 0, 1) + dmp
    sacn = b"\0\x10\0\0ASC-E1.17\0\0\0" + struct.pack("!HI16x", 0x7016 + len(framing), 4) + framing
    for packets in [[artnet], [sacn], [sacn, artnet] * 5]:
        yield b"".join(struct.pack("!H", len(packet)) + packet for packet in packets)


def padded(*texts):
    return b"".join(text.encode() + bytes(4 - len(text) % 4) for text in texts)


def bundle(messages):
    return b"#bundle\0" + b"\xff" * 8 + b"".join(struct.pack("!I", len(m)) + m for m in messages)


def osc_seeds(described):
    messages = [padded("/hearth/go", ","), padded("/hearth/cmd", ",s", '{"cmd": "clear"}'),
                padded("/hearth/{a,b}[1-3]/steer", ",fi") + struct.pack("!fi", 0.5, 1),
                padded("/hearth/stage/bloom", ",d") + struct.pack("!d", 2)]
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


SEEDS = {"command": command_seeds, "show": show_seeds, "shape": shape_seeds, "dmx": dmx_seeds,
         "osc": osc_seeds, "tuio": tuio_seeds, "patch": patch_seeds}


def fuzz(target, flags):
    talk = subprocess.run([program("unit_talk")], input=b'{"cmd": "describe"}\n', check=True,
                          stdout=subprocess.PIPE).stdout.decode()
    words = sorted({*re.findall(r'"[\w.]+"', talk), *ODD_VALUES})
    with tempfile.TemporaryDirectory() as folder:
        corpus, dictionary = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, seed in enumerate(SEEDS[target](json.loads(talk.splitlines()[1]))):
            (corpus / str(number)).write_bytes(seed)
        dictionary.write_text("\n".join(map(json.dumps, words)))
        result = subprocess.run(
            [program(f"fuzz_{target}"), corpus, f"-dict={dictionary}", "-timeout=30", "-reload=0",
             f"-artifact_prefix={program(f'fuzz_{target}')}-", *flags],
            env=os.environ | {"G_SLICE": "always-malloc", "G_DEBUG": "fatal-criticals"},
            stderr=subprocess.PIPE, errors="replace")
    log = result.stderr.splitlines()
    print(f"{target}:", "\n".join(log[-70:]) if result.returncode else log[-1], flush=True)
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
