"""A seat and the display in Chromium, WebKit and Firefox, from the far side of a tunnel."""

from tests.web.engines import eventually
from tests.web.tapping import accept, hand_over

ILSE = "Ilse Varrow"


def connected(tab, state="yes"):
    eventually(lambda: tab.run("return document.getElementById('live').dataset.connected") == state)


def test_a_seat_needs_no_socket(server, tunnel, tab):
    tunnel.sockets = "refused"
    tab.go(server.link(ILSE, tunnel.base))
    tab.tap("Make a proposal", "Scout Surroundings")
    connected(tab)
    tab.type("[aria-label=area]", "Sump")
    tab.tap("Send")
    tab.sees("Waits for the GM")
    assert "Sump" in accept(server)
    tab.sees("accepted", ".answers")
    assert tab.text("#connection") == ""


def test_back_shows_that_a_purchase_was_sent_and_a_second_can_be_made_on_purpose(server, tunnel, tab):
    server.campaign.run("catalogue Rope price=5")
    tab.go(server.link(ILSE, tunnel.base))
    tab.tap("Buy")
    tab.press("Rope")
    tab.sees("5 solars", "#summary")
    tab.tap("Send")
    tab.back()
    tab.sees("Already sent", "#step")
    assert "Send" not in tab.text() and len(server.waiting()) == 1
    tab.tap("Make another", "Send")
    assert [proposal.label for proposal in server.waiting()] == ["Buy Rope (common) for 5 solars"] * 2


def test_back_keeps_a_typed_answer(server, tunnel, tab):
    tab.go(server.link(ILSE, tunnel.base))
    tab.tap("Make a proposal", "Scout Surroundings")
    tab.type("[aria-label=area]", "Sump")
    tab.tap("Cancel")
    tab.back()
    eventually(lambda: tab.value("[aria-label=area]") == "Sump")


def test_a_double_tap_on_next_sends_nothing(server, tunnel, tab):
    server.campaign.run("catalogue Rope price=5")
    tab.go(server.link(ILSE, tunnel.base) + "propose?a.%2Bkind=%2Bbuy")
    tab.run("document.querySelector('[aria-label=item]').value = 'Rope'")  # so quickly that the page is not redrawn
    with tab.loading():
        tab.press("Next", times=2, gap_ms=350)
    tab.sees("Send", ".actions")
    assert not any("POST" in request for request in tunnel.requests) and not server.waiting()
    tab.tap("Send")
    assert len(server.waiting()) == 1


def test_a_double_tap_on_roll_shows_the_result(server, tunnel, tab):
    hand_over(server)
    tab.go(server.link(ILSE, tunnel.base))
    tab.tap("Roll Income")
    tab.type("[type=number]", "93")
    with tab.loading():
        tab.press("Roll", "button", times=2, gap_ms=350)
    tab.sees("93", ".latest .bad .die")
    assert sum(" 93 " in entry.text for entry in server.campaign.read().whole()[1]) == 1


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
