"""Sound, video shapes and the guard against flashing, in rendered frames."""

import numpy
import pytest

from media import RATE, ffmpeg, kicks, room, wav, write_clip
from rendering import HEIGHT, WIDTH, frames, render, write_show

WHITE_STAGE = {"cmd": "set", "name": "stage",
               "params": {"ambient": "#ffffff", "exposure": 1, "bloom": 0}}


def drive(name, param, signal, amount):
    return {"cmd": "modulate", "name": name, "param": param, "signal": signal, "amount": amount}


def video(effect, params=None, **fields):
    return {"cmd": "spawn", "effect": effect, "name": "a", "replace": True,
            "shape": {"type": "video", **fields}, "params": params or {}}


def flashes(pictures):
    """The frames in which the picture rises past the middle of its range."""
    light = pictures[..., :3].mean(axis=(1, 2, 3))
    bright = light > (light.max() + light.min()) / 2
    return numpy.flatnonzero(bright & ~numpy.append(False, bright[:-1]))


def test_the_picture_answers_each_kick_and_the_film_has_the_sound(tmp_path):
    moments = numpy.array([0.52, 1.02, 1.62, 2.22])
    (tmp_path / "-mix.wav").write_bytes(wav(kicks(moments, 2.6)))
    show = write_show(tmp_path, drive("stage", "background", "audio.kick", 1))
    flags = "--audio", "./-mix.wav", "--fps", "20", "--to", "3"
    whole = frames(tmp_path, show, *flags)
    assert list(flashes(whole)) == [11, 21, 33, 45]
    assert (frames(tmp_path, show, *flags, "--from", "1") == whole[20:]).all()
    for name in "a.mp4", "a.mov":
        render(tmp_path, show, *flags, "--from", "1", "--out", name)
        sound = numpy.frombuffer(ffmpeg("-i", tmp_path / name, "-f", "f32le", "-"), "<f4")
        loud = numpy.flatnonzero(abs(sound) > 0.2) / RATE
        assert loud[numpy.diff(loud, prepend=-1) > 0.2] == pytest.approx(moments[1:] - 1, abs=0.005)
        assert len(sound) / RATE == pytest.approx(2, abs=0.03)


@pytest.mark.parametrize("flags, words", [
    (["--audio", "none.wav"], "--audio: cannot read none.wav"),
    (["--audio", "show.json"], "--audio: it has no sound"),
    (["--audio", "cut.wav"], "--audio: "),
    (["--video-in", "a=default"], "--video-in a: a render needs a plain file")])
def test_a_source_that_cannot_be_read_is_an_error(tmp_path, flags, words):
    show = write_show(tmp_path, {"at": 1})
    (tmp_path / "cut.wav").write_bytes(
        ffmpeg("-i", "-", "-f", "wav", "-", data=wav(kicks([], 1)))[:44])
    assert words in render(tmp_path, show, *flags, "--out", "a.mp4", status=1).stderr
    assert not (tmp_path / "a.mp4").exists()


def test_no_modulator_flashes_the_picture_over_three_times_a_second_unless_allowed(tmp_path):
    def square(rate):
        return {"type": "square", "rate": rate}

    ball = {"cmd": "spawn", "effect": "solid", "name": "a", "params": {"scale": 0.01}}
    show = write_show(
        tmp_path, drive("stage", "background", square(10), 1),
        {"at": 2, **drive("stage", "background", square(2.5), 1)},
        {"at": 5, "cmd": "modulate", "name": "stage", "signal": None},
        {"at": 6, **WHITE_STAGE}, ball, drive("a", "scale", square(5), 4))
    pictures = frames(tmp_path, show, "--fps", "20", "--to", "8")
    for part in pictures[:40], pictures[120:]:
        rises = flashes(part)
        assert len(rises) > 3 and min(rises[3:] - rises[:-3]) >= 20
    allowed = frames(tmp_path, show, "--fps", "20", "--to", "8", "--allow-flashing")
    assert [len(flashes(part)) for part in (allowed[:40], allowed[120:])] == [20, 10]
    assert (pictures[64:100] == allowed[64:100]).all()


def test_each_key_takes_its_part_in_register_mirrored_and_cropped(tmp_path):
    clip = [room(size=(384, 216))] * 2 + [room(0.2, 0.6, size=(384, 216))] * 17
    clip[14] = room(0.2, size=(384, 216))
    clip[16] = clip[16].copy()
    clip[16][:, 96:, 3] = 0
    write_clip(tmp_path / "clip.mov", clip)
    shapes = [{"key": "difference"}] * 2 + [
        {"key": "dark"}, {"key": "dark", "mirror": True},
        {"key": "dark", "mirror": True, "crop_left": 0.5, "crop_top": 0.5},
        {"key": "light", "crop_left": 0.1, "crop_right": 0.7, "crop_top": 0.5},
        {"key": "motion"}, {"key": "motion"}, {"key": "alpha"}]
    show = write_show(tmp_path, WHITE_STAGE,
                      *({"at": i / 5, **video("solid", **shape)} for i, shape in enumerate(shapes)))
    pictures = frames(tmp_path, show, "--video-in", "cam=clip.mov", "--fps", "5", "--to", "1.8",
                      "--quality", "high")
    spans = [[], [0.14, 0.26, 0.54, 0.66], [0.14, 0.26, 0.54, 0.66], [0.34, 0.46, 0.74, 0.86],
             [0.74, 0.86], [0.1, 0.14, 0.26, 0.3], [], [0.54, 0.66], [0, 0.25]]
    tops = [0, 1 / 3, 1 / 3, 1 / 3, 0.5, 0.5, 0, 1 / 3, 0]
    for picture, span, top in zip(pictures, spans, tops, strict=True):
        lit = picture[..., 0] > 100
        edges = numpy.flatnonzero(numpy.diff(lit[HEIGHT * 3 // 4], prepend=False, append=False))
        assert list(edges / WIDTH) == pytest.approx(span, abs=0.021)
        assert lit.any(axis=1).argmax() / HEIGHT == pytest.approx(top, abs=0.03)


def test_every_fire_burns_a_visitor_and_none_an_empty_room_as_its_light_drifts(tmp_path):
    write_clip(tmp_path / "clip.mov",
               [room(*[0.25] * (i >= 10), light=1 - min(i, 10) / 25) for i in range(50)])
    effects = ["flame", "torch", "smoke", "sparks", "blaze"]
    empty = [video(effect, key="difference") | {"name": effect} for effect in effects]
    show = write_show(tmp_path, *empty, {"at": 0.9, "cmd": "clear"},
                      *({"at": 1 + 0.5 * i, **video(effect, {"position": [0, 0]}, key="difference")}
                        for i, effect in enumerate(effects)))
    pictures = frames(tmp_path, show, "--video-in", "cam=clip.mov", "--from", "0.45", "--fps", "2",
                      "--to", "3.9")[..., :3].max(axis=3)
    assert pictures[:2].max() == 0
    for picture in pictures[2:]:
        assert picture.max() > 20
        assert numpy.average(range(WIDTH), weights=picture.sum(axis=0)) / WIDTH == pytest.approx(
            0.25, abs=0.06)


def test_a_visitor_who_walks_by_pushes_the_gas_however_little_they_block(tmp_path):
    fog = {"cmd": "spawn", "effect": "blaze", "shape": {"type": "sphere", "radius": 0.3},
           "lifetime": 0.4, "params": {"position": [0, -0.3], "fuel": 0, "fumes": 2, "smoke": 1,
                                       "smoke_lifetime": 20, "turbulence": 0, "intensity": 3}}

    def middle(xs, blocks):
        write_clip(tmp_path / "clip.mov", [room(x) for x in xs], fps=30)
        show = write_show(tmp_path, fog,
                          video("solid", {"intensity": 0, "blocks": blocks}, key="dark"))
        [picture] = frames(tmp_path, show, "--video-in", "cam=clip.mov", "--at", "1.3")
        return numpy.average(range(WIDTH), weights=picture[..., 0].sum(axis=0)) / WIDTH

    walk = [0.15] * 15 + list(numpy.linspace(0.15, 0.55, 30))
    still = middle(walk, 0)
    assert middle(walk, 0.05) > still + 0.04
    assert middle([1 - x for x in walk], 1) < still - 0.06
