"""The current format: its schema is on record, and its example uses all of it."""

import json

import msgspec

from factorum_saves.history.patches import Change
from factorum_saves.store import check
from factorum_saves.store.campaign import Campaign
from saves.examples.build import EXAMPLES, NAME, build, contents
from tests.saves.schema import saved_structs, schema

NOT_IN_THE_EXAMPLE = {
    "Head.gaps",  # only after damage
    *(
        "Head.old_log",
        "History.old_names",
        "Step.old_rules",
        "Proposal.asked",
    ),  # only from format 1
    "Dynasty.odds_withheld",  # only the players' copy, which is never saved
    "Reminder.hidden",  # which is always true
}


def test_every_change_to_a_saved_struct_is_on_record():
    """A save leaves out its defaults and a reader drops unknown fields, so either change would alter saves silently."""
    recorded = json.loads((EXAMPLES / f"{NAME}.schema.json").read_bytes())
    assert schema() == recorded, "migrate the change, then run: python -m saves.examples.build"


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


def test_the_example_is_sound_and_uses_every_saved_field(tmp_path):
    build(tmp_path / "built")
    example = Campaign(tmp_path / "built")
    assert not check.check(example.folder).damaged
    head = example.read().head
    patches = [msgspec.json.decode(step.patch, type=list[Change]) for step in head.history.done]
    every = {f"{cls.__name__}.{name}" for cls in saved_structs() for name in cls.__struct_fields__}
    assert sorted(every - set(fields_in_use([head, patches, contents(example)]))) == sorted(NOT_IN_THE_EXAMPLE)
