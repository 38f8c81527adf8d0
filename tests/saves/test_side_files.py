"""The files outside undo and the backups: damage to one is named and mended, and never stops play."""

import shutil

import pytest

from saves.examples.build import EXAMPLES

LOSSES = {
    "inbox.json": "players must make their waiting proposals again",
    "rolls.json": "the GM has every roll again",
    "links.json": "every browser needs a new link",
    "recap.json": "the next recap starts from the beginning",
}


@pytest.mark.parametrize("name", LOSSES)
@pytest.mark.parametrize("damage", [b"", b'{"a', b"[]", b'{"other": {}}', b"\xff\xfe"])
def test_damage_is_named_with_its_cost_and_set_aside(home, cli, name, damage):
    folder = shutil.copytree(EXAMPLES / "format-2", home.campaigns / "example")
    (folder / name).write_bytes(damage)
    assert cli("do", "example", "note", "Onwards").exit_code == 0
    checked = cli("check", "example")
    assert checked.exit_code == 1 and "1 damaged file" in checked.output
    assert name in checked.output
    assert LOSSES[name] in cli("restore", "example", "latest").output
    assert [path.read_bytes() for path in (folder / "damaged").iterdir()] == [damage]
    assert cli("check", "example").exit_code == 0
    assert list(home.open("example").read().log())[-1].text.startswith("Onwards")
