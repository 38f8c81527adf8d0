"""The campaign frozen in format 2 must open, and mean what it meant. Never rebuild it to pass these."""

import json
import shutil

import msgspec
import pytest

from factorum_saves.history.patches import Change
from factorum_saves.store import backups, check, format
from saves.examples.build import EXAMPLES, build, contents, in_full
from tests.saves.schema import saved_structs, schema

FROZEN = json.loads((EXAMPLES / "format-2.json").read_bytes())
NOT_IN_THE_EXAMPLE = {
    *("Head.old_log", "History.old_names", "Step.old_rules"),  # only a campaign from format 1 has these
    "Dynasty.odds_withheld",  # only the players' copy, which is never saved
    "Reminder.hidden",  # which is always true
}


@pytest.fixture
def example(home):
    shutil.copytree(EXAMPLES / "format-2", home.campaigns / "example")
    return home.open("example")


def test_it_opens_whole_with_its_frozen_values(example, cli):
    assert in_full(contents(example)) == FROZEN
    assert set(check.side_files(example.folder)) < set(check.check(example.folder).sound)
    for words in (["check"], ["restore"], ["show"], ["show", "--gm", "--json"], ["export", "--gm"]):
        assert cli(*words, "example").exit_code == 0


def test_a_change_to_a_saved_struct_needs_a_new_format():
    """A save leaves out its defaults and a reader drops unknown fields, so either change would alter saves silently."""
    assert schema() == json.loads((EXAMPLES / f"format-{format.FORMAT}.schema.json").read_bytes())


def fields_in_use(value):
    if isinstance(value, msgspec.Struct):
        for field in msgspec.structs.fields(value):
            held = getattr(value, field.name)
            if held != (field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()):
                yield f"{type(value).__name__}.{field.name}"
            yield from fields_in_use(held)
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from fields_in_use(each)


def test_it_uses_every_saved_field(example):
    head = example.read().head
    patches = [msgspec.json.decode(step.patch, type=list[Change]) for step in head.history.done]
    every = {f"{cls.__name__}.{name}" for cls in saved_structs() for name in cls.__struct_fields__}
    assert sorted(every - set(fields_in_use([head, patches, contents(example)]))) == sorted(NOT_IN_THE_EXAMPLE)


def test_its_steps_can_be_undone_and_redone(example):
    assert "Incense" in example.run("redo").notice
    example.script(["undo"] * 200)
    assert example.read().state.downtime == 1
    example.script(["redo"] * 199)
    assert in_full(contents(example)) == FROZEN


@pytest.mark.parametrize("number", [each.number for each in backups.listed(EXAMPLES / "format-2")])
def test_each_of_its_backups_can_be_restored_and_played_on(example, cli, number):
    assert cli("restore", "example", number).exit_code == 0
    assert example.run("give Vex solars=+1").entries


def test_an_example_can_be_built_in_this_format(tmp_path):
    build(tmp_path / "built")
    assert not check.check(tmp_path / "built").damaged
