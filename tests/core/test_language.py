import random

import pytest

from factorum_core.engine import apply as engine
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import full_rulebook, new_state, rulebook
from factorum_core.language.parsing import parse
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NAME
from factorum_core.model.shared_fields import SKILL
from factorum_core.model.text import UNSAFE
from tests.core.random_play import random_lines
from tests.core.table import Table, after

TABLE = Table("character Vex", "skill Vex Stealth total=45 advances=1", "declare income who=Vex skill=Stealth").state
AWKWARD = [
    "O'Neil",
    'The "Hand"',
    "both ' and \"",
    "back\\slash",
    "ends in \\",
    "a, b",
    "a\\,b",
    "x=1",
    "why=not now",
    "#1",
    "-5",
    "$HOME `id` {0} %s",
    "[bold]Æsa[/] 戦",
    "yes",
]


VERBS = full_rulebook().verbs


def spelt_line(verb, **values):
    return spell(Command(VERBS[verb], values=values))


def refusal(line):
    with pytest.raises(Refusal) as refused:
        after(TABLE, line)
    return str(refused.value)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_survive_spelling(name):
    for verb, values in [
        ("character", {"name": name}),
        ("note", {"text": name, "secret": True}),
        ("item", {"who": name, "name": name, "qualities": [name, "plain", name], "flaws": []}),
        ("rename", {"what": "debt", "name": name, "to": name}),
        ("amend", {"number": 3, "changes": [f"name={name}", "d100="]}),
    ]:
        assert parse(TABLE, spelt_line(verb, **values)).values == values


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_stay_text_in_play(name):
    table = Table(spelt_line("character", name=name), spelt_line("declare", endeavour="scout", who=name, area=name))
    (entry,) = table.play("advance").run("resolve").entries
    assert entry.text.count(name) == 2


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("CHARACTER  Vex  Tech-Priest=YES solars=1,200", "character Vex tech_priest=yes solars=1200"),
        ("skill Vex 'Lore( Theology )' total=40", 'skill Vex "Lore (Theology)" total=40'),
        ("roll 1 d100=00 modifier=−10", "roll 1 d100=100 modifier=-10"),
        ("character O'Neil", 'character "O\'Neil"'),
        ("item Vex Mk\\IV flaws=T'au,O'Hara's", "item Vex 'Mk\\IV' flaws=\"T'au,O'Hara's\""),
        ("character Two\\ words", 'character "Two words"'),
        ("roll id=1 d100=?", "roll 1 d100=?"),
        ("acquire Guards availability='Very Rare'", "acquire Guards availability=very-rare"),
        ("character 'Two\n\tlines '", 'character "Two lines"'),
        ("character Zoe\u0308", "character Zo\xeb"),
    ],
)
def test_one_spelling_for_each_command(typed, spelt):
    assert spell(parse(TABLE, typed)) == spelt


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_each_example_in_the_help_parses(verb):
    assert parse(TABLE, rulebook(TABLE).example(verb)).verb is verb


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("declair income", "did you mean 'declare'"),
        ("declare incom who=Vex", "did you mean 'income'"),
        ("character Vex solrs=5", "did you mean 'solars'"),
        ("give Vexx solars=5", "did you mean 'Vex'"),
        ("character", "name is missing"),
        ("character ''", "name is empty"),
        ("character Vex Kull", "quote a name with spaces"),
        ("character 'Neil", "quotation mark is not closed"),
        ("character Vex fate=1 FATE=2", "given twice"),
        ("character Vex solars=+200", "takes no sign"),
        ("character Vex solars=1.5", "whole number"),
        ("character Vex solars=1_000", "whole number"),
        ("character Vex solars=١٢", "whole number"),
        ("character Vex tech_priest=true", "yes or no"),
        ("advance days=999999999999", "from 1 to 36,500"),
        ("advance months=0", "from 1 to"),
        ("roll 1 d100=0", "from 1 to 100"),
        ("roll 1 d100=", "whole number"),
        ("degrade by=0", "from 1 to"),
        ("undo 2", "does not expect"),
        ("homebrew {", "not a homebrew definition"),
        pytest.param("character Vex solars=" + "9" * 5000, "must be from", id="a number of 5,000 digits"),
        pytest.param("character " + "x" * 10_000_000, "at most 60,000 characters", id="a name of 10 MB"),
        pytest.param("character " + "x" * 121, "longer than 120", id="a name one too long"),
        pytest.param("item Vex Axe flaws=" + "x," * 101, "at most 100 names", id="a list one too long"),
        pytest.param("homebrew " + "[" * 40_000, "not a homebrew definition", id="deep JSON"),
    ],
)
def test_a_refusal_names_its_cause_in_one_short_line(line, reason):
    message = refusal(line)
    assert reason in message
    assert len(message) < 200


def test_a_long_skill_is_refused_and_never_cut():
    assert SKILL.parse("x" * MAX_NAME) == "x" * MAX_NAME
    with pytest.raises(Refusal, match="longer than"):
        SKILL.parse("x" * MAX_NAME + " more")


@pytest.mark.parametrize("character", ["\x00", "\x07", "\x1b", "\x7f", "\x9b", "\u2028", "\u202e", "\udcff"], ids=ascii)
@pytest.mark.parametrize(
    "line", ["character 'a{}b'", "note 'a{}b'", "item Vex Axe flaws='a{}b'", "a{}b", "rule a{}b=1"]
)
def test_control_characters_get_into_no_campaign_and_no_message(line, character):
    assert character not in refusal(line.format(character))


@pytest.mark.parametrize("seed", range(3))
def test_arbitrary_text_meets_only_refusals(seed):
    """Real lines are mangled, so that the text gets past the verb and as far as the rules."""
    rng, state, accepted = random.Random(seed), new_state(), 0
    scraps = [*"\"'\\=,#?+- ()\t\n\0\x1b{}ßİ\ud800", "", "00", "9" * 30, "party", "who=", "id=1", *AWKWARD]
    for _ in range(1500):
        line = random_lines(rng, state)
        for _ in range(rng.randint(0, 3)):
            at = rng.randint(0, len(line))
            line = line[:at] + rng.choice(scraps) + line[at + rng.choice([0, 0, 1, 8, 99]) :]
        try:
            command = parse(state, line)
            assert parse(state, spell(command)) == command
            state, entries, _ = engine.suppose(state, command)
        except Refusal as refused:
            assert not UNSAFE.search(str(refused))
        else:
            accepted += 1
            assert not any(UNSAFE.search(entry.text) for entry in entries)
    assert 300 < accepted < 1200
