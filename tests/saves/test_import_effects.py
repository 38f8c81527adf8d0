import json

import pytest

MELEE = "system.skills.melee.modifier"
NAVY = "system.influence.factions.imperial-fleet.modifier"
SYSTEM = {
    "characteristics": {"ws": {"starting": 30}, "wil": {"starting": 40}},
    "skills": {"melee": {"advances": 1}, "presence": {}},
    "fate": {"max": 3},
    "influence": {"factions": {"imperial-fleet": {"name": "Navy", "sources": [{"value": 1}], "modifier": 4}}},
    "hands": {"left": {"id": "held"}, "right": {"id": ""}},
}
BLADES = {"type": "specialisation", "name": "Blades", "system": {"skill": "melee", "advances": 1}}


def effect(key=MELEE, value="10", transfer=None, **change):
    changes = [{"key": key, "value": value, **change}]
    return {"_id": "e", "name": "Fury", "changes": changes, "system": {"transferData": transfer}}


def item(sort, *effects, key="i", **system):
    return {"_id": key, "type": sort, "name": "Thing", "system": system, "effects": effects}


def script(trigger, text):
    return {"name": "Fury", "system": {"scriptData": [{"trigger": trigger, "script": text}]}}


@pytest.fixture
def preview(campaign, cli, tmp_path):
    def run(*items, options=(), **actor):
        whole = {"name": "Tamsin", "type": "character", "system": SYSTEM, "items": [BLADES, *items], **actor}
        (path := tmp_path / "actor.json").write_text(json.dumps(whole))
        return " ".join(cli("import", "saga", path, "--dry-run", *options).stdout.split())

    return run


@pytest.mark.parametrize(
    ("applied", "expected"),
    [
        (effect(mode=2), "Melee 45, Presence 40, Melee (Blades) 50"),
        (effect(value=-5), "Melee 30,"),
        (effect("system.skills.melee.advances", "+2"), "Melee 45, Presence 40, Melee (Blades) 50 Advances: Melee 1,"),
        (effect("system.characteristics.wil.starting"), "Melee 35, Presence 50"),
        (effect("system.characteristics.ws.advances", "3"), "Melee 38,"),
        (effect("system.fate.max", "1"), "Fate: 4"),
        (effect(NAVY, "-3"), "Navy −2"),
        (effect("system.influence.factions.void-guild.modifier", "2"), "Navy +1, Void Guild +2"),
        ({"system": {"changes": [{"key": MELEE, "type": "add", "value": 10, "phase": "initial"}]}}, "Melee 45,"),
    ],
)
def test_a_plain_addition_is_applied(preview, applied, expected):
    for shown in (preview(item("talent", applied)), preview(effects=[applied])):
        assert expected in shown and "effect" not in shown


WORN = effect(transfer={"equipTransfer": True})
OPTIONS = {"list": [{"id": "e"}]}
SLOT = {"list": [{"id": "i"}]}
COUNTS = {
    "worn": [item("protection", WORN, equipped={"value": True})],
    "always equipped": [item("augmetic", WORN, equipped={"value": False, "force": True})],
    "in a hand": [item("weapon", WORN, key="held", equipped={"value": False})],
    "slotted": [item("equipment", WORN), item("augmetic", key="arm", equipped={"value": True}, slots=SLOT)],
    "cannot be put away": [item("trait", WORN)],
    "chosen": [item("talent", effect(), effectOptions=OPTIONS, effectChoices={"e": 2})],
}
DOES_NOT_COUNT = {
    "disabled": [item("talent", effect() | {"disabled": True}, effect(mode=5) | {"disabled": True})],
    "for a target": [item("weapon", effect(transfer={"type": "target"}))],
    "for a target, in an old export": [
        item("weapon", effect() | {"flags": {"impmal": {"applicationData": {"type": "target"}}}})
    ],
    "for an item": [item("ammo", effect(transfer={"documentType": "Item"}))],
    "stowed": [item("protection", WORN, equipped={"value": False})],
    "in no hand": [item("weapon", WORN, equipped={"value": True})],
    "slotted into what is stowed": [item("equipment", WORN), item("augmetic", key="arm", slots=SLOT)],
    "not chosen": [item("talent", effect(), effectOptions=OPTIONS)],
    "no total": [item("talent", effect("system.fate.value", mode=5), effect("system.characteristics.ws.bonus"))],
    "a script for a roll": [item("talent", script("dialog", "args.fields.modifier += 10"))],
    "a script that only reads": [item("talent", script("prepareData", "x = this.actor.system.skills.melee.total"))],
}


@pytest.mark.parametrize("case", COUNTS | DOES_NOT_COUNT)
def test_only_an_effect_that_counts_is_applied_and_no_other_is_mentioned(preview, case):
    shown = preview(*(COUNTS | DOES_NOT_COUNT)[case])
    assert ("Melee 45," if case in COUNTS else "Melee 35,") in shown and "effect" not in shown


@pytest.mark.parametrize(
    ("other", "total"),
    [
        (effect(mode=5), "Melee 35"),
        (effect(type="multiply"), "Melee 35"),
        (effect(value="@characteristics.str.bonus"), "Melee 35"),
        (effect("system.characteristics.wil.total"), "Willpower 40 and Presence 40"),
        (effect("system.fate.max", mode=1), "Fate 3"),
        (effect(NAVY, mode=4), "Influence with Navy +1"),
        (effect("system.influence.factions.*.modifier"), "Influence with a faction not yet chosen"),
        (script("prePrepareDerivedData", "this.actor.system.skills['melee'].modifier += 5"), "Melee 35"),
    ],
)
def test_any_other_change_is_named_with_its_total(preview, other, total):
    assert f"'Fury', which only Foundry can work out; without it: {total}" in preview(item("talent", other))


def test_a_patrons_effects_are_applied_in_secret(preview):
    liability = item("boonLiability", effect(NAVY, "-2"), effect(NAVY, mode=5))
    shown = preview(liability, type="patron", options=["--gm"])
    assert "The Patron's Influence: Navy −1" in shown and "'Fury'" in shown
    veiled = preview(liability, type="patron")
    assert "Tamsin" in veiled and "Fury" not in veiled and "Navy" not in veiled
