import pytest

from factorum_saves.store.home import new_history
from tests.saves.plain_sheets import characters


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "party.csv").write_text("Name,Solars,Command\nVex,70,45\n", encoding="utf-8")
    return str(path)


def test_the_first_screen_asks_for_the_game_of_a_roster(dashboard, home, roster):
    screen = dashboard(None).keys("im ⏎").paste(roster).keys("⏎")
    assert screen.shows("Rogue Trader") and screen.shows("Imperium Maledictum")
    assert screen.keys("«rogue» ⏎ «void» ⏎").shows("('Solars'): it belongs to")
    screen.keys("⏎")
    state = home.open("void").read().state
    assert (state.games, state.characters[0].skills[0].total) == (["rogue-trader"], 45)


@pytest.mark.parametrize("game", ["maledictum", "rogue-trader"])
def test_only_files_of_the_campaigns_game_are_offered(dashboard, home, game):
    screen = dashboard(home.create("saga", new_history("saga", [game]))).keys("i")
    assert screen.shows("homebrew (TOML)") and screen.shows("Foundry") == (game == "maledictum")


@pytest.mark.parametrize(
    ("change", "shown", "name"),
    [("character Vex solars=5", "(was 5)", "Vex"), ("rename character Vex to=Roe", "Roe (updated, once Vex)", "Roe")],
)
def test_a_preview_that_another_gm_has_overtaken_is_shown_again(gm, table, roster, change, shown, name):
    screen = gm().keys("i").paste(roster).keys("⏎")
    assert screen.shows("(was 1,000)")
    table.run(change)
    before = table.read().state
    assert screen.keys("⏎").shows(shown) and table.read().state == before
    screen.keys("⏎")
    vex, *others = characters(table.read().state)
    assert (vex.name, vex.solars, len(others)) == (name, 70, 3)
