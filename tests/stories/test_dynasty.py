"""Orders, reports and misfortunes."""

from tests.stories.conftest import SURVEY


def test_a_rescue_with_hiring_and_assists_on_the_way(gm):
    screen = gm().keys("3 n [profit: 40] [name: Pirates] [limit: 6] [starts: 4] ✓")
    assert screen["profit"] == 36
    screen.keys("b [hirelings: Acquire good ones] [name: Armsmen] [availability: common] [d100]")
    assert screen.shows("46% to succeed")
    screen.keys("[d100: 46] ✓ [⇥ assists: Roll them here] ✓ [who assists: Mira] [skill: Navigation] [d100: 50] ✓")
    screen.keys("[who assists: On to the Command] [d100]")
    assert screen.shows("Command 40 + good hirelings 10 + 1 assist 10 = 60")
    screen.keys("[⇥ outcome] 42")
    assert screen.shows("outcome > ••")
    screen.keys("[⇥ time: 60] [⇥ d5: 3] [d100: 60] ✓")
    assert (screen["endeavours/1/chance"], screen["misfortunes/Pirates/state"]) == (50, "locked")
    screen.keys("t [how long: 1y] ✓")
    assert (screen["day"], screen["profit"], screen["misfortunes/Pirates/state"]) == (90, 39, "ended")


def test_a_failed_hiring_returns_to_the_choice_of_hirelings(gm):
    screen = gm("dynasty profit=40")
    screen.keys("jjj b [name: Trade] [hirelings: Acquire good ones] [name: Armsmen] [d100: 99] ✓")
    assert screen.shows("fails to secure Armsmen") and screen.shows("hirelings >")
    assert screen.keys("[hirelings: Unnamed, common] ✓")["endeavours/1/name"] == "Trade"


def test_the_odds_of_an_order_follow_what_is_typed(gm):
    screen = gm("dynasty profit=40", "skill Dane Command total=48").keys("jjj b [name: Trade] [⇥ assists]")
    assert screen.shows("48% overall")
    assert screen.keys("2").shows("63% overall")


def test_time_stops_for_a_revealed_report_and_offers_the_rest(gm):
    screen = gm(*SURVEY).keys("t «6m»")
    assert not screen.shows("falls due")
    assert screen.keys("v").shows("in 100 days the report on Survey falls due")
    screen.keys("✓")
    assert (screen["day"], screen["profit"]) == (100, 42)
    assert screen.shows("Space pass the other 80 days")
    assert screen.keys("␣ ✓")["day"] == 180


def test_time_can_be_stopped_one_step_before_a_misfortune_is_permanent(gm):
    screen = gm("dynasty profit=40", "misfortune Audit start=1 limit=4").keys("t [how long: 12m] [then: Stop here] ✓")
    assert (screen["day"], screen["misfortunes/Audit/state"]) == (60, "spiralling")
    assert screen.shows("Audit one step from permanent")


def test_a_report_is_read_edited_held_and_revealed(gm):
    screen = gm(*SURVEY, "advance days=100").keys("␣")
    assert not screen.shows("My verdict")
    assert screen.keys("[then]").shows("Profit Factor rises by 2 to 42")
    screen.keys("[then: words] [words: The charts are ours] [then: contact] [contact: Captain Rhee] [then: Hold it] ✓")
    assert screen["profit"] == 40 and not screen.shows("charts are ours")
    screen.keys("2 e ✓")
    assert (screen["profit"], screen["characters/Dane/contacts/Captain Rhee/influence"]) == (42, 1)
    assert "hired hands. The charts are ours. Profit Factor" in screen["log"][-1]["text"]


def test_the_gm_picks_one_of_three_causes(gm):
    screen = gm(*SURVEY, "advance days=100").keys("␣ [then] [then: Another cause]")
    causes = [option.label for option in screen.app.dash.prompt.question.options]
    assert len(set(causes)) == 3
    assert causes[2] in screen.keys("↓ ↓ ⏎ ✓")["log"][-1]["text"]


def test_a_running_order_is_delayed_and_assisted_late(gm):
    screen = gm(*SURVEY, "advance days=5").keys("2 e [do: Adjust] [change: delay] [delay: +30] ✓")
    assert screen["endeavours/1/sealed/due_day"] == 130
    screen.keys("e [do: Assist] [who assists: Mira] [d100: 10] ✓")
    assert (screen["endeavours/1/tests/@0/roll"], screen["endeavours/1/chance"]) == (40, 60)


def test_an_order_that_went_out_months_ago_and_is_kept(gm):
    screen = gm("dynasty profit=40")
    screen.keys("jjj b [name: Trade] [standard time: 8] [⇥ ago: 90] [⇥ keep: yes] ✓ [⇥ time: 60] [d100: 40] ✓")
    assert screen["endeavours/1/sealed/due_day"] == 150 and screen.shows("3/8 mo")
    screen.keys("b ✓ [d100: 40] ✓")
    assert screen["endeavours/2/fields"].items() >= {"name": "Trade", "days": 240}.items()
    assert "ago" not in screen["endeavours/2/fields"]


def test_a_hidden_misfortune_shows_only_with_the_veil_lifted(gm):
    screen = gm("dynasty profit=40").keys("3 n [name: Cult] [limit: 6] [starts: 2] [hidden: yes] ✓")
    assert "Cult" not in screen.text
    assert "Cult" not in screen.keys("t [how long: 60] ✓").text and not screen.shows("behind the veil")
    assert screen.keys("V ⏎ e [change: hidden] ✓ V")["profit"] == 36
    assert screen.shows("Cult")


def test_a_permanent_misfortune_folds_away_and_can_be_overruled(gm):
    screen = gm("dynasty profit=40", "misfortune Plague start=4 limit=5", "advance days=30").keys("3")
    assert screen.shows("1 finished")
    screen.keys("⏎ j e [change: overrule] [change: loss] [loss: 2] ✓")
    assert (screen["profit"], screen["misfortunes/Plague/state"]) == (38, "spiralling")
    assert screen.keys("g d ✓")["misfortunes/Plague/state"] == "ended"


def test_why_this_number(gm):
    screen = gm(*SURVEY, "give dynasty profit=-3 why=Bribes", "give Vex solars=-75 why=Amasec")
    assert screen.keys("⏎").shows("925 Vex pays 75 solars: Amasec")
    assert screen.keys("⎋ G ⏎").shows("37 Profit Factor falls by 3 to 37: Bribes")
    assert screen.keys("⎋ 2 ⏎").shows("Command 40 + common hirelings 0 = 40")
    assert "outcome 50" not in screen.text and screen.keys("v").shows("outcome 50")


def test_time_can_pass_without_stopping(gm):
    assert gm(*SURVEY).keys("t [how long: 6m] [then: Hold it] ✓")["day"] == 180


def test_an_old_misfortune_is_entered_without_charging_its_loss_again(gm):
    screen = gm().keys("3 n [profit: 33] [name: Blight] [limit: 9] [starts: It is an old one] [loss: 7] ✓")
    assert (screen["profit"], screen["misfortunes/Blight/loss"]) == (33, 7)


def test_hirelings_who_are_out_are_not_the_default(gm):
    out = ("asset Salvagers", "declare background who=Dane name=Hulk days=9 hirelings=Salvagers", "roll 1")
    screen = gm(*out).keys("jjj b [name: Trade] ✓")
    assert "hirelings" not in screen["endeavours/2/fields"]


def test_a_line_that_holds_a_secret_stays_out_of_the_history(gm):
    screen = gm(*SURVEY).keys(
        ": «note Rain» ⏎ : «misfortune Heresy limit=7 hidden=yes» ⏎ : «roll 1 d100=9 outcome=77» ⏎"
    )
    assert screen.keys(": ↑").shows(": note Rain")


def test_a_prompt_that_showed_a_secret_is_never_parked(gm):
    screen = gm(*SURVEY, "advance days=100", "note 'The Magos lies' secret=yes")
    assert screen.keys("␣ [then] ⎋ z").shows("no question half answered")
    assert "Magos" not in screen.keys("V ⏎ 4 e [note] ⎋ V z").text


def test_a_new_misfortune_cannot_overwrite_a_hidden_one(gm):
    screen = gm("dynasty profit=40", "misfortune Audit limit=9 start=4 hidden=yes")
    screen.keys("3 n [name: audit] [limit: 6] ⏎ ⏎")
    assert (screen["misfortunes/Audit/limit"], screen["misfortunes/Audit/hidden"], screen["profit"]) == (9, True, 40)


def test_a_quicker_pace_does_not_charge_for_days_already_gone(gm):
    screen = gm("dynasty profit=40", "misfortune Audit limit=6 start=1", "advance days=29")
    assert screen.keys("3 e [change: pace] [pace: 5] ✓ t [how long: 1] ✓")["misfortunes/Audit/loss"] == 2


def test_a_profit_factor_of_0_is_asked_for_once(gm):
    assert gm("dynasty profit=0").keys("3 n").shows("name >")
