"""A downtime of each game settled from phones, in a real Chromium, and the promises that hold for each new power."""

from urllib.parse import parse_qsl

import pytest

from factorum_core.forms.seats.sending import Sending
from factorum_saves.players import Feed
from factorum_saves.store.inbox import MAX_ANSWERED
from tests.web.serving import Tags
from tests.web.tapping import accept, accept_together, check_accessible, connected, hand_over, sees, tap, taps

ILSE, TAM, QUILL = "Ilse Varrow", "Brother Tam", "Magos Quill"
SEND = "Send"
SCOUT = {"+kind": "scout", "area": "The Sump"}


def dice(server, number):
    return [test.die for e in server.campaign.read().state.endeavours if e.number == number for test in e.tests]


def way_in(server, link, starting):
    """The answer behind one of the sheet's links."""
    links = (each["href"] for each in Tags(server.request(link).text).named("a"))
    answers = (dict(parse_qsl(each.partition("?")[2])).get("a.+kind", "") for each in links)
    return next(each for each in answers if each.startswith(starting))


def test_a_downtime_of_maledictum(server, device):
    server.campaign.script(
        [
            *("roll 10 d100=30", "roll 11 d100=12", "advance", "resolve", "mission start", "world Voll kind=hive"),
            *(f"character '{who}' status=absent" for who in (QUILL, "Cato Dray")),
            f"character '{ILSE}' xp=150",
        ]
    )
    ilse, tam = device(server.link(ILSE)), device(server.link(TAM), color_scheme="dark")
    taps(ilse, "Make a proposal", "For the next downtime", "Scout Surroundings", "area=The Docks", SEND)
    sees(ilse, "waits for the next downtime")
    taps(ilse, "Change or withdraw", "Area", "area=The Sump", SEND)
    assert not server.waiting()
    server.campaign.run("mission end")

    taps(ilse, "Buy", "item=<i>Auspex</i>", "price=100")
    check_accessible(ilse)
    taps(ilse, SEND, "Advance", "• Rapport", SEND)
    taps(tam, "Sell", "price=80", SEND, "Change or withdraw", "Withdraw", "Withdraw it")
    sees(tam, "withdrawn", ".answers")
    connected(tam)
    tam.context.set_offline(True)
    sees(tam, "Out of date", "#connection")
    ilse.goto(f"{server.link(ILSE)}propose?a.%2Bkind=whispers")
    tap(ilse, SEND)
    sees(ilse, f"waits for {TAM} to agree")
    check_accessible(ilse)
    tam.context.set_offline(False)
    sees(tam, "Agree to", ".call")
    check_accessible(tam)
    taps(tam, "Agree to", "Agree")

    assert accept_together(server) == ["check its price and availability"]
    accept(server, "")
    sees(ilse, "buys <i>Auspex</i>", ".answers")
    sees(ilse, "advances Rapport to 49", ".answers")
    number = server.campaign.read().state.endeavours[-1].number
    hand_over(server)
    sees(ilse, "Roll", ".call")
    taps(ilse, "Roll", "d100=21")
    server.kill()
    server.start()
    connected(ilse)
    tap(ilse, "Roll")
    sees(ilse, "your die is in")
    taps(tam, "Roll", "d100=34", "Roll")
    assert dice(server, number) == [21, 34]
    server.campaign.script(["advance", "resolve"])
    tap(ilse, "Recap")
    sees(ilse, "The Sump")


def test_a_downtime_of_rogue_trader(serve, device):
    server = serve("rogue-trader")
    ilse, tam = device(server.link(ILSE), color_scheme="dark"), device(server.link(TAM))
    taps(ilse, "Assist")
    sees(ilse, "Sell the relics", "label:has(:checked)")
    sees(ilse, "48% to succeed")
    taps(ilse, SEND, "Acquire", "name=Star chart")
    check_accessible(ilse)
    taps(ilse, SEND, "Make a proposal", "Order", "name=Salvage the hulk", SEND)
    server.campaign.roller = lambda sides: 1
    assert accept_together(server) == ["check its kind, availability and quality", "needs your terms"]
    accept(server, " scale=negligible")
    accept(server, " months=2")
    sees(ilse, "secures Star chart", ".answers")

    connected(tam)
    tam.context.set_offline(True)
    sees(tam, "Out of date", "#connection")
    hand_over(server)
    server.kill()
    server.start()
    tam.context.set_offline(False)
    sees(tam, "Roll Sell the relics", ".call")
    tap(tam, "Roll Sell the relics")
    check_accessible(tam)
    taps(tam, "d100=22", "Roll")
    taps(ilse, "Roll Salvage", "Roll")
    assert dice(server, 4) == [22] and len(dice(server, 5)) == 1
    server.campaign.script(["advance days=300", "resolve 4"])
    tap(tam, "Recap")
    sees(tam, "Sell the relics")
    tap(tam, "Group")
    sees(tam, "comes from")


def test_a_roll_sent_twice_or_after_an_undo_counts_once_and_survives_a_kill(server):
    link = server.link(ILSE)
    hand_over(server)
    rolled = {"+kind": way_in(server, link, "+roll"), "d100/0": "88"}
    server.send(server.link(TAM), rolled)
    assert dice(server, 10) == []
    assert server.send(link, rolled | {"modifier": "60"}).status == 422
    assert server.send(link, rolled).status == 303
    server.kill()
    server.start()
    assert server.send(link, rolled | {"d100/0": "1"}).headers["location"] == "./" and dice(server, 10) == [88]
    server.campaign.run("undo")
    server.send(link, rolled | {"d100/0": "1"})
    assert dice(server, 10) == []


def test_a_resent_form_never_revives_a_withdrawn_proposal(server):
    link = server.link(ILSE)
    assert server.send(link, SCOUT).status == 303
    withdrawal = {"+kind": way_in(server, link, "+own"), "+change": "+withdraw"}
    review = server.send(link, withdrawal)
    assert "press again" in review.text and server.waiting()
    (ticket,) = (each["value"] for each in Tags(review.text).named("input") if each["name"] == "ticket")
    assert server.send(link, withdrawal, ticket).status == 303
    assert server.send(link, SCOUT).status == 303 and not server.waiting()
    for _ in range(MAX_ANSWERED):  # until the inbox has let go of its record
        Feed(server.campaign).send(server.holder(ILSE), Sending((f"buy '{ILSE}' Rope price=1",)))
        server.inbox.decline(server.waiting()[0].key, "")
    assert server.send(link, SCOUT).status == 422 and not server.waiting()


@pytest.mark.parametrize("game", ["maledictum", "rogue-trader"])
def test_twins_send_the_same_bytes_after_a_proposal_and_a_roll(serve, game):
    def played(server, secrets):
        server.campaign.script(secrets)
        link = server.link(TAM)
        hand_over(server)
        seen = [server.request(link)]
        seen.append(server.send(link, {"+kind": way_in(server, link, "+roll"), "d100/0": "22"}))
        seen.append(server.send(link, {"+kind": "freeform", "name": "Rest", "skill": ""}))
        assert [each.status for each in seen] == [200, 303, 303]
        names = ("", "group", "log", "propose", "propose?a.%2Bkind=%2Bassist", "propose?a.%2Bkind=%2Bbuy")
        seen += [server.request(link + name) for name in names]
        return [str(reply).replace(f":{server.port}", "") for reply in seen]

    sealed = ["adjust 2 outcome=99 time=1"] if game == "rogue-trader" else []
    secrets = ["note 'The Magos lied' secret=yes", "misfortune Unseen start=2 limit=5 hidden=yes", *sealed]
    assert played(serve(game, "one"), []) == played(serve(game, "other"), secrets)
