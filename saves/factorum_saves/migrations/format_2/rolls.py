"""The rolls that were handed to players in format 2."""

from factorum_saves.migrations.plain import Json, Upgraded, rows


def rolls(old: Json, campaign: Upgraded) -> list[Json]:
    return [row["roll"] for row in rows(old, "rolls")]
