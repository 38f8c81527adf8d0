"""A correction never merges two things, leaves namesakes alone, and names every difference."""

import pytest
from msgspec.structs import replace

from factorum_core.engine.rulebook import rulebook
from factorum_core.games.maledictum.dice import SkillCheck
from factorum_core.model.errors import Refusal
from tests.saves.test_history import editor

TABLE = ["dynasty profit=40", "character Vex", "character Mira", "asset Orsolo kind=ship", "venture Salt"]
FIRST = len(TABLE) + 1
ENTERING = {
    "character": ("name", "character {}"),
    "skill": ("skill", "skill Vex {} total=40"),
    "contact": ("name", "contact Vex {}"),
    "faction": ("name", "faction {}"),
    "project": ("name", "project {} kind=craft needed=5"),
    "misfortune": ("name", "misfortune {} limit=6 loss=1"),
    "reminder": ("text", "reminder {} days=5"),
    "expert": ("name", "expert {}"),
    "event": ("name", "event Vex {}"),
    "patron-boon": ("name", "patron-boon {}"),
    "liability": ("name", "liability {}"),
    "asset": ("name", "asset {} kind=ship"),
    "component": ("name", "component Orsolo {} points=10 themes=trade"),
    "holding": ("name", "holding {} profit=1"),
    "venture": ("name", "venture {}"),
    "objective": ("name", "objective Salt {}"),
}
MAY_SHARE_A_NAME = {
    "item": "item Vex {}",
    "injury": "injury Vex {}",
    "augmetic": "augmetic Vex {}",
    "debt": "debt {}",
    "talent": "talent Vex {}",
}
EITHER_WAY = pytest.mark.parametrize(("number", "name"), [(FIRST, "Two"), (FIRST + 1, "one")])


def things(played, key):
    state = played.history.state
    return list(rulebook(state).categories[key].everywhere(state))


def test_every_category_that_a_command_enters_by_name_is_tried():
    categories = rulebook(editor().history.state).categories
    assert categories.keys() - ENTERING.keys() - MAY_SHARE_A_NAME.keys() == {"template", "homebrew", "world"}


@EITHER_WAY
@pytest.mark.parametrize("category", ENTERING)
def test_two_things_never_become_one(category, number, name):
    key, line = ENTERING[category]
    played = editor(*TABLE, line.format("One"), line.format("Two"))
    with pytest.raises(Refusal, match=f"another {category} is already called"):
        played.run(f"amend {number} {key}={name}")


@EITHER_WAY
@pytest.mark.parametrize(("category", "line"), MAY_SHARE_A_NAME.items())
def test_two_that_may_share_a_name_stay_two(category, line, number, name):
    played = editor(*TABLE, line.format("One"), line.format("Two"))
    ids = [thing.id for thing in things(played, category)]
    played.run(f"amend {number} name={name}")
    assert [thing.id for thing in things(played, category)] == ids and len(ids) == 2


def test_things_that_are_only_mentioned_do_not_merge_either():
    played = editor(*TABLE, "influence Vex One value=1", "influence Vex Two value=2")
    with pytest.raises(Refusal, match="another faction"):
        played.run(f"amend {FIRST} faction=Two")


def test_a_slip_in_a_passing_mention_is_turned_to_the_thing_that_was_meant():
    played = editor(*TABLE, "faction Guild", "contact Vex Hale faction=Guld", f"amend {FIRST + 1} faction=Guild")
    (guild,), (hale,) = things(played, "faction"), things(played, "contact")
    assert hale.faction == guild.id


def test_a_skill_is_not_moved_onto_one_that_another_character_has():
    played = editor(*TABLE, "skill Mira Lore total=30", "skill Vex Lore total=50")
    with pytest.raises(Refusal, match="another skill"):
        played.run(f"amend {FIRST + 1} who=Mira")


LASGUNS = ["item Vex Lasgun", "item Vex Lasgun another=yes", "item Vex Lasgun another=yes"]
LATER = ["item Vex Lasgun flaws=A", "item Vex Lasgun nth=2 flaws=B", "item Vex Lasgun nth=3 flaws=C"]


@pytest.mark.parametrize("which", range(3))
@pytest.mark.parametrize("one_step", [False, True])
def test_amending_one_item_leaves_its_namesakes_alone_and_later_commands_keep_to_their_own(which, one_step):
    played = editor(*TABLE)
    lines = [*LASGUNS, *LATER, "hand Vex to=Mira item=Lasgun nth=2", "item Vex Lasgun nth=2 qualities=D"]
    played.batch(lines) if one_step else list(played.script(lines))
    played.run(f"amend {FIRST + which} name=Laspistol")
    names = ["Laspistol" if place == which else "Lasgun" for place in range(3)]
    vex, mira = ([(item.name, item.flaws, item.qualities) for item in who.items] for who in things(played, "character"))
    assert (vex, mira) == ([(names[0], ["A"], []), (names[2], ["C"], ["D"])], [(names[1], ["B"], [])])


def test_a_component_is_followed_when_its_ship_has_been_amended_too():
    lines = ["component Orsolo Hld points=10 themes=trade", "component Orsolo Hld points=20"]
    played = editor(*TABLE, *lines, "amend 4 name=Lantern", f"amend {FIRST} name=Hold")
    assert [(part.name, part.points) for part in things(played, "component")] == [("Hold", 20)]


def test_every_difference_is_named_before_it_is_accepted(monkeypatch):
    people = ("Vex", "Mira", "Oda")
    played, roll = editor(*(f"character {who}" for who in people)), SkillCheck.roll
    for who in people:
        list(played.script([f"skill {who} Tech total=45 advances=1", f"declare income who={who} skill=Tech"]))
    with monkeypatch.context() as then:
        then.setattr(SkillCheck, "roll", lambda check, die: roll(replace(check, bonus_sl=0), die))
        played.run("roll 1 d100=61 sl=2")
        played.batch(["roll 2 d100=61 sl=2", "roll 3 d100=61 sl=2"])
    for step in played.history.done:
        step.old_rules = True
    with pytest.raises(Refusal, match=r"Command 10 .*Vex.*a success.* Command 11 .*Mira.*a success.*Oda.*a success"):
        played.run("amend 1 fate=2")
