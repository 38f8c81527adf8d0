"""The parts of a sheet that a roster's columns name, and the advances that its totals show."""

import pytest

from factorum_core.engine.rulebook import new_state
from factorum_core.games.maledictum.data import Sheet
from factorum_saves import imports
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History

FULL = "Weapon Skill,Ballistic Skill,Strength,Toughness,Agility,Intelligence,Perception,Willpower,Fellowship"
VALUES = "31,35,28,30,40,33,36,29,39"


class Campaign:
    def __init__(self, path, games):
        self.path, self.editor = path, Editor(History(new_state(games)), roller=None)

    def take(self, text):
        self.path.write_text(text, encoding="utf-8")
        self.reading = imports.read([self.path], self.editor.history.state)
        self.reading.enter(self.editor)
        return self.editor.history.state.characters[0]


@pytest.fixture
def party(tmp_path):
    return Campaign(tmp_path / "party.csv", ["maledictum"])


def skills(character):
    return {skill.name: (skill.total, skill.advances) for skill in character.skills}


@pytest.mark.parametrize(
    "headings",
    [FULL, "WS,BS,Str,Tgh,Ag,Int,Per,Wil,Fel", "ws,bs,s,t,agi,int,per,wp,fel", FULL.replace("Agility", "Agility (Ag)")],
)
def test_characteristics_are_read_by_short_or_full_name(party, headings):
    vex = party.take(f"Name,{headings}\nVex,{VALUES}")
    assert Sheet.of(vex).characteristics == dict(zip(FULL.split(","), map(int, VALUES.split(",")), strict=True))
    assert not vex.skills and not party.reading.left_out


def test_characteristics_are_skills_in_a_game_that_keeps_none(tmp_path):
    vex = Campaign(tmp_path / "crew.csv", ["rogue-trader"]).take("Name,Fel,Command,Trade (Armourer)\nVex,39,45,50")
    assert skills(vex) == {"Fel": (39, 0), "Command": (45, 0), "Trade (Armourer)": (50, 0)}


@pytest.mark.parametrize(
    ("headings", "cells", "xp"),
    [
        ("XP", "250", 250),
        ("Experience", "250 XP", 250),
        ("XP,XP spent,Unspent XP", "900,650,250", 250),
        ("XP,Spent XP", "900,650", 0),
        ("Total XP,XP (total)", "900,900", 0),
    ],
)
def test_xp_is_read_only_where_it_is_what_is_left_to_spend(party, headings, cells, xp):
    vex = party.take(f"Name,Fate,{headings}\nVex,3,{cells}")
    assert Sheet.of(vex).xp == xp and not vex.skills
    assert len(party.reading.left_out) == headings.count(",") + (not xp)


def test_corruption_talents_and_contacts(party):
    vex = party.take('Name,Corruption,Talents,Psychic powers,Contacts\nVex,4,"Drilled, Lawbringer",Smite,Hale')
    sheet = Sheet.of(vex)
    assert (sheet.corruption, [talent.name for talent in sheet.talents]) == (4, ["Drilled", "Lawbringer", "Smite"])
    assert [contact.name for contact in vex.contacts] == ["Hale"]


def test_a_listed_contact_keeps_their_faction_and_influence(party):
    party.editor.batch(["character Vex", "contact Vex Hale faction=Navy influence=2", "contact Vex Orl"])
    for listed in ("Hale; Orl", "Hale; Orl; Ann"):
        vex = party.take(f"Name,Contacts\nVex,{listed}")
    assert [(it.name, it.regard, bool(it.faction)) for it in vex.contacts] == [
        ("Hale", 2, True),
        ("Orl", 0, False),
        ("Ann", 0, False),
    ]


def test_figures_that_a_sheet_does_not_keep_do_not_become_skills(party):
    vex = party.take("Name,Ag,Ag advances,Strength bonus,Invested,Spent,Unspent\nVex,40,5,3,200,100,50")
    assert not vex.skills and len(party.reading.left_out) == 5


@pytest.mark.parametrize(
    ("headings", "cells", "advances"),
    [
        ("Tech,Tech (Engineering)", "50,55", 1),
        ("Tech,Tech (Engineering)", "55,55", 0),
        ("Fate,Tech (Engineering)", "1,55", 1),
        ("Int,Tech (Engineering)", "55,55", 0),
        ("Int,Tech", "40,45", 1),
        ("Fate,Tech", "1,45", 0),
        ("Tech,Tech (Engineering) advances,Tech (Engineering)", "45,2,55", 2),
        ("Tech,Tech (Engineering) advances,Tech (Engineering)", "45,0,55", 0),
    ],
)
def test_a_total_above_what_it_rests_on_has_an_advance(party, headings, cells, advances):
    found = skills(party.take(f"Name,{headings}\nOrl,{cells}"))
    assert found[headings.rpartition(",")[2]] == (int(cells[-2:]), advances)


def test_importing_again_keeps_the_advances_bought_since_and_the_files_totals(party):
    roster = "Name,XP,Int,Tech,Tech (Engineering)\nOrl,500,{}"
    party.take(roster.format("50,50,55"))
    party.editor.run("learn Orl skill='Tech (Engineering)'")
    assert skills(party.take(roster.format("50,50,55"))) == {"Tech": (50, 0), "Tech (Engineering)": (60, 2)}
    assert skills(party.take(roster.format("52,52,57"))) == {"Tech": (52, 0), "Tech (Engineering)": (62, 2)}


def test_an_implied_advance_does_not_move_a_total(party):
    party.take("Name,Fate,Tech\nOrl,1,45")
    assert skills(party.take("Name,Fate,Int,Tech\nOrl,1,40,45")) == {"Tech": (45, 1)}
