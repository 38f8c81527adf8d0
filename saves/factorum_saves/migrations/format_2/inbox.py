"""The inbox of format 2, which may still hold proposals of format 1."""

from factorum_saves.migrations.format_1 import proposals as format_1
from factorum_saves.migrations.plain import Json, Upgraded, rows


def inbox(old: Json, campaign: Upgraded) -> list[Json]:
    proposals = (row["proposal"] for row in rows(old, "proposals"))
    old_names = campaign.history.get("old_names", {})
    return [proposal if "proposed" in proposal else format_1.proposal(proposal, old_names) for proposal in proposals]
