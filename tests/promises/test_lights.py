"""Lights, the sACN identity and the viewers' token of version 1. `lights-1` never changes."""

import shutil
import socket
from pathlib import Path

from harness import HEADLESS, PATIENCE, Client, Server


def test_they_come_back(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "lights-1", tmp_path / "state")
    with socket.socket(type=socket.SOCK_DGRAM) as node:
        node.bind(("127.0.0.1", 0))
        node.settimeout(PATIENCE)
        with Server(*HEADLESS, "--lights", str(folder / "lights.json"), "--sacn-out",
                    f"127.0.0.1:{node.getsockname()[1]}", state_dir=folder) as server:
            assert node.recv(999)[22:38].hex() == "0f5a3c1e7b2d4e98a6c4d1e2f3a4b5c6"
            with Client(f"ws://{server.address}/ws?token=viewers-token") as viewer:
                assert viewer.hello["role"] == "viewer"
            lights = server.post("lights").json()["lights"]
    assert [(light["name"], *light["last"].values()) for light in lights] == [
        ("1", 1, 3), ("2", 2, 360), ("mantel", 1, 5), ("par", 1, 12), ("panel", 4, 64)]
