"""What is said of a command that changes nothing."""

import pytest

from tests.core.table import Table


@pytest.mark.parametrize(
    ("line", "suggested"),
    [("character zoe", False), ("talent Zoe Lucky", True), ("item Zoe Lamp", True), ("injury Zoe Burns", True)],
)
def test_another_is_suggested_only_where_it_is_taken(line, suggested):
    result = Table("character Zoe", line).run(line)
    assert not result.entries
    assert ("another=yes" in result.nothing_new()) is suggested
