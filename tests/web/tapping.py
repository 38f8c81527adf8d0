"""What players and the GM do in the tests that have a browser."""

from factorum_core.engine import phases
from factorum_core.forms.seats.sifting import sift
from factorum_core.language.spelling import spell
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.inbox import unanswered


def tap(page, words):
    with page.expect_event("load"):  # a preview changes the address too, without loading a page
        page.locator("a:visible, button:visible", has_text=words).first.tap()


def sees(page, words, within="body"):
    page.locator(within, has_text=words).first.wait_for()


def connected(page, state="yes"):
    page.wait_for_selector(f"[data-connected={state}]")


def accept_together(server):
    """As the dashboard does. Gives the reasons of those that are left."""
    snapshot = server.campaign.read()
    sifted = sift(snapshot.state, unanswered(server.inbox.read(snapshot.history), snapshot.history))
    server.inbox.accept_together(server.campaign, list(sifted.sound), list(map(spell, sifted.sound.values())))
    return list(sifted.reasons.values())


def hand_over(server):
    HandedRolls(server.campaign).hand_over(phases.waiting_rolls(server.campaign.read().state))


def taps(page, *steps):
    """`• Rare` chooses an option, `price=80` types in a box, and any other step is a link or a button."""
    for step in steps:
        label, typed, text = step.partition("=")
        if not (typed or step.startswith("• ")):
            tap(page, step)
            continue
        with page.expect_response("**/preview?*") as redrawing:
            if typed:
                page.get_by_label(label, exact=True).fill(text)
            else:
                page.locator("label:visible", has_text=step.removeprefix("• ")).first.tap()
        redrawing.value.finished()
        page.evaluate("new Promise(requestAnimationFrame)")


def check_accessible(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], page.url


def accept(server, addition=""):
    proposal = server.waiting()[0]
    server.inbox.accept(server.campaign, proposal.key, [proposal.proposed.line + addition], changed=bool(addition))
    return proposal.proposed.line
