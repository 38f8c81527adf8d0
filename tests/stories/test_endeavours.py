"""Every endeavour, from the key that declares it to its outcome on the sheet."""

import json
import shlex

WEEK = "t ✓ ␣ ✓"
CONTACTS = [f"contact Vex {name} faction=Administratum influence=2" for name in ("Hale", "Ives", "Juno")]


def test_income_with_a_helper_and_a_modifier(gm):
    screen = gm().keys("a [endeavour: Income] [⇥ helpers: Mira] [skill]")
    assert screen.shows("with Advantage")
    screen.keys("✓ ␣ [d100] 8 ⇥ [more: modifier] [modifier: +10] [d100] 2")
    assert screen.shows("28 (swapped from 82) against 60")
    screen.keys(f"✓ {WEEK}")
    assert (screen["characters/Vex/solars"], screen["characters/Mira/slots"]) == (1600, 1)


def test_income_in_a_skill_that_is_created_on_the_spot(gm):
    screen = gm().keys(f"a [endeavour: Income] [skill: Commerce] [total: 38] ✓ ␣ [d100: 12] ✓ {WEEK}")
    assert screen["characters/Vex/skills/Commerce"] == {"name": "Commerce", "total": 38, "advances": 1}
    assert screen["characters/Vex/solars"] == 1200


def test_training_and_worship(gm):
    screen = gm().keys("a [endeavour: Training Rites] ✓ a [endeavour: Devout Worship] ✓ ␣ [d100: 50] ✓ ␣ [d100: 40] ✓")
    screen.keys(f"{WEEK}")
    assert [boon["kind"] for boon in screen["characters/Vex/boons"]] == ["advantage", "fate"]
    assert screen["characters/Vex/fate"] == 4


def test_a_missing_specialisation_can_be_entered_as_the_plain_skill(gm):
    screen = gm().keys("j a [endeavour: Devout Worship] ✓ ␣")
    assert screen.shows("Mira has no Lore (Theology) on record")
    screen.keys("[Lore (Theology)] 33 ↓ ⏎ [d100: 20] ✓")
    assert (screen["characters/Mira/skills/Lore/total"], screen["endeavours/1/tests/@0/target"]) == (33, 33)
    assert screen.keys("u")["characters/Mira/skills/Lore"] == "missing"


def test_drilling_creates_the_weapon_and_scouting_needs_nothing(gm):
    screen = gm().keys("a [endeavour: Exhaustive Drilling] [weapon: Lasgun] ✓ a [endeavour: Scout] [area: Sumps] ✓")
    screen.keys(f"{WEEK}")
    assert screen["characters/Vex/items/#"] == 1
    assert [boon["subject"] for boon in screen["characters/Vex/boons"]] == ["Lasgun", "Sumps"]


def test_garner_with_a_new_faction(gm):
    screen = gm().keys(f"a [endeavour: Garner Reputation] [faction: Ecclesiarchy] ✓ ␣ [d100: 45] ✓ {WEEK}")
    assert screen["characters/Vex/influence"] == {"Ecclesiarchy": 1}


def test_seeking_an_expert_and_commissioning_from_them(gm):
    assert gm().keys("a com").shows("Commission Orl · no roll")
    screen = gm("character Orl tech_priest=no").keys("a com")
    assert screen.shows("needs a known tech-priest")
    screen.keys("⎋ a [endeavour: Seek an Expert] [name: Magos Tull] [kind: tech-priest] [secrecy: restricted] ✓")
    screen.keys(f"␣ [d100: 35] ✓ {WEEK}")
    assert screen["experts/Magos Tull/kind"] == "tech-priest"
    screen.keys("a [endeavour: Commission] [item: Auspex] [availability: scarce] [qualities: Durable] [price: 150]")
    screen.keys("[cost]")
    assert screen.shows("×2 per quality (house default)")
    screen.keys(f"✓ {WEEK}")
    assert (screen["characters/Vex/items/Auspex/qualities"], screen["characters/Vex/solars"]) == (["Durable"], 700)


def test_consolidating(gm):
    screen = gm(*CONTACTS).keys(f"a [endeavour: Consolidate] ✓ ␣ [d100: 45] ✓ {WEEK}")
    assert (screen["characters/Vex/influence/Administratum"], screen["characters/Vex/contacts/Juno/influence"]) == (
        1,
        1,
    )


def test_a_fumbled_consolidation_asks_who_is_offended(gm):
    screen = gm(*CONTACTS).keys("a [endeavour: Consolidate] ✓ ␣ [d100: 77] ✓ t ✓ ␣ [contact: Ives] ✓")
    assert [contact["influence"] for contact in screen["characters/Vex/contacts"]] == [2, 1, 2]


def test_crafting_over_two_downtimes_ends_in_a_final_test(gm):
    screen = gm().keys("jj a [endeavour: Crafting] [item: Auspex] [price: 1001] [availability: scarce] [needed: 5] ✓")
    screen.keys(f"␣ [d100: 12] ✓ {WEEK}")
    assert (screen["projects/Auspex/progress"], screen["characters/Orl/solars"]) == (3, 749)
    screen.keys("m ✓ m ✓ a")
    assert screen.shows("Same as last downtime")
    screen.keys("✓ ␣")
    assert screen.shows("29% to finish this time")
    assert screen.keys("[d100: 25] ✓ t ✓ ␣ [d100] 51").shows("The final test: Tech (Engineering) 50")
    assert screen.keys("[flaw]").shows("51 against 50, a failure")
    screen.keys("[flaw: Bulky] ✓")
    assert (screen["characters/Orl/items/Auspex/flaws"], screen["projects"]) == (["Bulky"], [])


def test_the_medicae_stops_rolling_when_the_work_is_done(gm):
    screen = gm("injury Vex Burns", "expert Ansa kind=medicae total=50")
    screen.keys(f"a [endeavour: Medicae] [cost: 200] ✓ ␣ [d100: 51] [d100, test 2: 50] ✓ {WEEK}")
    assert (screen["characters/Vex/injuries"], screen["characters/Vex/solars"]) == ([], 800)


def test_banking_and_withdrawing(gm):
    screen = gm().keys("a [endeavour: Banking] [amount: 999] [risk] 10")
    assert screen.shows("90% to return 1,098 solars")
    screen.keys("✓ m ✓ m [next: End it] ✓")
    assert screen.shows("1 investment waits")
    screen.keys(f"␣ [d100: 11] ✓ a [endeavour: Withdraw Funds] ✓ {WEEK}")
    assert (screen["characters/Vex/solars"], screen["characters/Vex/invested"]) == (1099, 0)


def test_slander_is_discovered_behind_the_veil_only(gm):
    screen = gm().keys("a [endeavour: Slander the Patron] [faction]")
    assert screen.shows("10% risk of discovery")
    screen.keys("✓ ␣ [⇥ d10: 1] [d100 for Vex: 01] [d100 for Mira: 01] [d100 for Orl: 01] [d100 for Dane: 01] ✓")
    screen.keys(f"{WEEK}")
    assert (screen["patron/influence/Administratum"], screen["patron/betrayal_discovered"]) == (-1, True)
    assert "betrayal" not in screen.text.lower() and screen.shows("Written behind the veil")
    assert screen.keys("v").shows("KNOWS OF THE BETRAYAL")


def test_one_whisperer_rerolls_alone(gm):
    screen = gm("declare whispers faction=Administratum", "roll 1 d100=12,88,04,50")
    screen.keys("r [whose test: Mira] [d100 for Mira: 08] ✓")
    assert [test["roll"] for test in screen["endeavours/1/tests"]] == [12, 8, 4, 50]


def test_combat_training_and_bolstering_with_a_waiver(gm):
    screen = gm().keys("a [endeavour: Combat Training] ✓")
    screen.keys("a [endeavour: Bolster Defences] [Enter declares] ⏎ [Enter overrules]")
    assert screen.shows("This needs a base")
    screen.keys(f"✓ {WEEK}")
    assert (screen["boons/@0/kind"], screen["base"]) == ("superiority", {"name": "Base", "defences": 1})


def test_a_free_form_endeavour_kept_as_a_template(gm):
    screen = gm().keys("a [endeavour: Free-form] [⇥ keep: yes] [name: Rat racing] [skill: Rapport]")
    screen.keys("[difficulty: easy] ✓ ␣ [d100: 80] ✓ t ✓ ␣ [⇥ solars: +40] [words: The rat wins] ✓")
    assert screen["characters/Vex/solars"] == 1040
    assert "The rat wins" in screen["log"][-1]["text"]
    screen.keys("j a [endeavour: Rat racing] ✓")
    assert (screen["endeavours/2/who"], screen["endeavours/2/name"]) == (["Mira"], "Rat racing")


def test_homebrew_has_the_prompt_and_odds_of_any_other(gm):
    recipe = {
        "key": "dice",
        "title": "Dicing",
        "fields": {"stake": "number"},
        "cost": "{stake}",
        "test": {"skill": "Rapport", "difficulty": "routine"},
        "success": [{"effect": "money", "amount": "{stake}", "per_sl": True}],
    }
    screen = gm(shlex.join(["homebrew", json.dumps(recipe)])).keys("a [endeavour: Dicing] [stake] «100»")
    assert screen.shows("65% to succeed")
    assert screen.keys(f"✓ ␣ [d100: 31] ✓ {WEEK}")["characters/Vex/solars"] == 1200


def test_roll_all_the_rest_is_one_step(gm):
    screen = gm("declare income who=Vex skill=Stealth", "declare income who=Mira skill=Rapport").keys("R ✓")
    assert [e["stage"] for e in screen["endeavours"]] == ["underway", "underway"]
    assert [e["stage"] for e in screen.keys("u")["endeavours"]] == ["declared", "declared"]
    assert [e["stage"] for e in screen.keys("␣ [⇥ roll all the rest] ✓")["endeavours"]] == ["underway", "underway"]


def test_cancelling_gives_the_slot_back(gm):
    screen = gm("declare bank who=Vex amount=200 risk=5").keys("2 d ✓")
    assert (screen["characters/Vex/solars"], screen["characters/Vex/slots"]) == (1000, 2)


def test_a_usual_fee_offers_to_enter_the_medicae_that_it_buys(gm):
    screen = gm("injury Vex Burns", "give Vex solars=200")
    screen.keys("a [endeavour: Medicae] [care: excellent] ✓ ␣ [d100: 65] ✓")
    assert (screen["endeavours/1/tests/@0/target"], screen["characters/Vex/solars"]) == (70, 0)


def test_a_slip_of_one_letter_does_not_found_a_second_faction(gm):
    screen = gm().keys("a [endeavour: Campaign of Whispers] [faction] «Adminstratum»")
    assert screen.shows("did you mean this?")
    assert screen.keys("✓")["factions"] == ["Administratum"]
    assert screen.keys("a [endeavour: Campaign of Whispers] [faction] «Administrata» ↑ ✓")["factions"] == [
        "Administratum",
        "Administrata",
    ]


def test_a_stake_that_cannot_be_paid_is_refused_where_it_is_typed(gm):
    screen = gm().keys("a [endeavour: Banking] [amount: 2000]")
    assert screen.shows("amount > 2000") and screen.shows("cannot pay 2,000")
