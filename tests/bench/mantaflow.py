"""Times a step of hearth's `blaze` on llvmpipe and a step of Blender's Mantaflow, solver against
solver: the same word, grid, length of step and two cores. It needs Debian's `blender`,
and `ninja -C build-test bench-blaze-steps`.

Mantaflow's grid is hearth's coarse one, and its `noise` carries the fire on one twice as fine, as
hearth does. Its adaptive domain, a box around the gas, is what it has for hearth's sparse bricks.
Its other settings are Blender's defaults. hearth's drawing is left out. So are Mantaflow's cache,
its lighting and its voxelising of the word, although hearth's step does include its like."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("HEARTH_BUILD", HERE.parents[1] / "build-test"))
CORES = 2
THREADS = 4 * CORES  # of llvmpipe, as hearth chooses on a machine with only those
TEXT, SIZE, DEPTH, Y = "FIRE", 0.5, 0.35, -0.3  # the word of `hearth bench blaze`
TIMED = 10  # steps, at the end of a run
FEW = 6  # steps of a run over the whole grid, whose work does not grow with the fire


class Setting(NamedTuple):
    name: str
    noise: bool
    adaptive: bool


SETTINGS = [
    Setting("Mantaflow, adaptive domain", noise=True, adaptive=True),
    Setting("Mantaflow, whole grid", noise=True, adaptive=False),
    Setting("Mantaflow, whole coarse grid alone", noise=False, adaptive=False),
]


def output_of(*command: object, **env: str) -> str:
    done = subprocess.run([str(word) for word in command], env={**os.environ, **env},
                          capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{done.stdout}{done.stderr}{command[0]} failed")
    return done.stdout


def run_hearth(quality: str, seconds: float) -> Any:
    spawn = {"cmd": "spawn", "effect": "blaze", "params": {"position": [0, Y]},
             "shape": {"type": "text", "text": TEXT, "size": SIZE, "depth": DEPTH}}
    result = json.loads(output_of(BUILD / "bench-blaze-steps", quality, seconds, json.dumps(spawn),
                                  LIBGL_ALWAYS_SOFTWARE="1", LP_NUM_THREADS=str(THREADS)))
    if "llvmpipe" not in result["gpu"]:
        sys.exit(f"hearth ran on {result['gpu']}, and not on the cores that Mantaflow has")
    if result["fine"] != [2 * side for side in result["cells"]]:
        sys.exit(f"Mantaflow has no grid like {sides(result['cells'])} and {sides(result['fine'])}")
    return result


def run_mantaflow(ours: Any, setting: Setting) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        plan = {"text": TEXT, "size": SIZE, "depth": DEPTH, "y": Y, "folder": folder,
                "font": output_of("fc-match", "--format", "%{file}", "Sans:bold"),
                "steps": len(ours["steps"]) if setting.adaptive else FEW,
                **{key: ours[key] for key in ("cells", "cell", "rate")}, **setting._asdict()}
        # With that flag the solver is called from the main thread. It still spreads its work.
        output_of("blender", "--background", "--factory-startup", "--threads", CORES,
                  "--debug-depsgraph-no-threads", "--python-exit-code", 1,
                  "--python", HERE / "mantaflow_in_blender.py", "--", json.dumps(plan))
        result = json.loads(Path(folder, "result.json").read_text())
    if not setting.adaptive and result["cells"] != ours["cells"]:
        sys.exit(f"Mantaflow's grid is {sides(result['cells'])}, not {sides(ours['cells'])}")
    return result


def sides(cells: list[int]) -> str:
    return "x".join(map(str, cells))


def step_seconds(result: Any) -> list[float]:
    """By the clock, and of the CPU."""
    return [median(times) for times in zip(*result["steps"][-TIMED:])]


def print_row(name: str, result: Any, ours: Any) -> None:
    rise = result["flame_top"] - (Y + SIZE / 2)
    if rise <= 0:
        sys.exit(f"{name}: no flame stands over the word")
    (clock, cpu), (our_clock, our_cpu) = step_seconds(result), step_seconds(ours)
    print(f"{name:<36}{sides(result['cells']):>12}{len(result['steps']):>7}{rise:>8.2f}"
          f"{clock:>9.3f}{cpu:>8.3f}{clock / our_clock:>9.1f}{cpu / our_cpu:>7.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quality", default="medium", choices=["medium", "high", "ultra"])
    parser.add_argument("--seconds", type=float, default=0.75, help="for which the word burns")
    args = parser.parse_args()
    if not shutil.which("blender"):
        sys.exit("This needs Blender: apt-get install blender")
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])

    ours = run_hearth(args.quality, args.seconds)
    print(f"{output_of('blender', '--version').splitlines()[0]}, and {ours['gpu']}, on "
          f"{len(os.sched_getaffinity(0))} cores. Steps of 1/{ours['rate']} s, with "
          f"{sides(ours['fine'])} fine cells.\nA time is the median of the last {TIMED} steps. "
          "`flames` is how far they stand over the word by then.\n")
    print(f"{'':<63}{'seconds a step':>17}{'times hearth':>16}\n"
          f"{'':<36}{'cells':>12}{'steps':>7}{'flames':>8}{'clock':>9}{'CPU':>8}{'clock':>9}"
          f"{'CPU':>7}")
    print_row("hearth", ours, ours)
    for setting in SETTINGS:
        print_row(setting.name, run_mantaflow(ours, setting), ours)


if __name__ == "__main__":
    main()
