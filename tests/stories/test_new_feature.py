"""The manual's recipe for a new stored thing, played from the dashboard and a seat."""

import re
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from factorum_core.engine.rulebook import rulebook_of
from factorum_core.games import maledictum
from factorum_core.games.maledictum import game
from factorum_core.model.wording import WORDINGS

MANUAL = Path(__file__).parents[2] / "docs" / "development" / "architecture.md"


@pytest.fixture
def wagers(tmp_path, monkeypatch):
    (folder := tmp_path / "wagers").mkdir()
    for source, name in re.findall(r'```python\n("""(\w+\.py)""".*?)```', MANUAL.read_text("utf-8"), re.DOTALL):
        (folder / name).write_text(source, "utf-8")
    monkeypatch.setattr(maledictum, "__path__", [*maledictum.__path__, str(tmp_path)])
    monkeypatch.setattr(game, "GAME", replace(game.GAME, features=(*game.GAME.features, "wagers")))
    rulebook_of.cache_clear()
    yield
    rulebook_of.cache_clear()
    for name in [name for name in sys.modules if ".wagers" in name]:
        del sys.modules[name]
    del WORDINGS["lays-wager"], WORDINGS["settles-wager"]


def test_a_folder_and_a_line_give_verbs_a_view_a_proposal_and_a_handed_die(wagers, table, gm, seat):
    vex = seat(table, "Vex").keys("a [choose: Wager] [name: Ratfight] [stake: 50] ✓")
    screen = gm().keys("␣ [answer: Accept] ✓")
    assert screen["characters/Vex/solars"] == 950
    table.run("rename wager Ratfight who=Vex to=Pitfight")
    assert vex.follow().keys("⏎").shows("Pitfight 50")
    vex.keys("⎋ a [choose: Settle] [name: Pitfight] ✓")
    screen.follow().keys("␣ [answer: Accept] [⇥ hand it over] ⏎")
    assert vex.follow().keys("␣ [d100: 12] ✓").shows("gains 100 solars from the bet on Pitfight (12)")
    assert screen.follow()["characters/Vex/solars"] == 1050
