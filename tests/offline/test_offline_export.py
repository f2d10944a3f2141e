"""`hearth export` writes the flames that a picture shows, closed, coloured and where they stand."""

import os
import subprocess
from bisect import bisect

import numpy
import pytest

from harness import PATIENCE, program
from meshes import read_mesh
from rendering import HEIGHT, NARROW, WIDTH, environment, frames, hearth, write_show


def fire(effect, name="fire", **params):
    return {"cmd": "spawn", "effect": effect, "name": name,
            "shape": {"type": "sphere", "radius": 0.15}, "params": {"sparks": 0, **params}}


def stage(**params):
    return {"cmd": "set", "name": "stage", "params": params}


def export(folder, show, *args, width=WIDTH, **options):
    return hearth(folder, "export", show, "--quality", "low", "--size", f"{width}x{HEIGHT}", *args,
                  **options)


def mesh_at(folder, show, moment, name="a.ply", width=WIDTH):
    export(folder, show, "--at", str(moment), "--out", name, width=width)
    return read_mesh(folder / name)


@pytest.mark.parametrize("effect, width", [("flame", WIDTH), ("torch", WIDTH), ("blaze", NARROW)])
def test_it_is_closed_and_covers_the_fire_in_the_picture(tmp_path, effect, width):
    show = write_show(tmp_path, fire(effect, position=[0.05, -0.6]), stage(bloom=0, shutter=0))
    mesh = mesh_at(tmp_path, show, 1.5, width=width)
    assert mesh.is_closed() and mesh.volume() > 0.005
    assert numpy.ptp(mesh.points[:, 2]) > 0.15

    picture, = frames(tmp_path, show, "--at", "1.5", width=width)
    columns, rows = (mesh.points[:, :2] * [1, -1] * HEIGHT / 2 + [width / 2, HEIGHT / 2]).T
    covered = numpy.histogram2d(rows, columns, (HEIGHT, width), [(0, HEIGHT), (0, width)])[0] > 0
    # The mesh also holds the ball that burns, whose char is dark.
    down, across = (numpy.indices(covered.shape) + 0.5) * 2 / HEIGHT
    ball = numpy.hypot(across - width / HEIGHT - 0.05, 1 - down + 0.6) < 0.15
    lit = (picture[..., 0] > 90) | ball
    assert (covered & lit).sum() > 0.6 * (covered | lit).sum()
    red, green, blue = numpy.median(mesh.colors, axis=0)
    assert red > green > blue


def test_the_three_formats_hold_the_same_and_the_camera_moves_nothing(tmp_path):
    blue = {"core_color": "#2060ff", "tip_color": "#2060ff"}
    cues = fire("flame", position=[-0.8, -0.5, 0.4]), fire("flame", "b", position=[0.8, 0], **blue)
    show = write_show(tmp_path, *cues, {"cmd": "spawn", "effect": "solid"})
    glb, *others = (mesh_at(tmp_path, show, 1, f"a.{ending}") for ending in ("glb", "obj", "ply"))
    for mesh in others:
        assert numpy.array_equal(mesh.triangles, glb.triangles)
        for found, wanted in zip(mesh[:3], glb[:3]):
            assert numpy.allclose(found, wanted, atol=0.003)
    corners = glb.points[glb.triangles]
    faces = numpy.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert ((faces * glb.normals[glb.triangles].sum(1)).sum(1) > 0).mean() > 0.98

    show = write_show(tmp_path, *cues, stage(camera_orbit=35, camera_tilt=10, camera_zoom=0.8))
    for mesh in glb, mesh_at(tmp_path, show, 1):
        for side, place, channel in (-1, (-0.8, -0.5, 0.4), 0), (1, (0.8, 0, 0), 2):
            part = side * mesh.points[:, 0] > 0
            root = part & (mesh.points[:, 1] < place[1] + 0.15)
            assert mesh.points[root].mean(0) == pytest.approx(place, abs=0.05)
            assert mesh.colors[part].mean(0).argmax() == channel


def test_a_range_is_a_numbered_sequence_that_keeps_its_empty_frames(tmp_path):
    show = write_show(tmp_path, fire("torch"), {"at": 1.25, "cmd": "clear"})
    export(tmp_path, show, "--from", "0.8", "--to", "1.5", "--fps", "5", "--out", "f%02d.glb")
    assert sorted(os.listdir(tmp_path)) == ["f04.glb", "f05.glb", "f06.glb", "f07.glb", show]
    counts = [len(read_mesh(path).triangles) for path in sorted(tmp_path.glob("f*"))]
    assert len(set(counts)) == 4 and counts[-1] == 0
    export(tmp_path, show, "--at", "1", "--out", "one.glb")
    assert (tmp_path / "one.glb").read_bytes() == (tmp_path / "f05.glb").read_bytes()


@pytest.mark.parametrize("args, status, cause", [
    ("--at 1", 2, "--out flame.glb"), ("--out a.stl", 2, ".obj, .ply or .glb"),
    ("--out a.obj --loop", 2, "export --help"), ("--out a.obj other", 2, "one show to export"),
    ("--out a.obj --at 1", 1, "no flame is in sight"),
    ("--out absent/a.obj --to 1", 1, "absent/a-00000.obj")])
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, args, status, cause):
    show = write_show(tmp_path, {"cmd": "spawn", "effect": "smoke"})
    assert cause in export(tmp_path, show, *args.split(), status=status).stderr
    assert os.listdir(tmp_path) == [show]


def test_a_card_with_no_room_for_the_voxels_gives_an_error_and_no_empty_mesh(tmp_path):
    show = write_show(tmp_path, fire("torch"))

    def attempt(megabytes):
        return subprocess.run(
            [program("hearth"), "export", show, "--quality", "low", "--size", "96x54", "--from",
             "1", "--to", "1.01", "--out", f"{megabytes}-%d.ply"],
            cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE,
            env=environment(tmp_path, HEARTH_GPU_MEMORY=str(megabytes), HEARTH_GL_DEBUG="0"))

    enough = bisect(range(256), False, key=lambda megabytes: attempt(megabytes).returncode == 0)
    assert "no memory left for this --quality" in attempt(enough - 1).stderr
    assert not list(tmp_path.glob(f"{enough - 1}-*"))
