"""The inbox of format 2, which may still hold proposals of format 1."""

from factorum_saves.migrations.format_1 import proposals as format_1
from factorum_saves.migrations.plain import Json, Upgraded, record, rows


def _proposal(old: Json, state: Json) -> Json:
    """Format 2 kept the number of the downtime that a proposal waited for, which renumbering could put out of reach."""
    next_to_end = state.get("missions_ended", 0) + (state.get("phase") == "mission")
    after_mission = min(old["proposed"].get("downtime", 1) - 1, next_to_end)
    kept = {key: value for key, value in old["proposed"].items() if key != "downtime"}
    return old | {"proposed": kept | record(after_mission=after_mission)}


def inbox(old: Json, campaign: Upgraded) -> list[Json]:
    proposals = (row["proposal"] for row in rows(old, "proposals"))
    old_names = campaign.history.get("old_names", {})
    return [
        _proposal(proposal, campaign.history["state"])
        if "proposed" in proposal
        else format_1.proposal(proposal, old_names)
        for proposal in proposals
    ]
