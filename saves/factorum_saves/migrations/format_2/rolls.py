"""The rolls that were handed to players in format 2, where each was matched to its endeavour by a fingerprint."""

import json

from factorum_saves.migrations.plain import Json, Upgraded, rows


def rolls(old: Json, campaign: Upgraded) -> list[Json]:
    """One record for each member of each endeavour."""
    handed = []
    for row in rows(old, "rolls"):
        number, kind, members, _ = json.loads(row["roll"]["fingerprint"])
        thrown = row["roll"].get("dice", {})
        for member in members:
            roll = {"serial": row["roll"]["serial"], "character": member, "endeavour": number, "kind": kind}
            handed.append(roll | {"dice": thrown[member]} if member in thrown else roll)
    return handed
