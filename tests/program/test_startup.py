"""Starting without a screen, and each way in which a start can fail."""

import os
import pty
import re
import select
import shutil
import socket
import stat
from pathlib import Path

import pytest
from children import Child
from codes import scan
from harness import HEADLESS, PATIENCE, SMALL, Server, eventually, program
from launch import NO_EGL, environment, failure, stats
from PIL import Image


def test_with_no_display_it_draws_off_screen_and_says_so():
    with Server(*SMALL, env=environment()) as server:
        assert stats(server)["mode"] == "headless"
        assert stats(server)["renderer"] in server.stdout
    assert "off screen" in server.stdout


def test_headless_has_a_default_size_and_prints_no_qr_code_into_a_pipe():
    with Server("--headless", "--empty", "--fps", "0.5") as server:
        assert server.snapshot().size == (1280, 720)
        assert stats(server)["quality_auto"] is True
    assert server.stdout.splitlines()[1:] == [
        f"Listening at http://{server.address}/?token={server.token}"]


@pytest.mark.parametrize("args", [["--fullscreen"], ["--window"], ["--monitor", "HDMI-1"]])
def test_asking_for_a_screen_without_a_display_fails(args):
    message = failure("--no-auth", *args)
    assert "no display" in message
    assert "--headless" in message


def test_without_opengl_4_3():
    message = failure("--no-auth", *HEADLESS, MESA_GL_VERSION_OVERRIDE="3.3",
                      __EGL_VENDOR_LIBRARY_FILENAMES="/usr/share/glvnd/egl_vendor.d/50_mesa.json")
    assert "OpenGL 4.3" in message
    assert "driver" in message


def test_without_egl():
    assert "Install libegl1" in failure("--no-auth", *HEADLESS, **NO_EGL)


def test_a_port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        message = failure("--no-auth", *HEADLESS, "--port", port)
    assert port in message
    assert "--port" in message


def with_broken_shaders(tmp_path, *patterns):
    shaders = shutil.copytree(Path(__file__).parents[2] / "shaders", tmp_path / "shaders")
    for path in (path for pattern in patterns for path in shaders.glob(pattern)):
        path.write_text(path.read_text() + "\nvoid broken() { no_such_function(); }\n")
    return {"HEARTH_SHADER_DIR": str(shaders)}


def test_a_failing_shader_that_every_picture_needs_is_named(tmp_path):
    message = failure("--no-auth", *HEADLESS, **with_broken_shaders(tmp_path, "post/*.comp"))
    assert "no_such_function" in message
    assert "post/" in message


def test_any_other_failing_shader_switches_its_stage_off(tmp_path):
    broken = with_broken_shaders(tmp_path, "flame/*.comp", "output/*.comp", "post/background.glsl")
    with Server(*HEADLESS, env=environment(**broken)) as server, server.connect() as client:
        client.do("calibration.set", mirror=True)
        client.do("set", name="stage", params={"background": "#0000ff"})
        client.do("spawn", effect="flame", params={"sparks": 0}, duration=0)
        assert server.snapshot().getbbox() is None
        client.do("spawn", effect="torch", duration=0)
        assert server.snapshot().getbbox()
        assert server.request("GET", "/output.png").status == 200
    for stage in "flame", "the background", "the calibration", "the preview", "the QR code":
        assert f"{stage} is switched off: the shader " in server.stderr
    assert "no_such_function" in server.stderr
    assert "flame/" in server.stderr


def test_a_state_directory_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    state = str(tmp_path / "file" / "state")
    assert state in failure(*HEADLESS, "--state-dir", state)


def test_the_token_is_made_once_and_kept_private_at_any_path_in_any_locale(tmp_path):
    state = tmp_path / "théâtre 火" / "state"
    tokens = []
    for locale in ("C", "C.UTF-8"):
        with Server(*HEADLESS, token=None, state_dir=state,
                    env=environment(LC_ALL=locale)) as server:
            assert server.post("ping").status == 401
            server.token = re.search(r"\?token=(\S+)", server.stdout)[1]
            assert server.post("ping").status == 200
            tokens.append(server.token)
    assert tokens[0] == tokens[1]
    assert tokens[0] in (state / "token.ini").read_text()
    assert stat.S_IMODE((state / "token.ini").stat().st_mode) == 0o600


def test_a_given_token_works_in_the_printed_address_and_is_not_stored():
    with Server(*HEADLESS, token="é&b=c+d #%", env=environment(LC_ALL="C")) as server:
        query = re.search(r"\?\S+", server.stdout)[0]
        assert server.request("GET", "/snapshot.png" + query, headers={}).status == 200
        assert not (server.state_dir / "token.ini").exists()


def test_no_auth_prints_and_asks_for_no_token():
    with Server(*HEADLESS, "--no-auth", token=None) as server:
        assert server.post("ping").status == 200
    assert f"http://{server.address}/\n" in server.stdout


def test_the_demo_burns_by_default():
    with Server("--headless", *SMALL) as server:
        eventually(lambda: server.snapshot().getextrema()[0][1] > 128)


def test_empty_starts_black():
    with Server(*HEADLESS) as server:
        assert server.post("state").json()["objects"] == {}
        assert server.snapshot().getbbox() is None


def read_qr_code(text):
    """Decodes the half-block characters in `text`, as a camera would see them."""
    rows = re.findall(r"\x1b\[30;107m([ ▀▄█]+)\x1b\[0m", text)
    picture = Image.new("L", (len(rows[0]), len(rows) * 2))
    picture.putdata([0 if cell in dark else 255
                     for row in rows for dark in ("▀█", "▄█") for cell in row])
    return scan(picture)


def test_a_terminal_gets_a_qr_code_of_the_address():
    ours, theirs = pty.openpty()
    command = [program("hearth"), *HEADLESS, "--bind", "127.0.0.1", "--port", "0", "--token", "t"]
    with open(ours, "rb", buffering=0) as terminal, Child(command, stdout=theirs) as run:
        assert select.select([terminal], [], [], PATIENCE)[0]
        run.terminate()
        output = b""

        def has_ended():
            nonlocal output
            ended = run.poll() is not None
            while select.select([terminal], [], [], 0)[0]:
                output += terminal.read(4096)
            return ended

        eventually(has_ended)
    os.close(theirs)
    assert run.returncode == 0
    assert read_qr_code(output.decode()) == re.findall(r"http://\S+", output.decode())
