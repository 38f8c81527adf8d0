"""The page for the next evening, debts, reminders that repeat, and outcomes in a few words."""

from pathlib import Path

import pytest

from factorum_saves.store.home import new_history

EVENINGS = Path(__file__).parents[1] / "saves" / "evenings"


@pytest.fixture
def after(home, dashboard):
    def play(evening, *lines):
        campaign = home.create("played", new_history("Saga"))
        campaign.script([*(EVENINGS / f"{evening}.txt").read_text().splitlines(), *lines])
        return dashboard(campaign)

    return play


def test_what_five_carry_in_fits_a_small_screen_without_their_ordinary_gear(after):
    screen = after("five-agents", "item Vex Autogun qualities=Mastercrafted").keys("P")
    shown = (
        "Autogun (Mastercrafted)",
        "Broken arm",
        "freedom from fumbles with Lasgun",
        "+1 Superiority",
        "For the GM",
    )
    assert all(map(screen.shows, shown)) and not screen.shows("Laspistol")


def test_the_gms_half_has_the_notes_since_the_last_mission(gm):
    notes = ["note Old", "mission start", "mission end story=Fled", "note Rain", "note Murder secret=yes"]
    screen = gm(*notes, "reminder Soon days=9", "reminder Far days=400").keys("P")
    assert screen.shows("Fled") and screen.shows("Rain") and not any(map(screen.shows, ("Old", "Murder", "Soon")))
    assert screen.keys("v").shows("Murder") and screen.shows("Soon") and not screen.shows("Far")
    assert screen.keys("⎋ ⎋ m ✓").shows("Mission briefing") and screen.shows("Rain") and not screen.shows("Old")


def test_a_hidden_rival_and_a_near_report_are_behind_the_veil(after):
    screen, secrets = after("five-explorers").keys("P"), ("The spy aboard (Inquisition)", "the report on Hunt")
    assert screen.shows("Claim on Zayth (House Chorda)") and not any(map(screen.shows, secrets))
    assert all(map(screen.keys("v").shows, secrets))


def test_enter_on_the_partys_row_opens_the_same_page(gm):
    assert gm("campaign games=maledictum").keys("G ⏎").shows("The next evening")


def test_a_debt_is_entered_raised_and_paid_by_keys(gm):
    screen = gm("campaign games=maledictum")
    screen.keys("G n [what: debt] [name: Loan] [⇥ creditor: Hale] [solars: 300] [due in: 20] ✓")
    assert screen.shows("Loan (300 solars to Hale, due in 20 days)")
    assert screen.keys("t [how long: 30] [then]").shows("the debt “Loan” falls due")
    assert screen.keys("✓ P").shows("Loan (300 solars to Hale, overdue)")
    screen.keys("⎋ e [what: Loan] [change: paid] [who: Vex] ✓")
    assert (screen["debts"], screen["characters/Vex/solars"]) == ([], 700)
    assert screen.keys("u")["debts/Loan/day"] == 20


def test_a_debt_is_paid_by_whoever_owes_it_and_a_favour_needs_no_purse(gm):
    screen = gm("campaign games=maledictum", "debt Loan solars=100 who=Mira", "debt Favour")
    screen.keys("G e [what: Loan] ⏎ ⏎ e [what: Favour] ⏎ ⏎")
    assert (screen["debts"], screen["characters/Mira/solars"]) == ([], 200)


def test_a_new_debt_never_edits_one_of_that_name(gm):
    screen = gm("campaign games=maledictum", "debt Loan solars=5").keys("G n [what: debt] [name: Loan] [solars: 9] ✓")
    assert [debt["solars"] for debt in screen["debts"]] == [5, 9]


def test_a_repeating_reminder_pauses_a_stretch_once(gm):
    screen = gm().keys(
        "4 n [what: reminder] [reminder: Rent] [⇥ repeats: Every month] [in: 30] ✓ t [how long: 100] [then] ⏎"
    )
    assert (screen["day"], screen["reminders/Rent/day"]) == (100, 120)


def test_a_preview_gives_the_effect_and_the_log_the_sentence(gm):
    screen = gm("skill Vex 'Lore (Theology)' total=50", "declare worship who=Vex").keys("␣ [d100] «23»")
    assert screen.shows("Gains +1 Fate") and not screen.shows("quiet heart")
    assert screen.keys("✓ ␣ ✓ ␣").shows("Vex: gains +1 Fate")
    assert "quiet heart" in screen.keys("✓")["log"][-1]["text"]


def test_a_groups_roll_is_a_table(gm):
    screen = gm("declare whispers faction=Administratum waive=yes").keys(": «roll 1 d100=11,92,13,14» ⏎")
    rows = [line for line in screen.text.splitlines()[-8:] if " against " in line]
    assert len(rows) == 4 and len({row.index(" against ") for row in rows}) == 1


def test_a_plan_that_came_to_pass_is_among_the_notes_and_a_hidden_one_behind_the_veil(gm):
    plans = ["misfortune Coup limit=2 start=1 rival=Guild", "misfortune Heist limit=2 start=1 rival=Gang hidden=yes"]
    screen = gm(*plans, "advance days=30").keys("P")
    assert screen.shows("The plan “Coup” of the Guild is complete") and not screen.shows("Heist")
    assert screen.keys("v").shows("The plan “Heist” of the Gang is complete")


def test_a_reminder_that_a_debrief_passes_is_pointed_to_and_on_the_page(gm):
    screen = gm("campaign games=maledictum", "reminder Rent days=5 every=100", "mission start name=Voll")
    assert screen.keys("m ⏎ [it lasted: 9]").shows("A reminder fell due") and not screen.shows("Rent")
    assert not screen.keys("[story: Fled] ✓ P").shows("Rent") and screen.shows("Fled")
    assert screen.keys("v").shows("Reminder: Rent")


def test_an_investment_is_on_the_page(gm):
    assert gm("campaign games=maledictum", "declare bank who=Vex amount=400 risk=10").keys("P").shows("Invest 400")


def test_the_stash_can_pay_a_debt(gm):
    screen = gm("campaign games=maledictum", "debt Loan solars=300", "give stash solars=+350")
    screen.keys("G e [what: Loan] [change: paid] [who: stash] ✓")
    assert (screen["debts"], screen["stash/solars"]) == ([], 50) and screen.shows("The stash settles the debt")


def test_a_stack_is_one_thing_to_edit(gm):
    screen = gm("campaign games=maledictum", "item Vex Lho count=5").keys("e «Lho»")
    assert screen.text.count("item, one of 5") == 1
