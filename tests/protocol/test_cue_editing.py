"""Editing cues beside other editors: clients, and a text editor."""

import json
from concurrent.futures import ThreadPoolExecutor

from harness import HEADLESS, Server, eventually


def cues_of(server):
    return server.post("show.cues", whole=True).json()["cues"]


def test_edits_that_come_at_once_all_hold_unless_they_give_a_revision(server):
    server.post("show.save", name="crowded", show={"cues": []})
    server.post("show.load", name="crowded")
    with ThreadPoolExecutor(8) as pool:
        added = list(pool.map(lambda at: server.post("cue.add", cue={"at": at}).json(), range(24)))
        assert [cue["id"] for cue in cues_of(server)] == [reply["cue_id"] for reply in added]
        assert len(json.loads(server.request("GET", "/shows/crowded").body)["cues"]) == 24

        revision = server.post("show.cues").json()["revision"]
        statuses = pool.map(lambda reply: server.post(
            "cue.delete", cue_id=reply["cue_id"], revision=revision).status, added[:8])
        assert sorted(statuses) == [200] + [409] * 7
    server.post("show.stop", unload=True)


def test_a_file_is_edited_from_both_sides_and_its_cues_keep_their_ids(tmp_path):
    file, link = tmp_path / "act.json", tmp_path / "link.json"
    file.write_text('{"cues": [\n  {"at": 10},\n  {"at": 20},\n  {"at": 30}\n]}\n')
    file.chmod(0o640)
    link.symlink_to(file)
    with Server(*HEADLESS, "--show", str(link)) as server:
        first, second, third = (cue["id"] for cue in cues_of(server))
        assert server.post("cue.set", cue_id=third, cue={"at": 35}).status == 200
        assert file.read_text() == '{"cues": [\n  {"at": 10},\n  {"at": 20},\n  {"at": 35}\n]}\n'
        assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o640

        file.write_text('{"cues": [{"at": 5}, {"at": 10}, {"at": 25}, {"at": 35}]}')
        eventually(lambda: len(cues_of(server)) == 4)
        assert [cue["id"] for cue in cues_of(server)] == [third + 1, first, second, third]

        ring = {"wait": "go", "cmd": "morph", "name": "*", "shape": "torus"}
        server.post("cue.set", cue_id=first, cue=ring)
        file.write_text(json.dumps({"cues": [{"wait": "go"}, ring | {"comment": "Slowly"}]}))
        eventually(lambda: len(cues_of(server)) == 2)
        assert cues_of(server)[1]["id"] == first


def test_an_edit_beside_a_delete_holds_and_brings_no_file_back(server):
    with server.connect() as editor, server.connect() as tidier:
        for _ in range(10):
            editor.do("show.save", name="doomed", show={"cues": []})
            editor.do("show.load", name="doomed")
            editor.send({"cmd": "cue.add", "cue": {"at": 1}})
            tidier.do("show.delete", name="doomed")
            assert editor.receive()["ok"] and len(cues_of(server)) == 1
            assert server.request("GET", "/shows/doomed").status == 404
        editor.do("show.stop", unload=True)
