"""Facts that one part of the program takes for granted about another."""

import msgspec.inspect
import pytest

from factorum_core.engine.game import Stored
from factorum_core.engine.rulebook import full_rulebook
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Number
from factorum_core.model.state import State
from factorum_saves.history.steps import ORDERED
from tests.core.table import Table


def test_a_secret_that_is_declared_is_a_number_for_it_is_kept_with_the_sealed_dice():
    secrets = [field for kind in full_rulebook().kinds.values() for field in kind.fields if field.secret]
    assert secrets and all(isinstance(field, Number) for field in secrets)


def mappings(sort):
    """The names of the fields, at any depth, that hold a mapping."""
    for field in getattr(sort, "fields", ()):
        if isinstance(field.type, msgspec.inspect.DictType):
            yield field.name
        yield from mappings(field.type)
    for inner in (*getattr(sort, "types", ()), getattr(sort, "item_type", None)):
        yield from mappings(inner) if inner else ()


def test_undo_keeps_the_order_of_every_mapping_in_the_state():
    records = [State, *(stored.record for stored in full_rulebook().parts(Stored))]
    found = {name for record in records for name in mappings(msgspec.inspect.type_info(record))}
    only_looked_up = {"data", "ids", "made", "finished", "acquisitions", "characteristics", "imported", "owed"}
    assert found - only_looked_up == ORDERED


def test_a_homebrew_skill_that_its_field_makes_too_long_is_refused_at_declaration():
    recipe = '{"key": "study", "title": "Study", "fields": {"a": "text"}, "test": {"skill": "Lore ({a})"}}'
    with pytest.raises(Refusal, match="longer than 120"):
        Table("character Vex", f"homebrew '{recipe}'", f"declare study who=Vex a={'x' * 118}")
