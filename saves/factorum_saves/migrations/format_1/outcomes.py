"""Comparing a step played in format 1 with its replay."""

from factorum_saves.migrations.plain import Json


def recorded(document: Json) -> Json:
    """What `show --json` gives, less what format 1 never kept, such as the figures that the migration fills in."""
    assets = [each | {"availability": None, "scale": None} for each in document["assets"]]
    misfortunes = sorted(document["misfortunes"], key=lambda each: each["name"])  # filing changes their order
    return document | {"ledger": None, "catalogue": None, "assets": assets, "misfortunes": misfortunes}
