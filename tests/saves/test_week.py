"""What an open week accepts without the GM, and whose its dice are."""

import pytest

from factorum_core.common.proposals import stand_in
from factorum_core.engine.rulebook import full_rulebook, label
from factorum_core.forms.seats.sending import Act
from factorum_core.games.maledictum.data import Sheet
from factorum_core.model.errors import Refusal
from factorum_saves.links import holders
from factorum_saves.players import Feed
from factorum_saves.store.inbox import Inbox
from factorum_web.live import Live
from tests.week import Phone, party_of

PROGRAM_DIE = 77
TABLE = (
    "rule slots=3",
    "dynasty profit=40",
    *party_of(["Vex", "Mira", "Orl"]),
    "faction Administratum",
    "world Voll kind=hive",
    "item Vex Lasgun",
    "characteristic Vex Strength value=30",
    "project Auspex progress=4 needed=5 availability=common",
    "catalogue Lasgun price=400",
    "catalogue Armour price=1100",
    "catalogue Magnoculars price=100 availability=scarce",
    "week open",
)
INCOME = "declare income who={} skill=Stealth"
ORDER = "declare background who=Mira name=Trade"


@pytest.fixture
def table(campaign):
    campaign.roller = lambda sides: min(PROGRAM_DIE, sides)
    campaign.script(TABLE)
    return campaign


@pytest.fixture
def vex(table):
    return Phone(table, "Vex")


@pytest.fixture
def mira(table):
    return Phone(table, "Mira")


@pytest.fixture
def orl(table):
    return Phone(table, "Orl")


def accept(table, key, line):
    Inbox(table.folder).accept(table, key, [line], changed=False)


def dice(table):
    state = table.read().state
    return {(test.who, label(state, e)): test.die for e in state.endeavours for test in e.tests}


def sheet(table, name):
    return Sheet.of(next(who for who in table.read().state.characters if who.name == name))


def last_entry(table):
    return list(table.read().log())[-1].text


# The allow-list


def test_only_these_can_ever_be_accepted_without_the_gm():
    book = full_rulebook()
    assert {name for name, verb in book.verbs.items() if verb.routine is not None} == {"buy", "sell", "learn", "assist"}
    assert {key for key, kind in book.kinds.items() if kind.routine is not None} == {
        *("income", "training", "scout", "worship", "drill", "garner", "expert", "consolidate"),
        *("craft", "bank", "withdraw", "whispers", "combat"),
    }


@pytest.mark.parametrize(
    "line",
    [
        "buy Vex Lasgun count=2",
        "sell Vex Lasgun",
        "learn Vex skill=Stealth",
        "learn Vex skill=Athletics",
        "learn Vex characteristic=Strength by=2",
        "declare bank who=Vex amount=500 risk=10",
        "declare scout who=Vex area=Anywhere",
        "declare garner who=Vex faction=Administratum",
        "declare craft who=Vex item=Auspex",
        "declare drill who=Vex weapon=Lasgun",
    ],
)
def test_what_is_routine_is_accepted_once_its_player_is_done(table, vex, line):
    before = table.read().version
    assert list(vex.propose(line).waiting.values()) == ["goes ahead when you are done"]
    assert table.read().version == before
    assert list(vex.done().answers.values()) == ["accepted"]
    assert table.read().history.last_step.by == "Vex"


@pytest.mark.parametrize(
    "line",
    [
        "buy Vex Lasgun price=1",
        "buy Vex Magnoculars availability=common",
        "buy Vex Boltgun price=100",
        "sell Vex Lasgun price=9000",
        "learn Vex talent=Lucky",
        'learn Vex skill="Lore (Everything)"',
        "stash Vex put solars=10",
        "acquire Cutlass who=Vex kind=item",
        "declare background who=Vex name=Trade",
        "declare garner who=Vex faction=Unmet",
        "declare whispers faction=Unmet",
        "declare expert who=Vex name=Magos",
        "declare craft who=Vex item=Servitor price=10 availability=common",
        "declare commission who=Vex item=Sword maker=Orl cost=1 availability=common",
        "declare drill who=Vex weapon=Boltgun",
        "declare freeform who=Vex name=Carousing",
    ],
)
def test_all_else_waits(table, vex, mira, orl, line):
    vex.propose(line)
    for phone in (vex, mira, orl):
        phone.done()
    assert list(vex.waiting.values()) == ["waits for the GM"] and not vex.calls("roll")
    assert [step.lines[0].split()[0] for step in table.read().history.done[-3:]] == ["week"] * 3


@pytest.mark.parametrize("ending", ["week close", "mission start"])
def test_with_no_week_open_everything_waits(table, vex, ending):
    vex.done()
    table.run(ending)
    assert vex.propose("learn Vex skill=Stealth").waiting and vex.view.week is None
    with pytest.raises(Refusal, match="the week is over"):
        vex.done()


def test_soundness_is_judged_when_the_player_is_done_and_not_when_they_proposed(table, vex):
    vex.propose("buy Vex Lasgun")
    table.run("give Vex solars=-900")
    assert vex.done().waiting and sheet(table, "Vex").solars == 100


def test_a_purchase_is_accepted_after_the_sale_that_pays_for_it(table, vex):
    vex.propose("sell Vex Lasgun", "buy Vex Armour")
    vex.send(Act.PROPOSE, vex.key("Sell"), "sell Vex Lasgun count=1")  # a changed proposal goes to the back
    assert not vex.done().waiting and sheet(table, "Vex").solars == 100


def test_more_can_be_sent_after_a_failed_search_but_not_the_same_search(table, vex):
    vex.propose("buy Vex Magnoculars", "buy Vex Magnoculars").done()
    assert len(vex.view.calls) == 1
    vex.throw(99)
    assert "looks in vain" in last_entry(table)
    assert not vex.view.calls and list(vex.waiting.values()) == ["waits for the GM"]
    vex.propose("buy Vex Lasgun")
    assert sheet(table, "Vex").solars == 600


def test_being_done_twice_makes_one_step(table, vex):
    vex.propose("buy Vex Lasgun").done()
    version = table.read().version
    vex.done()
    assert table.read().version == version


def test_what_a_stopped_server_left_is_accepted_when_one_starts(table, vex, monkeypatch):
    vex.done()
    with monkeypatch.context() as patches:
        patches.setattr("factorum_saves.store.week.catch_up", lambda campaign: None)
        assert vex.propose("buy Vex Lasgun").waiting
    holders(table.name)
    assert vex.waiting, "printing links plays nothing"
    Live(Feed(table))
    assert not vex.waiting and sheet(table, "Vex").solars == 600


# Groups


def test_a_group_endeavour_reserves_its_slots_and_goes_with_the_last_agreement(table, vex, mira, orl):
    table.run("rule slots=1")
    vex.propose("declare whispers faction=Administratum").done()
    with pytest.raises(Refusal, match="a free slot from Mira"):
        mira.agree().propose(INCOME.format("Mira"))
    assert not table.read().state.endeavours
    orl.agree()
    for die, phone in enumerate((vex, mira, orl), 1):
        phone.throw(die)
    assert list(dice(table).values()) == [1, 2, 3]


def test_a_group_proposal_takes_no_slot_from_anyone_who_has_not_agreed(table, vex, mira):
    table.run("rule slots=2")
    vex.propose(INCOME.format("Vex"), "declare whispers faction=Administratum").done()
    mira.propose("declare combat").agree()
    assert len(mira.waiting) == 2


def test_declining_ends_the_proposal_and_frees_its_slots(table, vex, mira, orl):
    table.run("rule slots=1")
    vex.propose("declare combat")
    mira.agree()
    orl.done(agreeing=False)
    assert vex.answers == mira.answers == {"Combat Training": "declined"}
    assert vex.feed.place(vex.character).answers[0].words == "Orl will not take part."
    assert mira.propose(INCOME.format("Mira")).waiting


def test_only_one_who_is_invited_can_decline(vex, mira, orl):
    key = vex.propose(f"{INCOME.format('Vex')} helpers=Mira").key("Income")
    with pytest.raises(Refusal, match="no longer waits for your agreement"):
        orl.send(Act.DECLINE, key)


def test_an_advance_cannot_rescue_a_die_that_waits_for_the_rest_of_its_group(table, vex, mira, orl):
    vex.propose("declare whispers faction=Administratum").done()
    mira.agree(), orl.agree()
    assert vex.throw(28).propose("learn Vex skill=Rapport").waiting
    mira.throw(1), orl.throw(1)
    assert not vex.waiting and not table.read().state.endeavours[0].tests[0].success


# Assists


def offer_assist(vex, mira):
    key = mira.propose(ORDER).key("Trade")
    assert "Assist" in [request.label for request in vex.view.requests]
    vex.propose(f"assist {stand_in(key)} Vex skill=Stealth").done()
    return key


def test_an_assist_is_offered_while_its_order_is_proposed_and_thrown_once_that_is_accepted(table, vex, mira):
    key = offer_assist(vex, mira)
    assert not vex.calls("roll") and len(Inbox(table.folder).waiting(table.read().history)) == 1
    table.run("declare scout who=Orl area=Docks")
    accept(table, key, f"{ORDER} days=30")
    vex.throw(10), mira.throw(50)
    assert table.read().state.endeavours[1].tests[0].target == 55


@pytest.mark.parametrize("ending", ["declined", "withdrawn"])
def test_an_assist_ends_with_its_order(table, vex, mira, ending):
    key = offer_assist(vex, mira)
    Inbox(table.folder).decline(key, "") if ending == "declined" else mira.send(Act.WITHDRAW, key)
    assert vex.answers == {"Assist Trade with Stealth": "declined"}


def test_an_assist_follows_its_order_to_another_number(table, vex, mira):
    key = mira.propose(ORDER).key("Trade")
    accept(table, key, f"{ORDER} days=30")
    vex.propose("assist 1 Vex skill=Stealth").done()
    table.script(["undo", "undo", "declare background who=Orl name=Other days=9"])
    accept(table, key, f"{ORDER} days=30")
    assert list(vex.waiting) == ["Assist Trade with Stealth"]


# The final test


def test_a_final_test_and_its_quality_are_the_players_and_are_applied_with_the_reward(table, orl, vex):
    orl.propose("declare craft who=Orl item=Auspex").done().throw(30).throw(11, "final test")
    with pytest.raises(Refusal, match="no longer yours"):
        vex.send(Act.CHOOSE, orl.call("choose"), "Shoddy")
    number = orl.call("choose")
    orl.send(Act.CHOOSE, number, "Lightweight")
    with pytest.raises(Refusal, match="no longer yours"):
        orl.send(Act.CHOOSE, number, "Mastercrafted")
    assert not table.read().state.characters[2].items
    table.script(["advance", "resolve"])
    assert table.read().state.characters[2].items[0].qualities == ["Lightweight"]


def test_the_final_test_belongs_to_the_endeavour_that_finishes_the_work(table, orl):
    table.run("project Auspex progress=2")
    orl.propose(*["declare craft who=Orl item=Auspex"] * 2).done().throw(20)
    assert list(orl.calls("roll")) == ["Roll Craft Auspex"]
    assert list(orl.throw(20).calls("roll")) == ["Roll the final test of Craft Auspex"]
    assert not orl.throw(40).view.calls
    table.script(["advance", "resolve"])
    assert "The final test is 40" in last_entry(table)


def test_an_advance_cannot_rescue_a_failed_final_test(table, orl):
    orl.propose("declare craft who=Orl item=Auspex").done().throw(30).throw(48).propose("learn Orl skill=Tech")
    table.script(["advance", "resolve 1 flaw=Bulky"])
    assert table.read().state.characters[2].items[0].flaws == ["Bulky"]


def test_an_undone_final_die_is_kept(table, orl):
    orl.propose("declare craft who=Orl item=Auspex").done().throw(30).throw(98)
    table.run("undo")
    assert not orl.view.calls
    table.run("advance")
    with pytest.raises(Refusal, match="resolve it by its number"):
        table.run("resolve")
    assert "The final test is 98" in table.run("resolve 1").entries[-1].text


# Undo, and one go at a die


def test_after_an_undo_that_players_proposals_wait_until_a_redo_or_the_next_week(table, vex, mira):
    vex.propose("buy Vex Lasgun").done()
    assert table.run("undo").notice.startswith("Undid Vex's step")
    table.run("redo")
    assert not vex.propose("learn Vex skill=Stealth").waiting
    table.run("undo")
    assert not mira.propose("buy Mira Lasgun").done().waiting
    assert list(vex.propose("learn Vex skill=Tech").waiting.values()) == ["waits for the GM"] * 2
    table.script(["week close", "week open"])
    assert not vex.done().waiting


def test_a_second_tab_has_no_second_go(table, vex):
    serial = vex.propose(INCOME.format("Vex")).done().call("roll")
    vex.send(Act.ROLL, serial, dice=(99,))
    for line in ("note Later", "undo", "undo"):
        table.run(line)
        with pytest.raises(Refusal, match="no longer yours"):
            vex.send(Act.ROLL, serial, dice=(1,))
    assert table.run("roll 1").entries[0].tests[0].die == 99


def test_nobody_throws_anothers_die(vex, mira):
    with pytest.raises(Refusal, match="no longer yours"):
        mira.send(Act.ROLL, vex.propose(INCOME.format("Vex")).done().call("roll"), dice=(1,))


@pytest.mark.parametrize("line", [INCOME.format("Vex"), "buy Vex Magnoculars"])
def test_an_undone_proposal_whose_die_is_thrown_cannot_be_withdrawn_changed_or_sent_afresh(table, vex, line):
    key = vex.propose(line).key("")
    vex.done().throw(99)
    table.script(["undo", "undo", "week close", "week open"])
    for sent in ((Act.WITHDRAW, key), (Act.PROPOSE, key, line)):
        with pytest.raises(Refusal, match="its die is thrown"):
            vex.send(*sent)
    assert not vex.propose(line).done().calls("roll") and len(vex.view.waiting) == 2


def test_dice_follow_their_proposals_when_those_are_accepted_again_in_another_order(table, vex, mira):
    lines = ["declare training who=Vex skill=Stealth", "declare training who=Vex skill=Tech", INCOME.format("Mira")]
    keys = [vex.propose(lines[0]).key("Stealth"), vex.propose(lines[1]).key("Tech"), mira.propose(lines[2]).key("")]
    vex.done().throw(91, "Stealth").throw(92, "Tech")
    mira.done().throw(93)
    thrown = dice(table)
    table.script(["undo"] * 5)
    for place in (1, 2, 0):
        accept(table, keys[place], lines[place])
    assert not vex.view.calls and not mira.view.calls
    table.script(["roll 1", "roll 2", "roll 3"])
    assert dice(table) == thrown


def test_a_renamed_player_keeps_their_place_and_a_removed_one_holds_nobody_up(table, vex, mira):
    vex.propose(INCOME.format("Vex")).done()
    mira.propose("buy Mira Lasgun")
    table.script(["rename character Vex to=Sol", "remove character Mira"])
    assert vex.throw(23).view.week.done and dice(table) == {("Sol", "Income"): 23}


def test_a_correction_leaves_a_step_its_players(table, vex):
    vex.propose(INCOME.format("Vex")).done().throw(23)
    table.script([f"amend {table.read().history.next_number - 1} d100=32", "undo", "undo"])
    assert vex.propose("buy Vex Lasgun").waiting


def test_an_assist_is_offered_for_the_newest_order_first(table, vex, mira):
    table.script(["skill Orl Command total=40", "declare background who=Orl name=Old days=90", "roll 1 d100=10"])
    mira.propose(ORDER)
    question = vex.feed.place(vex.character).seat.ask({"+kind": "+assist"})
    assert [option.label for option in question.options] == ["Trade", "Old"]
