"""What each part of a calibration does to /output.png, which is what a projector would get."""

import json

import numpy as np
import pytest
from xserver import pixels
from harness import Server, eventually
from launch import stats

WIDTH, HEIGHT = 160, 90
SLOW = ("--headless", "--quality", "low", "--fps", "1")
SMALL = ("--size", f"{WIDTH}x{HEIGHT}")
NAMES = ("top_left", "top_right", "bottom_right", "bottom_left")
KEYSTONE = [[0.3, 0.1], [0.75, 0.2], [0.97, 0.95], [0.05, 0.8]]
Y, X = np.mgrid[:HEIGHT, :WIDTH] + 0.5


@pytest.fixture(scope="module")
def shared():
    with Server(*SLOW, *SMALL, "--empty") as server:
        yield server


@pytest.fixture
def server(shared):
    """A white picture, not calibrated."""
    do(shared, "calibration.reset")
    do(shared, "clear")
    do(shared, "blackout", on=False)
    paint(shared, "#ffffff")
    return shared


def do(server, cmd, **fields):
    reply = server.post(cmd, **fields).json()
    assert reply["ok"], reply
    return reply


def paint(server, colour):
    do(server, "set", name="stage", params={"background": colour, "bloom": 0})


def mark(server, x, y):
    """A small ball that holds still, alone on black."""
    paint(server, "#000000")
    do(server, "spawn", effect="solid", shape={"type": "sphere", "radius": 0.1},
       params={"position": [x, y], "glow": 1, "intensity": 2, "speed": 0})


def light(server, gamma=2.2, **calibration):
    """The share of its full light that a projector would throw at each pixel."""
    do(server, "calibration.set", **calibration)
    return (pixels(server).max(axis=2) / 255) ** gamma


def test_turns_and_mirroring_move_whole_pixels_and_turn_the_stage(server):
    mark(server, 0.3, 0.6)
    assert (pixels(server) == pixels(server, "/snapshot.png")).all()
    for turns, mirror in (0, True), (2, False), (1, False), (1, True), (3, False):
        do(server, "calibration.set", rotation=90 * turns, mirror=mirror)
        picture = pixels(server, "/snapshot.png")
        assert picture.shape[:2] == ((WIDTH, HEIGHT) if turns % 2 else (HEIGHT, WIDTH))
        assert picture.max() > 100 and stats(server)["height"] == picture.shape[0]
        expected = np.rot90(picture[:, ::-1] if mirror else picture, -turns)
        assert np.abs(pixels(server) - expected).max() <= 1


def test_corner_pin_is_a_perspective_so_the_middle_lands_where_the_diagonals_cross(server):
    mark(server, 0, 0)
    a, b, c, d = np.array(KEYSTONE) * (WIDTH, HEIGHT)
    crossing = a + (c - a) * np.linalg.solve(np.array([c - a, b - d]).T, b - a)[0]
    assert np.linalg.norm(crossing - (a + b + c + d) / 4) > 8
    lit = light(server, corners=dict(zip(NAMES, KEYSTONE))) > 0.02
    assert (X[lit].mean(), Y[lit].mean()) == pytest.approx(crossing, abs=1)


def test_pinned_edges_are_antialiased_in_light_and_the_snapshot_stays_whole(server):
    thrown = light(server, corners=dict(zip(NAMES, KEYSTONE)))
    corners = np.array(KEYSTONE) * (WIDTH, HEIGHT)
    y, x = (np.mgrid[:8 * HEIGHT, :8 * WIDTH] + 0.5) / 8
    inside = np.all([(b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0])
                     for a, b in zip(corners, np.roll(corners, -1, axis=0))], axis=0)
    covered = inside.reshape(HEIGHT, 8, WIDTH, 8).mean(axis=(1, 3))
    assert np.abs(thrown - covered).max() < 0.15
    assert pixels(server, "/snapshot.png").min() > 250


def test_fine_detail_that_is_shrunk_turns_grey_without_moire(server):
    bars = "".join(f"M{x} 0h1v{HEIGHT}h-1z" for x in range(0, WIDTH, 2))
    svg = (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">'
           f'<path d="{bars}" fill="#fff"/></svg>')
    assert server.request("PUT", "/assets/bars.svg", svg).status == 200
    do(server, "set", name="stage", params={"background_image": "bars.svg"})
    paint(server, "#000000")
    whole = light(server)
    shrunk = light(server, corners={"top_right": [0.24, 0], "bottom_right": [0.24, 1]})
    do(server, "set", name="stage", params={"background_image": ""})
    assert np.ptp(whole[40, 2:36]) > 0.7 and np.ptp(shrunk[40, 2:36]) < 0.35


def test_masks_hide_polygons_of_the_frame_and_feather_toward_the_light(server):
    ell = [[0.1, 0.1], [0.3, 0.1], [0.3, 0.6], [0.6, 0.6], [0.6, 0.9], [0.1, 0.9]]
    hidden = (X > 16) & (Y > 9) & (Y < 81) & ((X < 48) | ((X < 96) & (Y > 54)))
    assert np.abs(light(server, masks=[{"points": ell}]) - ~hidden).max() < 0.02
    assert np.abs(light(server, masks=[{"points": ell, "invert": True}]) - hidden).max() < 0.02
    both = light(server, masks=[{"points": ell}, {"points": [[0.8, -1], [2, 0.5], [0.8, 2]]}])
    assert np.abs(both - (~hidden & (X < 128))).max() < 0.02

    soft = light(server, masks=[{"points": ell, "feather": 0.2}], corners={"top_left": [-0.2, 0]})
    assert not soft[hidden].any()
    assert (np.diff(soft[25, 48:64]) > 0).all() and soft[25, 68] > 0.98


@pytest.mark.parametrize("gamma", [1.8, 2.6])
def test_opposite_blends_sum_to_even_light_at_any_gamma(server, gamma):
    upper = light(server, gamma, blend={"bottom": 0.4, "gamma": gamma})
    lower = light(server, gamma, blend={"bottom": 0, "top": 0.4})
    assert upper[-1].max() < 0.01 and upper[:54].min() > 0.98
    assert np.abs(upper[54:] + lower[:36] - 1).max() < 0.025


def test_two_overlapping_viewports_throw_one_even_picture_and_one_grid():
    def viewport(x):
        return Server(*SLOW, "--empty", "--wall", "280x90", "--viewport", f"160x90+{x}+0")

    with viewport(0) as left, viewport(120) as right:
        for server in left, right:
            paint(server, "#c0c0c0")
        wall = np.zeros((HEIGHT, 280))
        wall[:, :160] += light(left, blend={"right": 0.25})
        wall[:, 120:] += light(right, blend={"left": 0.25})
        assert np.abs(wall.mean(axis=0) / (0xc0 / 255) ** 2.2 - 1).max() < 0.005

        grids = []
        for server in left, right:
            paint(server, "#000000")
            grids.append(light(server, grid=True, blend={"left": 0, "right": 0}))
        ours, theirs = grids[0][12:-12, 125:155], grids[1][12:-12, 5:35]
        assert np.ptp(ours) > 0.5 and np.abs(ours - theirs).max() < 0.02


def test_the_grid_is_only_on_the_output_and_a_blackout_hides_it(server):
    paint(server, "#000000")
    do(server, "calibration.set", grid=True)
    assert pixels(server)[4, 3].tolist() == pytest.approx([255, 51, 51], abs=2)
    assert not pixels(server, "/snapshot.png").any()
    do(server, "blackout", on=True)
    assert not pixels(server).any()


def test_after_a_kill_the_first_frame_is_calibrated(tmp_path):
    first = Server(*SLOW, *SMALL, "--empty", state_dir=tmp_path)
    try:
        paint(first, "#804020")
        sent = do(first, "calibration.set", rotation=270, corners=dict(zip(NAMES, KEYSTONE)),
                  masks=[{"points": KEYSTONE[:3], "feather": 0.1}], blend={"left": 0.3})
        before = pixels(first)
        eventually(lambda: stats(first)["storage"]["saved"])
    finally:
        first.kill()
    stored = json.loads((tmp_path / "calibration.json").read_text())
    assert stored == {"version": 1, **sent["calibration"]}

    with Server(*SLOW, *SMALL, "--fps", "0.01", state_dir=tmp_path) as second:
        eventually(lambda: stats(second)["frames"])
        assert [stats(second)[key] for key in ("frames", "width", "height")] == [1, HEIGHT, WIDTH]
        assert (pixels(second) == before).all()
