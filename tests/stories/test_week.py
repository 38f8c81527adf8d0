"""A week from both sides: the GM's dashboard, and seats in terminals."""

import pytest

from factorum_core.common.proposals import stand_in
from factorum_core.model.errors import ChangedMeanwhile
from factorum_saves import imports
from factorum_saves.links import Links
from factorum_saves.store import week
from tests.stories.budgets import BUDGETS
from tests.stories.conftest import PROGRAM_DIE, dice
from tests.week import FIVE, Phone, party_of

LAST_DOWNTIME = (
    "declare scout who=Pell area=Docks",
    "declare bank who=Pell amount=100 risk=5",
    *("advance", "resolve", "mission start", "mission end", "resolve 2"),
)


@pytest.fixture
def table(campaign):
    campaign.roller = lambda sides: min(PROGRAM_DIE, sides)
    campaign.script(["rule slots=3", *party_of(FIVE), "faction Administratum", *LAST_DOWNTIME])
    campaign.run("project Auspex progress=4 needed=5 availability=common")
    return campaign


def log(screen):
    return " ".join(entry["text"] for entry in screen["log"])


@pytest.mark.parametrize(
    ("budget", "faction", "final"), [("ruled week", "Ecclesiarchy", 98), ("quiet week", "Administratum", 40)]
)
def test_a_week_of_five_within_its_budget(table, gm, budget, faction, final):
    monday, sunday = BUDGETS[budget].keys.split("␣")
    link = Links(table.folder).link(Phone(table, "Vex").character, "https://example.org")
    screen = gm().keys(monday)
    message = screen.app.clipboard
    assert "Deadline: Sunday." in message and screen.shows("Deadline: Sunday.")
    assert link.split("/")[-2] not in message and "http" not in message

    vex, mira, orl, dane = (Phone(table, name) for name in FIVE[:4])
    vex.propose("declare combat", "declare income who=Vex skill=Stealth").done().throw(23)
    mira.propose(f"declare garner who=Mira faction={faction}").done()
    orl.propose("declare craft who=Orl item=Auspex").done().throw(30).throw(final)
    dane.propose("learn Dane skill=Rapport").done()

    screen.follow().keys(f"␣{sunday}")
    assert screen.shows("The recap is ready") and not table.read().state.week.is_open
    assert (screen["day"], screen["endeavours"], screen["characters/Vex/solars"]) == (14, [], 1200)
    assert screen["characters/Orl/items/Auspex/flaws"] == (["Bulky"] if final == 98 else [])
    assert f"Influence with {faction}" in log(screen) and "learns to fight as one" in log(screen)
    assert screen["characters/Pell/boons/#"] == 1 and screen["characters/Pell/solars"] == 900
    assert "Stealth" in screen.keys("⏎").app.clipboard


def test_a_player_chooses_and_sees_their_die_in_one_visit(table, seat):
    table.run("week open")
    Phone(table, "Mira").propose("declare combat")
    vex = seat(table, "Vex").keys("a [choose: Income] ✓ a [choose: I'm done] [Combat Training: Agree] ✓")
    assert vex.keys("a [d100: 23] ✓").shows("23 against 45") and dice(table) == [23]
    assert Phone(table, "Mira").waiting == {"Combat Training": "waits for Orl, Dane and Pell to agree"}


def test_a_player_throws_a_final_test_and_chooses_its_quality_at_a_seat(table, seat, gm):
    table.run("week open")
    Phone(table, "Orl").propose("declare craft who=Orl item=Auspex").done()
    seat(table, "Orl").keys("a [d100: 30] ✓ a [d100: 11] ✓ a [quality: Lightweight] ✓")
    assert gm().keys("␣ ✓ ✓")["characters/Orl/items/Auspex/qualities"] == ["Lightweight"]


def test_the_one_screen_and_its_reminder(table, gm):
    table.run("week open deadline=Friday")
    Phone(table, "Mira").done()
    Phone(table, "Vex").propose("declare combat", "declare garner who=Vex faction=Ecclesiarchy").done()
    screen = gm().keys(": ⏎ [command: week]")
    assert screen.shows("Done: Vex (1 slot left) and Mira (3 slots left).") and screen.shows(
        "1 proposal waits · 2 of 5 done"
    )
    assert screen.shows("Still to answer: Orl (3 slots left),")
    assert screen.shows("Vex: Garner Ecclesiarchy · Ecclesiarchy is not entered yet")
    reminder = screen.keys("⏎ [answer: Accept] [answer: Copy a reminder]").app.clipboard
    assert reminder == (
        "Still to answer: Orl, Dane and Pell. Still to agree or decline: Mira. Still to roll: Vex. Deadline: Friday."
    )


def test_a_proposal_that_the_gm_has_made_sound_is_not_left_to_its_player(table, gm):
    table.run("week open")
    Phone(table, "Vex").propose("declare garner who=Vex faction=Ecclesiarchy").done()
    table.run("faction Ecclesiarchy")
    screen = gm().keys("␣")
    assert screen.shows("can go ahead now") and screen.keys("⏎ ⏎")["endeavours/#"] == 1


def test_the_gm_can_change_each_term_that_they_are_asked_to_check(table, gm):
    table.run("week open")
    Phone(table, "Vex").propose("buy Vex Boltgun price=100").done()
    screen = gm().keys("␣")
    assert screen.shows("check its price and availability")
    screen.keys("⏎ [answer: Change availability] [availability: rare] [answer: Change haggle] «2» ⏎")
    assert screen.shows("costs 90 solars · rare")


def test_a_mission_ends_the_week_after_a_warning_and_leaves_its_proposals_waiting(table, gm):
    table.run("week open")
    vex = Phone(table, "Vex").propose("learn Vex skill=Stealth")
    screen = gm().keys("m")
    assert screen.shows("The week is still open")
    screen.keys("✓")
    assert vex.view.week is None and vex.waiting == {"Advance Stealth": "waits for the GM"}


def test_closing_lists_what_is_left_and_the_gm_answers_for_the_silent(table, gm):
    table.run("week open")
    Phone(table, "Vex").propose("declare combat", "declare worship who=Vex", "learn Vex talent=Lucky").done()
    Phone(table, "Mira").propose("buy Mira Rations price=5", "declare scout who=Mira area=Spire")
    screen = gm().keys("H [answer: Close the week]")
    assert screen.shows("Left waiting — Vex: Learn Lucky · Mira: Buy Rations")
    assert screen.shows("The program rolls — Vex: Devout Worship") and screen.shows("Their usual — Pell: Scout Docks")
    assert screen.shows("Mira, Orl, Dane and Pell: Combat Training")
    screen.keys("⇥ ⏎ [Mira: Stays out] ✓ ⎋")
    assert [e["name"] for e in screen["endeavours"]] == ["Devout Worship", "Scout Spire", "Scout Docks"]
    assert screen["day"] == 7 and len(Phone(table, "Vex").waiting) == 2


def test_the_silent_are_not_joined_to_what_costs_them_money(table, gm):
    recipe = '{"key": "feast", "title": "Feast", "scope": "group", "cost": 50}'
    table.script([f"homebrew '{recipe}'", "week open"])
    Phone(table, "Vex").propose("declare feast").done()
    screen = gm().keys("H [answer: Close the week]")
    assert screen.shows("Left waiting — Vex: Feast") and screen.keys("✓ ⎋")["characters/Mira/solars"] == 1000


def test_a_die_thrown_as_the_gm_closes_is_not_rolled_again(table):
    table.run("week open")
    phones = [Phone(table, name) for name in FIVE]
    phones[0].propose("declare whispers faction=Administratum")
    for phone in phones[1:]:
        phone.agree()
    seen = table.read().version
    phones[0].throw(23)
    with pytest.raises(ChangedMeanwhile):
        week.close(table, [], ["roll 3", "week close"], seen=seen, handed=[])


def test_undo_says_whose_step_it_is_and_the_gm_then_sees_their_die(table, gm):
    table.run("week open")
    Phone(table, "Vex").propose("declare income who=Vex skill=Stealth").done().throw(98)
    screen = gm().keys("u")
    assert screen.shows("is Vex's: Income") and screen.shows("Vex's proposals then wait for you")
    assert screen.keys("[undo it: yes] u [undo it: yes] ␣").shows("Vex has thrown 98")
    assert screen.keys("⏎").shows("Already thrown: 98")
    screen.keys("[answer: Accept] ⎋ ␣ ✓")
    assert dice(table) == [98]


def test_what_was_already_due_is_settled_before_the_recap(table, gm):
    table.script(["declare bank who=Vex amount=100 risk=5", "advance", "mission start", "mission end"])
    table.run("week open")
    screen = gm().keys("H [answer: Close the week] ⏎ ⏎")
    assert screen.shows("Settle · Invest 100 at 5%")
    assert screen.keys("[d100: 50] ✓").shows("The recap is ready") and screen["endeavours"] == []


def test_a_rogue_trader_week(campaign, dashboard):
    campaign.roller = lambda sides: min(PROGRAM_DIE, sides)
    campaign.script(["campaign games=rogue-trader", "dynasty profit=40", *party_of(FIVE[:3], "")])
    campaign.script(["declare background who=Orl name=Survey days=10", "roll 1 d100=10 outcome=1 time=50"])
    screen = dashboard(campaign).keys("H ✓")
    vex, mira, orl = (Phone(campaign, name) for name in FIVE[:3])
    key = vex.propose("declare background who=Vex name=Trade").done().key("Trade")
    mira.propose(f"assist {stand_in(key)} Mira skill=Rapport").done()
    orl.propose("acquire Cutlass who=Orl kind=item").done()

    screen.follow().keys("␣ [answer: Vex] [answer: Accept] [standard time: 3 months] ✓")
    screen.keys("[answer: Orl] [answer: Change commerce] «2» ⏎ [answer: Accept] ⎋")
    mira.throw(20), vex.throw(50), orl.throw(72)
    assert campaign.read().state.endeavours[1].tests[0].target == 55 and screen["characters/Orl/items/#"] == 1

    screen.follow().keys("␣ ✓ [how long: A month]")
    assert screen.shows("the report on Survey falls due") and screen["day"] == 0
    screen.keys("[then: Reveal it unread] [how long: The other]")
    assert screen["day"] == 30 and screen.shows("The recap is ready")


@pytest.mark.parametrize("leaving", ["remove character Mira", "character Mira status=absent"])
def test_a_week_goes_on_without_one_who_leaves_it(table, gm, leaving):
    table.run("week open")
    Phone(table, "Mira").propose("declare scout who=Mira area=Spire")
    Phone(table, "Vex").propose("declare combat").done()
    for name in ("Orl", "Dane", "Pell"):
        Phone(table, name).done()
    table.run(leaving)
    screen = gm().keys("␣")
    assert screen.shows("4 of 4 done") and screen.shows("can go ahead now")
    screen.keys("[answer: Close the week] ✓ ✓")
    assert "learns to fight as one" in log(screen) and "Spire" not in log(screen)


def test_an_import_in_the_week_counts_when_a_player_is_done(table, gm, tmp_path):
    def take(rows):
        (path := tmp_path / "party.csv").write_text(f"Name,Solars\n{rows}\n")
        imports.read([path], table.read().state).save(table)

    take("Vex,1000")
    table.run("week open")
    vex = Phone(table, "Vex").propose("learn Vex skill=Stealth", "declare bank who=Vex amount=900 risk=5")
    take("Vex,10\nNew,50")
    assert list(vex.done().waiting) == ["Invest 900 at 5%"]
    assert gm().keys("␣").shows("New (3 slots left)")


def test_two_gms_cannot_both_close_the_week(table, gm):
    table.run("week open")
    Phone(table, "Vex").propose("declare income who=Vex skill=Stealth")
    ann, bo = (gm().keys("H [answer: Close the week]") for _ in range(2))
    ann.keys("⏎")
    version = table.read().version
    bo.keys("⏎ ⏎")
    assert table.read().version == version and dice(table) == [PROGRAM_DIE]


def test_undoing_the_close_reopens_the_week_as_it_was(table, gm):
    table.run("week open")
    vex, mira = Phone(table, "Vex"), Phone(table, "Mira")
    vex.propose("declare income who=Vex skill=Stealth").done().throw(98)
    mira.propose("declare income who=Mira skill=Stealth")
    screen = gm().keys("␣ ✓ ✓ ⎋ u u")
    assert screen.shows("1 of 5 done") and not vex.view.calls
    mira.done().throw(12)
    assert dice(table) == [98, 12]


def test_opening_a_week_says_what_would_keep_players_waiting(table, gm):
    screen = gm("character Ansa").keys("H")
    assert screen.shows("enters the characteristics of Ansa.") and screen.shows("lists some prices")
    table.script(["skill Ansa Logic total=30", "catalogue Rope price=5", "slots party extra=-3"])
    screen.keys("⎋").follow().keys("H")
    assert screen.shows("Nobody has a free slot") and screen.shows("world") and not screen.shows("characteristics")
