"""Entries hold facts, and the facts are enough to word them again."""

import ast
import random
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

import factorum_core
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Link, Thing
from factorum_core.model.wording import WORDINGS, Narrator, Wording, placeholders
from factorum_core.views.headlines import ANNOUNCED
from factorum_core.views.recap import is_worth_telling
from factorum_core.views.retelling import narrator_of
from tests.core.random_play import EACH_GAME_AND_ALL, random_lines
from tests.core.table import Table

CORE = Path(factorum_core.__file__).parent


@pytest.fixture
def wording():
    yield Wording("test", "pays {sum} for {goods}[, in {days:day}{marks:details}], to {faction:the}")
    del WORDINGS["test"]


def test_one_clause_is_worded_for_each_reader(wording):
    clause = wording(sum=-1200, goods=[Thing("1", "Knfie"), "{x}"], days=1, marks=None, faction=Link("Navy", "2"))
    clause, vex = msgspec.json.decode(msgspec.json.encode(clause), type=type(clause)), Link("Vex", "3")
    assert Narrator(subject=vex).sentence(clause) == "Vex pays −1,200 for Knfie and {x}, in 1 day, to the Navy."
    today = Narrator({"1": "Knife", "2": "House Voll", "3": "Vax"}, recap=True, subject=vex)
    assert today.sentence(clause) == "Vax pays −1,200 for Knife and {x}, to House Voll."


def test_a_key_is_declared_only_once(wording):
    with pytest.raises(AssertionError, match="two wordings"):
        Wording(wording.key, "again")


def test_each_call_of_a_wording_gives_the_figures_that_it_names():
    checked = 0
    for path in (path for folder in ("engine", "common", "games") for path in (CORE / folder).rglob("*.py")):
        module = import_module(".".join(path.relative_to(CORE.parent).with_suffix("").parts))
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            given = {keyword.arg for keyword in call.keywords}
            for name in [call.func.body, call.func.orelse] if isinstance(call.func, ast.IfExp) else [call.func]:
                if isinstance(called := getattr(module, getattr(name, "id", ""), None), Wording) and None not in given:
                    wanted = placeholders(called.log + called.recap) - {"who", "test", "tests"}
                    assert wanted <= given, f"{path.name}:{call.lineno}"
                    checked += 1
    assert checked > 100


@pytest.mark.parametrize("games", EACH_GAME_AND_ALL)
def test_whatever_is_retold_has_facts_that_give_its_sentence(games):
    table, rng = Table(games=games), random.Random(20)
    for _ in range(250):
        with suppress(Refusal):
            table.run(random_lines(rng, table.state))
    saved = msgspec.json.decode(msgspec.json.encode(table.history.entries()), type=list[Entry])
    retold = [entry for entry in saved if not entry.secret and (is_worth_telling(entry) or entry.topic in ANNOUNCED)]
    assert len(retold) > 30
    for entry in retold:
        if entry.what:
            assert narrator_of(entry, {}).sentence(entry.what) == entry.text
            assert narrator_of(entry, {}, recap=True).sentence(entry.what)
        else:  # the GM's own note, or the removal of a misfortune
            assert entry.topic in (Topic.NOTE, Topic.SHEET) and not entry.who, entry.text
