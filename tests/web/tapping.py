"""What players and the GM do in the tests that have a browser."""


def tap(page, words):
    with page.expect_navigation():
        page.locator("a:visible, button:visible", has_text=words).first.tap()


def sees(page, words, within="body"):
    page.locator(within, has_text=words).first.wait_for()


def connected(page, state="yes"):
    page.wait_for_selector(f"[data-connected={state}]")


def accept(server, addition=""):
    (proposal,) = server.waiting()
    server.inbox.accept(server.campaign, proposal.key, [proposal.proposed.line + addition], changed=bool(addition))
    return proposal.proposed.line
