"""The fixtures of the manual's tests."""

import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "venue"))
pytest.register_assert_rewrite("terminal")

from terminal import Terminal  # noqa: E402


@pytest.fixture
def terminal(tmp_path):
    with Terminal(tmp_path) as terminal:
        yield terminal
