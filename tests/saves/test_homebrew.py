import random
import re
from pathlib import Path

import pytest

from factorum_core.engine import projects
from factorum_core.engine.rulebook import full_rulebook, kind_of, new_state
from factorum_core.games.maledictum import boons
from factorum_core.games.maledictum.data import Party
from factorum_core.games.rogue_trader.data import Dynasty
from factorum_core.model.errors import Refusal
from factorum_saves import imports
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History
from tests.core.table import Table as Played
from tests.saves.plain_sheets import Boon, Contact, Item, characters, plain_boons

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "examples" / "homebrew").glob("*.toml"))
OWN = '[own]\ntitle = "Own"\n'
PARTY = [
    "character Vex solars=100",
    "character Mira solars=100",
    *(f"skill {who} {skill} total=50" for who in ("Vex", "Mira") for skill in ("Melee", "Rapport", "Navigation")),
]


def debts(state):
    return [(each.name, each.debtor) for each in state.debts]


def party_boons(state):
    return plain_boons(state, Party.of(state).boons)


class Table:
    def __init__(self, folder):
        self.path = folder / "own.toml"
        self.editor = Editor(History(new_state()), roller=lambda sides: 50)
        self.editor.batch(PARTY)
        self.take(EXAMPLES)

    @property
    def state(self):
        return self.editor.history.state

    def take(self, paths):
        reading = imports.read(paths, self.state)
        self.editor.batch(reading.lines, reading.summary)

    def define(self, text):
        self.path.write_text(text, encoding="utf-8")
        self.take([self.path])
        self.path.unlink()

    def play(self, *lines):
        for line in lines:
            self.editor.run(line)
        return characters(self.state)


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.mark.parametrize(
    ("die", "solars", "contacts", "injuries"),
    [
        (12, 160, [], []),
        (22, 150, [Contact("The Pit Boss", influence=1)], []),
        (71, 70, [], []),
        (77, 70, [], ["Cracked ribs"]),
    ],
)
def test_a_plain_test_has_four_outcomes(table, die, solars, contacts, injuries):
    vex, _ = table.play("declare pit-fight who=Vex stake=30", f"roll 1 d100={die}", "advance", "resolve")
    assert (vex.solars, vex.contacts, vex.injuries, vex.slots_spent) == (solars, contacts, injuries, 1)


def test_it_has_odds_and_helpers(table):
    table.play("declare pit-fight who=Vex stake=1", "declare pit-fight who=Vex stake=1 helpers=Mira")
    alone, helped = (kind_of(e).outlook(table.state, e) for e in table.state.endeavours)
    assert alone == ["40% to succeed"]
    assert int(helped[0][:2]) > 40


def test_each_member_of_a_group_pays_rolls_and_earns_their_own_effects(table):
    vex, mira = table.play("declare feast-day guests=Navy", "roll 1 d100=11,88", "advance", "resolve")
    assert (vex.solars, vex.boons, vex.influence) == (60, [Boon("influence", "Navy")], {"Navy": 1})
    assert (mira.solars, mira.boons, mira.influence) == (60, [], {})
    assert debts(table.state) == [("Amends to Navy for an unwise toast", None)]


def test_what_belongs_to_the_whole_party_happens_once(table):
    table.play("declare feast-day guests=Navy", "roll 1 d100=88,88", "advance", "resolve")
    assert len(table.state.debts) == 1


def test_an_extended_test_pays_only_whoever_finishes_it(table):
    table.play("declare chart-the-ducts who=Vex district=Sump", "roll 1 d100=12", "advance", "resolve")
    assert [(projects.title(table.state, each), each.progress, each.needed) for each in table.state.projects] == [
        ("Chart the Ducts: Sump", 4, 6)
    ]
    table.play("declare chart-the-ducts who=Mira district=Sump")
    (e,) = table.state.endeavours
    assert "to finish this time, from 4 of 6 SL" in kind_of(e).outlook(table.state, e)[-1]
    vex, mira = table.play("roll 2 d100=31", "advance", "resolve")
    assert (vex.items, mira.items) == ([], [Item("Duct chart of Sump")])
    assert (table.state.projects, party_boons(table.state)) == ([], [Boon("superiority")])


def test_undo_and_redo_are_exact(table):
    before = table.state.copy()
    table.play("declare feast-day guests=Navy", "roll 1", "advance", "resolve")
    after = table.state.copy()
    table.play(*["undo"] * 4)
    assert table.state == before
    table.play(*["redo"] * 4)
    assert table.state == after != before


@pytest.mark.parametrize("removed", [False, True])
def test_one_underway_keeps_the_definition_that_it_was_declared_under(table, removed):
    table.play("declare pit-fight who=Vex stake=30")
    table.define('[pit-fight]\ntitle = "Sparring"\nsuccess = [{ effect = "money", amount = 1 }]')
    table.play("declare pit-fight who=Mira", *["remove homebrew pit-fight"] * removed)
    vex, mira = table.play("roll 1 d100=12", "advance", "resolve")
    assert (vex.solars, mira.solars, len(table.state.definitions)) == (160, 101, 3 - removed)


EFFECTS = {
    "money": ('amount = "-{sum}"', lambda state, vex: vex.solars == 97),
    "influence": ('name = "{what}", amount = -2', lambda state, vex: vex.influence == {"It": -2}),
    "contact": ('name = "{what}", amount = "{sum}"', lambda state, vex: vex.contacts == [Contact("It", None, 3)]),
    "boon": ('boon = "fate"', lambda state, vex: vex.boons == [Boon("fate")]),
    "item": ('name = "{sum} of {what}"', lambda state, vex: vex.items == [Item("3 of It")]),
    "injury": ('name = "Limp"', lambda state, vex: vex.injuries == ["Limp"]),
    "debt": ('name = "A favour"', lambda state, vex: debts(state) == [("A favour", None)]),
    "profit": ("amount = 2", lambda state, vex: Dynasty.of(state).profit == 2),
    "achievement": ("amount = 25", lambda state, vex: Dynasty.of(state).achievement == 25),
    "defences": ("amount = 9", lambda state, vex: Party.of(state).base.defences == 3),
    "note": ('name = "All is quiet"', lambda state, vex: vex.solars == 100),
}


@pytest.mark.parametrize("effect", full_rulebook().effects)
def test_every_effect(table, effect):
    keys, holds = EFFECTS[effect]
    fields = 'fields = { what = "text", sum = "number" }\n'
    table.define(OWN + fields + f'success = [{{ effect = "{effect}", {keys} }}]')
    vex, _ = table.play("declare own who=Vex what=It sum=3", "advance", "resolve")
    assert holds(table.state, vex)
    assert ("All is quiet" in table.editor.history.done[-1].entries[0].text) == (effect == "note")


@pytest.mark.parametrize("kind", boons.BOONS)
def test_every_boon(table, kind):
    subject = "It" if boons.takes_subject(kind) else ""
    table.define(f'[own]\ntitle = "Own"\n[[own.success]]\neffect = "boon"\nboon = "{kind}"\nname = "{subject}"')
    vex, _ = table.play("declare own who=Vex", "advance", "resolve")
    assert vex.boons + party_boons(table.state) == [Boon(kind, subject or None)]


def test_a_file_holds_several_and_is_forgiving_of_form(table):
    rest = '[Rest]\r\ntitle = "Rest"\r\nrule = """\nTwo\nlines"""\n'
    table.define(rest + OWN + 'test = { skill = "Lore(Xenos)", difficulty = "Very Hard" }')
    rest, other = table.state.definitions[-2:]
    assert (rest.key, rest.rule) == ("rest", "Two lines")
    assert (other.test.skill, other.test.difficulty) == ("Lore (Xenos)", "very-hard")


def test_the_manual_quotes_an_example_as_it_is():
    quoted = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "homebrew.md").read_text(encoding="utf-8"), re.DOTALL)
    assert quoted == [path.read_text(encoding="utf-8") for path in EXAMPLES if path.stem == "pit-fight"]


MISTAKES = [
    (OWN + "cots = 5", "own: unknown key 'cots'; did you mean 'cost'"),
    (OWN + "cost = 1.5", "own.cost: expected a whole number or a {field}, got a fraction"),
    (OWN + 'cost = "{price}"', "own.cost: write a number"),
    (OWN + 'scope = "groups"', "own.scope: unknown scope 'groups'; did you mean 'group'"),
    (OWN + 'fields = { a = "numbr" }', "own.fields: unknown type of field 'numbr'"),
    (OWN + 'fields = { who = "text" }', "own.fields.who: every endeavour already has this key"),
    (OWN + "test = { needed = 3 }", "own.test.skill: this key is missing"),
    (OWN + 'test = { skill = "Lore", difficulty = "herd" }', "own.test.difficulty: unknown difficulty 'herd'"),
    (OWN + 'success = { effect = "money" }', "own.success: expected a list in [ ]"),
    (OWN + 'success = [{ effect = "mony" }]', "own.success[0].effect: unknown effect 'mony'; did you mean 'money'"),
    (OWN + 'success = [{ effect = "money", amout = 1 }]', "own.success[0]: unknown key 'amout'"),
    (OWN + 'success = [{ effect = "item", name = "{x}" }]', "own.success[0].name: unknown field 'x'"),
    (OWN + 'fumble = [{ effect = "money" }]', "own.fumble: it can never happen without a test"),
    (OWN + 'key = "other"', "own.key: leave this out"),
    (OWN + '[OWN]\ntitle = "Again"', "own: this import defines it twice"),
    ("[own]", "own.title: this key is missing"),
    ('[income]\ntitle = "Mine"', "income: 'income' is taken"),
    ('["my own"]\ntitle = "Mine"', "'my own': a heading is up to 30 letters"),
    ('title = "Own"', "'title' is not an endeavour"),
    ("[own]\ntitle = Own", "this is not valid TOML: Invalid value (at line 2"),
    ("# nothing yet", "it must define from 1 to 200 endeavours"),
    ("a = " + "[" * 50_000, "it is nested too deeply"),
    ("a" + ".a" * 50_000 + " = 1", "it is nested too deeply"),
]


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_a_mistake_is_reported_with_its_file_and_key(table, text, message):
    with pytest.raises(Refusal) as refusal:
        table.define(text)
    assert str(refusal.value).startswith(f"own.toml: {message}")


def test_a_mangled_file_is_read_or_refused_and_never_crashes(tmp_path):
    dice, outcomes, path = random.Random(7), set(), tmp_path / "own.toml"
    for _ in range(400):
        words = dice.choice(EXAMPLES).read_text().split(" ")
        places = [at + 1 for at, word in enumerate(words) if word == "="]
        words[dice.choice(places)] = dice.choice(
            ["1,", "true,", '"x",', "[],", "{},", "2020-01-01\n#", '"{x}"\n#', "-1\n#"]
        )
        path.write_text(" ".join(words))
        try:
            outcomes.add(bool(imports.read([path], new_state()).lines))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_a_project_keeps_its_title_once_its_endeavour_is_removed():
    recipe = '{"key": "woo", "title": "Woo", "fields": {"whom": "faction"}, "test": {"skill": "Rapport", "needed": 5}}'
    table = Played(f"homebrew '{recipe}'", "faction Navy", 'project "Woo: Navy" kind=woo progress=1 needed=5')
    table.play("remove homebrew woo", "rename faction Navy to=Fleet")
    assert table.gm()["projects"][0]["name"] == "Woo: Navy"
    assert table.play(f"homebrew '{recipe}'").gm()["projects"][0]["name"] == "Woo: Fleet"
