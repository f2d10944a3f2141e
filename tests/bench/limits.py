"""What each limited kind of job costs the real server at a tenth of its limit and at the limit, and
what a refusal costs just past the limit and far past it. It fails if a cost grows clearly faster
than its job, or a refusal passes its cap. Each figure is from a fresh server.

usage: HEARTH_BUILD=build-test /usr/bin/python3 tests/bench/limits.py [WORD...]  (about 5 minutes)
"""

import argparse
import resource
import sys
from contextlib import ExitStack
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "protocol")]

import bulk  # noqa: E402
from meter import Cost, measure, metered_server  # noqa: E402
from raw import UPGRADE, Raw, frame  # noqa: E402
from shows import make_show  # noqa: E402

MIB = 1 << 20
SLACK = 2  # ten times the job may cost twenty times as much; a square law would cost a hundred
NOISE = Cost(0.005, 2, 0.005)  # a smaller cost counts as this much
CAP = Cost(0.25, 64, 0.25)
SHOW_CAP = Cost(2, 500, 0.25)  # its cues are counted once it is parsed
SVG_CAP = Cost(5.5, 600, 0.25)


# Each job takes a server and a size, and prepares. It returns the work, which returns an error or
# None. What it enters in `stack` stays open until the work has been measured.

def command(server, stack, message):
    client = stack.enter_context(server.connect())
    return lambda: client.ask(message).get("error")


def spawn(server, stack, shape):
    return command(server, stack, {"cmd": "spawn", "effect": "flame", "shape": shape})


def upload(server, route, body, cmd, **fields):
    def work():
        try:
            error = server.request("PUT", route, body).json().get("error")
        except ConnectionError:  # it hung up on the body, so ask again for its reason
            with Raw(server) as raw:
                headers = {"Content-Length": len(body), "Expect": "100-continue"}
                return raw.request("PUT", route, headers).response().json()["error"]
        return error or server.post(cmd, **fields).json().get("error")
    return work


def show(make):
    return lambda server, _, size: upload(
        server, "/shows/bench", make(size), "show.load", name="bench")


def show_load(server, stack, count):
    """An upload would leave free memory behind, for the load to use unseen."""
    Path(server.state_dir, "shows").mkdir(exist_ok=True)
    Path(server.state_dir, "shows/bench.json").write_text(make_show(count))
    return command(server, stack, {"cmd": "show.load", "name": "bench"})


def logo(make):
    return lambda server, _, size: upload(
        server, "/assets/logo", make(size), "spawn", effect="flame",
        shape={"type": "image", "asset": "logo"})


def shape(make):
    return lambda server, stack, size: spawn(server, stack, make(size))


def message(server, stack, size):
    return command(server, stack, bulk.batch_of_bytes(size))


def objects(server, stack, count):
    return command(server, stack, bulk.batch_of_spawns(count))


def scene(server, stack, count):
    assert server.request("POST", "/api", bulk.batch_of_spawns(count)).status == 200
    assert server.post("scene.save", name="bench").status == 200
    return command(server, stack, {"cmd": "scene.load", "name": "bench", "duration": 0.1})


def join(server, stack, count):
    """All knock before any is heard. Returns the refusal of one that is turned away."""
    crowd = [stack.enter_context(Raw(server)).request("GET", "/ws", UPGRADE) for _ in range(count)]
    for raw in crowd:
        response = raw.response()
        if response.status != 101:
            return response.json()["error"]
        raw.send(frame({"cmd": "ping"}))
    assert all(raw.message()["event"] == "hello" and raw.message()["ok"] for raw in crowd)
    return None


def clients_together(server, stack, count):
    return lambda: join(server, stack, count)


def clients_in_turn(server, stack, count):
    return lambda: next(filter(None, (join(server, stack, 1) for _ in range(count))), None)


def one_client_more(server, stack, count):
    assert not join(server, stack, count - 1)
    return lambda: join(server, stack, 1)


# Each with its limit.
JOBS = [
    ("message, bytes", message, MIB),
    ("show, cues", show(make_show), 100_000),
    ("show, cues in show.load alone", show_load, 100_000),
    ("show, bytes of paths", show(bulk.show_of_bytes), 16 * MIB),
    ("asset, bytes of PNG", logo(bulk.png_of_bytes), 32 * MIB),
    ("asset, bytes of SVG", logo(bulk.svg_of_bytes), 32 * MIB),
    ("asset, pixels of PNG", logo(bulk.png_of_pixels), 64 * MIB),
    ("asset, pixels of JPEG", logo(bulk.jpeg_of_pixels), 64 * MIB),
    ("asset, pixels of progressive JPEG", logo(bulk.progressive_of_pixels), 64 * MIB),
    ("objects, in a batch", objects, 4096),
    ("objects, in scene.load", scene, 4096),
    ("shape, nodes", shape(bulk.shape_of_nodes), 256),
    ("shape, depth", shape(bulk.shape_of_depth), 16),
    ("text, characters", shape(bulk.text_of_characters), 1000),
    ("clients, together", clients_together, 1000),
    ("clients, in turn", clients_in_turn, 1000),
]

# The sizes to try, the words that the refusal must hold, and its cap.
REFUSALS = [
    ("message, bytes", message, [MIB + 1, 10 * MIB], "1 MiB", CAP),
    ("show, cues", show(make_show), [100_001], "100000 cues", SHOW_CAP),
    ("show, empty cues", show(bulk.show_of_empty_cues), [5_000_000], "100000 cues", SHOW_CAP),
    ("show, bytes", show(bytes), [16 * MIB + 1, 160 * MIB], "16 MiB", CAP),
    ("asset, bytes", logo(bytes), [32 * MIB + 1, 320 * MIB], "32 MiB", CAP),
    ("asset, side that a PNG declares", logo(bulk.png_declaring), [8193, 1_000_000, 2**31 - 1],
     "64 megapixels", CAP),
    ("asset, side that a JPEG declares", logo(bulk.jpeg_declaring), [8193, 65535],
     "64 megapixels", CAP),
    ("asset, filters in an SVG", logo(bulk.svg_of_filters), [100_000], "seconds", SVG_CAP),
    ("asset, layers in an SVG", logo(bulk.svg_of_layers), [40_000], "MiB", SVG_CAP),
    ("objects", objects, [4097, 15_000], "4096", CAP),
    ("shape, nodes", shape(bulk.shape_of_nodes), [257, 10_000], "256 nodes", CAP),
    ("shape, depth", shape(bulk.shape_of_depth), [17, 400], "16 deep", CAP),
    ("text, characters", shape(bulk.text_of_characters), [1001, 1_000_000], "1000", CAP),
    ("clients", one_client_more, [1001], "1000 clients", CAP),
]


def run(name, job, size):
    """Prints a row without its end, and returns the cost and the error."""
    errors = []
    with metered_server() as server, ExitStack() as stack:
        work = job(server, stack, size)
        cost = measure(server, lambda: errors.append(work()))
    print(f"{name:<36}{size:>14,}{cost.seconds * 1000:>10.0f}"
          f"{cost.control_seconds * 1000:>13.0f}{cost.megabytes:>10.1f}", end="")
    return cost, errors[0]


def verdict(fault):
    print(f"  FAILED: {fault}" if fault else "", flush=True)
    return not fault


def grows_with_its_job(name, job, limit):
    tenth = round(limit / 10)
    small, error = run(name, job, tenth)
    passed = verdict(error)
    large, error = run(name, job, limit)
    steep = [field for field, a, b, noise in zip(Cost._fields, small, large, NOISE)
             if b > SLACK * limit / tenth * max(a, noise)]
    return verdict(error or steep and f"its {' and '.join(steep)} outgrow it") and passed


def is_refused_cheaply(name, job, size, words, cap):
    cost, error = run(name, job, size)
    if not error or words not in error["message"]:
        return verdict(f"no refusal with '{words}', but {error}")
    return verdict(any(spent > most for spent, most in zip(cost, cap)) and f"it passed {cap}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""], help="only the rows that hold one")
    words = parser.parse_args().words
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))

    def chosen(title, rows):
        print(f"{title:<36}{'size':>14}{'CPU, ms':>10}{'control, ms':>13}{'peak, MB':>10}")
        return [row for row in rows if any(word in row[0] for word in words)]

    results = [grows_with_its_job(*row) for row in chosen("JOB", JOBS)]
    results += [is_refused_cheaply(name, job, size, *rest)
                for name, job, sizes, *rest in chosen("REFUSAL", REFUSALS) for size in sizes]
    sys.exit(not (results and all(results)))


if __name__ == "__main__":
    main()
