"""Where the last recap ended, in format 2."""

from factorum_saves.migrations.plain import Json, Upgraded


def recap(old: Json, campaign: Upgraded) -> Json:
    return {"fingerprints": old["fingerprints"], "start": old["start"]}
