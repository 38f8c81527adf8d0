"""Downtimes played by tapping, in a real Chromium."""

import signal

import pytest

from factorum_web.pages import PAGES
from tests.web.tapping import accept, check_accessible, connected, sees, tap, taps

ILSE = "Ilse Varrow"


def test_a_downtime_of_maledictum_through_a_sleep_and_a_restart(server, device):
    phone, television = device(server.link(ILSE)), device(server.link(), television=True)
    tap(phone, "Make a proposal")
    phone.get_by_text("Closed just now").tap()
    sees(phone, "needs an injury", ".closed")
    tap(phone, "Scout Surroundings")
    taps(phone, "area=The Sump")
    connected(phone)

    phone.context.set_offline(True)
    sees(phone, "Out of date", "#connection")
    server.campaign.run("campaign title='The Long Night'")
    phone.context.set_offline(False)
    sees(phone, "The Long Night")
    server.kill()
    sees(television, "Out of date", "#connection")
    connected(phone, "no")
    phone.get_by_role("button", name="Send").tap()
    sees(phone, "Not sent", "#unsent")
    server.start()
    connected(phone)
    assert phone.input_value("[aria-label=area]") == "The Sump"

    tap(phone, "Send")
    sees(phone, "waits for the GM")
    assert "The Sump" in accept(server)
    sees(phone, "accepted", ".answers")
    connected(television)
    server.campaign.script(["roll 10 d100=77", "roll 11 d100=12"])
    sees(television, "fumble", "#arrival .stage")
    sees(television, "Brother Tam", "#arrival .stage")
    assert television.inner_text("#connection") == ""
    server.campaign.script(["advance", "resolve", "mission start"])
    tap(phone, "Recap")
    sees(phone, "The Sump")


def test_a_downtime_of_rogue_trader_through_a_sleep_and_a_restart(serve, device):
    server = serve("rogue-trader")
    phone, television = device(server.link(ILSE)), device(server.link(), television=True)
    taps(phone, "Make a proposal", "Order", "name=<b>Salvage</b> the hulk")
    phone.get_by_text("If you like").tap()
    assert not phone.locator("[name='a.quality'][value=good]").count()
    taps(phone, "• Poor")
    server.kill()
    server.start()
    phone.reload()  # as a phone does to a page that it put to sleep
    tap(phone, "Send")
    assert "quality=poor" in accept(server, " months=2")
    sees(television, "<b>Salvage</b> the hulk", ".panel")
    server.campaign.script(["roll 4 d100=22 outcome=10 time=50 severity=20 d5=2", "cancel 6", "advance days=300"])
    server.campaign.run("resolve 2")
    sees(television, "22", "#arrival .die")
    sees(television, "reports on “Chart the Pale Shoals”", "#arrival .stage")
    server.campaign.run("undo")
    television.wait_for_selector("#arrival:empty", state="attached")
    server.campaign.run("redo")
    tap(phone, "Recap")
    sees(phone, "Chart the Pale Shoals")


def test_a_proposal_needs_no_script(server, device):
    phone = device(server.link(ILSE), java_script_enabled=False)
    taps(phone, "Make a proposal", "Income")
    for words in ("Navigation", "If you like", "Brother Tam"):
        phone.locator("label, summary", has_text=words).first.tap()
    tap(phone, "Send")
    (proposal,) = server.waiting()
    assert "skill=Navigation" in proposal.proposed.line and "Brother Tam" in proposal.proposed.line


def test_an_answer_is_previewed_as_it_is_typed(server, device):
    phone = device(f"{server.link(ILSE)}propose?a.%2Bkind=income")
    taps(phone, "skill=Navigation")
    sees(phone, "48% to succeed", "#summary")


def test_a_server_that_falls_silent_is_noticed(server, device):
    television = device("about:blank", television=True)
    television.clock.install()
    television.goto(server.link())
    connected(television)
    server.process.send_signal(signal.SIGSTOP)
    television.clock.run_for(16_000)
    sees(television, "Out of date", "#connection")
    server.process.send_signal(signal.SIGCONT)
    connected(television)


def test_a_revoked_page_empties_and_no_request_refers_to_its_link(server, device):
    link, sent = server.link(ILSE), []
    phone = device("about:blank")
    phone.on("request", lambda request: sent.append((request.url, request.headers.get("referer", ""))))
    phone.goto(link)
    tap(phone, "Group")
    connected(phone)
    server.links.revoke(server.holder(ILSE))
    sees(phone, "This link opens nothing")
    assert ILSE not in phone.content()
    assert all(address.startswith(server.base) for address, _ in sent)
    assert {referer for _, referer in sent} == {"", f"{server.base}/"}


@pytest.mark.parametrize(("game", "theme"), [("maledictum", "light"), ("rogue-trader", "dark")])
def test_every_page_fits_and_axe_finds_nothing_serious(serve, device, game, theme):
    server = serve(game)
    link = server.link(ILSE)
    server.campaign.run(f"note {'W' * 200}")
    phone = device(link, color_scheme=theme)
    for name in (*PAGES, "propose", "propose?a.%2Bkind=freeform&a.name=&next=", "missing"):
        phone.goto(link + name)
        check_accessible(phone)
    check_accessible(device(f"{server.link()}?theme={theme}", television=True))


def test_a_list_too_long_for_the_display_is_shown_in_turns(server, device):
    server.campaign.script([f"character Extra{number}" for number in range(9)])
    television, seen = device("about:blank", television=True), set()
    television.clock.install()
    television.goto(server.link())
    for _ in range(6):
        seen |= set(television.locator(".panel").first.locator("b:visible").all_inner_texts())
        television.clock.run_for(8000)
    assert len(seen) == 14
