"""Choosing a game on the first screen, and playing it alone."""

from factorum_core.engine.rulebook import GAMES


def test_rogue_trader_asks_only_for_the_profit_factor_the_date_the_pace_and_each_command(dashboard):
    screen = dashboard(None).keys("⏎ «Void» ⏎ ro ⏎")
    answers = {"Profit Factor": "«40»", "date": "«815.M41»", "pace": "", "name": "«Vex»", "Command": "«45»"}
    for label, answer in answers.items():
        assert screen.shows(f"{label} >")
        screen.keys(f"{answer} ⏎")
    assert screen.keys("«Mira» ⏎ ⏎ ⏎").shows("Space give an order")
    assert screen.shows("45 Command") and not screen.shows("Command 45")
    assert (screen["games"], screen["profit"], screen["date"]) == (["rogue-trader"], 40, "3.000.815.M41")
    assert (screen["characters/#"], screen["characters/Vex/skills/Command/total"]) == (2, 45)
    assert screen["rules/misfortune_every"] == 90


def test_maledictum_asks_only_for_each_purse(dashboard):
    screen = dashboard(None).keys("⏎ «Hive» ⏎ im ⏎")
    for label, answer in {"name": "«Vex»", "solars": "«500»"}.items():
        assert screen.shows(f"{label} >")
        screen.keys(f"{answer} ⏎")
    assert screen.keys("⏎").shows("Space declare for Vex")
    assert (screen["games"], screen["characters/Vex/solars"]) == (["maledictum"], 500)
    assert not screen.shows("Fate")
    assert screen.keys(": «boon Vex fate» ⏎ P").shows("+1 Fate") and not screen.shows("Fate 1")


def test_a_third_game_needs_only_its_folder_and_one_line(monkeypatch, home, dashboard, display, cli):
    monkeypatch.setitem(GAMES, "anglers", "tests.toy_game.game")
    screen = dashboard(None).keys("[name: Pond] [game: Anglers] ✓ [name: Ada] ✓ [name] ⏎ a [endeavour: Go Fishing] ✓")
    screen.keys("␣ [Patience: 50] [d100] 43")
    assert screen.shows("43 against 50, a success (4 bites)")
    assert screen.keys("✓ ␣ ✓ ␣ ✓").shows("Ada lands 4 fish")
    assert (screen["games"], screen["characters/Ada/fish"]) == (["anglers"], 4)
    board = display(home.open("Pond"))
    assert any("Ada" in line[:40] and "4 fish" in line[:40] for line in board.text.splitlines())
    for format in ("md", "html", "discord", "csv"):
        assert "Ada lands 4 fish" in cli("export", "Pond", "--format", format).stdout.replace("**", "")
    assert screen.keys("m").shows("starts the voyage")
    assert screen.keys("⎋ u")["characters/Ada/fish"] == 0 and not board.follow().shows("lands 4 fish")
