import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from factorum_cli.program import main
from factorum_saves.store.home import Home


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a data folder of its own, and the same terminal settings."""
    monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Home()


@pytest.fixture
def campaign(home):
    return home.create("saga")


@pytest.fixture
def cli():
    """Runs the command line in this process: `cli("do", "saga", "-", stdin=...)` gives click's Result."""

    def run(*args, stdin=None):
        return CliRunner().invoke(main, [str(arg) for arg in args], input=stdin, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def program():
    """The installed program, for tests that need a process of their own."""
    return str(Path(sys.executable).with_name("factorum"))
