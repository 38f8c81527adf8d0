import gc
import os
import random
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, configuration, settings

from factorum_cli import crashes
from factorum_cli.program import main
from factorum_core.engine.rulebook import new_state
from factorum_saves.store.home import Home

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
configuration.set_hypothesis_home_dir(Path(__file__).parents[1] / ".hypothesis_cache")


def pytest_collection_finish():
    """Spare the garbage collector all that has been imported, as the program does at its launch."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a data folder of its own, and the same terminal settings."""
    monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TERM", "xterm-256color")
    for name in ("NO_COLOR", "TMUX", "TERM_PROGRAM"):
        monkeypatch.delenv(name, raising=False)
    return Home()


@pytest.fixture(autouse=True)
def repeatable_seeds(monkeypatch):
    """Each new campaign has a secret seed of its own, but the same one in every run, and so the same sealed dice."""
    seeds = random.Random(0)
    monkeypatch.setattr(
        "factorum_saves.store.home.new_state",
        lambda games, title, _: new_state(games, title, seeds.randbytes(16).hex()),
    )


@pytest.fixture(autouse=True)
def no_crash(request, tmp_path):
    """A test fails if any program that it ran left a crash log, unless it is marked `crashes`."""
    yield
    if not request.node.get_closest_marker("crashes"):
        for log in tmp_path.rglob("crash.log"):
            pytest.fail(f"the program crashed:\n{log.read_text(encoding='utf-8')}", pytrace=False)


@pytest.fixture
def campaign(home):
    return home.create("saga")


@pytest.fixture
def cli(request):
    """Runs the command line in this process: `cli("do", "saga", "-", stdin=...)` gives click's Result."""

    def run(*args, stdin=None):
        result = CliRunner().invoke(main, [str(arg) for arg in args], input=stdin, catch_exceptions=False)
        if not request.node.get_closest_marker("crashes"):
            assert result.exit_code != crashes.STATUS, f"{args} crashed"
        return result

    return run


@pytest.fixture(scope="session")
def program():
    """The installed program, for tests that need a process of their own."""
    return str(Path(sys.executable).with_name("factorum"))


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests spend their time waiting for a server or a terminal."""
    return (os.cpu_count() or 1) + 1
