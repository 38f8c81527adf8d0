"""What a player typed is seen by the GM before it counts, and a proposal's die can be its player's."""

import pytest

from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.model.errors import Refusal
from factorum_saves.players import Feed
from factorum_saves.store.handed_rolls import HandedRolls
from tests.stories.conftest import propose, waiting

AUSPEX = "buy Vex Auspex price=100 availability=scarce"
HAND_OVER = "␣ [answer: Accept] [⇥ hand it over] ⏎"


def items(screen):
    return [item["name"] for item in screen["characters/Vex/items"]]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("buy Vex Boltgun price=1", "check its price and availability"),
        ("sell Vex Lasgun price=9000", "check its price and availability"),
        ("acquire Cruiser who=Vex kind=ship availability=ubiquitous", "check its kind, availability and quality"),
        ("declare expert who=Vex name=Magos kind=tech-priest", "check its kind and secrecy"),
        ("declare freeform who=Vex name=Feast cost=1", "check its cost"),
    ],
)
def test_a_price_or_grade_that_a_player_gave_is_never_sound(table, gm, line, reason):
    table.script(["dynasty profit=40", "item Vex Lasgun", "skill Vex Rapport total=40"])
    propose(table, "Vex", line)
    propose(table, "Mira", "declare scout who=Mira area=Docks")
    screen = gm(size=(120, 36)).keys("␣")
    assert screen.shows(reason)
    screen.keys("[answer: Open the week] ✓")
    assert len(waiting(table)) == 1


def test_a_player_cannot_acquire_a_ship_for_themselves_or_an_item_for_the_dynasty(table, seat):
    table.run("dynasty profit=40")
    own = seat(table, "Vex").keys("a [choose: Acquire] [for whom: Yourself] [name: Cutlass]")
    assert own.shows("negligible scale 30") and not own.shows("kind")
    shared = seat(table, "Vex").keys("a [choose: Acquire] [for whom: The dynasty] [name: Cruiser] [kind]")
    assert shared.shows("ship") and not shared.shows("item")


def test_an_item_changed_to_a_ship_loses_the_bonus_of_a_single_item(table, gm, seat):
    table.run("dynasty profit=40")
    seat(table, "Vex").keys("a [choose: Acquire] [for whom: Yourself] [name: Cruiser] ✓")
    screen = gm().keys("␣")
    assert screen.shows("70% to succeed")
    assert screen.keys("[answer: Change kind] [kind: ship]").shows("40% to succeed")


def test_a_proposals_die_can_be_handed_to_its_player(table, gm, seat):
    table.run("world Voll kind=hive")
    propose(table, "Vex", AUSPEX)
    screen = gm().keys(HAND_OVER)
    assert "Auspex" not in items(screen) and not screen.shows("hear a proposal")
    vex = seat(table, "Vex").keys("␣ [d100: 12] ✓")
    assert items(screen.follow())[-1] == "Auspex" and not waiting(table)
    assert vex.shows("Vex buys Auspex")


def test_after_an_undo_the_gm_is_offered_the_die_and_the_player_has_no_second_go(table, gm, seat):
    table.run("world Voll kind=hive")
    propose(table, "Vex", AUSPEX)
    screen = gm().keys(HAND_OVER)
    vex = seat(table, "Vex").keys("␣ [d100: 99] ✓")
    table.run("undo")
    assert vex.follow().shows("your die, 99, waits for the GM") and not vex.shows("Roll:")
    assert screen.follow().keys("␣ [answer: Accept]").shows("Their own die was 99")
    assert screen.keys("✓").shows("looks in vain for Auspex (99 against 75)")


def test_a_proposal_whose_die_is_thrown_cannot_be_withdrawn(table, gm, seat):
    table.run("world Voll kind=hive")
    propose(table, "Vex", AUSPEX)
    gm().keys(HAND_OVER)
    seat(table, "Vex").keys("␣ [d100: 99] ✓")
    table.run("undo")
    feed, (go,) = Feed(table), HandedRolls(table).read()
    with pytest.raises(Refusal, match="its die is thrown"):
        feed.send(feed.character_named("Vex"), Sending(("",), act=Act.WITHDRAW, about=go.proposal))


def test_a_die_is_kept_when_its_purchase_can_no_longer_be_paid_for(table, gm, seat):
    table.run("world Voll kind=hive")
    propose(table, "Vex", AUSPEX)
    gm().keys(HAND_OVER)
    feed = Feed(table)
    vex = feed.character_named("Vex")
    (call,) = feed.place(vex).seat.view().calls
    sending = feed.place(vex).seat.ask({call.key: call.answer, "d100": "12"})
    table.run("character Vex solars=0")
    feed.send(vex, sending)
    assert seat(table, "Vex").shows("your die, 12, waits for the GM")


def test_changing_a_listed_items_price_makes_it_no_easier_to_find(table, gm):
    table.script(["world Voll kind=hive", "catalogue Auspex price=300 availability=rare"])
    propose(table, "Vex", "buy Vex Auspex")
    screen = gm().keys("␣ [answer: Accept] [⇥ price: 250]")
    assert screen.shows("costs 250 solars · 35% to find")
    screen = gm("week open").keys("␣ [answer: Vex] [answer: Change price] «250» ⏎")
    assert screen.shows("costs 250 solars · 35% to find")
    assert screen.keys("[answer: Accept]")["characters/Vex/solars"] == 1000 and screen.shows("waits for Vex's die")
