"""What the server promises, tried against a real one on loopback."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from factorum_saves.players import TAIL
from factorum_web import guard, limits
from factorum_web.live import BUSY, ENDED
from factorum_web.pages import PAGES
from tests.web.serving import PATIENCE, Tags

ILSE = "Ilse Varrow"
SCOUT = {"+kind": "scout", "area": "The Sump"}
MARKUP = """<img src=x onerror='alert(1)'>{{7*7}}"""
ELSEWHERE = "http://elsewhere.invalid"


def closing_code(connection):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            connection.recv(PATIENCE)
    return closed.value.rcvd.code


def test_without_a_link_nothing_of_the_campaign_is_served(server):
    link = server.link(ILSE)
    wrong = f"{server.base}/{'a' * 26}/"
    addresses = ["/", "/log", "/static/../links.json", "/%00/", "/%C3%A9/", link[:-2], f"{link}links.json"]
    replies = [server.request(each) for each in (*addresses, *(wrong + name for name in ("", "preview", *PAGES)))]
    replies.append(server.send(wrong, SCOUT))
    assert {(each.status, each.text.replace("../", "")) for each in replies} == {(404, replies[0].text)}
    assert "Voll" not in replies[0].text and "saga" not in replies[0].text
    with server.socket(wrong) as connection, pytest.raises(ConnectionClosed):
        connection.recv(PATIENCE)
    assert server.request(link[:-1]).headers["location"] == link.removeprefix(f"{server.base}/")


def test_the_display_has_no_seat(server):
    link = server.link()
    assert "The Voll Inquiry" in server.request(link).text
    assert {server.request(link + name).headers["location"] for name in (*PAGES, "propose") if name} == {"./"}
    assert server.request(f"{link}preview").status == 404
    assert server.send(link, SCOUT).status == 404


def test_a_page_from_before_an_upgrade_is_told_to_load_itself_again(server):
    link = server.link(ILSE)
    version = next(tag["data-version"] for tag in Tags(server.request(link).text).named("div") if "data-version" in tag)
    assert server.request(f"{link}live?page=&version={version}").status == 200
    assert server.request(f"{link}live?page=&version=older").status == 410
    with server.socket(link, "&version=older") as connection:
        assert closing_code(connection) == ENDED


def test_revoking_ends_open_pages_and_no_other_link(server, cli):
    link, other = server.link(ILSE), server.link()
    with server.socket(link) as connection, server.socket(other) as display:
        connection.recv(PATIENCE), display.recv(PATIENCE)
        cli("link", "saga", "--as", ILSE, "--revoke")
        assert closing_code(connection) == ENDED
        server.campaign.run("note Onward")
        assert "Onward" in display.recv(PATIENCE)
    assert server.request(link).status == server.send(link, SCOUT).status == 404


def test_a_link_opens_nothing_once_its_character_is_gone(server):
    server.campaign.run("character Newcomer")
    link = server.link("Newcomer")
    assert server.request(link).status == 200
    server.campaign.script(["undo", "character Stranger"])
    assert server.request(link).status == 404


def test_the_server_prints_no_link_and_no_page_holds_one(server):
    link = server.link(ILSE)
    secret, host = link.split("/")[-2], f"127.0.0.1:{server.port}"
    for name in (*PAGES, "propose", "missing", "log?n=x", "recap?n=99"):
        reply = server.request(link + name)
        assert secret not in reply.text
        assert {key.lower(): value for key, value in guard.headers(host).items()}.items() <= reply.headers.items()
    with server.socket(link) as connection:
        connection.recv(PATIENCE)
        if os.name == "posix":  # Windows cannot interrupt just one process
            server.process.send_signal(signal.SIGINT)
            assert (server.process.communicate(timeout=PATIENCE)[0], server.process.returncode) == ("", 0)
        server.kill()
    assert secret not in server.printed


def test_a_seat_acts_only_as_its_character(server):
    link = server.link(ILSE)
    forged = [
        SCOUT | {"who": "Brother Tam"},
        SCOUT | {"waive": "yes"},
        {"+kind": "whispers"},
        {"+kind": 'give "Ilse Varrow" solars=+999'},
        {"area": "The Sump"},
        {},
    ]
    assert {server.send(link, answers).status for answers in forged} == {422}
    assert not server.waiting()
    server.send(link, SCOUT | {"area": "x\" who='Brother Tam"})
    server.campaign.run("rule slots=4")
    server.send(link, SCOUT | {"area": 'x" who="Brother Tam'}, server.ticket(link))
    assert len(server.waiting()) == 2
    assert {each.who for each in server.waiting()} == {ILSE}
    for each in server.waiting():
        server.inbox.accept(server.campaign, each.key, [each.proposed.line], changed=False)
        assert server.campaign.read().state.endeavours[-1].members == [server.holder(ILSE)]
        server.campaign.run("undo")
    assert "Scout" not in server.request(server.link("Brother Tam")).text


def test_other_sites_can_neither_read_nor_post(server):
    link = server.link(ILSE)
    assert server.request(link, Host="elsewhere.invalid").status == 403
    assert server.request(link, Origin=ELSEWHERE).status == 403
    assert server.request(link, Host=f"localhost:{server.port}").status == 200
    assert server.request(f"{link}send", "a.%2Bkind=scout&a.area=x").status == 403
    for origin in (ELSEWHERE, "null", "http://127.0.0.1:1", f"{server.base}.elsewhere.invalid"):
        assert server.send(link, SCOUT, Origin=origin).status == 403
        with pytest.raises(InvalidStatus, match="403"), server.socket(link, origin=origin):
            pass
    assert not server.waiting()


def test_the_policy_names_the_socket_of_a_checked_host_and_of_no_other(server):
    def sources(host):
        policy = server.request(server.link(), Host=host).headers["content-security-policy"]
        return policy.partition("connect-src ")[2].split()

    server.link(base="https://table.invalid")
    assert sources("table.invalid") == ["'self'", "ws://table.invalid", "wss://table.invalid"]
    assert sources("elsewhere.invalid") == sources("localhost:1; img-src *") == sources("[::1]:80") == ["'self'"]


def test_a_page_without_a_socket_is_sent_only_what_has_changed(server):
    poll = f"{server.link()}live?page=display&version="
    version, _, html = server.request(poll).text.partition("\n")
    assert "The Voll Inquiry" in html and server.request(poll + version).text == ""
    server.campaign.run("note Onward")
    assert "Onward" in server.request(poll + version).text
    assert server.request(poll.replace("page=display", "page=log")).status == 410
    server.links.revoke(server.holder(None))
    assert server.request(poll).status == 410


def test_a_name_is_answered_once_a_link_is_made_for_it(server):
    link, proxied = server.link(ILSE), {"Host": "table.invalid"}
    assert server.request(link, **proxied, **{"X-Forwarded-Host": "localhost"}).status == 403
    server.link(ILSE, "https://Table.invalid:443/")
    assert server.send(link, SCOUT, **proxied, Origin="http://table.invalid").status == 403
    assert server.send(link, SCOUT, **proxied, Origin="https://table.invalid").status == 303


@pytest.mark.parametrize(
    ("typed", "sent"), [("Straße", "xn--strae-oqa"), ("βόλος", "xn--nxasmm1c"), ("ΒΌΛΟΣ", "xn--nxasmq6b")]
)
def test_a_name_in_any_script_is_answered_as_a_browser_sends_it(server, typed, sent):
    server.link(ILSE, f"https://{typed}.invalid")
    assert server.request(server.link(ILSE), Host=f"{sent}.invalid").status == 200


def test_players_text_stays_text(server):
    link = server.link(ILSE)
    answers = {"+kind": "freeform", "name": MARKUP}
    seen = [server.request(f"{link}propose?{urlencode({'a.+kind': 'freeform', 'a.name': MARKUP})}").text]
    seen.append(server.request(f"{link}propose?{urlencode({'a.+kind': '+buy', 't.item': MARKUP})}").text)
    answers |= {"skill": "", "result": ""}
    while server.send(link, answers).status != 303:
        answers.popitem()
    (proposal,) = server.waiting()
    server.inbox.accept(server.campaign, proposal.key, [proposal.proposed.line], changed=False)
    seen += [server.request(each).text for each in (link, f"{link}group", f"{link}recap", f"{link}log", server.link())]
    for page in seen:
        assert "&lt;img src=x" in page and not Tags(page).named("img")
    assert "unsafe" not in guard.POLICY and "default-src 'none'" in guard.POLICY


def test_a_long_request_is_refused_before_its_body_is_sent(server):
    link = server.link(ILSE)
    assert server.request(f"{link}send", "", Origin=server.base, **{"Content-Length": "1000000000"}).status == 413
    assert server.request(f"{link}send", iter([b"x" * (limits.REQUEST_BYTES + 1)]), Origin=server.base).status == 413
    assert server.request(f"{link}propose?draft={'x' * limits.REQUEST_BYTES}").status in (400, 413)
    assert "at most 60 answers" in server.request(f"{link}propose?{'a.x=1&' * 61}").text
    with server.socket(link) as connection:
        connection.send("x" * (limits.MESSAGE_BYTES + 1))
        assert closing_code(connection) == 1009


def test_one_links_haste_is_refused_and_slows_no_other(server):
    link = server.link(ILSE)
    assert any(server.request(link[:-1]).status == 429 for _ in range(limits.BURST * 20))
    assert server.request(server.link("Wren")).status == 200


def test_an_allowance_comes_back_at_its_stated_rate():
    now = [0.0]
    allowance = limits.Allowance(lambda: now[0])
    for seconds, expected in ((0, limits.BURST), (2, 2 * limits.PER_SECOND), (9999, limits.BURST)):
        now[0] += seconds
        assert sum(allowance.spend() for _ in range(1000)) == expected


def test_open_pages_are_limited(server):
    link = server.link(ILSE)
    with ExitStack() as stack:
        for _ in range(limits.PAGES_A_LINK):
            stack.enter_context(server.socket(link)).recv(PATIENCE)
        assert closing_code(stack.enter_context(server.socket(link))) == BUSY
        others = [server.link(who) for who in (None, "Wren", "Cato Dray", "Brother Tam", "Magos Quill")]
        for other in islice(cycle(others), limits.PAGES - limits.PAGES_A_LINK):
            stack.enter_context(server.socket(other)).recv(PATIENCE)
        server.campaign.run("character Latecomer")
        assert closing_code(stack.enter_context(server.socket(server.link("Latecomer")))) == BUSY


def test_connections_are_limited_and_silent_ones_are_closed(server):
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        held = [stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(limits.CONNECTIONS + 1)]
        assert held.pop().recv(100).startswith(b"HTTP/1.1 503")
        assert {each.recv(1) for each in held} == {b""}
        assert server.request(server.link()).status == 200


def test_a_proposal_sent_twice_counts_once_and_survives_a_kill(server):
    link = server.link(ILSE)
    with ThreadPoolExecutor() as pool:
        assert set(pool.map(lambda _: server.send(link, SCOUT).status, range(6))) == {303}
    server.kill()
    (proposal,) = server.waiting()
    server.inbox.accept(server.campaign, proposal.key, [proposal.proposed.line], changed=False)
    server.start()
    assert server.send(link, SCOUT).status == 303
    assert not server.waiting()


def test_the_same_proposal_can_be_made_again_on_purpose(server):
    link = server.link(ILSE)
    for _ in range(2):
        review = Tags(server.request(f"{link}propose?a.%2Bkind=scout&a.area=Docks").text)
        (ticket,) = (each["value"] for each in review.named("input") if each["name"] == "ticket")
        server.send(link, {"+kind": "scout", "area": "Docks"}, ticket)
        (proposal,) = server.waiting()
        server.inbox.decline(proposal.key, "Not yet")


SECRETS = [
    *["note 'The Magos lied' secret=yes"] * (TAIL + 1),
    "misfortune Unseen start=2 limit=5 every=45 hidden=yes",
    "misfortune Claim rival=Chorda start=1 limit=5 every=9 hidden=yes",
    "reminder Rent every=3",
]


@pytest.mark.parametrize(("game", "who"), [("maledictum", ILSE), ("rogue-trader", "Brother Tam")])
def test_twins_send_the_same_bytes_and_a_secret_sends_none(serve, game, who):
    one, other = serve(game, "one"), serve(game, "other")
    if game == "rogue-trader":  # the dice that are sealed differ too
        one.campaign.run("roll 4 d100=22 outcome=10 time=50 severity=20 d5=2")
        other.campaign.run("roll 4 d100=22 outcome=95 time=5 severity=90 d5=5")
        for server, days in ((one, 1), (other, 40)):  # and only one voyage is due
            voyage = f'declare voyage who="Ilse Varrow" with=Quickstep to=Voll days={days}'
            server.campaign.script(["cancel 5", voyage, "roll 6 d100=45", "advance days=12"])
        other.campaign.script(["venture Pearl hidden=yes", 'objective "The Pale Shoals" Betray hidden=yes'])
    with ExitStack() as stack:

        def open_pages(server):
            pages = [*((server.link(who), name) for name in PAGES), (server.link(), "")]
            return [stack.enter_context(server.socket(*page)) for page in pages]

        def heard(connections):
            return [each.recv(PATIENCE) for each in connections]

        def served(server):
            names = (*PAGES, "log?n=1", "recap?n=2", "propose", "propose?a.%2Bkind=freeform", "live?page=log")
            addresses = [*(server.link(who) + name for name in names), server.link(), f"{server.link()}live"]
            return [server.request(address, Host="localhost") for address in addresses]

        first, second = open_pages(one), open_pages(other)
        assert heard(first) == heard(second)
        other.campaign.script(SECRETS)
        assert served(one) == served(other)
        for each in second:
            each.send("")
        assert set(heard(second)) == {""}
        for server in (one, other):
            server.campaign.run("campaign title=Renamed")
        assert heard(first) == (changed := heard(second))
        assert all("Renamed" in each for each in changed)
    for server in (one, other):
        server.campaign.script(["note Onward", "misfortune Riots start=1 limit=4"])
    assert served(one) == (after := served(other)) and after[-1].text.count('data-sort="') > 1


def test_a_save_that_cannot_be_read_is_marked_until_it_can(server):
    head = server.campaign.folder / "campaign.json"
    with server.socket(server.link()) as display:
        before = display.recv(PATIENCE)
        head.rename(aside := head.with_name("aside"))
        marked = display.recv(PATIENCE)
        assert "Out of date" in marked and ILSE in marked and str(head.parent) not in marked
        aside.rename(head)
        assert display.recv(PATIENCE) == before
