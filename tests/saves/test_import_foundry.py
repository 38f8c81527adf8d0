import copy
import json

import pytest

from factorum_core.engine.rulebook import new_state
from factorum_core.games.maledictum import influence
from factorum_core.games.maledictum.data import Party
from factorum_core.model.errors import Refusal
from factorum_saves import imports
from tests.saves.plain_sheets import Contact, characters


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
            "usePatron": True,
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
            },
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
        item("talent", "Lucky")
        | {"effects": [{"name": "Charmed", "changes": [{"key": "system.fate.max", "mode": 5, "value": "9"}]}]},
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
        before = campaign.read()
        reading = imports.read([write(actor)], before.state, log=before.log())
        reading.save(campaign)
        return campaign.read().state, reading

    return run


def test_totals_are_worked_out_from_their_parts(take):
    (who,) = characters(take(ACTOR)[0])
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
    (who,) = characters(take(ACTOR)[0])
    assert who.influence == {"Imperial Fleet": 3, "Void Guild": -1, "The Inquisition": 5}
    assert who.contacts == [Contact("Bosun Ko", "Imperial Fleet", 3)]


def test_a_gift_joins_the_faction_that_the_actor_has_renamed(take):
    actor = copy.deepcopy(ACTOR)
    actor["system"]["influence"]["factions"] = {"imperial-fleet": {"name": "The Navy", "sources": [{"value": 1}]}}
    assert characters(take(actor)[0])[0].influence == {"The Navy": 2}


def test_what_is_left_out_is_listed(take):
    left_out = "\n".join(take(ACTOR)[1].left_out)
    for words in ("Knots", "held at +5", "from its Patron", "'Charmed'"):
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
    (who,) = characters(take(ACTOR | {"type": "npc", "system": system})[0])
    assert (who.solars, who.fate, who.influence, len(who.skills)) == (7, 2, {}, 6)


def test_the_patrons_influence_is_only_among_the_secrets(take, cli):
    state, reading = take(PATRON)
    patron = Party.of(state).patron
    assert patron.name == "Lady Orsk"
    assert influence.figures(state, patron.influence) == {"Hidden Cabal": 5, "Imperial Fleet": 2}
    assert not state.characters
    assert "The Patron's Influence: Hidden Cabal +5, Imperial Fleet +2" in reading.secret
    public = str([reading.summary, reading.read, reading.left_out, cli("show", "saga", "--json").output])
    assert "Lady Orsk" in public
    assert not any(word in public for word in ("Cabal", "Fleet", "Hunted"))


def test_the_command_line_prints_it_only_for_the_gm(campaign, cli, write):
    assert "Cabal" not in cli("import", "saga", write(PATRON), "--dry-run").output
    assert "Hidden Cabal +5" in cli("import", "saga", write(PATRON), "--gm").output


def test_two_patrons_are_ambiguous(write):
    with pytest.raises(Refusal, match=r"other\.json: a campaign has one Patron"):
        imports.read([write(PATRON), write(PATRON | {"name": "Lord Vane"}, "other.json")], new_state())


def test_a_five_megabyte_actor(take):
    assert characters(take(ACTOR | {"notes": "x" * 5_000_000})[0])[0].fate == 4


def with_factions(factions, *items):
    return ACTOR | {"system": ACTOR["system"] | {"influence": {"factions": factions}}, "items": list(items)}


def test_a_gift_follows_its_key_though_another_faction_has_its_name(take):
    factions = {"imperial-fleet": {"name": "Void Guild"}, "x": {"name": "Imperial Fleet", "sources": [{"value": 2}]}}
    actor = with_factions(factions, item("faction", "Navy", character=gift(1)))
    assert characters(take(actor)[0])[0].influence == {"Void Guild": 1, "Imperial Fleet": 2}


@pytest.mark.parametrize(
    ("own", "expected"),
    [(2, {"Imperial Fleet": 2, "Imperial Fleet (imperial-fleet)": 1}), (0, {"Imperial Fleet": 1})],
)
def test_two_factions_of_one_name_are_not_added_together(take, own, expected):
    factions = {"x": {"name": "Imperial Fleet", "sources": [{"value": own}]}}
    actor = with_factions(factions, item("faction", "Navy", character=gift(1)))
    assert characters(take(actor)[0])[0].influence == expected


def test_contacts_kept_in_notes_are_listed_and_a_patrons_are_secret(take):
    actor = with_factions({"x": {"name": "Navy", "notes": "Bosun Ko +2"}})
    assert "written under Navy: Bosun Ko +2" in str(take(actor)[1].left_out)
    reading = take(actor | {"type": "patron"})[1]
    assert "Bosun Ko" in str(reading.secret) and "Bosun Ko" not in str([reading.read, reading.left_out])


def test_a_familiar_from_a_module(take):
    assert characters(take(ACTOR | {"type": "impmal-inquisition.familiar"})[0])[0].name == "Tamsin"


@pytest.mark.parametrize("solars", [12.5, "12.99"])
def test_a_fraction_of_money_is_rounded_down_with_a_note(take, solars):
    state, reading = take(ACTOR | {"system": ACTOR["system"] | {"solars": solars}})
    assert characters(state)[0].solars == 12
    assert f"from {solars} to 12" in str(reading.read)


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("Las\x02cutter", "Las-cutter"),
        ("Las\ufffecutter", "Las-cutter"),
        ("Las-\ncutter", "Las-cutter"),
        ("Auto\xadgun", "Autogun"),
        ("\u202eAuto\0gun\x1b[2J\u200b", "Autogun"),
        ("Long ri\ufb02e", "Long rifle"),
    ],
)
def test_a_pasted_name_is_cleaned_with_a_note(take, pasted, name):
    state, reading = take(ACTOR | {"name": pasted, "items": [item("weapon", pasted)]})
    assert (state.characters[0].name, state.characters[0].items[0].name) == (name, name)
    assert reading.read.count(f"  Cleaned stray characters from the name '{name}'") == 1


REFUSED = [
    (ACTOR | {"_stats": {"systemId": "wfrp4e"}}, "'wfrp4e'.*factorum template"),
    ({"name": "Ork", "type": "npc", "system": {"characteristics": {"ws": "73"}}}, "Rogue Trader.*factorum template"),
    (ACTOR | {"type": "talent"}, "its type is 'talent'"),
    (ACTOR | {"name": "Party"}, "not a name for a character"),
    (ACTOR | {"items": [item("weapon", "\x1b[2J")]}, r"items\[0\].name: name is empty"),
    (ACTOR | {"system": ACTOR["system"] | {"solars": "lots"}}, "system.solars should be a number"),
    (ACTOR | {"type": "impmal-voidships.ship"}, "its type is 'ship'.*factorum template"),
    ({"name": "Ork", "type": "npc", "system": {"characteristics": [73]}}, "characteristics.*factorum template"),
    ({"character": {"attribs": []}}, "one Foundry actor.*factorum template"),
    (ACTOR | {"items": [item("specialisation", "Bows", skill="ranged", advances=200)]}, r"Ranged \(Bows\): .*1,050"),
    (ACTOR | {"items": [item("specialisation", "Bows", skill="ranged", advances=100)]}, r"\(Bows\): .*100 advances"),
    (ACTOR | {"system": ACTOR["system"] | {"skills": {"ranged": {"modifier": 1e12}}}}, "Ranged: system.skills"),
    (ACTOR | {"system": ACTOR["system"] | {"skills": {"tech": {}}}}, "system.skills.tech rests on .*'int'"),
    (
        with_factions({str(n): {} for n in range(2_000)}, item("faction", "Navy", character=gift(1))),
        "at most 2,000 factions",
    ),
    ([ACTOR], "neither a Factorum backup nor one Foundry actor"),
    (json.dumps(ACTOR)[:200], "line 1, column .* not whole JSON"),
    ('{"a":' * 200_000, "nested too deeply"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_foreign_or_broken_file_is_refused_with_its_place(write, content, message):
    with pytest.raises(Refusal, match=f"^actor.json: .*{message}"):
        imports.read([write(content)], new_state())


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
            outcomes.add(bool(imports.read([write(json.dumps(actor))], new_state()).lines))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
