"""The files outside undo: each has a spare, and damage to one is named and mended, and never stops play."""

import shutil

import pytest

from factorum_saves.store import check
from saves.examples.build import EXAMPLES

SPARED = ["inbox.json", "rolls.json", "recap.json"]
each_damage = pytest.mark.parametrize("damage", [b"", b'{"a', b"[]", b'{"other": {}}', b"\xff\xfe"])


@pytest.fixture
def folder(home):
    return shutil.copytree(EXAMPLES / "format-2", home.campaigns / "example")


def held(folder):
    return [side_file.read() for side_file in check.side_files(folder)]


@pytest.mark.parametrize("name", SPARED + [f"backups/{name}" for name in SPARED])
@pytest.mark.parametrize("harm", ["cut", "altered", "deleted"])
def test_one_damaged_copy_loses_nothing(folder, cli, name, harm):
    cli("do", "example", "note", "Upgraded")
    before, path = held(folder), folder / name
    sound = path.read_bytes()
    path.write_bytes(sound[:-9] if harm == "cut" else sound.replace(b'"body":', b'"body":[', 1)[:-3] + b"]}}}")
    if harm == "deleted":
        path.unlink()
    else:
        assert str(path) in cli("check", "example").stderr
    assert held(folder) == before and all(before)
    cli("restore", "example", "latest")
    assert held(folder) == before and cli("check", "example").exit_code == 0
    assert harm == "deleted" or len({copy.read_bytes() for copy in folder.rglob(path.name)}) == 1


@pytest.mark.parametrize("name", [*SPARED, "links.json"])
@each_damage
def test_damage_with_no_sound_copy_is_named_with_its_cost_and_set_aside(home, folder, cli, name, damage):
    (folder / name).write_bytes(damage)
    assert cli("do", "example", "note", "Onwards").exit_code == 0
    checked = cli("check", "example")
    assert checked.exit_code == 1 and "1 damaged file" in checked.output and name in checked.output
    losses = {side_file.path.name: loss for side_file, loss in check.side_files(folder).items()}
    assert losses.get(name, "every browser needs a new link") in cli("restore", "example", "latest").output
    assert [path.read_bytes() for path in (folder / "damaged").iterdir()] == [damage]
    assert cli("check", "example").exit_code == 0
    assert list(home.open("example").read().log())[-1].text.startswith("Onwards")
