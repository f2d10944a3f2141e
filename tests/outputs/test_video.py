"""Live video, read by ffmpeg, GStreamer and PipeWire's own daemon."""

import json
import os
import resource
import select
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import numpy
import pytest
from children import Child, free_port
from harness import PATIENCE, Server, eventually, program
from launch import environment, failure
from prometheus_client.parser import text_string_to_metric_families
from still import (BLUE, HEIGHT, SIZE, WHITE, WIDTH, difference, ffmpeg, over, pixels,
                   render, write_show)

FRAME_BYTES = 4 * WIDTH * HEIGHT
LIVE = ("--headless", *SIZE, "--fps", "20")
RAW = ("-f", "rawvideo", "-pixel_format", "rgba", "-video_size", f"{WIDTH}x{HEIGHT}", "-i")
QUICKLY = ("-analyzeduration", "200000", "-fpsprobesize", "0")
SECRET = "a-long-passphrase"
TAGS = "(tv, bt709/bt709/iec61966-2-1"
FIFO, SECOND_FIFO, KEYED_SRT, SRT_CALLER = range(4)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("video")


@pytest.fixture(scope="module")
def show(folder):
    return write_show(folder)


@pytest.fixture(scope="module")
def cutout(show):
    rendered = render(show, "--alpha")
    alpha = rendered[..., 3]
    assert all(part.mean() > 0.01 for part in (alpha == 0, alpha == 255, abs(alpha - 105) < 95))
    return rendered


@pytest.fixture(scope="module")
def picture(show):
    return render(show)[..., :3]


@pytest.fixture(scope="module")
def ports():
    return free_port(socket.SOCK_DGRAM), free_port(socket.SOCK_DGRAM)


@pytest.fixture(scope="module")
def live(folder, show, ports):
    os.mkfifo(folder / "a")
    targets = [f"raw:{folder}/a", f"fifo:{folder}/b",
               f"keyfill:srt://127.0.0.1:{ports[0]}?mode=listener",
               f"srt://127.0.0.1:{ports[1]}?passphrase={SECRET}"]
    with Server(*LIVE, "--show", show, *(f"--video-out={target}" for target in targets)) as server:
        eventually(lambda: server.snapshot().getpixel((0, 0)) != (0, 0, 0))
        yield server
    assert SECRET not in server.stdout + server.stderr


def outputs(server):
    return server.post("stats").json()["video_out"]


def await_state(server, index, state):
    return eventually(lambda: (now := outputs(server)[index])["state"] == state and now, state)


def read_frame(pipe):
    data = b""
    while len(data) < FRAME_BYTES:
        assert select.select([pipe], [], [], PATIENCE)[0]
        data += (piece := pipe.read(FRAME_BYTES - len(data)))
        assert piece
    return numpy.frombuffer(data, numpy.uint8).reshape(HEIGHT, WIDTH, 4).astype(int)


@contextmanager
def reader(server, folder, index=FIFO):
    await_state(server, index, "waiting")
    with open(folder / "ab"[index], "rb", buffering=0) as pipe:
        yield pipe


def backdrop(color):
    return f"color={color}:{WIDTH}x{HEIGHT},format=rgb24"


def test_a_snapshot_with_alpha_is_the_rendered_one(live, cutout, picture):
    assert difference(pixels(live.request("GET", "/snapshot.png?alpha=1").body), cutout)[1] == 0
    assert difference(pixels(live.request("GET", "/snapshot.png?alpha=0").body), picture)[1] == 0
    assert live.request("GET", "/snapshot.png?alpha=yes").json()["error"]["path"] == "alpha"


@pytest.mark.parametrize("color", [WHITE, BLUE])
def test_ffmpeg_lays_the_raw_stream_over_a_colour(live, folder, cutout, color):
    await_state(live, FIFO, "waiting")
    seen, _ = ffmpeg(*RAW, folder / "a", "-filter_complex",
                     f"{backdrop(color)}[under];[under][0]overlay=format=rgb")
    assert difference(seen, over(cutout, color))[1] <= 1


@pytest.mark.parametrize("color", [WHITE, BLUE])
def test_ffmpeg_keys_the_fill_from_srt(live, ports, cutout, color):
    seen, said = ffmpeg(
        *QUICKLY, "-i", f"srt://127.0.0.1:{ports[0]}", "-filter_complex",
        "[0]scale=flags=accurate_rnd+full_chroma_int,format=gbrp,split[a][b];"
        "[a]crop=iw/2:ih:0:0[fill];[b]crop=iw/2:ih:iw/2:0,negate[hole];"
        f"{backdrop(color)},format=gbrp[under];[under][hole]blend=all_mode=multiply[cut];"
        "[cut][fill]blend=all_mode=addition,select=gt(t\\,0.2)")
    assert TAGS in said and f"{2 * WIDTH}x{HEIGHT}" in said
    assert difference(seen, over(cutout, color))[0] < 2  # H.264, with chroma at half the size


def test_srt_calls_until_it_is_answered_and_sends_the_background_too(live, ports, picture):
    unanswered = await_state(live, SRT_CALLER, "lost")
    assert unanswered["sent"] == 0 < unanswered["dropped"] and SECRET not in json.dumps(unanswered)
    seen, said = ffmpeg("-analyzeduration", "500000", "-i",
                        f"srt://127.0.0.1:{ports[1]}?mode=listener&passphrase={SECRET}",
                        "-sws_flags", "accurate_rnd+full_chroma_int")
    assert TAGS in said and difference(seen, picture)[0] < 2
    assert outputs(live)[SRT_CALLER]["sent"] > 0
    assert await_state(live, SRT_CALLER, "lost")["layout"] == "opaque"


def test_a_reader_that_leaves_in_the_middle_of_a_frame_leaves_none_of_it(live, folder, cutout):
    for _ in range(3):
        with reader(live, folder) as pipe:
            assert difference(read_frame(pipe), cutout)[1] == 0
            pipe.read(1234)


def test_a_stalled_reader_costs_only_its_own_frames(live, folder, cutout):
    with reader(live, folder) as stalled, reader(live, folder, SECOND_FIFO) as keen:
        def read_until(done):
            while not done(now := outputs(live)):
                assert difference(read_frame(keen), cutout)[1] == 0
            return now

        before = read_until(lambda now: now[FIFO]["state"] == "stalled")
        after = read_until(lambda now: now[SECOND_FIFO]["sent"] >= before[SECOND_FIFO]["sent"] + 15)
        assert after[FIFO]["sent"] == before[FIFO]["sent"]
        assert after[FIFO]["dropped"] >= before[FIFO]["dropped"] + 10
        while outputs(live)[FIFO]["state"] != "live":
            assert difference(read_frame(stalled), cutout)[1] == 0


def test_readers_that_never_read_take_bounded_memory(tmp_path):
    def await_drops(count):
        eventually(lambda: min(output["dropped"] for output in outputs(server)) > count)

    os.mkfifo(tmp_path / "fifo")
    with open(os.open(tmp_path / "fifo", os.O_RDONLY | os.O_NONBLOCK)), Server(
            "--headless", "--empty", "--size", "640x360", "--quality", "low", "--fps", "100",
            "--video-out=gst:identity sleep-time=100000000 ! fakesink", "--video-out=raw:fifo",
            cwd=tmp_path) as server:
        server.post("blackout", on=True, duration=0)
        await_state(server, 0, "stalled")
        await_state(server, 1, "stalled")
        memory = server.resident_bytes()
        await_drops(max(output["dropped"] for output in outputs(server)) + 120)
        assert server.resident_bytes() - memory < 40 * 4 * 640 * 360


def test_a_slow_reader_gets_no_frame_torn_though_a_pipe_holds_only_part_of_one(tmp_path):
    with Server("--headless", "--empty", "--size", "800x450", "--quality", "low",
                "--video-out=opaque:fifo:fifo", cwd=tmp_path) as server:
        eventually((tmp_path / "fifo").is_fifo)
        with open(tmp_path / "fifo", "rb") as pipe:
            seen = set()
            for turn in range(8):
                begun = pipe.read(4 * 800 * 200)
                color = [turn & 1, turn >> 1 & 1, turn >> 2]
                server.post("set", name="stage", params={"background": color})
                dropped = outputs(server)[0]["dropped"]
                eventually(lambda: outputs(server)[0]["dropped"] > dropped + 2)
                frame = numpy.frombuffer(begun + pipe.read(4 * 800 * 250), numpy.uint8)
                colors = numpy.unique((frame > 127).view(numpy.uint32))
                assert len(colors) == 1
                seen.add(colors[0])
    assert len(seen) > 3


def test_the_master_and_the_blackout_apply(live, folder, cutout):
    with reader(live, folder) as pipe:
        live.post("master", level=0.5, duration=0)
        half = eventually(lambda: (frame := read_frame(pipe))[..., 3].max() < 200 and [frame])[0]
        assert difference(over(half, "0x000000"), over(cutout, "0x000000") / 2)[1] <= 3
        assert difference(half[..., 3], cutout[..., 3] / 2)[1] <= 3
        live.post("blackout", on=True, duration=0)
        eventually(lambda: not read_frame(pipe).any())
        live.post("blackout", on=False, duration=0)
        live.post("master", level=1, duration=0)
        eventually(lambda: difference(read_frame(pipe), cutout)[1] == 0)


def test_every_frame_is_counted_once_and_snapshots_add_none(live):
    def counted():
        stats = live.post("stats").json()
        return stats["frames"], sum(map(stats["video_out"][FIFO].get, ("sent", "dropped")))

    await_state(live, FIFO, "waiting")
    frames, count = counted()
    later, more = eventually(lambda: (now := counted())[0] > frames + 10 and now)
    assert abs((more - count) - (later - frames)) <= 1
    while (now := counted())[0] - later < now[1] - more + 3:
        assert now[0] < later + 1000
        live.snapshot()
    families = text_string_to_metric_families(live.request("GET", "/metrics").body.decode())
    metrics = {sample.name: sample.value for family in families for sample in family.samples
               if sample.labels.get("output") == "1"}
    assert metrics.pop("hearth_video_out_dropped_total") >= more - outputs(live)[FIFO]["sent"]
    assert metrics == {"hearth_video_out_up": 0,
                       "hearth_video_out_sent_total": outputs(live)[FIFO]["sent"]}


def test_pipelines_get_alpha_if_they_keep_it_and_finish_files(tmp_path, show, cutout, picture):
    targets = ["gst:pngenc ! multifilesink location=alpha%d.png",
               "gst:videoconvert ! video/x-raw,format=RGB ! pngenc ! "
               "multifilesink location=rgb%d.png",
               "opaque:gst:pngenc ! multifilesink location=opaque%d.png",
               "gst:x264enc tune=zerolatency ! mp4mux ! filesink location=film.mp4",
               "gst:nosuchsink key=" + SECRET, "/dev/null", "raw:no/such/folder", "gst:x264enc"]
    with Server(*LIVE, "--show", show, *(f"--video-out={target}" for target in targets),
                cwd=tmp_path) as server:
        server.snapshot()
        begun = max(output["sent"] for output in outputs(server))
        eventually(lambda: min(output["sent"] for output in outputs(server)[:4]) > begun + 5)
        found = outputs(server)
    assert [output["layout"] for output in found[:4]] == ["alpha", "opaque", "opaque", "opaque"]
    assert [output["state"] for output in found[4:]] == ["lost"] * 4
    causes = ["no element \"nosuchsink\"", "v4l", "No such file", "needs a sink"]
    for output, cause in zip(found[4:], causes, strict=True):
        assert cause in output["problem"] and server.stderr.count(output["problem"]) == 1
    assert SECRET not in json.dumps(found) + server.stderr
    seen = {name: pixels((tmp_path / f"{name}{begun + 4}.png").read_bytes())
            for name in ("alpha", "rgb", "opaque")}
    assert difference(seen["alpha"], cutout)[1] == 0
    assert difference(seen["rgb"], picture)[1] == 0
    assert difference(seen["opaque"][..., :3], picture)[1] == 0
    assert TAGS in ffmpeg("-i", tmp_path / "film.mp4")[1]


def test_a_full_disk_and_failing_pipelines_lose_nothing_and_are_logged_once(tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(5.5 * FRAME_BYTES),) * 2)

    (tmp_path / "sub").mkdir()
    for name in "fire.rgba", "precious":
        (tmp_path / "sub" / name).write_text("old")
    (tmp_path / "sub/config.json").write_text(json.dumps({"video-out": [
        "opaque:raw:fire.rgba", "fifo:precious", "gst:identity eos-after=4 ! fakesink",
        "gst:identity error-after=4 ! multifilesink location=%d.rgba"]}))
    with Server(*LIVE, "--empty", "--config", "sub/config.json", cwd=tmp_path,
                preexec_fn=small_disk) as server:
        causes = ["too large", "no FIFO", "has ended; trying again", "not started again"]
        for index, cause in enumerate(causes):
            assert cause in await_state(server, index, "lost")["problem"]
        (tmp_path / "0.rgba").write_text("recorded")
        before = outputs(server)[2]
        eventually(lambda: outputs(server)[2]["dropped"] > before["dropped"] + 50)
        assert outputs(server)[2]["sent"] == before["sent"]
    assert [server.stderr.count(words) for words in (*causes, "give fifo:PATH")] == [1] * 5
    assert (tmp_path / "sub/fire.rgba").read_bytes() == b"\0\0\0\xff" * (5 * WIDTH * HEIGHT)
    assert (tmp_path / "sub/precious").read_text() == "old"
    assert (tmp_path / "0.rgba").read_text() == "recorded"


def test_the_standard_output_carries_whole_frames_alone(tmp_path):
    ours, theirs = socket.socketpair()  # as Node.js gives a child
    theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with ours, ours.makefile("rb", buffering=0) as pipe, Child(
            [program("hearth"), *LIVE, "--empty", "--bind", "127.0.0.1", "--port", "0",
             "--state-dir", tmp_path, "--video-out", "raw:-"], stdout=theirs,
            stderr=subprocess.PIPE) as process:
        theirs.close()
        assert not any(read_frame(pipe).any() for _ in range(3))
        begun = pipe.read(100)
        process.terminate()
        assert len(begun + pipe.readall()) % FRAME_BYTES == 0
        assert process.wait(PATIENCE) == 0 and b"Listening at" in process.stderr.read()


def test_pipewire_has_it_as_a_camera_however_late_it_starts(tmp_path, show, cutout, picture):
    env = environment(XDG_RUNTIME_DIR=str(tmp_path), DISABLE_RTKIT="1",
                      XDG_CONFIG_HOME=str(tmp_path))
    with Server(*LIVE, "--show", show, "--video-out", "pipewire:stage", env=env) as server:
        assert "PipeWire does not answer" in await_state(server, 0, "lost")["problem"]
        with ExitStack() as daemons:
            daemons.enter_context(Child(["pipewire"], env=env, stderr=subprocess.DEVNULL))
            await_state(server, 0, "waiting")
            manager = daemons.enter_context(Child(
                ["dbus-run-session", "wireplumber"], env=env, start_new_session=True,
                stderr=subprocess.DEVNULL))
            daemons.callback(os.killpg, manager.pid, signal.SIGKILL)
            for form, expected in ("RGBA", cutout), ("RGBx", picture):
                pipeline = (f"pipewiresrc target-object=stage num-buffers=6 ! video/x-raw,format="
                            f"{form} ! videoconvert ! pngenc ! multifilesink location=seen.png")
                subprocess.run(["gst-launch-1.0", "-q", *pipeline.split()], env=env, cwd=tmp_path,
                               check=True, timeout=PATIENCE)
                seen = pixels((tmp_path / "seen.png").read_bytes())[..., :expected.shape[2]]
                assert difference(seen, expected)[1] == 0
                await_state(server, 0, "waiting")
        await_state(server, 0, "lost")


@pytest.mark.parametrize("targets, cause", [
    (["fire.rgba"], "takes raw:PATH"), (["raw:"], "takes raw:PATH"), ([""], "takes raw:PATH"),
    ([f"rtmp://user:{SECRET}@host/live"], "got 'rtmp://host/live'"),
    (["srt://127.0.0.1"], "srt://HOST:PORT"), (["srt://:9?passphrase=short"], "10 to 79"),
    (["raw:a", "fifo:a"], "names fifo:a twice"),
    (["pipewire", "keyfill:pipewire:hearth"], "names keyfill:pipewire:hearth twice"),
    ([f"raw:{n}" for n in range(9)], "at most 8 times"),
])
def test_a_target_that_makes_no_sense_is_refused(targets, cause):
    assert cause in failure(*(f"--video-out={target}" for target in targets), status=2)
