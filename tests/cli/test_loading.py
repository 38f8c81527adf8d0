"""What a start loads. Each module costs time, so what a command does not need must stay out."""

import subprocess
import sys

import click
import pytest

from factorum_cli.program import SUBCOMMANDS, main

DO = "from factorum_cli.program import main; main(['do', 'saga', 'note', 'Hello'], standalone_mode=False)"
DASHBOARD = """
import asyncio
from factorum_saves.store.home import Home
from factorum_tui.gm import dashboard
from factorum_tui.gm.router import Router

async def first_frame():
    async with dashboard.Dashboard(Router(Home(), Home().open("saga"))).run_test(size=(120, 40)):
        pass

dashboard.LOADED_LATER = ()
asyncio.run(first_frame())
"""
GAMES = [("maledictum", "games.rogue_trader"), ("rogue-trader", "games.maledictum")]
NEVER_AT_THE_START = ("saves.imports", "saves.exports", "recaps", "merging.merge", "history.amending", "web")


def loaded(script, *parts):
    """Those of the program's modules that have one of these in their names."""
    names = subprocess.check_output([sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules)"], text=True)
    own = [name for name in names.split() if name.startswith("factorum_")]
    assert "factorum_core.common.ruleset" in own
    return [name for name in own if any(part in name for part in parts)]


@pytest.mark.parametrize(("game", "other"), GAMES)
def test_do_loads_one_game_and_no_prompt(cli, game, other):
    cli("new", "saga", "--game", game)
    assert (
        loaded(DO, other, "forms", ".actions", "sheet.parts", "factorum_tui", "cli.screens", *NEVER_AT_THE_START) == []
    )


@pytest.mark.parametrize(("game", "other"), GAMES)
def test_the_first_frame_loads_one_game(cli, game, other):
    cli("new", "saga", "--game", game)
    assert (
        loaded(DASHBOARD, other, "players", "importing", "exporting", "sheet.parts", "forms.fill", *NEVER_AT_THE_START)
        == []
    )


def test_each_subcommand_is_listed_under_its_own_name():
    assert [main.get_command(click.Context(main), name).name for name in SUBCOMMANDS] == list(SUBCOMMANDS)
