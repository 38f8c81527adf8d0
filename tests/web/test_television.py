"""News on the browser's display, and the sets that it must run on."""

import re

import pytest

from factorum_web.pages import STATIC
from tests.web.tapping import connected, sees

# Some of what came after Chromium 53, by MDN's compatibility data, and that a page like this would be tempted to use.
LATER_METHODS = """
for (const owner of [Element, CharacterData, Document, DocumentFragment])
  for (const name of "replaceWith replaceChildren append prepend before after toggleAttribute".split(" "))
    delete owner.prototype[name];
for (const name of "at flat flatMap findLast toSorted".split(" ")) delete Array.prototype[name];
for (const name of "padStart padEnd replaceAll trimEnd".split(" ")) delete String.prototype[name];
for (const name of "AbortController ResizeObserver".split(" ")) delete window[name];
delete Navigator.prototype.wakeLock;
"""
LATER_SYNTAX = r"\b(async|await)\b|\?\.|\?\?|\|\|=|&&=|catch \{|\{ \.\.\.|,\s*\)|Object\.(entries|values|fromEntries)"
LATER_STYLES = r"#([0-9a-f]{4}){1,2}\b|\b(grid|sticky|dvh|gap|inset:)|\b(clamp|min|max|is|where|has)\("


@pytest.fixture
def dynasty(serve):
    return serve("rogue-trader")


@pytest.fixture
def television(dynasty, device):
    """A display whose clock moves only when it is told to."""
    page = device("about:blank", television=True)
    page.clock.install(time=0)
    page.goto(dynasty.link())
    connected(page)
    page.clock.pause_at(3600)
    return page


def wait(page, milliseconds):
    """Let time pass. The page then connects afresh, since no answer to a ping can keep up with such a clock."""
    page.clock.run_for(milliseconds)
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_roll_interrupts_a_report_at_once_and_the_report_goes_on(dynasty, television):
    dynasty.campaign.script(["cancel 4", "advance days=300"])
    sees(television, "Time passes", "footer")
    wait(television, 60_000)
    dynasty.campaign.run("resolve 2")
    sees(television, "reports on “Chart the Pale Shoals”", "#arrival")
    wait(television, 10_000)
    for die in (21, 32, 43):
        dynasty.campaign.run(f"acquire Rations{die} availability=common d100={die}")
        sees(television, str(die), "#arrival .die")
    assert television.locator("#arrival .die").all_inner_texts() == ["21", "32", "43"]
    television.clock.run_for(5000)
    assert "reports on" in television.inner_text("#arrival") and not television.locator("#arrival .verdict").count()
    left = int(television.get_attribute("#arrival .stage", "data-seconds")) - 10
    television.clock.run_for(left * 1000)
    assert television.inner_text("#arrival .verdict") == "SUCCESS"
    television.clock.run_for(5000)
    assert television.inner_text("#arrival") == ""
    dynasty.campaign.script(["undo"] * 3)
    wait(television, 0)
    sees(television, re.compile("^Chart the Pale Shoals$"), "main .words")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_longest_note_is_shown_whole_in_type_that_a_sofa_can_read(dynasty, television, size):
    television.set_viewport_size({"width": size[0], "height": size[1]})
    dynasty.campaign.run(f"note '{(note := ' '.join(f'W{at:03}' for at in range(400)))}'")
    sees(television, "W000", "#arrival")
    shown = []
    while (words := television.locator("#arrival .words")).count():
        box, type_size = words.bounding_box(), words.evaluate("(it) => parseFloat(getComputedStyle(it).fontSize)")
        assert 0 < box["y"] < box["y"] + box["height"] < size[1] and type_size > size[1] / 30
        shown.append(words.inner_text())
        television.clock.fast_forward(int(television.get_attribute("#arrival .stage", "data-seconds")) * 1000)
    assert " ".join(shown) == note


def test_a_socket_that_never_answers_gives_way_to_plain_requests(server, tunnel, device):
    tunnel.sockets = "swallowed"
    television = device("about:blank", television=True, ignore_https_errors=True)
    television.clock.install()
    television.goto(server.link(base=tunnel.base))
    television.clock.run_for(5000)
    connected(television)
    server.campaign.run("roll 10 d100=77")
    sees(television, "fumble", "#arrival")


def test_the_display_needs_nothing_newer_than_chromium_53(server, device):
    for name in ("live.js", "display.js", "common.css", "display.css"):
        code = re.sub(r"// .*|/\*.*\*/", "", STATIC[name].decode())
        assert not re.search(LATER_SYNTAX if name.endswith(".js") else LATER_STYLES, code), name
    television = device("about:blank", television=True)
    television.add_init_script(LATER_METHODS)
    television.goto(server.link())
    connected(television)
    server.campaign.script(["roll 10 d100=77", "roll 11 d100=12", "advance", "resolve", "mission start"])
    sees(television, "fumble", "#arrival")
    sees(television, "Boons unspent")


def test_the_display_can_be_read_without_script(server, device):
    television = device(server.link(), television=True, java_script_enabled=False)
    assert television.locator("main .die").is_visible() and not television.locator("#arrival").is_visible()
    assert "Ilse Varrow" in television.inner_text(".lower")


def test_a_refusal_is_styled_and_large_at_any_path_and_for_any_host(server, device):
    television = device("about:blank", television=True)
    elsewhere = server.base.replace("127.0.0.1", "unknown.localhost")
    for address in (server.base, f"{server.base}/123456", f"{server.link()}a/b%2Fc/", f"{elsewhere}/a/b"):
        assert television.goto(address).status in (403, 404)
        assert television.evaluate("parseFloat(getComputedStyle(document.querySelector('p')).fontSize)") > 40, address


def test_each_piece_of_news_arrives_and_the_weightiest_stays(serve, device):
    server = serve("rogue-trader")
    server.campaign.script(["roll 4 d100=22", "misfortune Feud start=1 limit=2 every=1"])
    server.campaign.run("misfortune <i>Plague start=1 limit=9 every=1")
    television = device("about:blank", television=True)
    television.clock.install()
    television.goto(server.link())
    television.wait_for_selector("[data-connected=yes]")
    assert television.inner_text("main .news") == "MISFORTUNE\n−1 PF"
    server.campaign.run("advance days=2")
    television.wait_for_selector("#arrival .news:has-text('permanent')")
    assert television.inner_text("main .news") == "PERMANENT"
    assert television.inner_text("main .also") == "Also: <i>Plague worse −2 PF"
    assert "away on Hunt the corsairs" in television.text_content(".lower")


def test_stale_news_hurries_when_newer_news_waits(dynasty, television):
    for name in ("First", "Second", "Third"):
        dynasty.campaign.run(f'give dynasty profit=+1 why="{name} {"cargo " * 25}"')
        sees(television, name, "main .stage")
        television.clock.run_for(100)
    television.clock.run_for(15_000)
    assert "Second" in television.inner_text("#arrival")
    television.clock.run_for(3000)
    assert "Third" in television.inner_text("#arrival")
    television.clock.run_for(9000)
    assert "Third" in television.inner_text("#arrival")


def test_a_correction_announces_nothing_but_its_result(serve, device):
    server = serve("rogue-trader")
    first, *_ = server.campaign.script([f"give dynasty profit=+1 why=Gift{number}" for number in range(3)])
    television = device("about:blank", television=True)
    television.clock.install()
    television.goto(server.link())
    television.wait_for_selector("[data-connected=yes]")
    for line in ("undo", "redo", "campaign date=900.M41 correct=yes"):
        version = television.get_attribute("#live", "data-version")
        server.campaign.run(line)
        television.wait_for_selector(f"#live:not([data-version='{version}'])")
        assert television.inner_text("#arrival") == "", line
    server.campaign.run(f"amend {first.entries[0].number} profit=+2")
    television.wait_for_selector("#arrival .words:has-text('Gift0')")
    television.clock.run_for(9000)
    assert television.inner_text("#arrival") == ""
