"""What a seat may and may not do, through the players' door."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from factorum_core.engine import phases
from factorum_core.engine.rulebook import full_rulebook
from factorum_core.forms.form import Asking, Form
from factorum_core.forms.seats.hearing import hear
from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.forms.seats.sifting import sift
from factorum_core.games.maledictum.weapons import weapons
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Dice, Die
from factorum_core.model.records import Filled
from factorum_saves.history.steps import UNDO_DEPTH
from factorum_saves.players import Feed
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.inbox import Inbox, unanswered

PARTY = """
character Vex solars=500 xp=120
character Mira solars=300
skill Vex Stealth total=45 advances=1
skill Vex Rapport total=45
skill Vex Command total=45
skill Mira Rapport total=55 advances=1
item Vex Lasgun
asset Wayfarer kind=ship
faction Administratum
dynasty profit=40
world Voll kind=hive
"""
SCOUT = "declare scout who=Vex area=Docks"
INCOME = "declare income who=Vex skill=Stealth"
WHISPERS = "declare whispers faction=Administratum"
ORDER = "declare background who=Vex name=Survey months=3"


class Table:
    def __init__(self, campaign):
        campaign.script(PARTY.splitlines())
        campaign.roller = lambda sides: min(17, sides)
        self.campaign, self.feed, self.inbox = campaign, Feed(campaign), Inbox(campaign.folder)

    @property
    def state(self):
        return self.campaign.read().state

    def seat(self, who):
        return self.feed.place(self.feed.character_named(who)).seat

    def send(self, who, sending):
        self.feed.send(self.feed.character_named(who), sending)

    def propose(self, who, *lines, **more):
        for line in lines:
            self.send(who, Sending((line,), **more))

    def follow(self, who, entrance, **answers):
        sending = self.seat(who).ask({entrance.key: entrance.answer} | answers)
        self.send(who, sending)
        return sending

    def waiting(self):
        return self.inbox.waiting(self.campaign.read().history)

    def unanswered(self):
        history = self.campaign.read().history
        return unanswered(self.inbox.read(history), history)

    def reasons(self):
        return list(sift(self.state, self.unanswered()).reasons.values())

    def hand_over(self):
        HandedRolls(self.campaign).hand_over(phases.waiting_rolls(self.state))

    def roll(self, who, die):
        (call,) = self.seat(who).view().calls
        return self.follow(who, call, **{"d100/0": die})

    def dice(self):
        return [test.die for e in self.state.endeavours for test in e.tests]


@pytest.fixture
def table(campaign):
    return Table(campaign)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("buy Vex Auspex price=100 d100=1", "only the GM can set d100"),
        ("buy Vex Auspex price=100 haggle=4", "only the GM can set haggle"),
        ("buy Vex Auspex price=100 availability=exotic waive=yes", "only the GM can set waive"),
        ("buy Vex Auspex price=100 qualities=Mastercrafted", "only the GM can set qualities"),
        ("buy Mira Auspex price=100", "only for Vex"),
        ("buy Vex Auspex price=501", "cannot pay"),
        ("sell Vex Bolter price=100", "Bolter"),
        ("learn Vex talent=Lucky cost=0", "only the GM can set cost"),
        ("acquire Armsmen who=Vex d100=1", "only the GM can set d100"),
        ("acquire Armsmen who=Vex modifier=60", "only the GM can set modifier"),
        ("acquire Armsmen who=Vex commerce=9", "only the GM can set commerce"),
        ("acquire Wayfarer who=Vex quality=poor", "already has Wayfarer"),
        ("acquire Armsmen", "only for Vex"),
        ("assist 1 Mira skill=Rapport", "only for Vex"),
        ("assist 1 Vex skill=Rapport", "only another's order"),
        (f"{WHISPERS} without=Mira", "only the GM can set without"),
        ("declare background who=Vex name=Trade quality=good", "only the GM can set quality=good"),
        ("declare background who=Vex name=Trade quality=BEST", "only the GM can set quality=best"),
        ("declare craft who=Vex item=Rod price=400 availability=rare needed=1", "only the GM can set needed"),
        ("declare craft who=Vex item=Rod price=400 availability=rare materials=0", "only the GM can set materials"),
        ("declare commission who=Vex item=Rod cost=9 availability=rare missions=0", "only the GM can set missions"),
        ("declare medicae who=Vex care=excellent cost=0", "only the GM can set cost"),
        ("declare freeform who=Vex name=Rest skill=Rapport difficulty=easy", "only the GM can set difficulty"),
        ("roll 1 d100=1", "not something that a player can propose"),
        ("hand Vex to=Mira solars=1", "not something that a player can propose"),
        ("undo", "not something that a player can propose"),
    ],
)
def test_what_is_not_a_players_to_ask_is_refused(table, line, reason):
    table.campaign.run(ORDER)
    with pytest.raises(Refusal, match=reason):
        table.propose("Vex", line)
    assert table.waiting() == []


@pytest.mark.parametrize(
    ("first", "then", "reason"),
    [
        ([SCOUT, INCOME], SCOUT, "a free slot from Vex"),
        ([SCOUT, WHISPERS], SCOUT, "a free slot from Vex"),
        (["buy Vex Auspex price=400 availability=rare"], "buy Vex Rope price=200", "cannot pay"),
        (["sell Vex Lasgun price=900 availability=rare"], "buy Vex Rope price=600", "cannot pay"),
        (["sell Vex Lasgun price=100"], "sell Vex Lasgun price=100", "Lasgun"),
        (["learn Vex talent=Lucky"], "learn Vex skill=Rapport", "has 20 XP"),
    ],
)
def test_what_already_waits_is_counted(table, first, then, reason):
    table.propose("Vex", *first)
    with pytest.raises(Refusal, match=reason):
        table.propose("Vex", then)


def test_proposals_sent_at_once_cannot_share_a_slot(table):
    def attempt(number):
        with suppress(Refusal):
            table.propose("Vex", f"{SCOUT}{number}")

    with ThreadPoolExecutor() as pool:
        list(pool.map(attempt, range(6)))
    assert len(table.waiting()) == 2


def test_a_change_takes_the_slot_of_what_it_replaces_and_a_withdrawal_frees_it(table):
    table.propose("Vex", SCOUT, INCOME)
    scout, income = table.seat("Vex").view().waiting
    table.follow("Vex", scout, **{"+change": "area", "+value": "Spire"})
    table.follow("Vex", income, **{"+change": "+other", "+then": "scout", "area": "Sump"})
    assert [each.label for each in table.waiting()] == ["Scout Spire", "Scout Sump"]
    table.follow("Vex", table.seat("Vex").view().waiting[0], **{"+change": "+withdraw"})
    table.propose("Vex", INCOME)
    assert [each.label for each in table.waiting()] == ["Scout Sump", "Income"]


def test_nobody_can_change_or_withdraw_anothers_proposal_or_an_accepted_one(table):
    table.propose("Vex", SCOUT)
    (key,) = (each.key for each in table.waiting())
    for sending in (Sending(act=Act.WITHDRAW, about=key), Sending(("declare scout who=Mira area=X",), about=key)):
        with pytest.raises(Refusal, match="not yours"):
            table.send("Mira", sending)
    with pytest.raises(Refusal, match="no longer waits for your agreement"):
        table.send("Mira", Sending(act=Act.AGREE, about=key))
    table.inbox.accept(table.campaign, key, [SCOUT], changed=False)
    with pytest.raises(Refusal, match="already been answered"):
        table.send("Vex", Sending(act=Act.WITHDRAW, about=key))


@pytest.mark.parametrize("line", [WHISPERS, f"{INCOME} helpers=Mira"])
def test_what_takes_anothers_time_is_sound_only_while_they_agree(table, line):
    table.propose("Vex", line)
    assert table.reasons() == ["waits for Mira to agree"]
    table.follow("Mira", table.seat("Mira").view().calls[0], **{"+confirm": ""})
    assert table.reasons() == [] and len(table.waiting()) == 1
    table.follow("Mira", table.seat("Mira").view().waiting[0], **{"+change": "+withdraw"})
    assert table.reasons() == ["waits for Mira to agree"]


def test_the_same_group_endeavour_proposed_twice_is_agreed_and_lapses_with_the_first(table):
    table.propose("Vex", WHISPERS)
    table.propose("Mira", WHISPERS)
    assert table.reasons() == [] and len(table.waiting()) == 1
    table.follow("Vex", table.seat("Vex").view().waiting[0], **{"+change": "+withdraw"})
    assert table.seat("Mira").view().waiting == () and table.waiting() == []


def test_in_a_mission_a_proposal_is_late_or_kept_for_the_next_downtime(table):
    table.campaign.script([SCOUT, "advance", "resolve", "mission start"])
    table.send("Vex", table.seat("Vex").ask({"+kind": "scout", "area": "Late"}))
    with pytest.raises(Refusal, match="a free slot"):
        table.propose("Vex", f"{SCOUT} late=yes")
    for area in ("One", "Two"):
        table.send("Vex", table.seat("Vex").ask({"+kind": "+next", "+then": "scout", "area": area}))
    with pytest.raises(Refusal, match="a free slot"):
        table.propose("Vex", SCOUT, early=True)
    (late,) = table.waiting()
    assert "late=yes" in late.proposed.line
    table.inbox.decline(late.key, "")
    table.campaign.run("mission end")
    assert [each.label for each in table.waiting()] == ["Scout One", "Scout Two"] and table.reasons() == []


def test_an_explorer_assists_once_even_after_the_order_has_gone_out(table):
    table.campaign.run(ORDER)
    table.propose("Mira", "assist 1 Mira skill=Rapport")
    with pytest.raises(Refusal, match="only once"):
        table.propose("Mira", "assist 1 Mira skill=Rapport")
    table.campaign.run("roll 1 d100=30")
    (command,) = sift(table.state, table.unanswered()).sound.values()
    assert command.verb.name == "late-assist"


def test_a_roll_is_made_only_by_the_one_to_whom_it_is_handed(table):
    table.campaign.run(INCOME)
    forged = Sending(act=Act.ROLL, about="1", dice=(1,))
    with pytest.raises(Refusal, match="no longer yours"):
        table.send("Vex", forged)
    table.hand_over()
    with pytest.raises(Refusal, match="no longer yours"):
        table.send("Mira", forged)
    table.roll("Vex", "")
    assert table.dice() == [17]


def test_neither_a_resend_nor_an_undo_gives_a_second_go(table):
    table.campaign.run(INCOME)
    table.hand_over()
    sent = table.roll("Vex", "88")
    for line in ("note Onward", "undo", "undo"):
        table.campaign.run(line)
        assert table.seat("Vex").view().calls == ()
        with pytest.raises(Refusal, match="no longer yours"):
            table.send("Vex", sent)
    assert table.dice() == []
    table.hand_over()
    with pytest.raises(Refusal, match="no longer yours"):
        table.send("Vex", sent)
    table.roll("Vex", "12")
    assert table.dice() == [12]


@pytest.mark.parametrize("lines", [["roll 1 d100=50"], ["undo", "declare freeform who=Vex name=Rest skill=Rapport"]])
def test_a_handed_roll_ends_when_the_gm_rolls_it_or_it_is_another_endeavour(table, lines):
    table.campaign.run(INCOME)
    table.hand_over()
    table.campaign.script(lines)
    assert table.seat("Vex").view().calls == ()


def test_a_group_is_rolled_when_its_last_die_is_in(table):
    table.campaign.run(WHISPERS)
    table.hand_over()
    table.roll("Mira", "40")
    assert table.dice() == [] and table.seat("Mira").view().calls == ()
    table.roll("Vex", "20")
    assert table.dice() == [20, 40]


def test_a_damaged_list_of_rolls_gives_them_back_to_the_gm(table):
    table.campaign.run(INCOME)
    table.hand_over()
    HandedRolls(table.campaign).file.path.write_text("{")
    HandedRolls(table.campaign).file.spare.unlink()
    assert table.seat("Vex").view().calls == ()
    table.hand_over()
    table.roll("Vex", "5")
    assert table.dice() == [5]


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("roll 1", [17, 40]),
        ("roll 1 modifier=10", [17, 40]),
        ("roll 1 d100=5,?", [5, 40]),
        ("roll 1 d100=?,6", [17, 6]),
    ],
)
@pytest.mark.parametrize("later_lines", [None, 0, UNDO_DEPTH + 1], ids=["alone", "script", "long script"])
def test_a_typed_roll_keeps_each_thrown_die_that_it_does_not_replace(table, typed, dice, later_lines):
    table.campaign.run(WHISPERS)
    table.hand_over()
    table.roll("Mira", "40")
    if later_lines is None:
        table.campaign.run(typed)
    else:
        table.campaign.script([typed, *["note Onward"] * later_lines])
    assert table.dice() == dice


def test_a_typed_roll_keeps_an_undone_die_and_a_second_roll_is_fresh(table):
    table.campaign.run(INCOME)
    table.hand_over()
    table.roll("Vex", "88")
    table.campaign.script(["undo", "roll 1"])
    assert table.dice() == [88]
    table.campaign.run("roll 1")
    assert table.dice() == [17]


def test_an_order_may_be_proposed_with_hirelings_that_take_no_acquiring(table):
    table.propose("Vex", "declare background who=Vex name=Trade quality=poor")
    assert table.reasons() == ["needs your terms"]


def test_a_backpacks_slings_are_no_weapon_to_drill_with(table):
    table.campaign.script(["item Vex Backpack/Slings", "item Vex Sling"])
    offers = weapons(table.state, Filled(values={"who": "Vex"}))
    assert [each.value for each in offers if not each.unlikely] == ["Lasgun", "Sling"]


@pytest.mark.parametrize(
    ("answers", "term", "given"),
    [
        ({"+kind": "craft", "item": "Rod", "price": "400", "availability": "rare"}, "needed", "7"),
        ({"+kind": "freeform", "name": "Rest", "skill": "Rapport"}, "difficulty", "hard"),
        ({"+kind": "medicae", "care": ""}, "cost", "90"),
    ],
)
def test_a_term_that_a_seat_is_not_asked_for_is_asked_of_the_gm(table, answers, term, given):
    table.campaign.script(["character Vex tech_priest=yes", "injury Vex Burn", "expert Sawbones kind=medicae"])
    table.send("Vex", table.seat("Vex").ask(answers))
    assert table.reasons() == ["needs your terms"]
    (waiting,) = table.unanswered()
    with pytest.raises(Asking) as asked:
        hear(Form(table.state, table.state, answers={"+verdict": "accept"}), waiting)
    assert asked.value.question.key == term
    accepted = hear(Form(table.state, table.state, answers={"+verdict": "accept", term: given}), waiting)
    assert f"{term}={given}" in accepted.commit.lines[-1]


def test_no_player_may_set_a_die_or_a_secret():
    book = full_rulebook()
    fields = [field for action in (*book.verbs.values(), *book.kinds.values()) for field in action.players or ()]
    assert len(fields) > 30
    assert [field.key for field in fields if field.secret or isinstance(field, Die | Dice)] == []


@pytest.mark.parametrize("correction", ["amend {declared} faction=Ecclesiarchy", "amend {met} name=Munitorum"])
def test_a_thrown_die_outlasts_a_correction_of_its_endeavour(table, correction):
    met = table.campaign.read().history.next_number
    table.campaign.script(["faction Ecclesiarchy", "faction Munitorium", "declare whispers faction=Munitorium"])
    table.hand_over()
    table.follow("Vex", *table.seat("Vex").view().calls, **{"d100/0": "88"})
    table.campaign.run(correction.format(met=met + 1, declared=met + 2))
    assert not table.seat("Vex").view().calls and table.seat("Mira").view().calls
    table.campaign.run("roll 1")
    assert [test.die for test in table.state.endeavours[0].tests] == [88, 17]


def test_a_thrown_die_outlasts_a_later_hand_over_and_an_undo(table):
    table.campaign.run(INCOME)
    table.hand_over()
    table.follow("Vex", *table.seat("Vex").view().calls, **{"d100/0": "88"})
    table.campaign.run("declare income who=Mira skill=Rapport")
    table.hand_over()
    table.campaign.script(["undo", "undo", "roll 1"])
    assert table.state.endeavours[0].tests[0].die == 88
