"""Sharing from the dashboard. The one real server here is on loopback."""

import threading
from functools import partial
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from factorum_cli.sharing import share
from factorum_core.model.errors import Refusal
from factorum_saves.store import preferences
from factorum_tui.gm.dashboard import Dashboard
from factorum_tui.gm.router import Router
from factorum_web.sharing import Invitation, qr_lines
from tests.stories.driver import GmScreen
from tests.stories.test_stray_keys import WORDS
from tests.web.serving import Server

YES = "@ [type yes: yes] ✓"
LINK = f"http://127.100.100.200:8040/{'a' * 26}/"  # as long as a link gets


class FakeServer:
    running, is_own, table_address, public_address = True, True, LINK[:-28], ""

    def invitations(self, base):
        link = LINK.replace(self.table_address, base)
        return [Invitation("display", "[b]The display", link, qr_lines(link))]

    def cautions(self, base):
        return []

    def stop(self):
        self.running = False


@pytest.fixture
def started():
    return []


@pytest.fixture
def host(home, table, screens, started):
    def start_fake(name):
        started.append(FakeServer())
        return started[-1]

    def open_it(start=start_fake, **options):
        screens.append(GmScreen(Dashboard(Router(home, table, start_server=start, **options))))
        return screens[-1]

    return open_it


def shared(screen):
    screen.keys(YES).app.dash.share.starter.join()
    return screen.follow()


def status_of(screen):
    link = next(word for word in screen.text.split() if word.startswith("http://"))

    def fetch():
        try:
            with build_opener(ProxyHandler({})).open(link) as page:
                return page.status
        except HTTPError as error:
            with error:
                return error.code

    return fetch


def test_a_link_opens_until_it_is_revoked_and_the_server_ends_when_told(host):
    screen = shared(host(partial(share, address="127.0.0.1")))
    server, vex = screen.app.dash.share.server, status_of(screen)
    assert screen.shows("Vex 1 of 5") and vex() == 200
    mira = status_of(screen.keys("j"))
    assert screen.keys("r ✓").shows("Mira 2 of 5") and mira() == 200
    assert status_of(screen.keys("r [are you sure: yes] ✓"))() == 200 and (vex(), mira()) == (200, 404)
    assert screen.keys("G").shows("The display 5 of 5") and screen.keys("⎋").shows("SHARED")
    assert screen.keys("@ x ✓").shows("SHARED") and server.running
    assert not screen.keys("@ x [are you sure: yes] ✓").shows("SHARED") and not server.running


def test_the_dashboard_uses_a_running_server_and_the_address_from_home(host, table, cli):
    networks = [preferences.Network("Wi-Fi", "127.0.0.1")]
    with Server(table, named=False) as server:
        screen = shared(host(partial(share, address="127.0.0.1"), networks=lambda: networks))
        assert screen.shows(server.link("Vex")) and screen.shows("works only on this") and screen.shows("was already")
        assert screen.keys("h «example.org» ⏎").shows("is not an address") and not server.links.read().address
        screen.send(b"\x15https://table.example.org\r")
        assert screen.shows(cli("link", "saga", "--as", "Vex").stdout.strip()) and screen.shows("https://table.")
        assert all(map(screen.keys("a").shows, cli("link", "saga", "--all").stdout.splitlines()))
        screen.keys("⎋ @ n ⏎").app.dash.share.starter.join()
        assert screen.follow().keys("s").shows("The display 5 of 5") and status_of(screen)() == 200
        assert screen.keys("x").shows("To stop that server") and server.request(server.link()).status == 200
        assert not screen.keys("h").send(b"\x15\r").shows("https://") and not server.links.read().address
    assert screen.keys("⎋").follow().shows("SHARING FAILED")


def test_a_long_link_is_shown_whole_beside_its_code(host, monkeypatch):
    base = "https://oklahoma-solo-younger-truck.trycloudflare.com"
    monkeypatch.setattr(FakeServer, "public_address", base)
    lines, link = [strip.text for strip in shared(host()).strips], f"{base}/{'a' * 26}/"
    assert [line[1:46] for line in lines[:23]] == qr_lines(link)
    assert link in "".join(line[47:].strip() for line in lines)


@pytest.mark.parametrize("look", ["dark", "light", "no colour"])
def test_the_code_is_whole_and_black_on_white(host, monkeypatch, look):
    if look == "no colour":
        monkeypatch.setenv("NO_COLOR", "1")
    screen = shared(host().keys("T" if look == "light" else ""))
    code = [strip.crop(1, 42) for strip in screen.strips[:21]]
    assert [strip.text for strip in code] == qr_lines(LINK) and screen.shows(LINK) and screen.shows("[b]The display")
    colours = {(each.style.color.name, each.style.bgcolor.name) for strip in code for each in strip}
    assert colours == {("#000000", "#ffffff")}


def test_the_gm_picks_a_network_and_it_is_remembered(host, home, started):
    networks = [preferences.Network("Hotspot", "192.168.137.1"), preferences.Network("Wi-Fi", "10.0.0.7")]
    screen = shared(host(networks=lambda: networks))
    assert screen.keys("n").shows("192.168.137.1 Hotspot")
    screen.keys("«Wi-Fi» ⏎").app.dash.share.starter.join()
    assert preferences.load(home).network == networks[1]
    assert [server.running for server in started] == [False, True] and screen.follow().shows(LINK)


def test_no_stray_word_starts_sharing(host, started):
    screen = host()
    for word in ["", "y", "ye", "e", "s", "yeses", "Yorick", "no", *WORDS[:6]]:
        screen.keys("⎋ ⎋").send(f"@{word}\r".encode())
        assert screen.app.dash.share is None, word
    assert screen.keys("⎋ ⎋").send(b"mail@yes\r").app.dash.share is None and not started


def test_a_guest_cannot_share(host, started):
    assert host(guest=True).keys("@").shows("Only the host's own dashboard can share") and not started


def test_a_server_that_dies_is_told_of_and_can_be_started_again(host, started):
    screen = shared(host()).keys("⎋ V ⏎")
    stamp = screen.app.dash.stamp()
    started[0].running = False
    assert screen.app.dash.stamp() != stamp and screen.follow().shows("SHARING FAILED")
    assert screen.keys("@").shows("the server has stopped")
    assert shared(screen.keys("⎋")).keys("⎋").shows("SHARED")


def test_a_server_that_cannot_start_says_why(host):
    def refuse(name):
        raise Refusal("no room")

    screen = shared(host(refuse))
    assert screen.shows("Sharing failed: no room.") and not screen.keys("⎋ @ ✓").shows("SHARING")


def test_sharing_ends_with_the_campaign_or_the_dashboard(host, home, screens, started):
    screen = shared(host())
    assert screen.keys("⎋ C [open: saga] ✓").shows("SHARED")
    assert not screen.keys("C [open: Look round] ✓").shows("SHARED") and not started[0].running
    shared(screen)
    screens.pop().close()
    assert not started[1].running


def test_keys_work_while_the_server_starts_and_a_late_one_is_stopped(host):
    ready, server = threading.Event(), FakeServer()
    screen = host(lambda name: ready.wait() and server).keys(YES)
    starter = screen.app.dash.share.starter
    assert screen.shows("Starting the server") and screen.keys("x [are you sure: yes] ✓").shows("Sharing has stopped")
    ready.set()
    starter.join()
    assert not server.running
