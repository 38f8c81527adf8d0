"""Components and objectives that share a name."""

import pytest

from factorum_core.model.errors import Refusal
from tests.core.table import Table


@pytest.fixture
def fleet():
    ships = [f"asset {ship} kind=ship" for ship in ("Orsolo", "Avarice")]
    fitted = [f"component {ship} Barracks" for ship in ("Orsolo", "Avarice")]
    goals = [f"objective {name} Land themes=military" for name in ("Grace", "Zayth")]
    return Table(*ships, *fitted, "venture Grace", "venture Zayth", *goals, games=["rogue-trader"])


@pytest.mark.parametrize("verb", ["remove {}", "rename {} to=Other"])
@pytest.mark.parametrize(
    ("what", "choices"),
    [("component Barracks", "nth=1 (Orsolo) or nth=2 (Avarice)"), ("objective land", "nth=1 (Grace) or nth=2 (Zayth)")],
)
def test_an_ambiguous_name_is_refused_with_the_choices(fleet, verb, what, choices):
    with pytest.raises(Refusal) as refused:
        fleet.run(verb.format(what))
    assert str(refused.value).endswith(choices)
    fleet.run(f"{verb.format(what)} nth=1")
    fleet.run(verb.format(what))  # only one is left


def test_like_components_on_two_ships_are_told_apart(fleet):
    fleet.play("objective Grace Land state=done", "remove asset Avarice", "objective Zayth Land state=done")
    both, _, one = (entry["text"] for entry in fleet.players()["log"][-3:])
    assert "Barracks aboard Orsolo adds 100 and Barracks aboard Avarice adds 100" in both
    assert "Barracks adds 100" in one
