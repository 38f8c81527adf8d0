import copy
import json

import pytest

from factorum_core.model.errors import Refusal
from factorum_core.model.state import Contact, State
from factorum_saves import imports


def item(sort, name, **system):
    return {"type": sort, "name": name, "system": system}


def gift(value, name="Imperial Fleet"):
    return {"influence": {"factions": {"imperial-fleet": {"name": name, "value": value}}}}


ACTOR = {
    "name": "Tamsin",
    "type": "character",
    "_stats": {"systemId": "impmal"},
    "system": {
        "characteristics": {
            "bs": {"starting": 35, "advances": 4, "modifier": -2},
            "ag": {"starting": 28, "advances": 0, "modifier": 0},
            "wil": {"starting": 44, "advances": 1, "modifier": 0},
            "fel": {"starting": 33, "advances": None, "modifier": None},
        },
        "skills": {
            "ranged": {"characteristic": "bs", "advances": 2, "modifier": 3},
            "rapport": {"characteristic": "fel", "advances": None, "modifier": None},
            "presence": {"characteristic": "ag", "advances": 1, "modifier": 0},
            "piloting": {"characteristic": "wil", "advances": 0, "modifier": 0},
            "psychic": {"characteristic": "wil", "advances": 0, "modifier": 0},
        },
        "solars": 120,
        "fate": {"max": 4, "value": 1},
        "influence": {
            "factions": {
                "imperial-fleet": {
                    "name": "Imperial Fleet",
                    "sources": [
                        {"value": 2, "reason": "A rescue"},
                        {"value": 3, "reason": "Bosun Ko", "contact": True},
                    ],
                    "items": [{"value": 1}],
                    "modifier": 4,
                    "total": 9,
                },
                "adeptus-mechanicus": {"name": "Void Guild", "value": -1},
                "the-inquisition": {"sources": [{"value": "4"}, {"value": 4}]},
                "infractionists": {"name": "Infractionists", "patron": True, "sources": [{"value": 3}]},
            }
        },
    },
    "items": [
        item("specialisation", "Pistols", skill="ranged", advances=1),
        item("specialisation", "Knots", skill="", advances=1),
        item("faction", "Imperial Fleet", character=gift(1), patron=gift(2)),
        item("weapon", "Autopistol"),
        item("weapon", "Autopistol"),
        item("injury", "Sprain"),
        item("critical", "Lost ear"),
        item("augmetic", "Bionic eye"),
        item("talent", "Lucky") | {"effects": [{"name": "Charmed", "changes": [{"key": "system.fate.max"}]}]},
    ],
}
PATRON = {
    "name": "Lady Orsk",
    "type": "patron",
    "system": {"influence": {"factions": {"x": {"name": "Hidden Cabal", "sources": [{"value": 7}]}}}},
    "items": [item("duty", "Admiral", character=gift(1), patron=gift(2)), item("boonLiability", "Hunted")],
}


@pytest.fixture
def write(tmp_path):
    def run(content, name="actor.json"):
        (path := tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    return run


@pytest.fixture
def take(campaign, write):
    def run(actor):
        reading = imports.read([write(actor)], campaign.read().state)
        campaign.batch(reading.lines, reading.summary)
        return campaign.read().state, reading

    return run


def test_totals_are_worked_out_from_their_parts(take):
    (who,) = take(ACTOR)[0].characters
    assert (who.name, who.solars, who.fate) == ("Tamsin", 120, 4)
    assert {skill.name: (skill.total, skill.advances) for skill in who.skills} == {
        "Ranged": (50, 2),
        "Ranged (Pistols)": (55, 1),
        "Rapport": (33, 0),
        "Presence": (50, 1),
        "Piloting": (28, 0),
        "Psychic Mastery": (45, 0),
    }
    assert [each.name for each in who.items] == ["Autopistol", "Autopistol"]
    assert (who.injuries, who.augmetics) == (["Sprain", "Lost ear"], ["Bionic eye"])


def test_influence_ignores_caches_contacts_and_what_is_borrowed_from_the_patron(take):
    (who,) = take(ACTOR)[0].characters
    assert who.influence == {"Imperial Fleet": 3, "Void Guild": -1, "The Inquisition": 5}
    assert who.contacts == [Contact("Bosun Ko", "Imperial Fleet", 3)]


def test_a_gift_joins_the_faction_that_the_actor_has_renamed(take):
    actor = copy.deepcopy(ACTOR)
    actor["system"]["influence"]["factions"] = {"imperial-fleet": {"name": "The Navy", "sources": [{"value": 1}]}}
    assert take(actor)[0].characters[0].influence == {"The Navy": 2}


def test_what_is_left_out_is_listed(take):
    left_out = "\n".join(take(ACTOR)[1].left_out)
    for words in ("Knots", "held at +5", "from its Patron", "1 'talent'", "'Charmed'", "effect scripts"):
        assert words in left_out


def test_importing_again_adds_nothing_and_keeps_what_was_gained_in_play(take, campaign):
    take(ACTOR)
    gains = ["item Tamsin Auspex", "item Tamsin Autopistol nth=2 flaws=Ugly", "skill Tamsin Command total=40"]
    campaign.script([*gains, "character Tamsin tech_priest=yes", 'rename character Tamsin to="Tamsin Roe"'])
    before = campaign.read().state
    assert take(ACTOR)[0] == before


def test_an_npc_says_nothing_of_money_fate_or_influence(take, campaign):
    campaign.run("character Tamsin solars=7 fate=2")
    system = {key: ACTOR["system"][key] for key in ("characteristics", "skills")}
    (who,) = take(ACTOR | {"type": "npc", "system": system})[0].characters
    assert (who.solars, who.fate, who.influence, len(who.skills)) == (7, 2, {}, 6)


def test_the_patrons_influence_is_only_among_the_secrets(take, cli):
    state, reading = take(PATRON)
    assert (state.patron.name, state.patron.influence) == ("Lady Orsk", {"Hidden Cabal": 5, "Imperial Fleet": 2})
    assert not state.characters
    assert "The Patron's Influence with Hidden Cabal: +5" in reading.secret
    public = str([reading.summary, reading.read, reading.left_out, cli("show", "saga", "--json").output])
    assert "Lady Orsk" in public
    assert not any(word in public for word in ("Cabal", "Fleet", "Liability"))


def test_the_command_line_prints_it_only_for_the_gm(campaign, cli, write):
    assert "Cabal" not in cli("import", "saga", write(PATRON)).output
    assert "Hidden Cabal: +5" in cli("import", "saga", write(PATRON), "--gm").output


def test_two_patrons_are_ambiguous(write):
    with pytest.raises(Refusal, match=r"other\.json: a campaign has one Patron"):
        imports.read([write(PATRON), write(PATRON | {"name": "Lord Vane"}, "other.json")], State())


def test_a_five_megabyte_actor(take):
    assert take(ACTOR | {"notes": "x" * 5_000_000})[0].characters[0].fate == 4


REFUSED = [
    (ACTOR | {"_stats": {"systemId": "wfrp4e"}}, "'wfrp4e'.*factorum template"),
    ({"name": "Ork", "type": "npc", "system": {"characteristics": {"ws": "73"}}}, "Rogue Trader.*factorum template"),
    (ACTOR | {"type": "weapon"}, "its type is 'weapon'"),
    (ACTOR | {"name": "Party"}, "not a name for a character"),
    (ACTOR | {"items": [item("weapon", "\x1b[2J")]}, r"items\[0\].name: .*control character"),
    (ACTOR | {"system": ACTOR["system"] | {"solars": 1.5}}, "system.solars should be a whole number"),
    (ACTOR | {"system": ACTOR["system"] | {"skills": {"tech": {}}}}, "system.skills.tech rests on .*'int'"),
    ([ACTOR], "neither a Factorum backup nor one Foundry actor"),
    (json.dumps(ACTOR)[:200], "line 1, column .* not whole JSON"),
    ('{"a":' * 200_000, "nested too deeply"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_foreign_or_broken_file_is_refused_with_its_place(write, content, message):
    with pytest.raises(Refusal, match=f"^actor.json: .*{message}"):
        imports.read([write(content)], State())


def mutations(value):
    """The value with each of its parts in turn replaced by one of another type."""
    yield from (None, "x", [1], {"a": 1}, float("nan"))
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for part in mutations(value[key]):
            changed = copy.copy(value)
            changed[key] = part
            yield changed


def test_no_value_of_the_wrong_type_crashes(write):
    outcomes = set()
    for actor in mutations(ACTOR):
        try:
            outcomes.add(bool(imports.read([write(json.dumps(actor))], State()).lines))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
