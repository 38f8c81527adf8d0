"""What a seat asks of a player: how many taps, in what order, and in what words."""

import re
from urllib.parse import urlencode

import pytest
from markupsafe import Markup

from factorum_core.common.proposals import Waiting
from factorum_core.forms.seats.seat import Seat
from factorum_core.model.categories import CHARACTERS
from factorum_web.pages import PAGES
from tests.web.serving import Tags
from tests.web.tapping import accept, connected, hand_over, sees, tap, taps

ILSE, TAM, CATO = "Ilse Varrow", "Brother Tam", "Cato Ashgrave"
SEND, DONE = "Send", "I'm done"
CATALOGUE = ["catalogue Rope price=5", "catalogue Auspex price=400 availability=scarce", "catalogue Yacht price=90000"]
COUNT_TAPS = """addEventListener("pointerup", () => (sessionStorage.taps = Number(sessionStorage.taps || 0) + 1))"""


@pytest.fixture
def counted(device):
    """Takes steps on a phone from its first page, and gives the number of taps that the browser felt."""

    def count(link, *steps):
        phone = device("about:blank")
        phone.add_init_script(f"try {{ {COUNT_TAPS} }} catch (blank) {{}}")
        phone.goto(link)
        taps(phone, *steps)
        assert phone.url == link
        return int(phone.evaluate("sessionStorage.taps"))

    return count


def words(server, who, page="", **answers):
    query = urlencode({f"a.{key.replace('kind', '+kind')}": value for key, value in answers.items()})
    return Markup(server.request(f"{server.link(who)}{page}?{query}").text).striptags()


def lines(server):
    return [proposal.proposed.line for proposal in server.waiting()]


def test_an_endeavour_with_its_usual_answers_takes_three_taps(server, counted):
    assert counted(server.link(ILSE), "Make a proposal", "Income", SEND) == 3
    assert "Stealth (Hide)" in lines(server)[0]


def test_a_listed_item_takes_three_taps_and_a_search(server, counted):
    server.campaign.script([*CATALOGUE, *(f"catalogue 'Lamp {number}' price=9" for number in range(40))])
    assert counted(server.link(ILSE), "Buy", "item=amp 3", "• Lamp 37", SEND) == 3
    assert [proposal.label for proposal in server.waiting()] == ["Buy Lamp 37 (common) for 9 solars"]


def test_an_order_with_hirelings_and_a_ship_takes_five_taps_and_a_name(serve, counted):
    server = serve("rogue-trader")
    server.campaign.script(["asset Dart kind=ship", "asset Reavers kind=hirelings"])
    assert counted(server.link(ILSE), "Make a proposal", "Order", "name=Salvage", "• Reavers", "• Dart", SEND) == 5
    assert all(term in lines(server)[0] for term in ("Salvage", "hirelings=Reavers", "with=Dart"))


def test_one_visit_leads_from_choosing_to_a_large_die_and_a_failure_is_not_green(server, device):
    server.campaign.script([*CATALOGUE, "world Voll kind=hive", "week open"])
    phone = device(server.link(ILSE))
    taps(phone, "Buy", "• Auspex", SEND, DONE, DONE)
    sees(phone, "75% to find", ".call")
    taps(phone, "Roll: Buy", "d100=93", "Roll")
    die = phone.locator(".latest .bad .die")
    assert die.inner_text() == "93" and die.bounding_box()["height"] > 50 and die.bounding_box()["y"] < 200
    assert "failure" in phone.text_content(".latest") and not phone.locator(".good").count()
    assert not phone.locator(".answers li").first.is_visible()


def test_a_result_is_folded_away_once_it_has_been_seen(server, device):
    server.campaign.script([*CATALOGUE, f"buy '{ILSE}' Rope", f"buy '{ILSE}' Rope count=2"])
    phone = device("about:blank")
    phone.clock.install()
    phone.goto(server.link(ILSE))
    assert phone.locator(".result:visible").count() == 2
    phone.clock.run_for(4000)
    phone.reload()
    assert phone.locator(".result:visible").count() == 1


def test_a_purchase_is_searched_for_and_sent_once_without_script(server, device):
    server.campaign.script(CATALOGUE)
    phone = device(server.link(ILSE), java_script_enabled=False)
    tap(phone, "Buy")
    phone.get_by_label("item", exact=True).fill("rop")
    taps(phone, "Next", SEND)
    phone.go_back()
    sees(phone, "Already sent")
    assert len(lines(server)) == 1 and "Rope" in lines(server)[0]


def test_a_seat_opens_on_what_needs_the_player_and_has_four_tabs(server):
    hand_over(server)
    page = words(server, ILSE)
    assert re.search("Roll Income.*slot.*solars.*XP", page) and page.endswith("Now Sheet Group Recap")


def test_the_menu_puts_the_usual_first_and_its_rules_behind_a_tap_and_is_under_two_screens(server, device):
    server.campaign.script(["roll 10 d100=30", "roll 11 d100=12", "advance", "resolve", "mission start", "mission end"])
    phone = device(server.link(TAM) + "propose")
    assert phone.locator(".choice b").first.inner_text() == "Devout Worship"
    assert phone.evaluate("document.documentElement.scrollHeight") < 2 * phone.viewport_size["height"]
    assert not phone.locator(".menu p:visible").count()
    phone.get_by_label("The rule of Devout Worship").tap()
    assert "Lore (Theology)" in phone.inner_text(".menu p:visible")


def test_a_refusal_is_beside_its_field_and_what_cannot_be_afforded_looks_so(server, device):
    server.campaign.script(CATALOGUE)
    phone = device(server.link(ILSE))
    tap(phone, "Buy")
    assert phone.locator(".closed b").all_inner_texts() == ["Yacht"]
    taps(phone, "Cancel", "Make a proposal", "Banking", "amount=99999")
    assert "cannot pay 99,999" in phone.inner_text("fieldset:has([aria-label=amount]) .error")
    assert phone.locator(".error:visible").count() == 1
    taps(phone, "amount=300")
    sees(phone, "It costs you 1 free slot and 300 solars", "#summary")


def test_a_waiting_proposal_shows_its_terms_and_the_figures_that_count_it_say_so(server):
    server.campaign.script([*CATALOGUE, "rule slots=4"])
    link = server.link(ILSE)
    server.send(link, {"+kind": "income", "skill": "Navigation"})
    server.send(link, {"+kind": "+buy", "item": "Rope", "count": "2"}, server.ticket(link))
    page = words(server, ILSE)
    assert "Skill: Navigation · 48% to succeed" in page and "2,600 solars 2,590 after what you proposed" in page
    assert "2,590 solars · 130 XP · counting what you have proposed" in words(server, ILSE, "propose", kind="+buy")


def test_an_invitation_gives_its_cost_and_can_be_declined(server, device):
    server.campaign.script(["rule slots=4", "week open"])
    taps(device(server.link(TAM)), "Make a proposal", "Combat Training", SEND)
    assert "Agree it costs you 1 free slot" in words(server, ILSE, "propose", kind="+done")
    phone = device(server.link(ILSE))
    sees(phone, "It costs you 1 free slot", ".call")
    taps(phone, "Decline", "Decline")
    assert not server.waiting() and f"Declined: Combat Training. {ILSE} will not take part" in words(server, TAM)


def test_an_assist_can_be_offered_for_a_proposed_order_and_ends_with_it(serve, device):
    server = serve("rogue-trader")
    taps(device(server.link(TAM)), "Make a proposal", "Order", "name=Salvage", SEND)
    phone = device(server.link(ILSE))
    taps(phone, "Assist")
    phone.get_by_label("Salvage").check()
    tap(phone, SEND)
    sees(phone, "Assist Salvage")
    connected(phone)
    server.inbox.decline(server.waiting()[0].key, "No")
    phone.get_by_role("heading", name="Proposed").wait_for(state="detached")
    assert not server.waiting()


def test_an_orders_leader_is_told_when_its_report_lands(serve):
    server = serve("rogue-trader")
    server.campaign.script(["cancel 4", "advance days=300"])
    assert "reports on" not in words(server, CATO)
    server.campaign.run("resolve 2")
    assert "reports on “Chart the Pale Shoals”" in words(server, CATO).partition("Make a proposal")[0]
    assert "Chart the Pale Shoals" not in words(server, ILSE)


def test_only_questions_that_count_are_asked(server, serve):
    def asked(server, query):
        return {box["name"] for box in Tags(server.request(f"{server.link(ILSE)}propose?{query}").text).named("input")}

    advance, order = "a.%2Bkind=%2Blearn&a.%2Blesson=", "a.%2Bkind=background&a.name=Salvage&a.hirelings="
    assert "a.by" in asked(server, f"{advance}Strength") - asked(server, f"{advance}Rapport")
    assert server.send(server.link(ILSE), {"+kind": "+learn", "+lesson": "Strength", "by": "3"}).status == 303
    assert "by=3" in accept(server)
    dynasty = serve("rogue-trader", "dynasty")
    dynasty.campaign.run("asset Reavers kind=hirelings")
    assert "a.quality" in asked(dynasty, order) - asked(dynasty, f"{order}Reavers")


@pytest.mark.parametrize(
    ("game", "lines", "who", "plain"),
    [
        ("maledictum", [], "Cato Dray", "1 boon"),
        ("rogue-trader", ["cancel 4", "adjust 2 time=100", "advance days=160"], CATO, "% chance"),
    ],
)
def test_no_page_speaks_in_the_dashboards_shorthand(serve, game, lines, who, plain):
    server = serve(game)
    server.campaign.script(lines)
    seen = " ".join(words(server, who, page) for page in PAGES)
    assert plain in seen and not re.findall(r"[*✦✚]|% overdue|\d (?:mo|d)\b|roll vs|endeavour \d|No answer", seen)


def test_an_outcome_takes_the_place_of_its_roll(server):
    server.campaign.script(["roll 10 d100=31", "roll 11 d100=12", "advance", "resolve"])
    page = words(server, ILSE)
    assert page.count("31 success") == 1 and "earns" in page


def test_an_absent_character_is_told_so_and_not_offered_a_proposal(server):
    (reach,) = (p for p in Tags(server.request(server.link("Wren")).text).named("p") if p.get("class") == "reach")
    assert "Wren is absent" in words(server, "Wren") and "hidden" in reach


def test_a_corrected_roll_takes_the_place_of_the_wrong_one(server):
    server.campaign.script(["roll 10 d100=31", "roll 10 d100=13"])
    page = words(server, ILSE)
    assert "13 success" in page and "31 success" not in page


def test_a_page_that_a_good_link_does_not_have_leads_to_its_first(server):
    assert server.request(server.link(ILSE) + "reports").headers["location"] == "./"


def test_a_waiting_proposal_lists_each_term_that_its_name_does_not_give(serve):
    campaign = serve("rogue-trader").campaign
    campaign.run("venture Salt size=lesser")
    state = campaign.read().state
    cato = CHARACTERS.named(state, CATO).id
    checked = Seat(state, cato).check(f"declare background who='{CATO}' name='Sell the Salt' venture=Salt")
    (link,) = Seat(state, cato, [Waiting("1", checked.proposed, checked.label)]).view().waiting
    assert link.label == "Sell the Salt" and any(term.endswith(": Salt") for term in link.terms)
    assert not any("Sell" in term for term in link.terms)
