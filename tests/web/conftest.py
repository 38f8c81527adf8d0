import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest

from factorum_saves import demo
from tests.web import engines
from tests.web.serving import Server
from tests.web.tunnel import Tunnel

build = cache(demo.build)


def lacking(reason):
    give_up = pytest.fail if os.environ.get("FACTORUM_REQUIRE_BROWSER") == "1" else pytest.skip
    give_up(reason)


@pytest.fixture
def serve(home):
    """Starts a server for a fresh copy of a game's demo."""
    with ExitStack() as stack:
        yield lambda game, name="saga": stack.enter_context(Server(home.create(name, build(f"demo-{game}"))))


@pytest.fixture
def server(serve):
    return serve("maledictum")


@pytest.fixture
def tunnel_to(tmp_path):
    """Opens a way to a server from the internet: `server.link(name, tunnel.base)` goes through it."""
    if not shutil.which("openssl"):
        lacking("the stand-in for a tunnel needs openssl")
    with ExitStack() as stack:
        yield lambda server: stack.enter_context(Tunnel(server.port, tmp_path))


@pytest.fixture
def tunnel(server, tunnel_to):
    return tunnel_to(server)


@pytest.fixture(scope="module", params=["Chromium", "WebKit", "Firefox"])
def engine(request, tmp_path_factory):
    if request.param == "Chromium":
        tab = engines.Chromium(request.getfixturevalue("browser"))
        request.addfinalizer(tab.close)
        return tab
    tab = getattr(engines, request.param)(tmp_path_factory.mktemp(request.param))
    if missing := [program for program in tab.NEEDS if not shutil.which(program)]:
        lacking(f"the tests in {request.param} need {', '.join(missing)} on the PATH")
    request.addfinalizer(tab.close)
    tab.open()
    return tab


@pytest.fixture
def tab(engine):
    """Runs a test once in each of the three engines. A module starts each browser once, so keep such tests together."""
    yield engine
    engine.go("about:blank")


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("the browser tests need Playwright: pip install -e '.[browser]'")
    if not (chromium := shutil.which("chromium")):
        lacking("the browser tests need chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])


@pytest.fixture
def device(browser):
    """Opens an address on a phone or a television. An error in a page's script, or against its policy, is a failure."""
    errors, contexts = [], []

    def open_page(address, *, television=False, **options):
        phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
        screen = {"viewport": {"width": 1920, "height": 1080}} if television else phone
        contexts.append(browser.new_context(**screen, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
