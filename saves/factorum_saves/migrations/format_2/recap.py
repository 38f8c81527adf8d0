"""Where the last recap ended, in format 2."""

from itertools import takewhile

from factorum_saves.migrations.plain import Json, Upgraded


def recap(old: Json, campaign: Upgraded) -> Json:
    """Format 2 counted its checksums as told up to the first that no longer matched the log."""
    ids = (entry["id"] for entry in campaign.log() if entry.get("id"))
    matching = takewhile(lambda pair: pair[0] == str(pair[1]), zip(ids, old["fingerprints"], strict=False))
    return {"entries": [[id, 0] for id, _ in matching], "start": old["start"]}
