"""The pages that read the log a part at a time."""

import re

from factorum_saves import demo
from factorum_saves.players import whole
from factorum_saves.shared_feed import SharedFeed
from factorum_web import pages


def test_the_pages_of_the_log_hold_each_public_entry_once(campaign):
    campaign.script(["character Vex", *(f"note n{at} secret={'no' if at % 3 else 'yes'}" for at in range(400))])
    feed = SharedFeed(campaign)
    reading, vex, drawn = feed.reading(), feed.character_named("Vex"), []
    while not drawn or "Older" in drawn[-1]:
        drawn.append(pages.content(reading, pages.Page(vex, "log", len(drawn)), stale=False).html)
    assert re.findall(r">n(\d+)", "".join(drawn)) == [str(at) for at in reversed(range(400)) if at % 3]


def test_a_recap_tells_what_the_whole_log_tells_of_its_downtime(home):
    def told(chronicle):
        (chapter,) = chronicle.chapters
        lines = [(each.date, each.text) for each in chapter.story + chapter.mission + chapter.bookkeeping]
        return chapter.period, lines, chapter.briefing, chronicle.unfinished

    campaign = home.create("saga", demo.build())
    reading = SharedFeed(campaign).reading()
    for downtime in (1, 2, 3):
        assert told(reading.recap(downtime)) == told(whole(campaign.read()).chronicle(downtime))
