"""The wait for the GPU's driver, on made-up /sys and /dev. Its `sleep` is the test's to end."""

import os
import subprocess
from pathlib import Path

import pytest
from children import Child
from harness import PATIENCE

SCRIPT = Path(__file__).resolve().parents[2] / "server/packaging/await-gpu"
AMD, INTEL, NVIDIA, VIRTIO, ASPEED = "0x1002", "0x8086", "0x10de", "0x1af4", "0x1a03"
VGA, COMPUTE_ONLY, SOUND = "0x030000", "0x030200", "0x040300"


class Machine:
    def __init__(self, root):
        self.root = root
        (root / "dev/dri").mkdir(parents=True)
        (root / "dev/dri/card0").touch()  # simpledrm's
        (root / "sleep").write_text('#!/bin/sh\necho "$1"; read -r _\n')
        (root / "sleep").chmod(0o755)

    def plug(self, slot, vendor, kind=VGA):
        device = self.root / "sys/bus/pci/devices" / slot
        (device / "drm/card0").mkdir(parents=True)
        (device / "vendor").write_text(vendor + "\n")
        (device / "class").write_text(kind + "\n")
        return device

    def load_driver(self, device, node="renderD128"):
        (device / "drm" / node).mkdir(parents=True)
        (self.root / "dev/dri" / node).touch()

    def wait(self, events=None):
        """The seconds waited, and the complaint. `events` happen at the seconds that key them."""
        waited = 0
        with Child(["timeout", str(PATIENCE), SCRIPT, "5", self.root], text=True,
                   env={"PATH": f"{self.root}:{os.defpath}"}, stdin=subprocess.PIPE,
                   stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            for line in process.stdout:
                waited += int(line)
                if events and waited in events:
                    events[waited]()
                print(file=process.stdin, flush=True)
            complaint = process.stderr.read()
            assert process.wait(PATIENCE) == bool(complaint)
        return waited, complaint


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_nothing_is_waited_for_that_cannot_come(machine):
    assert machine.wait() == (0, "")
    machine.plug("a", ASPEED)
    machine.plug("b", INTEL, SOUND)
    assert machine.wait() == (0, "")


@pytest.mark.parametrize("vendor, below",
                         [(AMD, ""), (INTEL, ""), (NVIDIA, ""), (VIRTIO, "virtio0")])
def test_it_waits_for_the_render_node_and_no_longer(machine, vendor, below):
    device = machine.plug("a", vendor) / below
    assert machine.wait({2: lambda: machine.load_driver(device)}) == (2, "")
    assert machine.wait() == (0, "")


def test_one_gpu_does_not_stand_for_another(machine):
    machine.load_driver(machine.plug("a", INTEL))
    second = machine.plug("b", NVIDIA, COMPUTE_ONLY)
    assert machine.wait({3: lambda: machine.load_driver(second, "renderD129")}) == (3, "")


def test_the_limit_is_for_all_and_each_missing_driver_is_named(machine):
    machine.plug("0000:01:00.0", AMD)
    machine.plug("0000:02:00.0", NVIDIA)
    waited, complaint = machine.wait()
    assert waited == 5 and "0000:01:00.0" in complaint and "0000:02:00.0" in complaint
