"""Import, play, run the macro, play a mission in Foundry and import again: every figure is right, with no conflict."""

import random
import re

import pytest

from factorum_core.common.merging.three_way import Take
from factorum_core.language.tokens import quote
from factorum_core.model.errors import Refusal
from tests.saves.foundry.table import Table, item, new_actor

NAMES = [
    "Knife",
    "Laspistol",
    "<img src=x onerror=alert(1)>",
    "</script>",
    '"; throw 1; //',
    "`${game}` $& $1",
    "a.b.-=c",
    "__proto__",
    "constructor",
    "back\\slash, comma",
    "Ксения 🔥",
    "x=1",
]


def downtime_move(dice, table):
    sheet, who, name = table.sheet(), quote(table.who.name), quote(dice.choice(NAMES))

    def one(names):
        return quote(dice.choice(sorted(names) or ["nothing"]))

    factions = [each.name for each in table.state.factions]
    return dice.choice(
        [
            f"give who={who} solars={dice.randint(-90, 200):+}",
            f"give who={who} xp=+{dice.randint(1, 200)} corruption=+1",
            f"character name={who} fate={dice.randint(1, 5)}",
            f"learn who={who} skill={one(['Stealth', 'Rapport', 'Stealth (Hide)', 'Rapport (Charm)'])}",
            f"learn who={who} characteristic={one(['Agility', 'Fellowship'])} by=2 cost={dice.randint(0, 90)}",
            f"learn who={who} talent={name}",
            f"learn who={who} skill={one(sheet['skills'])} refund=yes",
            f"learn who={who} characteristic=Agility refund=yes",
            f"learn who={who} talent={one(sheet['talents'])} refund=yes",
            f"buy who={who} item={name} price=5 count=3",
            f"sell who={who} item={one(sheet['items'])} price=8 count={dice.randint(1, 2)}",
            f"stash who={who} put solars=20 item={one(sheet['items'])} count={dice.randint(1, 2)}",
            f"hand stash to={who} all=yes",
            f"influence who={who} faction={dice.choice([name, one(factions)])} value={dice.randint(-2, 2):+}",
            f"contact who={who} name={dice.choice([name, one(sheet['contacts'])])} faction={one(factions)} influence=2",
            f"item who={who} name={name} qualities=Durable another=yes",
            f"injury who={who} name={name} another=yes",
            f"augmetic who={who} name={name}",
            f"remove item name={one(sheet['items'])} who={who}",
            f"remove injury name={one(sheet['injuries'])} who={who}",
            f"remove talent name={one(sheet['talents'])} who={who}",
            f"remove contact name={one(sheet['contacts'])} who={who}",
            f"rename character name={who} to={name}",
            f"rename item name={one(sheet['items'])} who={who} to=Own{dice.randrange(10**6)}",
            f"rename faction name={one(factions)} to=Own{dice.randrange(10**6)}",
            f"boon who={who} kind=fate",
        ]
    )


def mission(dice, actor, expected):
    """Changes the actor, and by plain arithmetic the sheet that is expected of the next import."""
    system, pay, award = actor["system"], dice.randint(0, 300), dice.randint(50, 150)
    system["solars"] += pay
    system["xp"]["total"] += award
    expected["solars"] += pay
    expected["xp"] += award
    if dice.random() < 0.5:
        system["characteristics"]["ag"]["modifier"] += 5
        expected["characteristics"]["Agility"] += 5
        for name, (total, advances) in expected["skills"].items():
            expected["skills"][name] = (total + 5 * name.startswith("Stealth"), advances)
    if dice.random() < 0.5:
        number = dice.randrange(10**9)
        actor["items"].append(item(number, "equipment", f"Loot {number}"))
        expected["items"] = sorted([*expected["items"], f"Loot {number}"])
    for loot in [
        each for each in actor["items"] if each["name"].startswith("Loot") and each["name"] in expected["items"]
    ]:
        if dice.random() < 0.3:
            expected["items"].remove(loot["name"])
            actor["items"].remove(loot)
        elif dice.random() < 0.3:
            expected["items"].remove(loot["name"])
            loot["name"] += "!"
            expected["items"] = sorted([*expected["items"], loot["name"]])
    if dice.random() < 0.2:
        actor["name"] = dice.choice(NAMES)


def anonymous(sheet):
    """Without the names that the campaign has changed for itself alone."""
    return sheet | {"items": len(sheet["items"]), "influence": sorted(sheet["influence"].values())}


def import_again(table, actor):
    """The one conflict allowed is a character whom both sides have renamed."""
    renamed = [each for each in table.read(actor).conflicts if ", Name: was " in each.question]
    table.take(actor, answers={each.key: Take.FILE for each in renamed})


@pytest.mark.parametrize("seed", [*range(20), 98, 242])
def test_the_round_trip(seed, tmp_path, run_macro):
    dice, table, actor = random.Random(seed), Table(tmp_path), new_actor()
    table.take(actor)
    for _ in range(4):
        steps = 0
        for _ in range(dice.randint(1, 16)):
            if steps and dice.random() < 0.25:
                table.do("undo")
                steps -= 1
            else:
                before = table.state.copy()
                try:
                    table.do(downtime_move(dice, table))
                    steps += 1
                except Refusal:
                    table.editor.history.state = before
            if dice.random() < 0.25:
                run_macro(table.macro(), actor)
        dialog, _ = run_macro(macro := table.macro(), actor)
        assert set(re.findall(r"<(\w+)", dialog)) <= {"div", "h4", "ul", "li", "p"}
        assert run_macro(macro, actor)[1] == []
        if dice.random() < 0.3:
            table.hand_over()
            assert run_macro(table.macro(), actor)[1] == []

        (newcomer := Table(tmp_path)).take(actor)
        assert anonymous(newcomer.sheet()) == anonymous(table.sheet())

        expected = table.sheet()
        mission(dice, actor, expected)
        import_again(table, actor)
        if dice.random() < 0.3:
            table.do("undo")
            import_again(table, actor)
        assert (table.sheet(), len(table.state.characters)) == (expected, 1)
        assert run_macro(table.macro(), actor)[1] == []
