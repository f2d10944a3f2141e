"""The fixtures of the manual's tests."""

import pytest

pytest.register_assert_rewrite("terminal")

from terminal import Terminal  # noqa: E402


@pytest.fixture
def terminal(tmp_path):
    with Terminal(tmp_path) as terminal:
        yield terminal
