from pathlib import Path

import pytest

from factorum_saves.store.home import new_history
from tests.saves.plain_sheets import characters


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "party.csv").write_text("Name,Solars,Command\nVex,70,45\n", encoding="utf-8")
    return str(path)


def test_the_first_screen_asks_for_the_game_of_a_roster(dashboard, home, roster):
    screen = dashboard(None).keys("[open: Import a] [file]").paste(roster).keys("[game]")
    assert screen.shows("Rogue Trader") and screen.shows("Imperium Maledictum")
    assert screen.keys("[game: Rogue Trader] [name: void] [Enter]").shows("('Solars'): Factorum keeps it only for")
    screen.keys("✓")
    state = home.open("void").read().state
    assert (state.games, state.characters[0].skills[0].total) == (["rogue-trader"], 45)


@pytest.mark.parametrize("game", ["maledictum", "rogue-trader"])
def test_only_files_of_the_campaigns_game_are_offered(dashboard, home, game):
    screen = dashboard(home.create("saga", new_history("saga", [game]))).keys("i")
    assert screen.shows("homebrew (TOML)") and screen.shows("Foundry") == (game == "maledictum")


def test_a_roster_that_starts_a_dynasty_is_followed_by_its_set_up(dashboard, roster):
    screen = dashboard(None).keys("[open: Import a] [file]").paste(roster).keys("[game: Rogue Trader] [name: void] ✓")
    assert screen.shows("Set up") and screen.shows("Profit Factor")


def test_a_dynasty_s_tables_suggest_its_game_and_take_its_date_and_pace(dashboard, home, tmp_path):
    (folder := tmp_path / "tables").mkdir()
    for name, rows in {"dynasty": "Profit Factor\n47", "misfortunes": "Name,Limit\nAudit,6"}.items():
        (folder / f"{name}.csv").write_text(rows, encoding="utf-8")
    screen = dashboard(None).keys("[open: Import a] [file]").paste(str(folder))
    screen.keys("[date: 815.M41] [pace] [name: void] ✓")
    state = home.open("void").read().state
    assert (state.games, state.misfortunes[0].every) == (["rogue-trader"], 90)
    assert screen.shows("815.M41") and screen.shows("Profit Factor 47") and not screen.app.dash.prompt


def test_a_conflict_is_asked_about_and_again_if_another_gm_overtakes_it(gm, table, roster):
    screen = gm().keys("i").paste(roster).keys("[conflict]")
    assert screen.keys("[conflict] ⏎").shows("Vex, Solars: 1,000 here, 70 in party.csv")
    assert screen.keys("[conflict: Take the file's] [Enter]").shows("Solars: 1,000 → 70")
    table.run("character Vex solars=5")
    before = table.read().state
    assert screen.keys("⏎").shows("5 here, 70 in") and table.read().state == before
    screen.keys("[conflict: Take the file's] ✓")
    assert characters(table.read().state)[0].solars == 70


def test_a_folder_is_imported_again_in_three_keys_and_its_changes_handed_over(dashboard, campaign, tmp_path):
    (folder := tmp_path / "party").mkdir()
    (folder / "party.csv").write_text("Name,Solars,Command\nVex,70,45\n")
    dashboard(campaign).keys("i").paste(str(folder)).keys("✓")
    campaign.run("give Vex solars=+5")
    (folder / "party.csv").write_text("Name,Solars,Command\nVex,70,50\n")
    screen = dashboard(campaign).keys("i ⏎ ⏎")
    (vex,) = characters(campaign.read().state)
    assert (vex.solars, vex.skills[0].total) == (75, 50)
    assert screen.keys("x «sheets» ⏎").shows("Solars: 70 → 75 (+5)")
    assert screen.keys("⏎").shows("The changes for Vex are handed over.")


def test_one_question_settles_a_whole_import(gm, table, roster):
    screen = gm().keys("i").paste(roster).keys("[conflict: Take the file's] ✓")
    table.run("give Vex solars=+50")
    Path(roster).write_text("Name,Solars\nVex,120\n", encoding="utf-8")
    assert screen.keys("i [1 conflict]").shows("Were these changes of the campaign's copied to the sheets?")
    assert screen.keys("[1 conflict: None] ✓")["characters/Vex/solars"] == 170


def test_a_dynasty_with_no_total_is_asked_for_one_and_its_secrets_are_a_key_away(dashboard, tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "holdings.csv").write_text("Name,Profit Factor\nSvard,4\n")
    (tmp_path / "files" / "misfortunes.csv").write_text("Name,Limit,Hidden\nZealots,6,yes\n")
    screen = dashboard(None).keys("[open: Import a]").paste(str(tmp_path / "files")).keys("[name: Void] [Enter]")
    assert not screen.shows("Zealots") and screen.keys("[⇥ secrets] ⏎").shows("Zealots")
    assert screen.keys("⏎ [Profit Factor: 40]")["profit"] == 40
