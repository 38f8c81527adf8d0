"""The pages that read the log a part at a time."""

import re

from factorum_saves.players import Feed
from factorum_web import pages


def test_the_pages_of_the_log_hold_each_public_entry_once(campaign):
    campaign.script(["character Vex", *(f"note n{at} secret={'no' if at % 3 else 'yes'}" for at in range(400))])
    feed = Feed(campaign)
    reading, vex, drawn = feed.reading(), feed.character_named("Vex"), []
    while not drawn or "Older" in drawn[-1]:
        drawn.append(pages.content(reading, pages.PageKey(vex, "log", len(drawn)), stale=False).html)
    assert re.findall(r">n(\d+)", "".join(drawn)) == [str(at) for at in reversed(range(400)) if at % 3]
