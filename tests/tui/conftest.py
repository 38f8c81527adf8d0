from contextlib import ExitStack

import pytest

from tests.stories.conftest import PARTY


@pytest.fixture
def party(campaign):
    campaign.script(PARTY.splitlines())
    return campaign


@pytest.fixture
def terminal():
    """`terminal(program, word, ...)` starts a program on a terminal of its own, and ends it after the test."""
    pytest.importorskip("termios", reason="pseudo-terminals need POSIX")
    from tests.terminal import Terminal

    with ExitStack() as opened:
        yield lambda *command, **options: opened.enter_context(Terminal(*command, **options))
