"""Another GM, or a script, acts while a prompt is open."""

import pytest

from factorum_saves.store.campaign import Campaign
from tests.stories.conftest import SURVEY

pytestmark = pytest.mark.usefixtures("unwatched")

VEX, MIRA = "declare income who=Vex skill=Stealth", "declare income who=Mira skill=Rapport"
# What is there, the keys that come before Enter, what someone else then does, and what the screen must now show.
OVERTAKEN = {
    "a cancel": ([VEX], "2 d", ["undo", MIRA], "Mira"),
    "a roll": ([VEX], "␣ 23", ["undo", MIRA], "23 against 55"),
    "a roll at a new target": ([VEX], "␣ 23", ["skill Vex Stealth total=20"], "23 against 20"),
    "all rolls": ([VEX], "R", [MIRA], "Mira"),
    "rewards": (
        [VEX, "roll 1 d100=23", "advance"],
        "␣",
        ["undo", "undo", "roll 1 d100=01", "advance"],
        "earns 400 solars",
    ),
    "a report": ([*SURVEY, "advance days=100"], "␣ [then]", ["adjust 1 outcome=99"], "failure"),
    "an unread report": ([*SURVEY, "advance days=100"], "␣ ↓", ["adjust 1 outcome=99"], "Reveal it unread"),
    "an amendment": ([VEX, "roll 1 d100=32"], "4 e [d100: 23] [Enter]", ["advance", "resolve"], "earns 200 solars"),
    "an undone entry": (["note Rain"], "4 e [note: Sun] [Enter]", ["undo", "note Snow"], "undone or corrected"),
    "a removal": (["item Vex Auspex"], "d [what: Auspex] [Enter]", ["undo", "item Vex Lasgun"], "Lasgun"),
    "a new character": (
        [],
        "n [what: character] [name: Pell] [solars: 5] [Weapon Skill]",
        ["character Pell solars=900"],
        "already entered",
    ),
    "time": ([], "t", ["advance days=3"], "4 days left"),
    "time that now holds a report": (["dynasty profit=40"], "t «6m»", SURVEY[1:], "how long"),
    "a mission's start": ([], "m", ["mission start"], "on a mission"),
}


@pytest.fixture
def ann(table):
    return Campaign(table.folder, by="Ann", roller=table.roller)


@pytest.mark.parametrize("followed", [False, True], ids=["just before Enter", "a while before"])
@pytest.mark.parametrize(("lines", "story", "meanwhile", "shown"), OVERTAKEN.values(), ids=OVERTAKEN)
def test_enter_commits_nothing_that_was_not_on_screen(gm, ann, lines, story, meanwhile, shown, followed):
    screen = gm(*lines).keys(story)
    ann.script(meanwhile)
    before = ann.stamp()
    if followed:
        assert screen.follow().shows("Someone else has changed this")
    assert screen.keys("⏎").shows(shown) and ann.stamp() == before
    assert screen.shows("nothing is done yet")


def test_the_next_enter_commits_the_new_outcome(gm, ann):
    screen = gm(VEX).keys("␣ 23")
    ann.script(["undo", MIRA])
    (test,) = screen.keys("⏎ ⏎")["endeavours/1/tests"]
    assert (test["who"], test["roll"]) == ("Mira", 23)


def test_an_import_that_would_now_change_a_sheet_is_shown_again(gm, ann, tmp_path):
    (sheet := tmp_path / "party.csv").write_text("Name,Solars\nPell,5\n", encoding="utf-8")
    screen = gm().keys("i").paste(str(sheet)).keys("⏎")
    ann.run("character Pell solars=900")
    assert screen.keys("⏎")["characters/Pell/solars"] == 900
    assert screen.shows("900") and screen.keys("[conflict: Take the file's] [Enter]")["characters/Pell/solars"] == 900
    assert screen.keys("⏎")["characters/Pell/solars"] == 5


def test_a_proposal_that_another_gm_has_accepted_is_not_declared_twice(gm, ann, dashboard, seat):
    player = seat(ann, "Vex").keys("a [choose: Scout] [area: Docks] ✓ a [choose: Scout] [area: Spire] ✓")
    screen = gm().keys("␣ [answer: Vex: Scout Docks] [answer]")
    dashboard(ann).keys("␣ [answer: Vex: Scout Docks] ✓")
    assert screen.keys("⏎ ⏎").shows("already been answered") and screen["endeavours/#"] == 1
    assert player.follow().shows("Scout Spire: waits")


def test_a_proposal_whose_odds_have_changed_is_shown_again(gm, ann, seat):
    seat(ann, "Vex").keys("a [choose: Income] ✓")
    screen = gm().keys("␣")
    ann.run('skill Vex "Stealth (Hide)" total=10')
    assert screen.keys("⏎")["endeavours"] == [] and screen.keys("⏎")["endeavours/#"] == 1


@pytest.mark.parametrize(("lines", "story"), [case[:2] for case in OVERTAKEN.values()], ids=OVERTAKEN)
def test_an_unrelated_change_costs_no_extra_enter(gm, ann, lines, story):
    screen = gm(*lines).keys(story)
    ann.run("give Dane solars=+5")
    before = ann.stamp()
    screen.keys("⏎")
    assert ann.stamp() != before


def test_undoing_another_gm_s_step_needs_a_yes(gm, ann):
    screen = gm()
    ann.run("give Vex solars=+5")
    assert screen.keys("u").shows("is Ann's: Vex gains 5 solars")
    assert screen.keys("⏎")["characters/Vex/solars"] == 1005
    assert screen.keys("u [undo it: yes] ✓")["characters/Vex/solars"] == 1000


def test_a_yes_undoes_only_the_step_that_it_was_asked_about(gm, ann):
    screen = gm()
    ann.run("give Vex solars=+5")
    screen.keys("u y")
    ann.run("give Vex solars=+70")
    assert screen.keys("⏎")["characters/Vex/solars"] == 1075 and screen.shows("gains 70 solars")


@pytest.mark.parametrize("story", ["", "a", "?"])
def test_an_undo_shows_on_the_other_dashboard(gm, ann, dashboard, story):
    mine, hers = gm(), dashboard(ann).keys(f"$ [solars: 5] ✓ {story}")
    mine.keys("u [undo it: yes] ✓")
    assert hers.follow().shows("Undone elsewhere: Vex gains 5 solars") and not hers.shows("━ Done")


def test_an_undone_secret_is_not_told_on_the_other_dashboard(gm, ann):
    screen = gm("note Treason secret=yes")
    ann.run("undo")
    assert screen.follow().shows("Undone elsewhere") and not screen.shows("Treason")


@pytest.mark.parametrize(
    ("lines", "story"), [([], "m"), ([VEX], "2 d"), ([VEX], "R"), (["item Vex Auspex"], "d [what: Auspex] [Enter]")]
)
def test_a_word_and_its_enter_do_not_confirm_a_prompt_that_has_no_field(gm, table, lines, story):
    screen = gm(*lines)
    before = table.stamp()
    assert screen.keys(f"{story} «Lower docks» ⏎").shows("no field here") and table.stamp() == before
    screen.keys("⏎")
    assert table.stamp() != before
