"""Helpers for tests of how the program starts, fails and ends."""

import os
import subprocess
import tempfile
from contextlib import contextmanager

from children import Child, read_line
from harness import PATIENCE, assert_no_sanitizer_report, program

STATE_HOME = tempfile.TemporaryDirectory()
NO_EGL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}


def environment(**extra):
    """This process's environment, cut off from the user's desktop and stored state."""
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE",
               "DBUS_SESSION_BUS_ADDRESS")
    kept = {name: value for name, value in os.environ.items() if name not in desktop}
    return kept | {"XDG_STATE_HOME": STATE_HOME.name} | extra


def run_hearth(*args, cwd=None, **env):
    """Runs hearth to its end. Later flags override earlier ones."""
    result = subprocess.run([program("hearth"), "--bind", "127.0.0.1", "--port", "0", *args],
                            env=environment(**env), capture_output=True, timeout=PATIENCE,
                            cwd=cwd, encoding="utf-8")
    assert_no_sanitizer_report(result.stderr)
    return result


def failure(*args, status=1, **env):
    """The message of a run that must fail with `status` and print nothing else."""
    result = run_hearth(*args, **env)
    assert (result.returncode, result.stdout) == (status, ""), result.stderr
    return result.stderr


def stats(server):
    return server.post("stats").json()


@contextmanager
def x_server(command, patience=PATIENCE, **options):
    """Gives its DISPLAY and its process. If it fails, so does this, with its log."""
    ours, theirs = os.pipe()
    with tempfile.TemporaryFile("a+", errors="replace") as log, open(ours) as pipe:
        def logged():
            log.seek(0)
            return log.read()

        with Child([*command, "-displayfd", str(theirs), "-nolisten", "tcp", "-noreset", "-wr"],
                   pass_fds=[theirs], stdout=log, stderr=log, **options) as process:
            os.close(theirs)
            number = read_line(pipe, patience)
            assert number, f"{command[0]} did not start:\n{logged()}"
            try:
                yield f":{int(number)}", process
            except subprocess.SubprocessError as error:
                raise AssertionError(f"{error}\n{command[0]} logged:\n{logged()}") from error


def xvfb(width, height):
    """An X server with a white background: its DISPLAY, and its process."""
    return x_server(["Xvfb", "-screen", "0", f"{width}x{height}x24"])
