"""News on the browser's display."""


def test_each_piece_of_news_arrives_and_the_weightiest_stays(serve, device):
    server = serve("rogue-trader")
    server.campaign.script(["roll 4 d100=22", "misfortune <i>Feud start=1 limit=3 every=1"])
    television = device("about:blank", television=True)
    television.clock.install()
    television.goto(server.link())
    television.wait_for_selector("[data-connected=yes]")
    assert television.inner_text("main .news") == "MISFORTUNE\n−1 PF"
    server.campaign.run("advance days=2")
    television.wait_for_selector("#arrival .news:has-text('worse −1 PF ×2')")
    television.clock.run_for(9000)
    television.wait_for_selector("#arrival .news:has-text('permanent')")
    assert television.inner_text("main .news") == "PERMANENT"
    assert television.inner_text("main .also") == "Also: <i>Feud worse −1 PF ×2"
    assert "away on Hunt the corsairs" in television.text_content(".lower")


def test_stale_news_hurries_when_newer_news_waits(serve, device):
    server = serve("rogue-trader")
    television = device("about:blank", television=True)
    television.clock.install(time=0)
    television.goto(server.link())
    television.wait_for_selector("[data-connected=yes]")
    television.clock.pause_at(3600)
    for name in ("First", "Second", "Third"):
        server.campaign.run(f'give dynasty profit=+1 why="{name} {"cargo " * 30}"')
        television.wait_for_selector(f"main .stage:has-text('{name}')")
        television.clock.run_for(100)
    television.clock.run_for(14_000)
    assert "Second" in television.inner_text("#arrival")
    television.clock.run_for(2000)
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
