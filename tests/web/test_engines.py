"""A seat and the display in Chromium, WebKit and Firefox, from the far side of a tunnel."""

from tests.web.engines import eventually
from tests.web.tapping import accept

ILSE = "Ilse Varrow"


def connected(tab, state="yes"):
    eventually(lambda: tab.run("return document.getElementById('live').dataset.connected") == state)


def test_a_seat_needs_no_socket(server, tunnel, tab):
    tunnel.sockets = "refused"
    tab.go(server.link(ILSE, tunnel.base))
    tab.tap("Make a proposal", "Scout Surroundings")
    connected(tab)
    tab.type("[name=text]", "Sump")
    tab.tap("Next", "Send to the GM")
    tab.sees("waits for the GM")
    assert "Sump" in accept(server)
    tab.sees("accepted", ".answers")
    assert tab.text("#connection") == ""


def test_the_display_opens_by_its_short_link_and_announces_over_its_socket(server, tunnel, tab):
    tab.go(server.links.short_link(tunnel.base) + "?theme=light")
    assert tab.run("return document.documentElement.className") == "light"
    connected(tab)
    server.campaign.run("roll 10 d100=77")
    tab.sees("fumble", "#arrival")
    assert sum("/live?" in request for request in tunnel.requests) == 1, "the page fell back on plain requests"
    server.kill()
    tab.sees("Out of date", "#connection")


def test_the_display_needs_no_socket(server, tunnel, tab):
    tunnel.sockets = "refused"
    tab.go(server.link(base=tunnel.base))
    connected(tab)
    server.campaign.run("note 'The Magos has arrived'")
    tab.sees("The Magos has arrived", "#arrival")
    server.links.revoke(server.holder(None))
    tab.sees("This link opens nothing")
