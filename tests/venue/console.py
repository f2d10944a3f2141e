"""The Open Lighting Architecture's daemon, at the far end of a virtual cable."""

import os
import subprocess
from pathlib import Path

from children import Child, read_line
from harness import PATIENCE
from stagehand import until

HEARTH, CONSOLE = "10.77.0.1", "10.77.0.2"
RPC_PORT = 9010
PLUGINS = ("artnet dummy e131 espnet ftdidmx gpio karate kinet milinst nanoleaf opendmx "
           "openpixelcontrol osc pathport renard sandnet shownet spi spidmx stageprofi uartdmx "
           "usbdmx usbserial dmx4linux").split()
os.environ["PATH"] += ":/usr/sbin:/sbin"


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True,
                          timeout=PATIENCE, **options).stdout


class Console:
    """A machine at the far end of the cable, which is a namespace within this one."""

    def __init__(self, folder):
        assert not run("ip", "-o", "link", "show", "up"), "it needs a network namespace of its own"
        self.folder = folder
        self.daemon = None
        self.holder = Child(["unshare", "--net", "sh", "-c", "echo; exec cat"],
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert read_line(self.holder.stdout)
        self.there = ["nsenter", f"--net=/proc/{self.holder.pid}/ns/net"]
        run("ip", "-batch", "-", input=f"""link set lo up
            link add near type veth peer name far netns {self.holder.pid}
            address add {HEARTH}/24 broadcast + dev near
            link set near up\n""")
        run(*self.there, "ip", "-batch", "-", input=f"""link set lo up
            address add {CONSOLE}/24 broadcast + dev far
            link set far up
            route add default dev far\n""")

    def start(self, plugin, universe, settings="", receives=False):
        """Runs olad with one port. It refuses to run as root, so it is given another name."""
        self.stop()
        for name in PLUGINS:
            Path(self.folder, f"ola-{name}.conf").write_text(
                f"enabled = true\nip = {CONSOLE}\n{settings}" if name == plugin
                else "enabled = false\n")
        Path(self.folder, "ola-port.conf").unlink(missing_ok=True)
        self.daemon = subprocess.Popen(
            [*self.there, "unshare", "--map-user=1000", "--map-group=1000", "olad", "--no-http",
             "--no-register-with-dns-sd", "-l", "0", "-c", self.folder])
        until(lambda: f":{RPC_PORT} " in run(*self.there, "ss", "-Htln"))
        until(lambda: "Device 1" in run(*self.there, "ola_dev_info"))
        self.universe = universe
        run(*self.there, "ola_patch", "-d", 1, "-p", 0, "-u", universe, *["-i"] * receives)

    def send(self, *levels):
        run(*self.there, "ola_set_dmx", "-u", self.universe, "-d", ",".join(map(str, levels)))

    def drive(self, look, *levels):
        """olad sends only when told to, so this repeats as a console would."""
        until(look, lambda: self.send(*levels))

    def stop(self):
        if self.daemon:
            self.daemon.kill()
            self.daemon.wait()
            self.daemon = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.holder.end()
