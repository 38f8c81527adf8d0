"""A format 2 undo step."""

from factorum_saves.migrations.format_2.log import entry
from factorum_saves.migrations.plain import Json, carried, record

ANSWERS = ("declaration", "outcome", "roll")


def _receipts(old: Json) -> Json:
    """Format 2 kept each answer's sentence. Format 3 keeps the place of the command that wrote it."""
    answers = [entry for entry in old["entries"] if entry["topic"] in ANSWERS and not entry.get("secret")]
    places = {entry["text"]: entry["number"] - old["number"] for entry in reversed(answers)}
    in_order = sorted({entry["number"] - old["number"] for entry in answers}) or [len(old["lines"]) - 1]
    sentences = list(dict.fromkeys(receipt.get("told", "") for receipt in old["receipts"].values()))
    for nth, sentence in enumerate(sentences):  # an amendment may have rewritten it since
        places.setdefault(sentence, in_order[min(nth, len(in_order) - 1)])
    return {
        key: record(place=places[receipt.get("told", "")], changed=receipt.get("changed"))
        for key, receipt in old["receipts"].items()
    }


def settled_acceptance(old: Json) -> Json:
    """The receipt of a step that is past correcting. Its sentence is all that is left of its entry."""
    answer = {"day": 0, "downtime": old.get("downtime", 0), "topic": "outcome", "text": old.get("told", "")}
    return carried(old, "changed downtime") | record(entry=answer["text"] and entry(answer))


def step(old: Json, before: Json, after: Json) -> Json:
    """All of a step but its patch and the steps that it replaced. `before` and `after` are states in format 2."""
    old = {key: value for key, value in old.items() if key != "imported"}  # which its patch holds too
    receipts = record(receipts=old.get("receipts") and _receipts(old))
    return old | {"entries": list(map(entry, old["entries"])), "old_rules": True} | receipts
