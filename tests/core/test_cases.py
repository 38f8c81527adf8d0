"""Runs the worked cases in `tests/cases`, whose README gives their format."""

import json
from pathlib import Path

import pytest

from factorum_core.model.errors import Refusal
from tests.core.table import Table

MISSING = "missing"


def cases():
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.txt")):
        setup, *blocks = path.read_text(encoding="utf-8").split("\n## ")
        for block in blocks:
            title, *lines = block.splitlines()
            yield pytest.param(setup.splitlines() + lines, id=f"{path.stem}: {title}")


def look_up(value, path):
    parent = None
    for step in path.split("/"):
        if isinstance(value, dict):
            value = value.get(step, 0 if parent == "influence" else MISSING)
        elif not isinstance(value, list):
            return MISSING
        elif step == "#":
            value = len(value)
        elif step.startswith("@"):
            value = value[int(step[1:])] if int(step[1:]) < len(value) else MISSING
        else:
            key = "id" if parent == "endeavours" else "name"
            value = next((row for row in value if str(row.get(key)) == step), MISSING)
        parent = step
    return value


@pytest.mark.parametrize("lines", list(cases()))
def test_case(lines):
    table, latest = Table(), []
    for line in lines:
        mark, _, rest = line.partition(" ")
        if mark in ("#gm", "#players"):
            path, _, wanted = rest.partition(" = ")
            found = look_up(table.gm() if mark == "#gm" else table.players(), path)
            assert json.dumps(found) == json.dumps(wanted if wanted == MISSING else json.loads(wanted)), line
        elif mark == "#refused":
            command, _, reason = rest.partition(" => ")
            with pytest.raises(Refusal) as refused:
                table.run(command)
            assert reason in str(refused.value), line
        elif mark in ("#told", "#secret"):
            assert any(rest in entry.text and entry.secret == (mark == "#secret") for entry in latest), (line, latest)
        elif line.strip() and not line.startswith("#"):
            latest = table.run(line).entries
