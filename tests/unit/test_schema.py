"""Holds the schema against the server, with an independent validator."""

import pytest
from jsonschema import Draft202012Validator
from talk import describe, talk

VALUES = [
    None, True, {}, [], 0, 1, -1, 0.5, 0.00099999999, 4.0000001, 100, 1e9, 2**53, "", " ", "x",
    "a b", "a/b", "stage", "in_out", "torus", "#ff8000", "#f80", "1800K", "x" * 1001, [1], [1, 1],
    [1, 1, 1], [1, 1, 1, 1], [1, 1, 1000], ["1", 1], ["stats"], [{"cmd": "clear"}],
    [{"cmd": "ping"}], {"speed": 2}, {"bloom": 2}, {"type": "box"},
    {"type": "sine"}, {"type": "sine", "rate": 0}, [{"signal": None}], [{"signal": "x"}],
]


def field_cases(known, effect):
    """Each command in its shortest form, then with each field left out or given every value."""
    usual = {"effect": effect, "name": "it", "params": {}, "shape": "box", "point": [0, 0],
             "on": True, "commands": [], "topics": [], "points": [], "role": "guest",
             "path": [[0, 0]], "duration": 1, "time": 1, "data": "", "level": 1,
             "cue": {"at": 1}, "cue_id": 1, "edits": [], "signal": None, "value": 1}
    for name, command in known["commands"].items():
        required = [key for key, field in command["fields"].items() if field["required"]]
        base = {"cmd": name} | {key: usual[key] for key in required}
        yield base
        for key in ["cmd", "id", "unheard_of", *command["fields"]]:
            yield {other: value for other, value in base.items() if other != key}
            yield from (base | {key: value} for value in VALUES)


def param_cases(known, _effect):
    for effect, about in known["effects"].items():
        spawn = {"cmd": "spawn", "effect": effect}
        yield from (spawn | {"preset": preset} for preset in about["presets"])
        for key in about["params"]:
            yield from (spawn | {"params": {key: value}} for value in VALUES)
    for key in known["stage"]:
        yield from ({"cmd": "set", "name": "stage", "params": {key: value}} for value in VALUES)


def shape_cases(known, _effect):
    for kind, about in known["shapes"].items():
        for key in [*about["fields"], "unheard_of"]:
            yield from ({"cmd": "morph", "name": "it", "shape": {"type": kind, key: value}}
                        for value in VALUES)


def depends_on_the_scene(command, error):
    """The schema leaves it to the server whether an object exists, and what it can do."""
    cannot_do_it = error["path"] == "name" and (
        command["cmd"] in ("burst", "ignite") and command.get("name") == "it"
        or command["cmd"] != "spawn" and command.get("name") == "stage")
    cannot_do_it |= (error["path"], error["code"]) == ("param", "unknown_param")
    cannot_do_it |= error["code"] == "wrong_state" and (
        command.get("cmd") in ("video.learn", "lights.identify"))
    # So it does what is stored, and what time it is. test_show_schema.py covers shows.
    stored = (str(command.get("cmd")).startswith(("show.", "cue.", "asset.", "preset.", "scene."))
              or "a stored name" in error["message"])
    too_far_ahead = error["path"] == "when" and "days ahead" in error["message"]
    needs_tokens = error["path"] == "cmd" and error["code"] in ("bad_request", "unavailable")
    return error["code"] in ("not_found", "rate_limited", "conflict") or cannot_do_it or stored or (
        too_far_ahead or needs_tokens)


@pytest.mark.parametrize("cases", [field_cases, param_cases, shape_cases])
def test_the_schema_and_the_server_agree(cases):
    known = describe()
    effect = next(iter(known["effects"]))
    commands = list(cases(known, effect))
    reset = {"cmd": "batch",
             "commands": [{"cmd": "clear"}, {"cmd": "spawn", "effect": effect, "name": "it"}]}
    schema, replies = talk([each for command in commands for each in (reset, command)])
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)

    assert {reply["ok"] for reply in replies[1::2]} == {True, False}
    for command, reply in zip(commands, replies[1::2], strict=True):
        if reply["ok"]:
            validator.validate(command)
        elif not depends_on_the_scene(command, reply["error"]):
            assert not validator.is_valid(command), reply
