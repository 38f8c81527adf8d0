"""An import follows the campaign's games, and knows a character by a former name."""

import json
import re

import pytest

from factorum_core.engine.rulebook import new_state
from factorum_core.games.rogue_trader.data import Dynasty
from factorum_core.model.errors import Refusal
from factorum_saves import imports
from factorum_saves.store.home import new_history

MALEDICTUM_WORDS = re.compile(r"solars|fate|influence|injur|augmetic|tech-priest|patron|\bSL\b", re.IGNORECASE)
TURN_ON = "which this campaign does not play; turn it on with: campaign games=maledictum,rogue-trader"
TESTED = '[own]\ntitle = "Own"\ntest = { skill = "Command" }\n'


@pytest.fixture
def write(tmp_path):
    def run(text, name="party.csv"):
        (path := tmp_path / name).write_text(text, encoding="utf-8")
        return path

    return run


@pytest.fixture
def dynasty(home):
    return home.create("void", new_history("void", ["rogue-trader"]))


@pytest.mark.parametrize("turned", [False, True])
def test_the_other_games_columns_are_left_out_and_listed(dynasty, cli, write, turned):
    rows = [
        ["Name", "Solars", "Fate", "Influence (Navy)", "Injuries", "Command", "Gear"],
        ["Vex", "lots", "3", "1", "Limp", "45", "Sabre"],
    ]
    path = write("\n".join(map(",".join, zip(*rows, strict=True) if turned else rows)))
    read, left_out = " ".join(cli("import", "void", path).stdout.split()).split("Left out")
    assert not MALEDICTUM_WORDS.search(read)
    assert re.findall(r"\('(.*?)'\): Factorum keeps it only for Imperium Maledictum", left_out) == rows[0][1:5]
    (who,) = dynasty.read().state.characters
    assert [(each.name, each.total) for each in who.skills] == [("Command", 45)]
    assert ([each.name for each in who.items], who.data) == (["Sabre"], {})


@pytest.mark.parametrize("text", ["sku,price\n1,2", "Name,Email\nAnn,ann@example.org"])
def test_a_hint_is_for_the_campaigns_game(dynasty, cli, write, text):
    told = cli("import", "void", write(text)).stderr
    assert "factorum template --game rogue-trader" in told and not MALEDICTUM_WORDS.search(told)


@pytest.mark.parametrize("game", ["maledictum", "rogue-trader"])
def test_a_games_template_is_read_whole_where_it_is_played_alone(cli, write, game):
    headings = cli("template", "--game", game).stdout
    reading = imports.read([write(headings + "Vex" + ",1" * headings.count(","))], new_state([game]))
    assert not reading.left_out and "of your own" not in str(reading.read)
    assert bool(MALEDICTUM_WORDS.search(headings)) == (game == "maledictum")


def test_the_ways_to_ask_for_a_template(cli):
    assert cli("template", "--rogue-trader").stdout == cli("template", "--game", "Rogue Trader").stdout
    assert cli("template").stdout == cli("template", "--game", "maledictum").stdout
    both = cli("template", "--game", "both").stdout.strip().split(",")
    assert {"Solars", "Command"} <= set(both) and len(both) == len(set(both))
    assert "unknown game 'chess'" in cli("template", "--game", "chess").stderr


def test_a_foundry_actor_is_refused_with_the_way_to_turn_its_game_on(dynasty, cli, write):
    path = write(json.dumps({"name": "Orsk", "type": "patron"}), "actor.json")
    told = cli("import", "void", path).stderr
    assert told == f"factorum: actor.json: this Foundry actor belongs to Imperium Maledictum, {TURN_ON}\n"
    dynasty.run(told.partition("with: ")[2].strip())
    assert "Imported the Patron Orsk." in cli("import", "void", path).stdout


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        ("rogue-trader", "cost = 5", "own.cost: the key 'cost'"),
        ("rogue-trader", 'fumble = [{ effect = "profit" }]', "own.fumble[0]: the key 'fumble'"),
        (
            "rogue-trader",
            'failure = [{ effect = "profit" }, { effect = "money" }]',
            "own.failure[1]: the effect 'money'",
        ),
        ("maledictum", 'success = [{ effect = "profit" }]', "own.success[0]: the effect 'profit'"),
    ],
)
def test_homebrew_of_the_other_game_is_refused_by_name_and_place(write, game, text, message):
    with pytest.raises(Refusal, match=f"^{re.escape(f'own.toml: {message}')} belongs to .*{TURN_ON}"):
        imports.read([write(TESTED + text, "own.toml")], new_state([game]))


def test_homebrew_counts_degrees_with_rogue_trader_alone(dynasty, cli, write):
    path = write(TESTED + 'success = [{ effect = "achievement", amount = 10, per_sl = true }]', "own.toml")
    cli("import", "void", path)
    dynasty.script(["character Vex", "skill Vex Command total=50", *["declare own who=Vex"] * 3])
    dynasty.script(["roll 1 d100=29", "roll 2 d100=99", "roll 3 d100=99", "advance", "resolve 1"])
    assert Dynasty.of(dynasty.read().state).achievement == 20
    extended = write(TESTED.replace(" }", ", needed = 6 }"), "own.toml")
    assert "extended to 6 degrees" in cli("import", "void", extended).stdout


@pytest.mark.parametrize("new", ["Vex Roe", "Vex Jr."])
def test_a_character_is_known_by_every_former_name(dynasty, cli, write, new):
    cli("import", "void", write("Name,Command\nVex,40"))
    dynasty.script(["rename character Vex to=Vexa", f'rename character Vexa to="{new}"'])
    for old, total in (("VEX", 45), ("Vexa", 50)):
        assert f"{new} (updated, once {old})" in cli("import", "void", write(f"Name,Command\n{old},{total}")).stdout
        assert [(who.name, who.skills[0].total) for who in dynasty.read().state.characters] == [(new, total)]


@pytest.mark.parametrize(
    ("since", "rows", "expected"),
    [
        (["character Vex"], "Vex,1", {"Roe": [], "Vex": [1]}),
        (["character Vex", "rename character Vex to=Ash"], "Vex,1", {"Roe": [], "Ash": [1]}),
        (["remove character Roe"], "Vex,1", {"Vex": [1]}),
        ([], "Roe,2\nVex,1", {"Roe": [2], "Vex": [1]}),
    ],
)
def test_a_former_name_gives_way_to_a_later_one(dynasty, cli, write, since, rows, expected):
    dynasty.script(["character Vex", "rename character Vex to=Roe", *since])
    cli("import", "void", write(f"Name,Command\n{rows}"))
    assert {who.name: [each.total for each in who.skills] for who in dynasty.read().state.characters} == expected
